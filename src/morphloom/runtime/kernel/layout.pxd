# The records that the kernel's modules share. Arc, RuleHeader, Cell and TrieHeader are stored in archives:
# changing one changes the archive format.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef const uint8_t* Bytes

cdef extern from * nogil:
    int lowest_bit "__builtin_ctzll" (u64 bits)
    void prefetch "__builtin_prefetch" (const void* address)
    u64 atomic_load "__atomic_load_n" (u64* place, int order)
    u64 atomic_add "__atomic_fetch_add" (u64* place, u64 amount, int order)
    bint atomic_swap_if "__sync_bool_compare_and_swap" (u64* place, u64 expected, u64 value)
    int ACQUIRE "__ATOMIC_ACQUIRE"

cdef extern from * nogil:
    """
    #include <sys/mman.h>
    #ifndef MADV_HUGEPAGE
    #define MADV_HUGEPAGE MADV_NORMAL
    #endif
    """
    int madvise(void* address, size_t size, int advice)
    int MADV_HUGEPAGE

cdef extern from * nogil:
    const i64 UNREACHED "((int64_t)1 << 61)"  # more than any path costs

cdef extern from "Python.h" nogil:
    u32 to_upper "Py_UNICODE_TOUPPER" (u32 code)
    u32 to_lower "Py_UNICODE_TOLOWER" (u32 code)
    bint is_alphanumeric "Py_UNICODE_ISALNUM" (u32 code)
    bint is_letter "Py_UNICODE_ISALPHA" (u32 code)

cdef extern from "Python.h":
    bint pause_collector "PyGC_Disable" ()
    bint resume_collector "PyGC_Enable" ()

cdef enum:
    HEADER_BYTES = 128
    BATCH = 128          # chunks that are looked up together, at most
    HEAD_BYTES = 32      # of a chunk, which are hashed and compared without a branch
    COPY_BYTES = 48      # of a cached value, which are copied without a branch
    WINDOW_BYTES = 64    # of text, which are looked at together
    MAX_DIGITS = 24      # bytes that spelling a number may write
    MAX_MATCHES = 16     # keys that are noted for one place in a word
    COST_UNITS = 10000   # per 1.0 of weight; integers make ties exact
    TURN_BITS = 8        # the lowest bits of a path's cost count its turns round epsilon cycles
    MARK = 0x40000000    # an output of MARK + i is the rule's i-th mark, not a character
    NONE = 0x7FFFFFFF
    SEVERAL_EXITS = 0x7FFFFFFD  # in place of a slot's one exit
    REWRITES = 0x7FFFFFFE       # the slot does more than copy its input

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

cdef enum:  # what a mark does
    LITERAL = 0
    OPEN_SLOT = 1
    OPEN_COPY = 2
    CLOSE_SLOT = 3
    BOUNDARY = 4
    ECHO = 5
    CAPITAL = 6
    ROLE = 7
    WEIGHT = 8

cdef enum:  # what a part gives to its word's lemma
    SHOW_LEMMA = 0
    SHOW_OUTPUT = 1
    SHOW_SURFACE = 2
    SHOW_NOTHING = 3

cdef enum:  # a folding table holds each code point's folded form and these flags
    CODE_BITS = 0x1FFFFF
    IN_WORD = 0x200000
    JOINER = 0x400000
    IS_UPPER = 0x800000
    IS_LOWER = 0x1000000
    IRREGULAR = 0x2000000   # folds to no character or to several
    CONTINUES = 0x4000000   # may fold together with the character before
    BEGINS = 0x8000000      # may fold together with the character after
    INVISIBLE = 0x10000000  # folds to nothing, and belongs to a word only inside it
    TYPESET = 0x20000000    # invisible, or a hyphen other than ASCII's: a respelling keeps it

cdef packed struct FileArc:  # as OpenFst writes it
    i32 labels[2]
    float weight
    u32 target

cdef struct State:
    const FileArc* arcs
    u32 arc_count
    float final_weight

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

cdef struct Cell:
    u32 row
    u16 label
    u16 children  # bit (code & 15) for each child, which saves most failing probes a cache miss
    u16 ends      # bit i: the trie's i-th vocabulary has this key
    u16 below     # bit i: it has this key or a longer one
    u32 listing   # the first of the key's listings, one for each bit of `ends`

cdef struct Listing:
    i32 cost
    u32 text      # offset of the display form

cdef struct TrieHeader:
    u32 cell_count
    u32 code_count
    u32 text_size
    u32 listing_count
    i32 least_costs[16]  # of each vocabulary

cdef struct TrieView:
    const Cell* cells
    const Listing* listings
    const u16* label_of
    Bytes text
    u32 member     # the bit of the vocabulary that is looked at
    i32 least_cost
    u32 listing_count
    u32 cell_count
    u32 code_count
    u32 text_size

cdef struct Mark:
    TrieView vocabulary
    u32 kind
    u32 slot       # for a closing mark, the index of the opening one plus 1
    u32 namesake   # the first mark with this one's text
    u32 show
    u32 min_length
    bint is_open
    double scale
    i64 bias
    i64 unlisted_cost
    i64 character_cost
    i64 least      # that closing the slot can cost
    bint is_blind  # open, with no word listed
    Bytes text
    u32 text_size

cdef struct Symbol:
    u32 code
    u32 offset     # where the source character starts, in bytes
    u32 ahead      # where its future starts or, without futures, its label's bit
    u16 label
    u16 flags

cdef struct Extent:  # bytes of a text
    size_t start
    size_t end

cdef struct Words:  # how far a text has been searched for words
    Bytes data
    size_t size
    Extent word      # the last one found
    Extent verbatim  # the next stretch to pass over

cdef struct Run:  # how far input has been copied into a slot
    const Symbol* symbol
    const Arc* arc
    u32 wants
    u32 node

cdef struct Match:  # input that is a key of a trie
    u32 length
    u32 members

cdef struct Event:  # an arc taken; the input since the event before was copied to the output
    u32 output
    u32 position   # after the arc
    u32 listing    # of the slot that it closes, or NONE
    u32 flags      # CUT and READS

cdef struct Detour:  # arcs that leave the way that is being followed
    u32 state      # whose epsilon arcs they are, or NONE
    u32 more       # the other arcs that read `symbol`, or 0
    const Symbol* symbol
    i64 cost

cdef struct Task:  # a junction that waits to be explored
    i64 promise    # the least that a whole path through it can cost
    u32 junction

cdef struct Junction:
    i64 reached    # the cost of the cheapest way here so far, if the search goes best first
    u64 filled
    u64 text_hash  # of the capture
    u32 state
    u32 ahead      # as in the arcs that lead here
    u32 position
    u32 slot       # index of the opening mark plus 1, or 0 outside slots
    u32 turns
    u32 capture
    u32 next_in_bucket
    u32 last_edge
    u32 waiting
    u32 best

cdef struct Edge:
    i64 cost
    u32 source
    u32 previous   # another edge with this target, or NONE
    u32 events
    u32 event_count
    u32 cuts

cdef struct Part:
    u32 start      # symbols of the word
    u32 end
    u32 text       # bytes of the reading's lemmas
    u32 text_end
    u32 role       # index of a mark, or NONE
    bint listed

cdef struct Piece:  # a part of an analysis that has been read
    u32 start      # bytes of the word
    u32 end
    u32 lemma      # bytes of the analyses' lemmas
    u32 lemma_end
    u32 role       # index of a mark, or NONE
    bint listed

cdef struct Analysis:
    double cost
    u64 fingerprint
    u32 rank
    u32 first      # its pieces
    u32 last

cdef struct Candidate:  # a way from some junction to the end
    i64 cost
    u64 fingerprint  # of its output, if more than one path is wanted
    u32 cuts
    u32 edge
    u32 rest       # the candidate that follows the edge; candidate 0 is the empty one
    u32 worse      # the next in its junction's list, or NONE

cdef struct Fingerprint:  # of some output; `shift` multiplies that of what follows
    u64 value
    u64 shift

cdef struct Cursor:
    u32 candidate
    u32 event
    u32 position

cdef struct Entry:  # in the word cache, followed by its key and its value
    u16 key_size
    u16 value_at   # from the start of the key: 0 where the value is the key
    u32 value_size

cdef struct Span:  # a chunk of text
    Bytes data
    size_t size
    u64 key        # its hash
    u64 head[4]    # padded with zeros
    const Entry* entry

ctypedef const Arc* ArcAt
ctypedef const Mark* MarkAt
ctypedef const Symbol* SymbolAt
ctypedef Event* EventAt
