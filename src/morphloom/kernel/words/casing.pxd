cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u16, u32
from morphloom.kernel.words.folding cimport Folding, Word

@cython.final
cdef class Caser:
    cdef Folding folding
    cdef Buffer codes, source, distances
    cdef int write_like_source(self, Bytes text, size_t size, Word word, u32 start, u32 end, Buffer out) except -1 nogil
    cdef int write_invisible(self, Word word, u32 start, u32 end, Buffer out) except -1 nogil
    cdef const u16* align(self, u32 rows, u32 columns) except NULL nogil

cdef u32 capital_of(u32 code) noexcept nogil
cdef int write_cased(Bytes text, size_t size, bint capital_first, bint lower_rest, Buffer out) except -1 nogil
cdef bint starts_with_capital(Bytes text, size_t size) noexcept nogil
cdef bint ends_with_letter(Bytes text, size_t size) noexcept nogil
