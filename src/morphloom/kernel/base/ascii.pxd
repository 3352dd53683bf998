# Classes of ASCII bytes.

from morphloom.kernel.base.types cimport u8

cdef inline bint is_small(u8 byte) noexcept nogil:
    return c'a' <= byte <= c'z'

cdef inline bint is_capital(u8 byte) noexcept nogil:
    return c'A' <= byte <= c'Z'

cdef inline bint is_digit(u8 byte) noexcept nogil:
    return c'0' <= byte <= c'9'
