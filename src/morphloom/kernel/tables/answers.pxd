cimport cython
from morphloom.kernel.base.buffer cimport Buffer, Table
from morphloom.kernel.base.types cimport Bytes, u16, u32, u64
from morphloom.kernel.tables.answer_table cimport Answer, AnswersHeader

cdef u64 hash_word(Bytes word, size_t size) noexcept nogil
cdef int write_edited(Bytes word, size_t size, Answer answer, Buffer out) except -1 nogil

@cython.final
cdef class Answers:
    cdef Table table
    cdef AnswersHeader header
    cdef u32 column
    cdef const u64* slots
    cdef const u32* bucket_starts
    cdef const u32* answer_ends
    cdef const u16* rows
    cdef Bytes text
    cdef int expect(self, Bytes word, size_t size) noexcept nogil
    cdef Answer find(self, Bytes word, size_t size) noexcept nogil
