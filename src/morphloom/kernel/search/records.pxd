# What the search keeps for one word.

from morphloom.kernel.base.types cimport TURN_BITS, Bytes, i64, u32, u64
from morphloom.kernel.tables.rule cimport Arc, Symbol
from morphloom.kernel.tables.vocabulary cimport TrieView

cdef extern from * nogil:
    const i64 UNREACHED "((int64_t)1 << 61)"  # more than any path costs

cdef enum:
    MAX_TRAIL = 128      # events before an edge must end, which also bounds the recursion
    TRAIL_ROOM = MAX_TRAIL + 2  # the event that meets the limit, and one to spare
    MAX_DETOURS = 8      # that one walk puts off
    MAX_TURN_COUNT = (1 << TURN_BITS) - 1
    MAX_SORTED_EPSILONS = 64  # of one state

cdef enum:  # the work, in arcs, that a word may take before paths merge after every branch
    BASE_PATIENCE = 256
    PATIENCE_PER_SYMBOL = 62
    MAX_PATIENCE = 1 << 20
    PLAIN_WORK_PER_SYMBOL = 2  # allowed beyond MAX_PATIENCE, so that a long line alone does not use it up
    SPARE_WORK_PER_SYMBOL = 8  # the same, beyond the limit on all work

cdef enum:  # the junctions that every lattice has
    START_JUNCTION = 0
    END_JUNCTION = 1
    FIRST_INNER_JUNCTION = 2

cdef enum:  # a capture is a run of u32: these, then its characters
    CAPTURE_HASH_LOW = 0
    CAPTURE_HASH_HIGH = 1
    CAPTURE_LENGTH = 2
    CAPTURE_HEADER = 3

cdef enum:
    SEVERAL_EXITS = 0x7FFFFFFD  # in place of a slot's one exit
    REWRITES = 0x7FFFFFFE       # the slot does more than copy its input

cdef enum:  # what a mark does
    LITERAL = 0    # is written out in brackets
    OPEN_SLOT = 1
    OPEN_COPY = 2
    CLOSE_SLOT = 3
    BOUNDARY = 4
    ECHO = 5       # writes the character that [other] last read
    CAPITAL = 6
    ROLE = 7
    WEIGHT = 8

cdef enum:  # what a part gives to its word's lemma
    SHOW_LEMMA = 0
    SHOW_OUTPUT = 1
    SHOW_SURFACE = 2
    SHOW_NOTHING = 3

cdef struct Mark:  # a `runtime.bindings.Binding`, in the search's units
    TrieView vocabulary
    u32 kind
    u32 opener     # for a closing mark, the index of the opening one
    u32 namesake   # the first mark with this one's text
    u32 show
    u32 min_length
    bint is_open   # the slot also takes words that are not listed
    double scale
    i64 bias
    i64 unlisted_cost
    i64 character_cost
    i64 least      # that closing the slot can cost
    bint is_blind  # open, with no word listed
    Bytes text
    u32 text_size

cdef struct Run:  # how far input has been copied into a slot
    const Symbol* symbol
    const Arc* arc
    u32 wants
    u64 place

cdef struct Event:  # an arc taken; the input since the event before was copied to the output
    u32 output
    u32 position   # after the arc
    u32 entry      # of the slot that it closes, or NONE
    u32 flags      # CUT and READS

cdef struct Detour:  # arcs that leave the way that is being followed
    u32 state      # whose epsilon arcs they are, or NONE
    u32 more       # the other arcs that read `symbol`, or 0
    const Symbol* symbol
    i64 cost

cdef struct Task:  # a junction that waits to be explored
    i64 promise    # the least that a whole path through it can cost
    u32 junction

cdef struct Junction:  # where paths meet that have the same way ahead of them
    i64 reached    # the cost of the cheapest way here so far, if the search goes best first
    u64 filled     # the slot so far: a place in its vocabulary, or the symbols that a copy has matched
    u64 text_hash  # of the capture
    u32 state
    u32 ahead      # as in the arcs that lead here
    u32 position
    u32 slot_number  # its opening mark, counted from 1; 0 outside slots
    u32 turns      # round epsilon cycles since the last character
    u32 capture    # where the text lies that a copy must match, or NONE
    u32 next_in_bucket
    u32 last_edge  # that leads here, or NONE
    u32 waiting    # edges from here that the ranking has yet to see
    u32 best       # its first candidate, or NONE

cdef struct Edge:  # a trail from one junction to another
    i64 cost
    u32 source
    u32 previous   # another edge with this target, or NONE
    u32 events     # the index of its first
    u32 event_count
    u32 cuts

cdef struct Part:  # of the path that is being read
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

cdef struct Cursor:  # a place in a candidate's output
    u32 candidate
    u32 event
    u32 position

ctypedef const Arc* ArcAt
ctypedef const Mark* MarkAt
ctypedef const Symbol* SymbolAt
ctypedef Event* EventAt

# `filled` is the open slot so far. It is one number, so that it travels in a register. 0 is an empty slot.
