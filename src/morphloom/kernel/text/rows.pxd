from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u8
from morphloom.kernel.text.selected cimport Row

cdef class Rows:
    cdef Buffer block, rows, selected
    cdef u8 row_end
    cdef Bytes line, line_end
    cdef int read_lines(self) except -1 nogil
    cdef int select(self, Row* row, u8* place) except -1 nogil
    cdef u8* spell(self, const Row* row, Bytes text, size_t size, u8* place) noexcept nogil
    cdef int splice(self, Bytes new, Bytes new_end, Buffer out) except -1 nogil
    cdef int refuse(self, const char* fault, Bytes at) except -1 with gil
