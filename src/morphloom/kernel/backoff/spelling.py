"""The spellings in which words are compared."""

import cython
from cython.cimports.morphloom.kernel.backoff.records import Text
from cython.cimports.morphloom.kernel.base.buffer import Buffer, write_code
from cython.cimports.morphloom.kernel.base.platform import to_lower
from cython.cimports.morphloom.kernel.base.types import ASCII_END, MAX_CODE_BYTES, u32
from cython.cimports.morphloom.kernel.words.folding import Folding, Word, read_code

DOTTED_I = cython.declare(u32, 0x130)  # becomes two small characters
SIGMA = cython.declare(u32, 0x3A3)  # has another small form at the end of a word


class Folder:
    """With no `folding`, it only makes letters small. One thread uses it at a time."""

    def __init__(self, folding: Folding | None) -> None:
        self.folding, self.word = folding, Word()

    def fold(self, text: Text, out: Buffer) -> cython.int:
        """Replaces what `out` holds."""
        if self.folding is None:
            return lower(text, out)
        self.word.read(text.data, text.size, self.folding, False)
        symbols, length = self.word.symbols, self.word.length
        out.size = 0
        if MAX_CODE_BYTES * cython.cast(cython.size_t, length) > out.capacity:
            out.reserve(MAX_CODE_BYTES * cython.cast(cython.size_t, length))
        place = out.data
        for index in range(length):
            if symbols[index].code < ASCII_END:
                place[0] = symbols[index].code
                place += 1
            else:
                place += write_code(symbols[index].code, place)
        out.size = place - out.data
        return 0


def lower(text: Text, out: Buffer) -> cython.int:
    """Replaces what `out` holds with what `str.lower` gives."""
    at: cython.size_t = 0
    code: u32 = 0
    out.size = 0
    while at < text.size:
        width = read_code(text.data + at, text.size - at, cython.address(code))
        if not width or code == DOTTED_I or code == SIGMA:
            with cython.gil:
                lowered: bytes = text.data[: text.size].decode().lower().encode()
                out.size = 0
                return out.append(cython.cast(cython.p_const_char, lowered), len(lowered))
        out.append_code(to_lower(code))
        at += width
    return 0


def mend(out: Buffer, start: cython.size_t) -> cython.int:
    """Puts U+FFFD for what is not UTF-8 after `start`, since a byte-label rule may write half a character."""
    at = start
    code: u32 = 0
    while at < out.size:
        width = read_code(out.data + at, out.size - at, cython.address(code))
        if not width:
            with cython.gil:
                mended: bytes = out.to_text(at, out.size).encode()
                out.size = at
                return out.append(cython.cast(cython.p_const_char, mended), len(mended))
        at += width
    return 0
