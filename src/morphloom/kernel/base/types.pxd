# Number types, and the constants that all of the kernel shares.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef const uint8_t* Bytes

cdef enum:
    HEADER_BYTES = 128   # before the cells of a stored table
    COST_UNITS = 10000   # per 1.0 of weight; integers make ties exact
    TURN_BITS = 8        # the lowest bits of a path's cost count its turns round epsilon cycles
    NONE = 0x7FFFFFFF    # in place of an index
    ASCII_END = 0x80     # the first code point, and byte, that is not ASCII
    MAX_CODE_BYTES = 4   # of one character in UTF-8
    MAX_WIDE_CHARACTERS = 64  # that a buffer turns into a str without Python's decoder

cdef extern from * nogil:
    const u64 MIX "((uint64_t)0x9E3779B97F4A7C15)"  # 2^64 over the golden ratio: a product's high bits make a good hash

cdef inline u64 stirred(u64 mixed, u64 value) noexcept nogil:
    """One step of a hash. The shift brings the well-mixed high bits down."""
    return (mixed ^ mixed >> 29 ^ value) * MIX

cdef inline bint is_continuation(u32 byte) noexcept nogil:
    """Whether a byte of UTF-8 is not the first of its character."""
    return byte & 0xC0 == 0x80
