"""Writes numbers, JSON strings and spaces without the GIL, and whatever the locale."""

import cython
from cython.cimports.libc.math import fabs, llround
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import MAX_DIGITS, WINDOW_BYTES, Bytes, u8, u32, u64
from cython.cimports.morphloom.kernel.words.folding import read_code

HEX = cython.declare(cython.p_const_char, b"0123456789abcdef")


def write_literal(text: cython.p_const_char, out: Buffer) -> cython.int:
    return out.append(text, strlen(text))


def write_number(number: u64, out: Buffer) -> cython.int:
    if out.size + MAX_DIGITS > out.capacity:
        out.reserve(MAX_DIGITS)
    out.size = spell_number(number, out.data + out.size) - out.data
    return 0


def spell_number(number: u64, place: cython.pointer[u8]) -> cython.pointer[u8]:
    """Returns where it ends. The last three digits take no branch, since their count cannot be predicted."""
    last: u32 = number
    width: u32 = 1 + (number > 9) + (number > 99)
    if number > 999:
        place, last = spell_number(number // 1000, place), number % 1000
    digits: u32 = (0x303030 + (last // 100 | last // 10 % 10 << 8 | last % 10 << 16)) >> 8 * (3 - width)
    memcpy(place, cython.address(digits), 4)
    return place + width


def write_decimal(value: cython.double, digits: cython.int, out: Buffer) -> cython.int:
    """With `digits` places after the point."""
    unit: u64 = 1
    for _ in range(digits):
        unit *= 10
    whole: u64 = llround(fabs(value) * unit)
    if value < 0 and whole:
        out.append_byte(45)
    write_number(whole // unit, out)
    point = out.size
    write_number(unit + whole % unit, out)  # the leading 1 keeps the zeros, and gives way to the point
    out.data[point] = 46
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_need_escape(byte: u8) -> u8:
    """0xC2 and 0xE2 begin U+0085, U+2028 and U+2029."""
    return (byte < 32) | (byte == 34) | (byte == 92) | (byte == 0xC2) | (byte == 0xE2)


def write_json_string(text: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
    """It holds nothing that a reader could take for a line end."""
    out.append_byte(34)
    unusual: u8 = 0
    for index in range(size):  # most text needs no escape, which vector instructions find quickly
        unusual |= may_need_escape(text[index])
    plain: cython.size_t = 0
    code: u32 = 0
    for at in range(size if unusual else 0):
        if not may_need_escape(text[at]):
            continue
        width = read_code(text + at, size - at, cython.address(code))
        if width and (code < 32 or code == 34 or code == 92 or code == 0x85 or code | 1 == 0x2029):
            out.append(text + plain, at - plain)
            out.append_byte(92)
            out.append_byte(code if code == 34 or code == 92 else 117)
            for digit in range(0 if code == 34 or code == 92 else 4):
                out.append_byte(HEX[code >> (12 - 4 * digit) & 15])
            plain = at + width
    out.append(text + plain, size - plain)
    return out.append_byte(34)


def count_characters(text: Bytes, size: cython.size_t) -> cython.size_t:
    count: cython.size_t = 0
    for index in range(size):
        count += text[index] & 0xC0 != 0x80
    return count


def has_controls(text: bytes) -> bool:
    """Other than tab and line feed. Most text has none, and looking is quicker than replacing."""
    data: Bytes = text
    size: cython.size_t = len(text)
    found: u8 = 0
    with cython.nogil:
        for index in range(size):
            found |= (data[index] < 32) & (data[index] != 9) & (data[index] != 10)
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
        untidy |= (window[index] <= 32) & (before[index] <= 32)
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
                is_space: u32 = byte == 32
                is_edge: u32 = (byte == 9) | (byte == 10) | (byte == 13)
                place -= is_edge & follows_space
                place[0] = byte
                place += 1 - (is_space & follows_gap)
                follows_space = is_space & (follows_space | follows_gap ^ 1)
                follows_gap = is_space | is_edge
    out.size = place - out.data - follows_space
    return out.to_bytes()
