from morphloom.kernel.base.buffer cimport Buffer
from morphloom.kernel.base.types cimport Bytes, u8, u64

cdef int write_literal(const char* text, Buffer out) except -1 nogil
cdef int write_number(u64 number, Buffer out) except -1 nogil
cdef int write_decimal(double value, int digits, Buffer out) except -1 nogil
cdef int write_json_string(Bytes text, size_t size, Buffer out) except -1 nogil
cdef size_t count_characters(Bytes text, size_t size) noexcept nogil
cdef u8* spell_number(u64 number, u8* place) noexcept nogil
