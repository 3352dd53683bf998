"""Writes numbers and JSON strings without the GIL, and whatever the locale."""

import cython
from cython.cimports.libc.math import fabs, llround
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import Bytes, is_continuation, u8, u32, u64
from cython.cimports.morphloom.kernel.output.records import MAX_DIGITS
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
    # "000" plus a digit in each byte, little-endian, without the leading zeros.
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
        out.append_byte(ord("-"))
    write_number(whole // unit, out)
    point = out.size
    write_number(unit + whole % unit, out)  # the leading 1 keeps the zeros, and gives way to the point
    out.data[point] = ord(".")
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_need_escape(byte: u8) -> u8:
    """0xC2 and 0xE2 begin U+0085, U+2028 and U+2029."""
    return (byte < ord(" ")) | (byte == ord('"')) | (byte == ord("\\")) | (byte == 0xC2) | (byte == 0xE2)


def write_json_string(text: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
    """It holds nothing that a reader could take for a line end."""
    out.append_byte(ord('"'))
    unusual: u8 = 0
    for index in range(size):  # most text needs no escape, which vector instructions find quickly
        unusual |= may_need_escape(text[index])
    plain: cython.size_t = 0
    code: u32 = 0
    for at in range(size if unusual else 0):
        if not may_need_escape(text[at]):
            continue
        width = read_code(text + at, size - at, cython.address(code))
        if width and (code < ord(" ") or code == ord('"') or code == ord("\\") or code == 0x85 or code | 1 == 0x2029):
            out.append(text + plain, at - plain)
            out.append_byte(ord("\\"))
            out.append_byte(code if code == ord('"') or code == ord("\\") else ord("u"))
            for digit in range(0 if code == ord('"') or code == ord("\\") else 4):
                out.append_byte(HEX[code >> (12 - 4 * digit) & 15])
            plain = at + width
    out.append(text + plain, size - plain)
    return out.append_byte(ord('"'))


def count_characters(text: Bytes, size: cython.size_t) -> cython.size_t:
    count: cython.size_t = 0
    for index in range(size):
        count += not is_continuation(text[index])
    return count
