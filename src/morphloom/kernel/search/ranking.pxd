cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport i64, u32, u64
from morphloom.kernel.search.lattice cimport Lattice
from morphloom.kernel.search.records cimport Candidate, Cursor, Edge, Event, Fingerprint
from morphloom.kernel.search.search cimport Search

@cython.final
cdef class Ranking:
    cdef Search search
    cdef Lattice lattice
    cdef Buffer candidate_storage, stack, winners, path_storage, seen
    cdef Event* path
    cdef u32 path_length
    cdef Candidate* candidates
    cdef u32 candidate_count
    cdef u64 work
    cdef int rank(self, u32 count) except -1 nogil
    cdef int count_live_edges(self) except -1 nogil
    cdef int offer(self, u32 edge, u32 rest, u32 count) except -1 nogil
    cdef int choose_winners(self, u32 count) except -1 nogil
    cdef int compare(self, u32 left, u32 right) except -2 nogil
    cdef int break_tie(self, u32 left, u32 right) except -2 nogil
    cdef Fingerprint fingerprint(self, const Edge* edge) noexcept nogil
    cdef bint repeats(self, u32 candidate, u32 earlier, u32 count) except -1 nogil
    cdef inline u32 copy_end(self, Cursor cursor) noexcept nogil
    cdef i64 advance(self, Cursor* cursor, int view) except -2 nogil
    cdef int trace(self, u32 rank) except -1 nogil
    cdef double cost(self, u32 rank) noexcept nogil
