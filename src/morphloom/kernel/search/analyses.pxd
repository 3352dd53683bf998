cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u32
from morphloom.kernel.search.reader cimport Reader
from morphloom.kernel.search.records cimport Analysis, Piece

@cython.final
cdef class Analyses:
    cdef Reader reader
    cdef Buffer found_storage, piece_storage, lemmas
    cdef Analysis* found
    cdef Piece* pieces
    cdef u32 count
    cdef int find(self, Bytes word, size_t size, u32 wanted) except -1 nogil
    cdef int collect(self, u32 rank) except -1 nogil
    cdef tuple evidence(self)
