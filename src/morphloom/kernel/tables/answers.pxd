cimport cython
from morphloom.kernel.base.buffer cimport Buffer, Table
from morphloom.kernel.base.types cimport Bytes, u16, u32, u64

cdef enum:
    ROW_BITS = 15   # the lowest of a slot; the others are the lowest of its word's hash
    ROW_WIDTH = 6   # three tasks, each for a word in small letters and with a capital
    CASE_BIT = 0x20  # of an ASCII letter

cdef struct AnswersHeader:  # followed by slots, bucket starts, answer ends, rows and text
    u32 slot_count
    u32 bucket_bits
    u32 answer_count
    u32 row_count
    u32 text_size

cdef struct Answer:  # `data` is NULL where there is none
    Bytes data
    u32 size

cdef struct Edit:  # begins the answer that turns a word into a lemma. The lemma's ending follows.
    unsigned char recasing  # flips bits of the first byte that is kept
    unsigned char drops_first
    unsigned char drops_last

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
