from morphloom.kernel.base.types cimport Bytes, u8
from morphloom.kernel.text.selected cimport Text

cdef Bytes read_string(Bytes at, u8* place, Text* text) noexcept nogil
cdef Bytes skip_value(Bytes at, Bytes end, bint closes_object) noexcept nogil
cdef u8* write_string(Bytes at, size_t size, bint as_ascii, u8* place) noexcept nogil
