"""Reads a word's best paths as parts: spans from the input tape, lemmas and roles from the output tape."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer, write_code
from cython.cimports.morphloom.kernel.base.types import ASCII_END, MAX_CODE_BYTES, NONE, Bytes, u32
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.ranking import Ranking
from cython.cimports.morphloom.kernel.search.records import (
    BOUNDARY,
    CAPITAL,
    CLOSE_SLOT,
    ECHO,
    LITERAL,
    OPEN_COPY,
    OPEN_SLOT,
    ROLE,
    SHOW_LEMMA,
    SHOW_NOTHING,
    SHOW_OUTPUT,
    SHOW_SURFACE,
    Part,
)
from cython.cimports.morphloom.kernel.search.search import Search
from cython.cimports.morphloom.kernel.tables.rule import CUT, MARK, READS
from cython.cimports.morphloom.kernel.tables.trie import make_lemma
from cython.cimports.morphloom.kernel.tables.vocabulary import TrieAt
from cython.cimports.morphloom.kernel.words.casing import Caser, ends_with_letter, starts_with_capital, write_cased

MAX_WORD_SYMBOLS = cython.declare(u32, 1000)


class Reader:
    """All the scratch memory that analysing needs. One thread uses it at a time."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.search = Search(model)
        self.ranking, self.word, self.caser = Ranking(self.search), self.search.word, Caser(model.folding)
        self.part_storage, self.texts, self.scratch, self.written = Buffer(), Buffer(), Buffer(), Buffer()

    def analyze(self, data: Bytes, size: cython.size_t, count: u32) -> cython.int:
        """Ranks a word's paths and returns how many there are. A word that is protected, or past a limit, has none."""
        if size > MAX_CODE_BYTES * MAX_WORD_SYMBOLS:
            return 0
        self.word.read(data, size, self.model.folding, self.model.header.reads_bytes)
        if not 0 < self.word.length <= MAX_WORD_SYMBOLS or self.model.leaves_alone(self.word):
            return 0
        return self.ranking.rank(count)

    def read_spans(self, rank: u32) -> cython.int:
        count = self.ranking.trace(rank)
        path = self.ranking.path
        self.part_storage.size = 0
        self.parts = cython.cast(cython.pointer[Part], self.part_storage.extend((count + 1) * cython.sizeof(Part)))
        self.parts[0] = Part(0, self.word.length, 0, 0, NONE, False)
        self.part_count = 1
        for index in range(count):
            if path[index].flags & CUT:
                self.parts[self.part_count - 1].end = path[index].position
                self.parts[self.part_count] = Part(path[index].position, self.word.length, 0, 0, NONE, False)
                self.part_count += 1
        return 0

    def read_texts(self, for_lemma: cython.bint) -> cython.int:
        """Fills in each part's text and role. `for_lemma` keeps the rule's spelling where a role asks for it."""
        path = self.ranking.path
        part = self.parts
        self.texts.size = 0
        slot_start: cython.size_t = 0
        capital_at: cython.size_t = NONE
        vocabulary: TrieAt = cython.NULL  # with `entry`, of the last slot closed, which a copy repeats
        entry: u32 = NONE
        count: u32 = self.ranking.path_length
        for index in range(count + 1):
            event = path + index
            kind: u32 = BOUNDARY
            if index < count:
                kind = self.model.marks[event.output - MARK].kind if event.output >= MARK else LITERAL
                self.write_copied(index, self.texts)
            if kind == LITERAL or kind == ECHO:
                self.write_symbol(event.output, self.texts)
            elif kind == OPEN_SLOT or kind == OPEN_COPY:
                slot_start = self.texts.size
                if part.role == NONE or self.model.marks[part.role].kind != ROLE:
                    part.role = event.output - MARK
            elif kind == ROLE:
                part.role = event.output - MARK
            elif kind == CAPITAL:
                capital_at = self.texts.size
            elif kind == CLOSE_SLOT:
                slot = self.model.marks + self.model.marks[event.output - MARK].opener
                if slot.kind == OPEN_SLOT:
                    vocabulary, entry = cython.address(slot.vocabulary), event.entry
                if entry != NONE:
                    part.listed = True
                    if not (for_lemma and self.show_of(part) == SHOW_OUTPUT):
                        make_lemma(vocabulary, entry, self.texts, max(slot_start, part.text))
            elif kind == BOUNDARY:
                if capital_at < self.texts.size:
                    self.scratch.size = 0
                    write_cased(self.texts.data + capital_at, self.texts.size - capital_at, True, False, self.scratch)
                    self.texts.size = capital_at
                    self.texts.append(self.scratch.data, self.scratch.size)
                    capital_at = NONE
                part.text_end = self.texts.size
                if part + 1 < self.parts + self.part_count:
                    part += 1
                    part.text = part.text_end = self.texts.size
        return 0

    def write_copied(self, index: u32, out: Buffer) -> cython.int:
        """Writes the input that the traced path copies before its `index`-th event."""
        event = self.ranking.path + index
        start: u32 = event[-1].position if index else 0
        end: u32 = event.position - (event.flags & READS != 0)
        if start >= end:
            return 0
        if self.model.folding is None and not self.word.as_bytes:
            return self.word.write_source(start, end, out)
        if out.size + MAX_CODE_BYTES * (end - start) > out.capacity:
            out.reserve(MAX_CODE_BYTES * (end - start))
        symbols, place = self.word.symbols, out.data + out.size
        single_bytes: u32 = 0x100 if self.word.as_bytes else ASCII_END
        for position in range(start, end):
            code = symbols[position].code
            if code < single_bytes:
                place[0] = code
                place += 1
            else:
                place += write_code(code, place)
        out.size = place - out.data
        return 0

    def write_symbol(self, output: u32, out: Buffer) -> cython.int:
        if output >= MARK:
            mark = self.model.marks + (output - MARK)
            return out.append_byte(0) if mark.kind == ECHO else out.append(mark.text, mark.text_size)
        if not output:
            return 0
        return out.append_byte(output) if output < 0x80 or self.word.as_bytes else out.append_code(output)

    def show_of(self, part: cython.pointer[cython.const[Part]]) -> u32:
        return self.model.default_show if part.role == NONE else self.model.marks[part.role].show

    def write_part_lemma(self, part: cython.pointer[cython.const[Part]], out: Buffer) -> cython.int:
        """A listed word or a tagged affix is spelt by its source; anything else takes the input's case."""
        text, size = self.texts.data + part.text, part.text_end - part.text
        if part.listed or (part.role != NONE and self.model.marks[part.role].kind == ROLE):
            return out.append(text, size)
        start = out.size
        self.caser.write_like_source(text, size, self.word, part.start, part.end, out)
        return self.model.folding.drop_invisible(out, start) if self.word.is_typeset else 0

    def write_shown(self, part: cython.pointer[cython.const[Part]], out: Buffer) -> cython.int:
        show = self.show_of(part)
        if show == SHOW_SURFACE:
            return self.word.write_source(part.start, part.end, out)
        if show == SHOW_NOTHING:
            return 0
        if self.model.keeps_case:
            text, size = self.texts.data + part.text, part.text_end - part.text
            return self.caser.write_like_source(text, size, self.word, part.start, part.end, out)
        return self.write_part_lemma(part, out)

    def write_lemma(self, out: Buffer) -> cython.int:
        """Writes what the parts show, as one word.

        A word that shows nothing stays as it is, unless it is a single part whose role asks for that.
        """
        self.read_texts(True)
        start = run_start = out.size
        for index in range(self.part_count):
            part_start = out.size
            self.write_shown(self.parts + index, out)
            if self.model.keeps_case or out.size == part_start:
                continue
            if self.word.is_typeset:  # a lemma is not
                self.model.folding.drop_invisible(out, part_start)
            if not ends_with_letter(out.data + run_start, part_start - run_start):
                run_start = part_start
            elif self.parts[index].listed and self.show_of(self.parts + index) == SHOW_LEMMA:
                # Parts written solid are one word, and the last lemma decides whether it has a capital.
                is_capital = starts_with_capital(out.data + part_start, out.size - part_start)
                self.scratch.size = 0
                write_cased(out.data + run_start, out.size - run_start, is_capital, True, self.scratch)
                out.size = run_start
                out.append(self.scratch.data, self.scratch.size)
        if out.size == start and not (
            self.part_count == 1 and self.show_of(self.parts) == SHOW_NOTHING and self.parts.role != NONE
        ):
            self.word.write_source(0, self.word.length, out)
        return 0
