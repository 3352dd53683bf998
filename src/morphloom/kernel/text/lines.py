"""Applies a rule to whole lines, with no folding and no vocabularies."""

import unicodedata

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.string import memchr
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import ASCII_END, MAX_CODE_BYTES, Bytes, is_continuation, u32
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.reader import Reader
from cython.cimports.morphloom.kernel.search.records import ArcAt
from cython.cimports.morphloom.kernel.tables.rule import END, FAR, HAS_EPSILON, Arc
from cython.cimports.morphloom.kernel.text.records import SCOUTS
from cython.cimports.morphloom.kernel.words.folding import read_code, require_utf8

MAX_LINE_BYTES = cython.declare(cython.size_t, 1 << 26)
PREFIX_BYTES = cython.declare(cython.size_t, 1 << 16)
CACHED_TABLE_BYTES = cython.declare(cython.size_t, 1 << 21)  # a smaller table stays in the processor's cache
Walker = cython.struct(arc=ArcAt, text=Bytes, label=u32)
SCOUTED_SYMBOLS = cython.declare(u32, 12)


class SearchLimitError(Exception):
    """A line is too ambiguous for the search or, if the argument is true, too long."""


@cython.cfunc
@cython.with_gil
@cython.exceptval(-1, check=False)
def refuse_work(is_too_long: cython.bint) -> cython.int:
    raise SearchLimitError(is_too_long)


@cython.final
@cython.cclass
class LineApplier:
    """One thread uses it at a time. `lines_done` tells which line of a block an exception is about."""

    reader: Reader
    out: Buffer
    composed: bytes  # the line in NFC, from which the output is copied after the search
    lines_done = cython.declare(cython.size_t, visibility="readonly")

    def __init__(self, model: Model) -> None:
        self.reader, self.out = Reader(model), Buffer()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rank_exactly(self, data: Bytes, size: cython.size_t, count: u32) -> cython.int:
        self.reader.word.read(data, size, self.reader.model.folding, self.reader.model.header.reads_bytes)
        found = self.reader.ranking.rank(count)
        return refuse_work(False) if self.reader.search.lattice.exhausted else found

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rank(self, data: Bytes, size: cython.size_t, count: u32) -> cython.int:
        """A line that the rule refuses as it stands is tried again in NFC."""
        found: cython.int = 0
        if size <= PREFIX_BYTES or not self.fails_early(data, size):
            found = refuse_work(True) if size > MAX_LINE_BYTES else self.rank_exactly(data, size, count)
        if not found:
            for index in range(size):
                if data[index] >= 0xCC:  # NFC changes nothing below U+0300
                    return self.rank_composed(data, size, count)
        return found

    @cython.cfunc
    @cython.with_gil
    @cython.exceptval(-1, check=False)
    def rank_composed(self, data: Bytes, size: cython.size_t, count: u32) -> cython.int:
        line = data[:size].decode()
        if unicodedata.is_normalized("NFC", line):
            return 0
        self.composed = unicodedata.normalize("NFC", line).encode()
        return self.rank(self.composed, len(self.composed), count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def fails_early(self, data: Bytes, size: cython.size_t) -> cython.bint:
        """Whether the start of a long line rules it out, which saves reading all of it into symbols."""
        require_utf8(data, size)
        prefix: cython.size_t = PREFIX_BYTES
        while is_continuation(data[prefix]):  # back to the start of a character
            prefix -= 1
        self.rank_exactly(data, prefix, 1)
        reached: cython.size_t = self.reader.search.furthest - self.reader.word.symbols
        return reached + FAR + 2 < self.reader.word.length and self.reader.model.futures == cython.NULL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, rank: u32) -> cython.int:
        for index in range(self.reader.ranking.trace(rank)):
            self.reader.write_copied(index, self.out)
            if self.reader.ranking.path[index].output:
                self.reader.write_symbol(self.reader.ranking.path[index].output, self.out)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def scout(self, data: Bytes, at: cython.size_t, size: cython.size_t) -> cython.size_t:
        """Walks the next few lines through the table side by side, only so that their cache misses overlap.

        A walker takes the first arc that fits, for as long as there is one. Returns where the lines end.
        """
        header, arcs, label_of = self.reader.model.header, self.reader.model.arcs, self.reader.model.label_of
        walkers = cython.declare(Walker[SCOUTS])
        entry = Arc(0, 0, 0, header.start, 0, 0, 0)
        last: cython.pointer[Walker] = walkers
        while last < walkers + SCOUTS and at < size:
            last[0] = Walker(cython.address(entry), data + at, 0)
            last += 1
            newline = cython.cast(Bytes, memchr(data + at, ord("\n"), size - at))
            at = size if newline == cython.NULL else newline + 1 - data
        decoded: u32 = 0
        for _ in range(SCOUTED_SYMBOLS if at + MAX_CODE_BYTES * SCOUTED_SYMBOLS < size else 0):
            walker: cython.pointer[Walker] = walkers
            alive: cython.pointer[Walker] = walkers
            while walker < last:
                arc, text = walker.arc, walker.text
                fits: cython.bint = arc.label == walker.label
                code: u32 = text[0]
                if code >= ASCII_END and not header.reads_bytes:
                    text += max(1, read_code(text, MAX_CODE_BYTES, cython.address(decoded))) - 1
                    code = decoded
                label: u32 = max(label_of[min(code, header.code_count - 1)], END)
                following = arcs + min(arc.target + label, header.arc_count - 1)
                prefetch(following)
                prefetch(arcs + arc.target * (arc.flags & HAS_EPSILON != 0))
                prefetch(arcs + arc.more)
                alive[0] = Walker(following, text + 1, label)
                alive += fits & (label != END)
                walker += 1
            last = alive
        return at

    def apply_block(self, text: bytes) -> tuple[bytes, int]:
        """Each line's best output, with its line end as it was, and the number of lines that have none."""
        data: Bytes = text
        size: cython.size_t = len(text)
        at: cython.size_t = 0
        misses: cython.size_t = 0
        is_large = self.reader.model.table.size > CACHED_TABLE_BYTES and self.reader.model.header.code_count
        scouted: cython.size_t = 0 if is_large else size
        self.out.size = self.lines_done = 0
        with cython.nogil:
            while at < size:
                if at >= scouted:
                    scouted = self.scout(data, at, size)
                newline = cython.cast(Bytes, memchr(data + at, ord("\n"), size - at))
                following: cython.size_t = size if newline == cython.NULL else newline + 1 - data
                end: cython.size_t = size if newline == cython.NULL else following - 1
                if newline != cython.NULL and end > at and data[end - 1] == ord("\r"):
                    end -= 1
                if self.rank(data + at, end - at, 1):
                    self.write(0)
                else:
                    misses += end > at
                self.out.append(data + end, following - end)
                self.lines_done += 1
                at = following
        return self.out.to_bytes(), misses

    def best(self, line: object) -> str | None:
        encoded: bytes = str.encode(line)
        if not self.rank(encoded, len(encoded), 1):
            return None
        self.out.size = 0
        self.write(0)
        return self.out.to_text(0, self.out.size)

    def best_of_each(self, lines: tuple) -> list:
        results = []
        for line in lines:
            results.append(self.best(line))
            PyErr_CheckSignals()
        return results

    def outputs(self, line: object, count: u32) -> list[tuple[str, float]]:
        encoded: bytes = str.encode(line)
        found = []
        for rank in range(self.rank(encoded, len(encoded), count)):
            self.out.size = 0
            self.write(rank)
            found.append((self.out.to_text(0, self.out.size), self.reader.ranking.cost(rank)))
        return found
