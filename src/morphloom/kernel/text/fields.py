"""Selects one field in each line of JSON Lines.

What follows the field is checked only if it has a brace, and so could hide a second object.
"""

import cython
from cython.cimports.libc.string import memchr
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import Bytes, u8, u64
from cython.cimports.morphloom.kernel.text.json_syntax import read_string, skip_value, write_string
from cython.cimports.morphloom.kernel.text.rows import Rows
from cython.cimports.morphloom.kernel.text.selected import (
    MAX_NESTING,
    PADDING,
    Row,
    Text,
    eight_at,
    skip_bom,
    skip_space,
)

TOP_BITS = cython.declare(u64, 0x8080808080808080)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_ascii(at: Bytes, end: Bytes) -> cython.bint:
    """Of a text that is not empty."""
    seen: u64 = 0
    while at + 8 < end:
        seen |= eight_at(at)
        at += 8
    return not (seen | eight_at(at) << 8 * (at + 8 - end)) & TOP_BITS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def are_equal(one: Bytes, other: Bytes, size: cython.size_t) -> cython.bint:
    """`memcmp` would stall on bytes that have just been written."""
    at: cython.size_t = 0
    while at < size and one[at] == other[at]:
        at += 1
    return at == size


@cython.final
@cython.cclass
class Fields(Rows):
    """Dots in `field` lead into nested objects, unless a key has them itself.

    Where a line lacks the field, `passed` holds for each member on the way the start of `field` that leads to its
    object, and the offsets of its key and its value.
    """

    field: Buffer
    key: Buffer
    outermost: Bytes  # the value of the line's own member that is being read
    depth: cython.size_t
    reached: Bytes  # the end of the last member that was read
    passed = cython.declare(list, visibility="readonly")

    def __cinit__(self, field: bytes) -> None:
        self.field, self.key = Buffer(), Buffer()
        self.field.append(cython.cast(Bytes, field), len(field))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def select(self, row: cython.pointer[Row], place: cython.pointer[u8]) -> cython.int:
        end, self.depth = self.line_end, 0
        if self.key.capacity < cython.cast(cython.size_t, end - self.line) + PADDING:
            self.key.reserve(end - self.line + PADDING)
        start = skip_space(skip_bom(self.line), end)
        if not self.find_member(start, 0, row, place):
            return self.refuse_missing(start, row, place)
        rest: Bytes = self.block.data + row.end
        if memchr(rest, ord("{"), end - rest):
            rest = skip_value(self.reached, end, True)
            if rest == cython.NULL:
                return self.refuse(b"not JSON", start)
            if skip_space(rest, end) < end:
                return self.refuse_unless_space(rest)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_member(
        self, at: Bytes, matched: cython.size_t, row: cython.pointer[Row], place: cython.pointer[u8]
    ) -> cython.int:
        """Whether the object has the field, of whose name `matched` bytes led here."""
        end = self.line_end
        name: Bytes = self.field.data + matched
        name_size: cython.size_t = self.field.size - matched
        key = cython.declare(Text)
        is_found: cython.bint = False
        before_key: u8 = ord("{")
        while at[0] == before_key:
            key_start = skip_space(at + 1, end)
            if key_start[0] != ord('"'):
                break
            at = read_string(key_start, self.key.data, cython.address(key))
            if at == cython.NULL:
                return self.refuse(b"not JSON", key_start)
            at = skip_space(at, end)
            if at[0] != ord(":"):
                break
            value = skip_space(at + 1, end)
            if not matched:
                self.outermost = value
            begins_name: cython.bint = key.size <= name_size and are_equal(self.key.data, name, key.size)
            if begins_name and key.size == name_size:
                return self.take(value, row, place)
            is_parent: cython.bint = begins_name and name[key.size] == ord(".")
            is_inside: cython.bint = False
            if is_parent and value[0] == ord("{"):
                if not is_found:
                    is_found = is_inside = self.enter(value, matched + key.size + 1, row, place)
            elif is_parent and value[0] == ord("n"):
                is_found = self.take(value, row, place)
            elif self.passed is not None:
                self.note_passed(matched, key_start, value)
            at = skip_value(self.reached if is_inside else value, end, is_inside)
            if at == cython.NULL:
                return self.refuse(b"not JSON", self.outermost)
            self.reached = at
            at, before_key = skip_space(at, end), ord(",")
        return is_found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def enter(
        self, at: Bytes, matched: cython.size_t, row: cython.pointer[Row], place: cython.pointer[u8]
    ) -> cython.int:
        if self.depth == MAX_NESTING:
            return self.refuse(b"not JSON", self.outermost)
        self.depth += 1
        is_found = self.find_member(at, matched, row, place)
        self.depth -= 1
        return is_found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def take(self, value: Bytes, row: cython.pointer[Row], place: cython.pointer[u8]) -> cython.int:
        if value[0] == ord('"'):
            self.reached = read_string(value, place, cython.address(row.text))
        else:
            self.reached, row.text.lines = skip_value(value, self.line_end, False), 0
        if self.reached == cython.NULL:
            return self.refuse(b"not JSON", self.outermost)
        if value[0] != ord('"') and value[0] != ord("n"):
            if skip_value(self.outermost, self.line_end, False) == cython.NULL:
                return self.refuse(b"not JSON", self.outermost)
            return self.refuse(b"not a string", value)
        row.start, row.end = value - self.block.data, self.reached - self.block.data
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spell(
        self, row: cython.pointer[cython.const[Row]], text: Bytes, size: cython.size_t, place: cython.pointer[u8]
    ) -> cython.pointer[u8]:
        """In ASCII where the file has escaped all other characters."""
        if row.text.has_code_escape and is_ascii(self.block.data + row.start, self.block.data + row.end):
            return write_string(text, size, True, place)
        return write_string(text, size, False, place)

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def refuse_missing(self, start: Bytes, row: cython.pointer[Row], place: cython.pointer[u8]) -> cython.int:
        self.passed = []
        self.find_member(start, 0, row, place)
        return self.refuse(b"no field", start)

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def note_passed(self, matched: cython.size_t, key: Bytes, value: Bytes) -> cython.int:
        self.passed.append((self.field.data[:matched], key - self.line, value - self.line))
        return 0

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def refuse_unless_space(self, rest: Bytes) -> cython.int:
        is_space = rest[: self.line_end - rest].decode("utf-8", "replace").isspace()
        return 0 if is_space else self.refuse(b"second object", rest)
