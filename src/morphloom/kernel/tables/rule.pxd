# The table of a rule, as archives store it, and the symbols that it reads.

from morphloom.kernel.base.types cimport u16, u32

cdef enum:
    MARK = 0x40000000    # an output of MARK + i is the rule's i-th mark, not a character

cdef enum:  # input labels of a rule table; characters follow
    EPSILON = 0
    END = 1
    OTHER = 2
    FIRST_CHARACTER = 3
    VACANT = 0xFFFF

cdef enum:  # flags of arcs, events and symbols
    LOWER = 1            # the three case guards: an arc needs its flag on the next symbol
    TITLE = 2
    UPPER = 4
    CUT = 8              # an arc crosses [boundary]; a symbol may be cut from the one before
    TURN = 16            # closes a cycle of arcs that read nothing
    MERGE = 32           # paths are likely to meet at the target
    READS = 64
    HAS_EPSILON = 128    # the target has arcs that read nothing
    COPIES = 256         # writes the character that it reads; its `output` holds what its target wants
    PLAIN = 512          # and is free, and no other arc has its source and label
    GUARDS = 15
    # Two numbers up to FAR: the target must read so many more symbols at least, in all and if it takes an arc that
    # reads nothing or is not the first with its label.
    NEEDS_SHIFT = 10
    DETOUR_SHIFT = 13
    FAR = 7

cdef enum:  # what a state's epsilon arcs want before one can be taken, beside a trie child with bit 0 to 15
    WANTS_ENTRY = 0x10000
    WANTS_NOTHING = 0x20000

cdef struct Arc:
    u16 label
    u16 flags
    u32 output
    u32 target    # the row at which the target's arcs are found by label
    u32 ahead     # the target's bit in a future or, without futures, a bit for each label that it can read next
    u32 more      # another arc with this source and label, or 0
    float cost    # a whole number of cost units

cdef struct RuleHeader:
    u32 arc_count
    u32 code_count
    u32 start
    u32 start_ahead
    u32 turn_limit
    u32 reads_bytes
    u32 future_count  # 0 if the table has no futures
    u32 future_size
    u32 label_count
    u32 has_negative_cost

cdef struct Symbol:
    u32 code
    u32 offset     # where the source character starts, in bytes
    u32 ahead      # where its future starts or, without futures, its label's bit
    u16 label
    u16 flags
