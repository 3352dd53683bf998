cimport cython
from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, i64, u32, u64

@cython.final
cdef class Packer:
    cdef Buffer taken, rows
    cdef i64 first_free
    cdef i64 size
    cdef i64 place(self, const u32* labels, i64 count) except -1

cdef u64 bits_from(Bytes bitmap, i64 first) noexcept
