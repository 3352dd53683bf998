# The table of a rule, as archives store it, and the symbols that it reads.

from morphloom.kernel.base.types cimport Bytes, u16, u32

cdef enum:
    MARK = 0x40000000    # an output of MARK + i is the rule's i-th mark, not a character

cdef enum:  # input labels of a rule table; characters follow
    EPSILON = 0
    END = 1              # read after the last character; its arc holds a final weight
    OTHER = 2            # any character that the rule does not name
    FIRST_CHARACTER = 3
    VACANT = 0xFFFF      # a cell that no row owns

cdef enum:  # a future has two bits for each state
    CAN_FINISH = 1
    CAN_FINISH_BY_EPSILON = 2
    STATES_PER_BYTE = 4
    MAX_FUTURES = 0xFFFF  # they are numbered in 16 bits

cdef enum:  # flags of arcs, events and symbols
    LOWER = 1            # the three case guards: an arc needs its flag on the next symbol
    TITLE = 2
    UPPER = 4
    CUT = 8              # an arc crosses [boundary]; a symbol may be cut from the one before
    TURN = 16            # closes a cycle of arcs that read nothing
    MERGE = 32           # paths are likely to meet at the target
    READS = 64           # its label is a character or OTHER
    HAS_EPSILON = 128    # the target has arcs that read nothing
    COPIES = 256         # writes the character that it reads
    PLAIN = 512          # and is free, and no other arc has its source and label
    GUARDS = LOWER | TITLE | UPPER | CUT  # what an arc can ask of the next symbol
    # Above the flags lie two numbers up to FAR: see `symbols_needed` and `symbols_needed_by_detour`.
    NEEDS_SHIFT = 10
    DETOUR_SHIFT = 13
    FAR = 7

cdef enum:  # what a state's epsilon arcs want before one can be taken, beside a trie child with bit 0 to 15
    WANTS_ENTRY = 0x10000
    WANTS_NOTHING = 0x20000

cdef struct Arc:
    u16 label
    u16 flags
    u32 output    # a code point, MARK + i, or 0 for nothing; if the arc COPIES, see `target_wants`
    u32 target    # the row at which the target's arcs are found by label
    u32 ahead     # what the target can read: see `ahead_of` or, in a table without futures, `label_bit`
    u32 more      # another arc with this source and label, or 0
    float cost    # a whole number of cost units

cdef struct RuleHeader:  # then: arcs, futures, each future's earlier one by label, and each code point's label
    u32 arc_count
    u32 code_count    # code points that have a label
    u32 start         # the `target` and `ahead` of an arc into the start state
    u32 start_ahead
    u32 turn_limit    # epsilon cycles that a cheapest path may close between two characters
    u32 reads_bytes
    u32 future_count  # 0 if the table has no futures
    u32 future_size   # in bytes
    u32 label_count
    u32 has_negative_cost

cdef struct Symbol:  # a folded character of the word
    u32 code
    u32 offset     # where the source character starts, in bytes
    u32 future     # where its future starts, in bytes; in a table without futures, its `label_bit`
    u16 label
    u16 flags

cdef inline u32 label_bit(u32 label) noexcept nogil:
    """Without futures, `ahead` has this bit for each label that can be read next. Labels 32 apart share one."""
    return (<u32>1) << (label & 31)

cdef inline u32 ahead_of(u32 state) noexcept nogil:
    """With futures, `ahead` is the place of the target's two bits in each of them."""
    return 2 * state

cdef inline u32 state_of(u32 ahead) noexcept nogil:
    return ahead >> 1

cdef inline u32 future_bits(Bytes futures, const Symbol* symbol, u32 ahead) noexcept nogil:
    """To be masked with CAN_FINISH or CAN_FINISH_BY_EPSILON."""
    return futures[symbol.future + (ahead >> 3)] >> (ahead & 7)

cdef inline u32 future_bytes(u32 state_count) noexcept nogil:
    """Whole 64-bit words, of 32 states each."""
    return (state_count + 31) // 32 * 8

cdef inline u32 target_wants(const Arc* copying) noexcept nogil:
    """An arc that COPIES needs no output, so the field holds what its target's epsilon arcs want."""
    return copying.output

cdef inline int symbols_needed(const Arc* arc) noexcept nogil:
    """The target must read at least so many more."""
    return arc.flags >> NEEDS_SHIFT & FAR

cdef inline int symbols_needed_by_detour(const Arc* arc) noexcept nogil:
    """The same, if it goes on by an arc that reads nothing or is not the first with its label."""
    return arc.flags >> DETOUR_SHIFT
