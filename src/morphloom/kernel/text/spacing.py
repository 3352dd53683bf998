"""Tidies the white space of tokenised text."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import Bytes, u8, u32
from cython.cimports.morphloom.kernel.text.records import WINDOW_BYTES


def has_controls(text: bytes) -> bool:
    """Other than tab and line feed. Most text has none, and looking is quicker than replacing."""
    data: Bytes = text
    size: cython.size_t = len(text)
    found: u8 = 0
    with cython.nogil:
        for index in range(size):
            found |= (data[index] < ord(" ")) & (data[index] != ord("\t")) & (data[index] != ord("\n"))
    return found != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_tidy(window: Bytes) -> cython.bint:
    """Whether none of WINDOW_BYTES is a gap after a gap."""
    untidy: u8 = 0
    before = window - 1
    for index in range(WINDOW_BYTES):
        untidy |= (window[index] <= ord(" ")) & (before[index] <= ord(" "))
    return not untidy


def tidy_spaces(text: bytes) -> bytes:
    """Leaves one space between tokens, and none at either end of a line or a column."""
    data: Bytes = text
    size: cython.size_t = len(text)
    out = Buffer()
    place = cython.cast(cython.pointer[u8], out.extend(size + 1))
    follows_gap: u32 = 1
    follows_space: u32 = 0  # that has been written
    with cython.nogil:
        for window in range((size + WINDOW_BYTES - 1) // WINDOW_BYTES):
            start: cython.size_t = window * WINDOW_BYTES
            first = start
            if start > 0 and start + WINDOW_BYTES <= size and is_tidy(data + start):
                memcpy(place, data + start, WINDOW_BYTES)
                place, first = place + WINDOW_BYTES - 1, start + WINDOW_BYTES - 1  # the last byte sets the flags
                follows_gap = follows_space = 0
            for index in range(first, min(start + WINDOW_BYTES, size)):
                byte = data[index]
                is_space: u32 = byte == ord(" ")
                is_edge: u32 = (byte == ord("\t")) | (byte == ord("\n")) | (byte == ord("\r"))
                place -= is_edge & follows_space
                place[0] = byte
                place += 1 - (is_space & follows_gap)
                follows_space = is_space & (follows_space | follows_gap ^ 1)
                follows_gap = is_space | is_edge
    out.size = place - out.data - follows_space
    return out.to_bytes()
