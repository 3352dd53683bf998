from morphloom.kernel.base.types cimport Bytes
from morphloom.kernel.words.folding cimport Folding
from morphloom.kernel.words.records cimport Extent, Words

cdef int open_words(Words* words, Folding folding, Bytes data, size_t size) except -1 nogil
cdef int find_only_word(Folding folding, Bytes data, size_t size, Extent* word) except -1 nogil
cdef bint next_word(Words* words, Folding folding) except -1 nogil
