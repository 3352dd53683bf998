"""A word's n best analyses that differ in spans, lemmas or roles."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, NONE, Bytes, stirred, u32, u64
from cython.cimports.morphloom.kernel.output.formatting import count_characters
from cython.cimports.morphloom.kernel.search.reader import Reader
from cython.cimports.morphloom.kernel.search.records import CLOSE_SLOT, OPEN_COPY, OPEN_SLOT, WEIGHT, Analysis, Piece
from cython.cimports.morphloom.kernel.tables.rule import MARK
from cython.cimports.morphloom.kernel.tables.trie import cost_of

# How many paths are read, at most, in search of analyses that differ.
PATHS_PER_ANALYSIS = cython.declare(u32, 16)
SPARE_PATHS = cython.declare(u32, 64)
MAX_PATHS = cython.declare(u32, 4000)


class Analyses:
    """One thread uses it at a time."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.found_storage, self.piece_storage, self.lemmas = Buffer(), Buffer(), Buffer()

    def find(self, word: Bytes, size: cython.size_t, wanted: u32) -> cython.int:
        """Fills `found`, and returns how many there are."""
        asked: u32 = wanted
        most: u32 = min(PATHS_PER_ANALYSIS * wanted + SPARE_PATHS, MAX_PATHS)
        while True:
            self.count = self.found_storage.size = self.piece_storage.size = self.lemmas.size = 0
            paths: u32 = self.reader.analyze(word, size, asked)
            for rank in range(paths):
                if self.count < wanted:
                    self.collect(rank)
            if not paths and asked > 1 and self.reader.search.lattice.exhausted:  # settle for fewer
                asked = most = asked // 2
            elif self.count == wanted or paths < asked or asked >= most:
                return self.count
            else:
                asked *= 2  # paths through different slots or weights can read the same

    def collect(self, rank: u32) -> cython.int:
        """Adds the `rank`-th path, unless it reads like an earlier one."""
        self.reader.read_spans(rank)
        self.reader.read_texts(False)
        first: u32 = self.piece_storage.size // cython.sizeof(Piece)
        self.piece_storage.extend(self.reader.part_count * cython.sizeof(Piece))
        self.pieces = cython.cast(cython.pointer[Piece], self.piece_storage.data)
        symbols = self.reader.word.symbols
        fingerprint: u64 = 1
        for index in range(self.reader.part_count):
            part, piece = self.reader.parts + index, self.pieces + first + index
            piece[0] = Piece(symbols[part.start].offset, symbols[part.end].offset, self.lemmas.size, 0, NONE, False)
            self.reader.write_part_lemma(part, self.lemmas)
            piece.lemma_end, piece.listed = self.lemmas.size, part.listed
            if part.role != NONE:
                piece.role = self.reader.model.marks[part.role].namesake
            fingerprint = stirred(fingerprint, cython.cast(u64, piece.role) << 32 ^ piece.end)
            for at in range(piece.lemma, piece.lemma_end):
                fingerprint = stirred(fingerprint, self.lemmas.data[at])
        for index in range(self.count):
            if self.found[index].fingerprint == fingerprint:
                return 0
        self.found_storage.extend(cython.sizeof(Analysis))
        self.found = cython.cast(cython.pointer[Analysis], self.found_storage.data)
        self.found[self.count] = Analysis(
            self.reader.ranking.cost(rank), fingerprint, rank, first, first + self.reader.part_count
        )
        self.count += 1
        return 0

    def readings(self, word: object, count: u32, with_evidence: cython.bint = True) -> list[tuple]:
        """Each as (cost, lemma, parts, evidence); a part is (start, end, lemma, role's mark, listed)."""
        encoded: bytes = str.encode(word)
        data: Bytes = encoded
        out = self.reader.written
        readings = []
        for index in range(self.find(data, len(encoded), count)):
            analysis = self.found + index
            parts = []
            start: cython.size_t = 0
            for at in range(analysis.first, analysis.last):
                piece = self.pieces + at
                end = start + count_characters(data + piece.start, piece.end - piece.start)
                lemma = self.lemmas.to_text(piece.lemma, piece.lemma_end)
                parts.append((start, end, lemma, -1 if piece.role == NONE else piece.role, piece.listed))
                start = end
            out.size = 0
            self.reader.read_spans(analysis.rank)
            self.reader.write_lemma(out)
            readings.append((analysis.cost, out.to_text(0, out.size), parts, self.evidence() if with_evidence else ()))
        return readings

    def evidence(self) -> tuple:
        """The traced path's weights and slots, as (mark, key, the vocabulary's cost or None)."""
        reader, scratch, marks = self.reader, self.reader.scratch, self.reader.model.marks
        path = reader.ranking.path
        found = []
        for index in range(reader.ranking.path_length):
            event = path + index
            reader.write_copied(index, scratch)
            if event.output < MARK:
                reader.write_symbol(event.output, scratch)
                continue
            mark = marks + (event.output - MARK)
            if mark.kind == WEIGHT:
                found.append((event.output - MARK, "", None))
            elif mark.kind == OPEN_SLOT or mark.kind == OPEN_COPY:
                scratch.size = 0
            elif mark.kind == CLOSE_SLOT:
                slot = marks + mark.opener
                is_listed = slot.kind == OPEN_SLOT and event.entry != NONE
                cost = cost_of(cython.address(slot.vocabulary), event.entry) / float(COST_UNITS) if is_listed else None
                found.append((mark.opener, scratch.to_text(0, scratch.size), cost))
        return tuple(found)
