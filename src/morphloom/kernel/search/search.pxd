cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, i64, u32, u64
from morphloom.kernel.search.lattice cimport Lattice
from morphloom.kernel.search.model cimport Model
from morphloom.kernel.search.records cimport TRAIL_ROOM, Detour, Event, Mark, Run
from morphloom.kernel.tables.rule cimport Arc, Symbol
from morphloom.kernel.tables.vocabulary cimport MAX_MATCHES, Match
from morphloom.kernel.words.folding cimport Word

@cython.final
cdef class Search:
    cdef Model model
    cdef Word word
    cdef Lattice lattice
    cdef Buffer captures
    cdef const Arc* arcs
    cdef const Mark* marks
    cdef const Symbol* symbols
    cdef const Symbol* end
    cdef const Symbol* furthest
    cdef u32 arc_count, mark_count, turn_limit
    cdef Bytes futures
    cdef i64 patience, work_since_signals  # `patience` counts down the work, and goes below 0
    cdef const i64* estimates
    cdef bint is_best_first
    cdef i64 best     # the cost of the cheapest whole path so far
    cdef i64 reached  # and of the cheapest to `origin`
    cdef i64 limit    # what that leaves for the rest
    # The last lookup in a trie.
    cdef const Symbol* matched_at
    cdef const u64* matched_in
    cdef Match matches[MAX_MATCHES]
    cdef u32 match_count
    # The path that is being followed.
    cdef u32 origin, capture
    cdef const Event* closing  # of a slot that `capture` does not hold yet
    cdef const Mark* slot
    cdef Event trail[TRAIL_ROOM]

    cdef bint explore(self, u32 count) except -1 nogil
    cdef int spend(self, i64 work) except -1 nogil
    cdef inline u32 next_origin(self) noexcept nogil
    cdef inline i64 rest(self, u32 ahead) noexcept nogil
    cdef inline const Arc* first_arc(self, u32 state, u32 label) noexcept nogil
    cdef inline const Arc* next_arc(self, const Arc* arc) noexcept nogil
    cdef inline bint admits(self, const Symbol* symbol, u32 ahead) noexcept nogil
    cdef inline bint admits_epsilon(self, const Symbol* symbol, u32 ahead) noexcept nogil
    cdef int walk(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top) except -1 nogil
    cdef inline int turn_off(self, const Detour* detour, Event* top) except -1 nogil
    cdef int fill(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef inline bint copy_into_trie(self, Run* run, u32 offered) noexcept nogil
    cdef inline int copy_unlisted(self, Run* run) noexcept nogil
    cdef inline int branch(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef inline int take(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef int cross(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef inline bint may_fill(self, const Mark* slot, const Arc* arc, const Symbol* symbol) noexcept nogil
    cdef inline int go_on(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef int close_slot(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
    cdef inline int leave_slot(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top) except -1 nogil
    cdef u64 spell(self, u64 filled, u32 code) noexcept nogil
    cdef u32 last_other(self, const Symbol* symbol) noexcept nogil
    cdef inline i64 captured(self) except -1 nogil
    cdef i64 capture_slot(self, const Mark* slot, const Event* top) except -1 nogil
    cdef inline int add_edge(self, u32 target, i64 cost, Event* top) except -1 nogil
    cdef int arrive(self, const Arc* arc, const Symbol* symbol, i64 cost, Event* top, u64 filled) except -1 nogil
