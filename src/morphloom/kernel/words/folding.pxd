cimport cython
from morphloom.kernel.base.buffer cimport Buffer, Table
from morphloom.kernel.base.types cimport ASCII_END, Bytes, u16, u32
from morphloom.kernel.tables.rule cimport Symbol
from morphloom.kernel.tables.trie cimport Trie
from morphloom.kernel.words.records cimport BLOCK_COUNT

@cython.final
cdef class Folding:
    cdef Table table
    cdef u32 characters[ASCII_END]  # as `describe` gives them
    cdef u16 block_of[BLOCK_COUNT]
    cdef const u32* blocks
    cdef Trie sequences
    cdef u32 describe(self, u32 code) noexcept nogil
    cdef size_t longest_sequence(self, Bytes data, size_t size, u32* entry) noexcept nogil
    cdef int drop_invisible(self, Buffer out, size_t start) noexcept nogil

@cython.final
cdef class Word:
    cdef Buffer storage, scratch
    cdef Symbol* symbols
    cdef u32 length
    cdef Bytes source
    cdef bint as_bytes
    cdef bint has_capitals
    cdef bint all_capitals
    cdef bint is_typeset
    cdef int read(self, Bytes data, size_t size, Folding folding, bint as_bytes) except -1 nogil
    cdef inline int read_unfolded(self, size_t size) except -1 nogil
    cdef inline int read_folded(self, size_t size, Folding folding) except -1 nogil
    cdef int read_sequences(self, size_t size, Folding folding) except -1 nogil
    cdef int make_room(self, size_t count) except -1 nogil
    cdef int add_text(self, Bytes data, size_t size, u32 offset, u32 flags) except -1 nogil
    cdef int finish(self, u32 offset, u32 seen) except -1 nogil
    cdef bint is_spelt(self, u32 start, u32 end, Bytes text, size_t size) noexcept nogil
    cdef int write_source(self, u32 start, u32 end, Buffer out) except -1 nogil

cdef int read_code(Bytes data, size_t size, u32* code) noexcept nogil
cdef int refuse_bytes() except -1 nogil
cdef int require_utf8(Bytes data, size_t size) except -1 nogil
