cimport cython
from morphloom.kernel.backoff.records cimport Text
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport u32, u64
from morphloom.kernel.text.chunks cimport Cache
from morphloom.kernel.text.records cimport Span

@cython.final
cdef class Texts:
    cdef Buffer written, ends
    cdef u32 count
    cdef int clear(self) noexcept nogil
    cdef int close(self) except -1 nogil
    cdef int add(self, Text text) except -1 nogil
    cdef Text get(self, u32 number) noexcept nogil
    cdef bint has(self, Text text) noexcept nogil
    cdef str to_text(self, u32 number)

@cython.final
cdef class Groups:
    cdef Texts texts
    cdef Buffer slot_storage, link_storage
    cdef u64* slots
    cdef u64 mask
    cdef u32* following
    cdef u64* slot_for(self, const Span* key) noexcept nogil
    cdef u32 first(self, Text text) noexcept nogil

@cython.final
cdef class Memo:
    cdef Cache cache
    cdef Span key
    cdef bint recall(self, Text key, Text* value) noexcept nogil
    cdef int keep(self, Text value) except -1 nogil

cdef int borrow(object string, Text* text) except -1
