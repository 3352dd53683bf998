cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u8, u32, u64
from morphloom.kernel.text.records cimport Entry, Span

cdef int measure(Span* chunk, size_t readable) noexcept nogil
cdef bint spells(const Span* chunk, Bytes stored) noexcept nogil
cdef int find_chunks(Bytes data, size_t size, size_t* at, Span* batch, const u64* slots, u64 mask) noexcept nogil

@cython.final
cdef class Cache:
    cdef Buffer slot_storage, entry_storage
    cdef u64* slots
    cdef u8* entries
    cdef readonly u64 slot_count
    cdef u64 capacity, used, count
    cdef inline const Entry* find(self, const Span* chunk) noexcept nogil
    cdef int find_batch(self, Bytes data, size_t size, size_t* at, Span* batch) noexcept nogil
    cdef int add(self, const Span* chunk, Bytes value, size_t value_size) noexcept nogil
    cpdef bint is_full(self) noexcept
