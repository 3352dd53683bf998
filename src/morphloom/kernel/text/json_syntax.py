"""Reads and writes JSON as Python's `json` does.

A line must end at a control character, where every token stops, and PADDING bytes must follow it. A reader returns
where its token ends, or NULL if it is not valid.
"""

import cython
from cython.cimports.libc.string import memcmp, memcpy, strlen
from cython.cimports.morphloom.kernel.base.ascii import is_digit
from cython.cimports.morphloom.kernel.base.buffer import write_code
from cython.cimports.morphloom.kernel.base.platform import lowest_bit
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u8, u32, u64
from cython.cimports.morphloom.kernel.text.selected import MAX_NESTING, Text, eight_at, skip_space

NOT_HEX = cython.declare(u32, 0x10000)
DIGIT_VALUES = cython.declare(u32[256])
HEX_PAIRS = cython.declare(u8[512])  # each byte's two digits
UNESCAPED = cython.declare(u8[256])  # by the letter after a backslash
ESCAPE_LETTERS = cython.declare(u8[256])


@cython.cfunc
def fill_tables() -> cython.void:
    pairs: bytes = bytes(range(256)).hex().encode()
    memcpy(HEX_PAIRS, cython.cast(cython.p_char, pairs), 512)
    byte: cython.int
    for byte in range(256):
        DIGIT_VALUES[byte] = NOT_HEX
    for digit in "0123456789abcdefABCDEF":
        DIGIT_VALUES[ord(digit)] = int(digit, 16)
    for letter, meaning in zip(b'"\\/bfnrt', b'"\\/\b\f\n\r\t'):  # noqa: B905
        UNESCAPED[letter], ESCAPE_LETTERS[meaning] = meaning, letter


fill_tables()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def in_each_byte(byte: u64) -> u64:
    return byte * (cython.cast(u64, -1) // 255)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def special_bytes(eight: u64) -> u64:
    """Its lowest bit is in the first quote, backslash or control character."""
    # Flipping bit 1 puts the quote next to the control characters. A byte below what is subtracted sets its top bit.
    quote_or_control: u64 = (eight ^ in_each_byte(2)) - in_each_byte(0x21)
    backslash: u64 = (eight ^ in_each_byte(ord("\\"))) - in_each_byte(1)
    return (quote_or_control | backslash) & ~eight & in_each_byte(0x80)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_code_escape(at: Bytes) -> cython.bint:
    return memcmp(at, b"\\u", 2) == 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def escaped_code(at: Bytes) -> u32:
    """The number in `\\uXXXX`, or at least NOT_HEX."""
    return DIGIT_VALUES[at[2]] << 12 | DIGIT_VALUES[at[3]] << 8 | DIGIT_VALUES[at[4]] << 4 | DIGIT_VALUES[at[5]]


def read_string(at: Bytes, place: cython.pointer[u8], text: cython.pointer[Text]) -> Bytes:
    """Writes the string's text, which is never longer than its spelling, at `place`."""
    start = place
    text.lines, text.has_code_escape, text.has_half_pair = 1, False, False
    at += 1
    while True:
        special = special_bytes(eight_at(at))
        memcpy(place, at, 8)
        if not special:
            at, place = at + 8, place + 8
            continue
        plain: cython.size_t = lowest_bit(special) >> 3
        at, place = at + plain, place + plain
        if at[0] == ord('"'):
            text.size = place - start
            return at + 1
        if not is_code_escape(at):
            meaning = UNESCAPED[at[1]]
            if at[0] != ord("\\") or not meaning:
                return cython.NULL
            text.lines += meaning == ord("\n")
            text.has_code_escape |= is_code_escape(at + 1)
            place[0] = meaning
            at, place = at + 2, place + 1
        while is_code_escape(at):
            text.has_code_escape = True
            code: u32 = escaped_code(at)
            while 0x800 <= code < 0xD800:  # Asian scripts, whose words end where no branch could predict it
                spelt: u32 = 0x208080E0 | code >> 12 | code << 2 & 0x3F00 | (code & 0x3F) << 16  # UTF-8, and a space
                memcpy(place, cython.address(spelt), 4)
                spaces: cython.size_t = at[6] == ord(" ")
                at, place = at + 6 + spaces, place + 3 + spaces
                code = escaped_code(at) if is_code_escape(at) else 0
            if not is_code_escape(at):
                break
            at += 6
            if code >= 0xD800:
                if code >= NOT_HEX:
                    return cython.NULL
                if code < 0xDC00 and is_code_escape(at) and escaped_code(at) >> 10 == 0xDC00 >> 10:
                    code = 0x10000 + ((code & 0x3FF) << 10 | escaped_code(at) & 0x3FF)
                    at += 6
                text.has_half_pair |= code < 0xE000
            elif code == ord("\n"):
                text.lines += 1
            place += write_code(code, place)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def skip_string(at: Bytes) -> Bytes:
    at += 1
    while True:
        special = special_bytes(eight_at(at))
        while not special:
            at += 8
            special = special_bytes(eight_at(at))
        at += lowest_bit(special) >> 3
        if at[0] == ord('"'):
            return at + 1
        if not is_code_escape(at):
            if at[0] != ord("\\") or not UNESCAPED[at[1]]:
                return cython.NULL
            at += 2
        while is_code_escape(at):
            if (DIGIT_VALUES[at[2]] | DIGIT_VALUES[at[3]] | DIGIT_VALUES[at[4]] | DIGIT_VALUES[at[5]]) >= NOT_HEX:
                return cython.NULL
            at += 6


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def skip_digits(at: Bytes) -> Bytes:
    while is_digit(at[0]):
        at += 1
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def length_if_at(at: Bytes, name: cython.p_const_char) -> cython.size_t:
    return 0 if memcmp(at, name, strlen(name)) else strlen(name)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def skip_number_or_name(at: Bytes) -> Bytes:
    digits = at + 1 if at[0] == ord("-") else at
    if not is_digit(digits[0]):
        length = length_if_at(at, b"null") + length_if_at(at, b"true") + length_if_at(at, b"false")
        length += length_if_at(at, b"NaN") + length_if_at(at, b"Infinity") + length_if_at(at, b"-Infinity")
        return at + length if length else cython.NULL
    at = digits + 1 if digits[0] == ord("0") else skip_digits(digits)
    if at[0] == ord(".") and is_digit(at[1]):
        at = skip_digits(at + 2)
    if at[0] == ord("e") or at[0] == ord("E"):
        digits = at + 2 if at[1] == ord("+") or at[1] == ord("-") else at + 1
        if is_digit(digits[0]):
            at = skip_digits(digits)
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def skip_key(at: Bytes, end: Bytes) -> Bytes:
    """With its colon."""
    at = skip_string(at) if at[0] == ord('"') else cython.NULL
    if at == cython.NULL:
        return cython.NULL
    at = skip_space(at, end)
    return skip_space(at + 1, end) if at[0] == ord(":") else cython.NULL


def skip_value(at: Bytes, end: Bytes, closes_object: cython.bint) -> Bytes:
    """With `closes_object`, `at` is just after a member, and the rest of its object is skipped."""
    closers = cython.declare(u8[MAX_NESTING])
    closers[0] = ord("}")
    depth: cython.size_t = closes_object
    wants_value: cython.bint = not closes_object
    while at != cython.NULL and (wants_value or depth):
        if not wants_value:
            at = skip_space(at, end)
            if at[0] == closers[depth - 1]:
                at, depth = at + 1, depth - 1
                continue
            if at[0] != ord(","):
                return cython.NULL
            at, wants_value = skip_space(at + 1, end), True
        elif at[0] == ord("{") or at[0] == ord("["):
            if depth == MAX_NESTING:
                return cython.NULL
            closers[depth] = ord("}") if at[0] == ord("{") else ord("]")
            at, depth = skip_space(at + 1, end), depth + 1
            wants_value = at[0] != closers[depth - 1]
        else:
            at, wants_value = skip_string(at) if at[0] == ord('"') else skip_number_or_name(at), False
        if wants_value and closers[depth - 1] == ord("}"):
            at = skip_key(at, end)
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def write_code_escape(code: u32, place: cython.pointer[u8]) -> cython.pointer[u8]:
    memcpy(place, b"\\u", 2)
    memcpy(place + 2, HEX_PAIRS + 2 * (code >> 8), 2)
    memcpy(place + 4, HEX_PAIRS + 2 * (code & 0xFF), 2)
    return place + 6


def write_string(
    at: Bytes, size: cython.size_t, as_ascii: cython.bint, place: cython.pointer[u8]
) -> cython.pointer[u8]:
    """Returns where it ends. A line feed must follow the text, and the text should be UTF-8."""
    end = at + size
    top_bits: u64 = in_each_byte(0x80) if as_ascii else 0
    place[0] = ord('"')
    place += 1
    while True:
        eight = eight_at(at)
        special = special_bytes(eight) | (eight | eight + in_each_byte(1)) & top_bits  # adding 1 catches DEL
        memcpy(place, at, 8)
        if not special:
            at, place = at + 8, place + 8
            continue
        plain: cython.size_t = lowest_bit(special) >> 3
        at, place = at + plain, place + plain
        if at >= end:
            place[0] = ord('"')
            return place + 1
        if at[0] < ASCII_END:
            place[0], place[1] = ord("\\"), ESCAPE_LETTERS[at[0]]
            place = place + 2 if place[1] else write_code_escape(at[0], place)
            at += 1
            continue
        while at[0] >= ASCII_END and at < end:
            lead: u32 = at[0]
            code: u32 = (lead & 0x1F) << 6 | at[1] & 0x3F
            if lead >> 4 == 0xE:  # with a space that follows, as in `read_string`
                spaces: cython.size_t = at[3] == ord(" ")
                write_code_escape(code << 6 | at[2] & 0x3F, place)[0] = ord(" ")
                at, place = at + 3 + spaces, place + 6 + spaces
                continue
            if lead < 0xE0:
                at += 2
            else:
                code, at = ((code & 0x1FF) << 12 | (at[2] & 0x3F) << 6 | at[3] & 0x3F) - 0x10000, at + 4
                place = write_code_escape(0xD800 | code >> 10 & 0x3FF, place)
                code = 0xDC00 | code & 0x3FF
            place = write_code_escape(code, place)
        if at > end:  # half a character
            at = end
