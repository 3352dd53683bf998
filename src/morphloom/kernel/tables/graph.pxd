cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u8, u32
from morphloom.kernel.tables.openfst cimport State

@cython.final
cdef class Graph:
    cdef const unsigned char[::1] body
    cdef Buffer storage
    cdef Buffer usage
    cdef State* states
    cdef readonly u32 state_count
    cdef readonly size_t arc_count
    cdef readonly long start
    cdef readonly u32 highest_label
    cdef u8* admit_label(self, int label) except NULL
    cdef int index_vector_states(self) except -1
    cdef int index_const_states(self, size_t arcs_at) except -1
