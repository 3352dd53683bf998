"""Takes one text out of each line of a block, and puts other texts in their places."""

import cython
from cython.cimports.libc.string import memchr, memcmp, memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, Bytes, u8
from cython.cimports.morphloom.kernel.text.selected import MAX_GROWTH, PADDING, Row, copy_padded, skip_bom


class RefusedLineError(Exception):
    """Its arguments are the fault's name, the line's index in the block, the line, and the fault's offset in it."""


@cython.cfunc
def padded(text: bytes) -> Buffer:
    data: Bytes = text
    size: cython.size_t = len(text)
    if size >= NONE:  # offsets have 32 bits
        raise MemoryError
    copy = Buffer()
    with cython.nogil:
        copy.reserve(size + 1 + PADDING)
        copy.append(data, size)
        memset(copy.data + size, 0, 1 + PADDING)
    return copy


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def find(byte: u8, at: Bytes, end: Bytes) -> Bytes:
    """`end` if there is none."""
    found = cython.cast(Bytes, memchr(at, byte, end - at))
    return end if found == cython.NULL else found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def is_blank(at: Bytes, end: Bytes) -> cython.bint:
    while at < end:
        following = at + 1 if at[0] == ord(" ") or at[0] == ord("\r") else skip_bom(at)
        if following == at:
            return False
        at = following
    return True


class Rows:
    """A subclass says which part of a line is selected, and how a text is spelt there. One thread uses it at a time."""

    def __cinit__(self) -> None:
        self.block, self.rows, self.selected = padded(b""), Buffer(), Buffer()

    def read(self, block: bytes, ends_with_cr: bool) -> None:
        self.block, self.row_end = padded(block), ord("\r") if ends_with_cr else ord("\n")
        self.rows.size = self.selected.size = 0
        with cython.nogil:
            self.selected.reserve(self.block.size + 1 + PADDING)  # no text is longer than its line
            self.read_lines()

    def read_lines(self) -> cython.int:
        at: Bytes = self.block.data
        end = at + self.block.size
        if end > at and end[-1] == self.row_end:
            end -= 1
        elif end > at and end[-1] == ord("\n"):  # which closes a file of rows that end with CR
            while end > at and (end[-1] == ord("\n") or end[-1] == ord("\r")):
                end -= 1
        while at <= end:
            self.line, self.line_end = at, find(self.row_end, at, end)
            if self.rows.size + cython.sizeof(Row) > self.rows.capacity:
                self.rows.reserve(cython.sizeof(Row))
            row = cython.cast(cython.pointer[Row], self.rows.data + self.rows.size)
            row.text.lines = row.text.has_half_pair = 0
            if not is_blank(at, self.line_end):
                self.select(row, self.selected.data + self.selected.size)
            if row.text.lines:
                self.selected.size += row.text.size + 1
                self.selected.data[self.selected.size - 1] = ord("\n")
            self.rows.size += cython.sizeof(Row)
            at = self.line_end + 1
        return 0

    def select(self, row: cython.pointer[Row], place: cython.pointer[u8]) -> cython.int:
        """Fills in the row of `self.line`, and writes its text at `place`."""
        return 0

    def spell(
        self, row: cython.pointer[cython.const[Row]], text: Bytes, size: cython.size_t, place: cython.pointer[u8]
    ) -> cython.pointer[u8]:
        """Writes a row's new text at `place`, and returns where it ends."""
        return copy_padded(place, text, size)

    def refuse(self, fault: cython.p_const_char, at: Bytes) -> cython.int:
        line: bytes = self.line[: self.line_end - self.line]
        raise RefusedLineError(fault.decode("ascii"), self.rows.size // cython.sizeof(Row), line, at - self.line)

    def first_with_half_pair(self) -> int | None:
        """The index of the first line whose text has a surrogate without its partner."""
        rows = cython.cast(cython.pointer[Row], self.rows.data)
        for index in range(self.rows.size // cython.sizeof(Row)):
            if rows[index].text.has_half_pair and rows[index].text.lines:
                return index
        return None

    def texts(self) -> bytes:
        """A line feed follows each. Lines without a text are left out."""
        return self.selected.to_bytes()

    def text_of_each_line(self) -> bytes:
        """One line for each line, without a BOM."""
        rows = cython.cast(cython.pointer[Row], self.rows.data)
        count: cython.size_t = self.rows.size // cython.sizeof(Row)
        text: Bytes = self.selected.data
        out = Buffer()
        with cython.nogil:
            out.reserve(self.selected.size + count + PADDING)
            place = out.data
            for index in range(count):
                if rows[index].text.lines:
                    end = text + rows[index].text.size
                    text = skip_bom(text) if rows[index].text.size > 2 else text
                    copy_padded(place, text, end - text)
                    for at in range(end - text if rows[index].text.lines > 1 else 0):
                        place[at] = ord(" ") if place[at] == ord("\n") else place[at]
                    place, text = place + (end - text), end + 1
                place[0] = ord("\n")
                place += 1
            out.size = place - out.data
        return out.to_bytes()

    def with_texts(self, texts: bytes) -> bytes | None:
        """The block with these in place of its `texts`, or None if they have another number of lines."""
        new, out = padded(texts), Buffer()
        with cython.nogil:
            out.reserve(self.block.size + new.size // 2)
            fits: cython.bint = self.splice(new.data, new.data + new.size, out)
        return out.to_bytes() if fits else None

    def splice(self, new: Bytes, new_end: Bytes, out: Buffer) -> cython.int:
        rows = cython.cast(cython.pointer[Row], self.rows.data)
        old: Bytes = self.selected.data
        written: cython.size_t = 0  # the block up to here
        for index in range(self.rows.size // cython.sizeof(Row)):
            row = rows + index
            if not row.text.lines:
                continue
            following = new
            for _ in range(row.text.lines):
                following = find(ord("\n"), following, new_end) + 1
                if following > new_end:
                    return False
            size: cython.size_t = following - 1 - new
            if size != row.text.size or memcmp(new, old, size):  # an unchanged text keeps its spelling
                room: cython.size_t = row.start - written + MAX_GROWTH * size + PADDING
                if out.size + room > out.capacity:
                    out.reserve(room)
                place = copy_padded(out.data + out.size, self.block.data + written, row.start - written)
                out.size = self.spell(row, new, size, place) - out.data
                written = row.end
            new, old = following, old + row.text.size + 1
        out.append(self.block.data + written, self.block.size - written)
        return find(ord("\n"), new, new_end) == new_end


@cython.final
@cython.cclass
class Cells(Rows):
    """One column of TSV, which counts from 1."""

    column: cython.Py_ssize_t

    def __init__(self, column: object) -> None:
        self.column = min(column, cython.cast(object, NONE))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def select(self, row: cython.pointer[Row], place: cython.pointer[u8]) -> cython.int:
        start = self.line
        end = self.line_end - 1 if self.line_end[-1] == ord("\r") else self.line_end
        for _ in range(1, self.column):
            start = find(ord("\t"), start, end) + 1
            if start > end:
                return self.refuse(b"no column", end)
        end = find(ord("\t"), start, end)
        row.start, row.end = start - self.block.data, end - self.block.data
        row.text.size, row.text.lines = end - start, 1
        copy_padded(place, start, end - start)
        for at in range(end - start if self.row_end == ord("\r") else 0):
            row.text.lines += start[at] == ord("\n")
        return 0


def has_lone_cr(text: bytes) -> bool:
    """Whether a CR is followed by anything but a line end."""
    data: Bytes = text
    size: cython.Py_ssize_t = len(text)
    found: u8 = 0
    with cython.nogil:
        for at in range(find(ord("\r"), data, data + size) - data, size - 1):
            found |= (data[at] == ord("\r")) & (data[at + 1] != ord("\r")) & (data[at + 1] != ord("\n"))
    return found != 0
