"""Gives folded text its letter case back."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import is_letter, to_lower, to_upper
from cython.cimports.morphloom.kernel.base.types import MAX_CODE_BYTES, Bytes, is_continuation, u16, u32
from cython.cimports.morphloom.kernel.tables.rule import TITLE, UPPER, Symbol
from cython.cimports.morphloom.kernel.words.folding import Folding, Word, read_code
from cython.cimports.morphloom.kernel.words.records import INVISIBLE

MAX_ALIGNED = cython.declare(u32, 2048)


def capital_of(code: u32) -> u32:
    """A letter with no capital of its own, such as ß, stays."""
    capital = to_upper(code)
    return capital if to_lower(capital) == code else code


def starts_with_capital(text: Bytes, size: cython.size_t) -> cython.bint:
    code: u32 = 0
    return size != 0 and read_code(text, size, cython.address(code)) != 0 and to_lower(code) != code


def ends_with_letter(text: Bytes, size: cython.size_t) -> cython.bint:
    code: u32 = 0
    for back in range(1, min(size, MAX_CODE_BYTES) + 1):
        if read_code(text + size - back, back, cython.address(code)):
            return is_letter(code) or 0x300 <= code < 0x370  # or the accent of one
    return False


def write_cased(
    text: Bytes, size: cython.size_t, capital_first: cython.bint, lower_rest: cython.bint, out: Buffer
) -> cython.int:
    at: cython.size_t = 0
    code: u32 = 0
    while at < size and (at == 0 or lower_rest):
        width = read_code(text + at, size - at, cython.address(code))
        if not width:
            break
        out.append_code(capital_of(to_lower(code)) if capital_first and at == 0 else to_lower(code))
        at += width
    return out.append(text + at, size - at)


class Caser:
    def __init__(self, folding: Folding = None) -> None:
        self.folding = folding
        self.codes, self.source, self.distances = Buffer(), Buffer(), Buffer()

    def write_like_source(
        self, text: Bytes, size: cython.size_t, word: Word, start: u32, end: u32, out: Buffer
    ) -> cython.int:
        """Writes `text`, a respelling of part of `word`. Each letter takes the case of the one that it replaces."""
        if word.is_spelt(start, end, text, size):
            return word.write_source(start, end, out)
        if not (word.has_capitals or word.is_typeset) or size > MAX_ALIGNED:
            return out.append(text, size)
        self.codes.size = self.source.size = 0
        codes = cython.cast(cython.pointer[u32], self.codes.extend(cython.sizeof(u32) * size))
        rows: u32 = 0
        at: cython.size_t = 0
        while at < size:
            width = read_code(text + at, size - at, codes + rows)
            if not width:
                return out.append(text, size)
            at += width
            rows += 1
        for index in range(start, end):
            if not word.as_bytes or not is_continuation(word.symbols[index].code):
                self.source.append(word.symbols + index, cython.sizeof(Symbol))
        columns: u32 = self.source.size // cython.sizeof(Symbol)
        self.source.append(word.symbols + end, cython.sizeof(Symbol))  # where the last one ends
        source = cython.cast(cython.pointer[Symbol], self.source.data)
        distances = self.align(rows, columns)
        row: u32 = 0
        column: u32 = 0
        passed: u32 = source[0].offset
        while row < rows:
            here = distances + row * (columns + 1) + column
            is_capital: cython.bint = word.all_capitals
            replaced = column
            if column < columns and here[0] == here[columns + 2] + (codes[row] != source[column].code):
                is_capital |= source[column].flags & (TITLE | UPPER) != 0
                column += 1
            elif column < columns and here[0] == here[1] + 1:
                column += 1
                continue
            is_capital |= row == 0 and columns != 0 and source[0].flags & (TITLE | UPPER) != 0
            is_kept: cython.bint = column > replaced and codes[row] == source[replaced].code
            if column > replaced:
                passed = self.write_invisible(word, passed, source[replaced].offset, out)
            if is_kept and codes[row] == ord("-"):  # as it was typed
                passed = source[column].offset
                out.append(word.source + source[replaced].offset, passed - source[replaced].offset)
            else:
                out.append_code(capital_of(codes[row]) if is_capital else codes[row])
            if is_kept:  # after a changed letter they wait for the letters that are added to it
                passed = self.write_invisible(word, passed, source[column].offset, out)
            row += 1
        self.write_invisible(word, passed, source[columns].offset, out)
        return 0

    def write_invisible(self, word: Word, start: u32, end: u32, out: Buffer) -> cython.int:
        """Writes the invisible characters among some bytes of the word, and returns `end`."""
        code: u32 = 0
        for at in range(start, end if word.is_typeset else start):
            width = read_code(word.source + at, end - at, cython.address(code))
            if width and self.folding.describe(code) & INVISIBLE:
                out.append(word.source + at, width)
        return end

    def align(self, rows: u32, columns: u32) -> cython.pointer[cython.const[u16]]:
        """The edit distance between every ending of `codes` and every ending of `source`."""
        codes = cython.cast(cython.pointer[u32], self.codes.data)
        source = cython.cast(cython.pointer[Symbol], self.source.data)
        self.distances.size = 0
        distances = cython.cast(
            cython.pointer[u16], self.distances.extend(cython.sizeof(u16) * (rows + 1) * (columns + 1))
        )
        row: cython.int
        column: cython.int
        for row in range(rows, -1, -1):
            for column in range(columns, -1, -1):
                here = distances + row * (columns + 1) + column
                if row == rows or column == columns:
                    here[0] = rows - row + columns - column
                else:
                    replaced: cython.int = here[columns + 2] + (codes[row] != source[column].code)
                    here[0] = min(replaced, here[1] + 1, here[columns + 1] + 1)
        return distances
