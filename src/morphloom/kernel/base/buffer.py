"""Growable memory and UTF-8, usable without the GIL."""

import cython
from cython.cimports.cpython.buffer import PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.cpython.unicode import PyUnicode_2BYTE_KIND, PyUnicode_DecodeUTF8, PyUnicode_FromKindAndData
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.morphloom.kernel.base.platform import allocate_pages
from cython.cimports.morphloom.kernel.base.types import (
    HEADER_BYTES,
    MAX_CODE_BYTES,
    MAX_WIDE_CHARACTERS,
    Bytes,
    u8,
    u32,
    u64,
)

HUGE_PAGE = cython.declare(cython.size_t, 1 << 21)


class Buffer:
    """Bytes that grow. Growing moves them, so keep offsets across calls, not pointers."""

    def __cinit__(self) -> None:
        self.reserve(256)  # so that `data` is never NULL

    def __dealloc__(self) -> None:
        free(self.data)

    def __bytes__(self) -> bytes:
        return self.to_bytes()

    def reserve(self, extra: cython.size_t) -> cython.int:
        """Makes room for `extra` bytes after the first `size`, which are all that it keeps."""
        if self.size + extra <= self.capacity:
            return 0
        capacity: cython.size_t = max(self.size + extra, 2 * self.capacity)
        moved: cython.p_void = cython.NULL
        if capacity < HUGE_PAGE // 2:
            moved = malloc(capacity)
        else:
            # Large tables are read at random, and huge pages spare most of the misses in the page tables.
            capacity += -capacity % HUGE_PAGE
            moved = allocate_pages(capacity, HUGE_PAGE)
        if moved == cython.NULL:
            with cython.gil:
                raise MemoryError
        if self.data != cython.NULL:
            memcpy(moved, self.data, self.size)
            free(self.data)
        self.data = cython.cast(cython.pointer[u8], moved)
        self.capacity = capacity
        return 0

    def extend(self, count: cython.size_t) -> cython.p_void:
        """Adds `count` bytes, unset, and returns their address."""
        if self.size + count > self.capacity:
            self.reserve(count)
        self.size += count
        return self.data + self.size - count

    def refill(self, count: cython.size_t, byte: cython.int) -> cython.p_void:
        """Replaces the contents with `count` copies of `byte`."""
        self.size = 0
        return memset(self.extend(count), byte, count)

    def append(self, source: cython.p_const_void, count: cython.size_t) -> cython.int:
        memcpy(self.extend(count), source, count)
        return 0

    def append_byte(self, byte: u8) -> cython.int:
        cython.cast(cython.pointer[u8], self.extend(1))[0] = byte
        return 0

    def append_code(self, code: u32) -> cython.int:
        if self.size + MAX_CODE_BYTES > self.capacity:
            self.reserve(MAX_CODE_BYTES)
        self.size += write_code(code, self.data + self.size)
        return 0

    def to_bytes(self) -> bytes:
        return PyBytes_FromStringAndSize(cython.cast(cython.p_char, self.data), self.size)

    def to_text(self, start: cython.size_t, end: cython.size_t) -> str:
        # Python's decoder starts narrow and must widen and shrink, which a word in an Asian script can be spared.
        codes = cython.declare(cython.ushort[MAX_WIDE_CHARACTERS])
        count: cython.size_t = 0
        at = self.data + start
        # While the characters have three bytes: 1110xxxx 10xxxxxx 10xxxxxx.
        while (
            count < MAX_WIDE_CHARACTERS
            and at + 3 <= self.data + end
            and at[0] >> 4 == 0xE
            and at[1] >> 6 == at[2] >> 6 == 2
        ):
            codes[count] = at[0] << 12 | (at[1] & 0x3F) << 6 | at[2] & 0x3F
            if codes[count] >> 11 in (0, 0x1B):  # overlong, or a surrogate
                break
            count += 1
            at += 3
        if count and at == self.data + end:
            return PyUnicode_FromKindAndData(PyUnicode_2BYTE_KIND, codes, count)
        # A byte-label rule may write half a character.
        return PyUnicode_DecodeUTF8(cython.cast(cython.p_char, self.data + start), end - start, "replace")


class Table:
    """Bytes that someone else holds, such as part of a mapped file. They are kept alive, and not copied."""

    def __cinit__(self, holder: object) -> None:
        PyObject_GetBuffer(holder, cython.address(self.view), PyBUF_SIMPLE)
        self.data, self.size = cython.cast(Bytes, self.view.buf), self.view.len
        if self.size < HEADER_BYTES or cython.cast(cython.size_t, self.data) % cython.sizeof(u64):
            raise ValueError("a lookup table is cut short, or out of place")

    def __dealloc__(self) -> None:
        PyBuffer_Release(cython.address(self.view))


def own_table(table: object) -> Buffer:
    """The table in memory of its own, where it can be changed."""
    if isinstance(table, Buffer):
        return table
    lent, copy = Table(table), Buffer()
    copy.append(lent.data, lent.size)
    return copy


def write_code(code: u32, place: cython.pointer[u8]) -> cython.int:
    """Writes one character and returns its width in bytes."""
    if code < 0x80:
        place[0] = code
        return 1
    if code < 0x800:
        place[0], place[1] = 0xC0 | code >> 6, 0x80 | code & 0x3F
        return 2
    width: cython.int = 3
    if code < 0x10000:
        place[0] = 0xE0 | code >> 12
    else:
        place[0], place[1], width = 0xF0 | code >> 18, 0x80 | code >> 12 & 0x3F, 4
    place[width - 2], place[width - 1] = 0x80 | code >> 6 & 0x3F, 0x80 | code & 0x3F
    return width


def count_newlines(text: bytes) -> int:
    """Like `text.count(b"\\n")`, but vectorised and without the GIL."""
    data: Bytes = text
    size: cython.size_t = len(text)
    count: cython.size_t = 0
    start: cython.size_t
    with cython.nogil:
        for start in range(0, size, 240):  # whole vectors, and few enough for one byte to count
            some: u8 = 0  # a narrow sum fills a vector with more of them
            for index in range(start, min(start + 240, size)):
                some += data[index] == ord("\n")
            count += some
    return count
