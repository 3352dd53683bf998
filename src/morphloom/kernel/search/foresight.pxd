cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport i64, u32
from morphloom.kernel.search.records cimport Mark
from morphloom.kernel.tables.rule cimport Arc, RuleHeader

cdef i64 mark_cost(const Mark* marks, u32 index) noexcept

@cython.final
cdef class Foresight:
    cdef Buffer storage
    cdef Arc* arcs
    cdef const Mark* marks
    cdef u32 arc_count, mark_count
    cdef i64* estimates
    cdef u32* exits
    cdef u32* state_at
    cdef bint settle(self, RuleHeader header, Arc* arcs, const Mark* marks, u32 mark_count) except -1
    cdef bint relax(self) noexcept
    cdef const Mark* mark_of(self, const Arc* arc) noexcept
    cdef i64 promise(self, const Arc* arc) noexcept
    cdef u32 exit_by(self, const Arc* arc) noexcept
    cdef int sort_epsilons(self, u32 first) noexcept
