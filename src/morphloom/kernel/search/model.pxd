cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, i64, u16, u32
from morphloom.kernel.search.foresight cimport Foresight
from morphloom.kernel.search.records cimport Mark
from morphloom.kernel.tables.rule cimport Arc, RuleHeader
from morphloom.kernel.tables.trie cimport Trie
from morphloom.kernel.words.folding cimport Folding, Word

@cython.final
cdef class Model:
    cdef Buffer table
    cdef RuleHeader header
    cdef Arc* arcs
    cdef const u16* label_of
    cdef Bytes futures
    cdef const u16* earlier
    cdef int check_futures(self) except -1
    cdef bint bound_costs(self) except -1
    cdef bint is_bounded
    cdef const i64* estimates
    cdef const u32* exits
    cdef Foresight foresight
    cdef Buffer mark_storage
    cdef Mark* marks
    cdef u32 mark_count
    cdef readonly tuple bindings
    cdef list texts
    cdef readonly Folding folding
    cdef Trie protected
    cdef bint by_mean
    cdef bint has_copy
    cdef bint keeps_case
    cdef u32 default_show
    cdef u32 min_length
    cdef u32 echo
    cdef int label(self, Word word) noexcept nogil
    cdef bint leaves_alone(self, Word word) noexcept nogil
