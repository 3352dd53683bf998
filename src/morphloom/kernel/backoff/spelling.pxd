cimport cython
from morphloom.kernel.backoff.records cimport Text
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.words.folding cimport Folding, Word

@cython.final
cdef class Folder:
    cdef Folding folding
    cdef Word word
    cdef int fold(self, Text text, Buffer out) except -1 nogil

cdef int lower(Text text, Buffer out) except -1 nogil
cdef int mend(Buffer out, size_t start) except -1 nogil
