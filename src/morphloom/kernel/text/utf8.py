"""Checks a whole block for UTF-8 without decoding it, in loops that the C compiler turns into vector instructions."""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u8

STRETCH = cython.declare(cython.size_t, 1024)
BEHIND = cython.declare(cython.size_t, 3)  # the bytes that decide what may follow


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def has_fault(data: Bytes, size: cython.size_t) -> cython.bint:
    """Whether any of `size` bytes, after the first BEHIND, cannot follow those before it."""
    seen: u8 = 0
    for at in range(size + BEHIND):
        seen |= data[at]
    fault: u8 = 0
    for at in range(size if seen >= ASCII_END else 0):
        byte, last = data[at + 3], data[at + 2]
        must_continue: u8 = (last >= 0xC0) | (data[at + 1] >= 0xE0) | (data[at] >= 0xF0)
        continues: u8 = byte & 0xC0 == 0x80
        is_unused: u8 = (byte >= 0xF5) | (byte & 0xFE == 0xC0)
        # Overlong forms, surrogates, and what lies beyond Unicode.
        bad_of_three: u8 = 0xE0 if byte < 0xA0 else 0xED
        bad_of_four: u8 = 0xF0 if byte < 0x90 else 0xF4
        fault |= must_continue ^ continues | is_unused | (last == bad_of_three) | (last == bad_of_four)
    return fault


def is_utf8(text: bytes) -> bool:
    data: Bytes = text
    size: cython.size_t = len(text)
    edge: cython.size_t = min(size, BEHIND)
    edges = cython.declare(u8[6])  # the first or the last bytes, with zeros on their outer side
    with cython.nogil:
        memset(edges, 0, 6)
        memcpy(edges + BEHIND, data, edge)
        is_bad: cython.bint = has_fault(edges, BEHIND)
        memset(edges, 0, 6)
        memcpy(edges + BEHIND - edge, data + size - edge, edge)
        is_bad |= has_fault(edges, 1)
        at: cython.size_t = 0
        while at + BEHIND < size:
            is_bad |= has_fault(data + at, min(STRETCH, size - BEHIND - at))
            at += STRETCH
    return not is_bad
