cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u8
from morphloom.kernel.output.writers cimport Writer
from morphloom.kernel.text.chunks cimport Cache
from morphloom.kernel.text.records cimport Entry, Span
from morphloom.kernel.text.scout cimport Scout
from morphloom.kernel.words.folding cimport Folding

@cython.final
cdef class Scanner:
    cdef Writer writer
    cdef Folding folding
    cdef Cache cache
    cdef Buffer out, listed, spans
    cdef Scout scout
    cdef bint escapes
    cdef int scan(self, Bytes data, size_t size) except -1 nogil
    cdef int scan_chunks(self, Bytes data, size_t size) except -1 nogil
    cdef inline int look_up(self, Bytes data, size_t size, size_t* at, Span* batch) noexcept nogil
    cdef int scout_words(self, Span** chunks, int count) noexcept nogil
    cdef int write_between(self, Bytes data, size_t size) except -1 nogil
    cdef inline u8* room_for(self, size_t copies) except NULL nogil
    cdef int write_span(self, const Span* span) except -1 nogil
    cdef int write_chunk(self, Bytes data, size_t size) except -1 nogil
    cdef int write_word(self, Bytes data, size_t size) except -1 nogil
    cdef int write_entry(self, const Entry* entry) except -1 nogil
    cdef int escape_marker(self) except -1 nogil
    cdef object result(self, size_t start, size_t end)
