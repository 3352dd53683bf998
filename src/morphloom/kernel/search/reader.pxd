cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u32
from morphloom.kernel.search.model cimport Model
from morphloom.kernel.search.ranking cimport Ranking
from morphloom.kernel.search.records cimport Part
from morphloom.kernel.search.search cimport Search
from morphloom.kernel.words.casing cimport Caser
from morphloom.kernel.words.folding cimport Word

@cython.final
cdef class Reader:
    cdef Model model
    cdef Search search
    cdef Ranking ranking
    cdef Word word
    cdef Caser caser
    cdef Buffer part_storage, texts, scratch, written
    cdef Part* parts
    cdef u32 part_count
    cdef int analyze(self, Bytes data, size_t size, u32 count) except -1 nogil
    cdef int read_spans(self, u32 rank) except -1 nogil
    cdef int read_texts(self, bint for_lemma) except -1 nogil
    cdef int write_copied(self, u32 index, Buffer out) except -1 nogil
    cdef int write_symbol(self, u32 output, Buffer out) except -1 nogil
    cdef u32 show_of(self, const Part* part) noexcept nogil
    cdef int write_part_lemma(self, const Part* part, Buffer out) except -1 nogil
    cdef int write_lemma(self, Buffer out) except -1 nogil
    cdef int write_shown(self, const Part* part, Buffer out) except -1 nogil
