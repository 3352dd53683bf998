# What is known of the selected cell or field of a line, and the reading and copying that padded text allows.

from libc.string cimport memcmp, memcpy
from morphloom.kernel.base.types cimport Bytes, u8, u32, u64

cdef enum:
    PADDING = 32         # zero bytes after a text, and spare bytes after a copy, so that loops need not test for the end
    MAX_GROWTH = 6       # a byte may be written as \u0001
    MAX_NESTING = 1000   # of arrays and objects in JSON
    BOM_BYTES = 3

cdef struct Text:
    u32 size
    u32 lines            # 0 where there is no text, as in a blank line or for null
    u8 has_code_escape   # whether the file's spelling holds \u
    u8 has_half_pair     # of surrogates

cdef struct Row:
    u32 start, end       # of the file's spelling, in the block
    Text text

cdef inline u64 eight_at(Bytes at) noexcept nogil:
    cdef u64 eight
    memcpy(&eight, at, 8)
    return eight

cdef inline u8* copy_padded(u8* place, Bytes source, size_t size) noexcept nogil:
    """Returns where the copy ends. One of a fixed size needs no call."""
    if size <= PADDING:
        memcpy(place, source, PADDING)
    else:
        memcpy(place, source, size)
    return place + size

cdef inline Bytes skip_bom(Bytes at) noexcept nogil:
    return at + BOM_BYTES if memcmp(at, b"\xef\xbb\xbf", BOM_BYTES) == 0 else at

cdef inline Bytes skip_space(Bytes at, Bytes end) noexcept nogil:
    """The white space of JSON."""
    while at[0] <= c' ' and at < end and (at[0] == c' ' or at[0] == c'\t' or at[0] == c'\r' or at[0] == c'\n'):
        at += 1
    return at
