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
    HEADER_BYTES = 128
    WINDOW_BYTES = 64    # of text, which are looked at together
    MAX_DIGITS = 24      # bytes that spelling a number may write
    COST_UNITS = 10000   # per 1.0 of weight; integers make ties exact
    TURN_BITS = 8        # the lowest bits of a path's cost count its turns round epsilon cycles
    NONE = 0x7FFFFFFF
