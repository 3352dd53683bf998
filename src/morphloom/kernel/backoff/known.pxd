cimport cython
from morphloom.kernel.backoff.records cimport Text
from morphloom.kernel.backoff.texts cimport Groups, Texts
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u32
from morphloom.kernel.words.folding cimport Folding

@cython.final
cdef class Known:
    cdef Folding folding
    cdef Texts entries, words, keys
    cdef Buffer count_storage
    cdef double* counts
    cdef Groups by_key, by_lemma
    cdef bint is_better(self, u32 one, u32 other) noexcept nogil
    cdef u32 best_of(self, Groups groups, Text key, Text like) noexcept nogil
