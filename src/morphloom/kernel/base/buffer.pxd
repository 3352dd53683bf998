cimport cython
from morphloom.kernel.base.types cimport Bytes, u8, u32

@cython.final
cdef class Buffer:
    cdef u8* data
    cdef size_t size
    cdef size_t capacity
    cdef int reserve(self, size_t extra) except -1 nogil
    cdef void* extend(self, size_t count) except NULL nogil
    cdef void* refill(self, size_t count, int byte) except NULL nogil
    cdef int append(self, const void* source, size_t count) except -1 nogil
    cdef int append_byte(self, u8 byte) except -1 nogil
    cdef int append_code(self, u32 code) except -1 nogil
    cdef bytes to_bytes(self)
    cdef str to_text(self, size_t start, size_t end)

@cython.final
cdef class Table:
    cdef Py_buffer view
    cdef Bytes data
    cdef size_t size

cdef Buffer own_table(object table)
cdef int write_code(u32 code, u8* place) noexcept nogil
