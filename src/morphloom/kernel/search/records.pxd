# What the search keeps for one word.

from morphloom.kernel.base.types cimport Bytes, i64, u32, u64
from morphloom.kernel.tables.rule cimport Arc, Symbol
from morphloom.kernel.tables.vocabulary cimport TrieView

cdef extern from * nogil:
    const i64 UNREACHED "((int64_t)1 << 61)"  # more than any path costs

cdef enum:
    SEVERAL_EXITS = 0x7FFFFFFD  # in place of a slot's one exit
    REWRITES = 0x7FFFFFFE       # the slot does more than copy its input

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

cdef struct Run:  # how far input has been copied into a slot
    const Symbol* symbol
    const Arc* arc
    u32 wants
    u32 node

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

ctypedef const Arc* ArcAt
ctypedef const Mark* MarkAt
ctypedef const Symbol* SymbolAt
ctypedef Event* EventAt
