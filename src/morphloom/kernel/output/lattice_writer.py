"""Writes a token's splits as nodes of a word lattice, in the format that Moses and cdec read."""

import cython
from cython.cimports.libc.math import INFINITY, exp, log
from cython.cimports.libc.string import memcmp
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u32
from cython.cimports.morphloom.kernel.output.formatting import write_decimal, write_literal, write_number
from cython.cimports.morphloom.kernel.output.records import MAX_LATTICE_PATHS, MAX_SPLITS
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.search.analyses import Analyses
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.records import Analysis
from cython.cimports.morphloom.kernel.words.finding import find_only_word
from cython.cimports.morphloom.kernel.words.records import Extent

# Bytes of `spellings`, with a space before each of the path's inner nodes.
Path = cython.struct(start=u32, end=u32, inner_nodes=u32, cost=cython.double)

MAX_DISTANCE = cython.declare(u32, 20)  # Moses refuses an arc that is longer than its max-phrase-length
MAX_COST_GAP = cython.declare(cython.double, 15)  # keeps every probability above 0 in SCORE_DIGITS
SCORE_DIGITS = cython.declare(cython.int, 8)


@cython.final
@cython.cclass
class LatticeWriter(Writer):
    """A path for each distinct split among the `count` best analyses, and one for the token itself.

    A path's first arc holds its probability or, with `logarithms`, the logarithm of that. `escapes` says what is
    written for each ASCII character, and for the word `reserved`.
    """

    analyses: Analyses
    count: u32
    as_lemmas: cython.bint
    logarithms: cython.bint
    texts: list
    escapes: cython.p_const_char[ASCII_END]
    reserved: cython.p_const_char[2]  # the word, and what is written for it
    reserved_size: cython.size_t
    spellings: Buffer
    paths: Path[MAX_LATTICE_PATHS]
    path_count: u32
    inner_nodes: u32

    def __init__(
        self,
        model: Model,
        separator: bytes,
        count: u32,
        as_lemmas: bool,
        logarithms: bool,
        escapes: dict,
        reserved: str,
    ) -> None:
        Writer.__init__(self, model, separator)
        self.takes_chunks, self.as_lemmas, self.logarithms = True, as_lemmas, logarithms
        self.analyses, self.count, self.spellings = Analyses(self.reader), count, Buffer()
        self.texts = [reserved.encode(), escapes[reserved].encode()]
        self.reserved[0], self.reserved[1] = cython.cast(bytes, self.texts[0]), cython.cast(bytes, self.texts[1])
        self.reserved_size = len(self.texts[0])
        for code in range(ASCII_END):
            if chr(code) in escapes:
                self.texts.append(escapes[chr(code)].encode())
                self.escapes[code] = cython.cast(bytes, self.texts[len(self.texts) - 1])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, token: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        word = cython.declare(Extent)
        find_only_word(self.reader.model.folding, token, size, cython.address(word))
        self.find_paths(token, size, word)
        return self.write_paths(out)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_verbatim(self, token: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        self.find_paths(token, size, Extent(0, 0))
        return self.write_paths(out)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_paths(self, out: Buffer) -> cython.int:
        least: cython.double = INFINITY
        total: cython.double = 0
        for index in range(self.path_count):
            least = min(least, self.paths[index].cost)
        for index in range(self.path_count):
            self.paths[index].cost = exp(-min(self.paths[index].cost - least, MAX_COST_GAP))
            total += self.paths[index].cost
        out.append_byte(ord("("))
        node: u32 = 1  # the next inner one
        for index in range(self.path_count):
            path = cython.address(self.paths[index])
            distance = node if path.inner_nodes else self.inner_nodes + 1
            path.start = self.write_arc(path, path.cost / total, distance, out)
            node += path.inner_nodes
        node = 1
        for index in range(self.path_count):
            path = cython.address(self.paths[index])
            for later in range(path.inner_nodes):
                write_literal(b"),(", out)
                distance = 1 if later + 1 < path.inner_nodes else self.inner_nodes + 1 - node
                path.start = self.write_arc(path, 1, distance, out)
                node += 1
        return write_literal(b"),", out)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_paths(self, token: Bytes, size: cython.size_t, word: Extent) -> cython.int:
        self.spellings.size = self.path_count = self.inner_nodes = 0
        start, end = word.start, word.end
        dearest: cython.double = 0
        for index in range(self.analyses.find(token + start, end - start, self.count)):
            spelling = self.spellings.size
            self.spellings.append(token, start)
            has_pieces = self.spell(token + start, self.analyses.found + index)
            self.spellings.append(token + end, size - end)
            if has_pieces and self.path_count < MAX_SPLITS and self.add_path(spelling, self.analyses.found[index].cost):
                dearest = self.analyses.found[index].cost
        spelling = self.spellings.size
        self.spellings.append(token, size)
        return self.add_path(spelling, dearest)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spell(self, word: Bytes, analysis: cython.pointer[Analysis]) -> cython.bint:
        has_pieces: cython.bint = False
        for at in range(analysis.first, analysis.last):
            piece = self.analyses.pieces + at
            text: Bytes = self.analyses.lemmas.data + piece.lemma if self.as_lemmas else word + piece.start
            size: u32 = piece.lemma_end - piece.lemma if self.as_lemmas else piece.end - piece.start
            if size and has_pieces:
                self.spellings.append(self.separator_data, self.separator_size)
            self.spellings.append(text, size)
            has_pieces |= size != 0
        return has_pieces

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_path(self, start: u32, cost: cython.double) -> cython.bint:
        """Adds what `spellings` ends with, unless it is there already or the lattice has no room for it."""
        text, size = self.spellings.data, self.spellings.size - start
        for index in range(self.path_count):
            known = self.paths[index]
            if known.end - known.start == size and memcmp(text + known.start, text + start, size) == 0:
                return False
        inner_nodes: u32 = 0
        for at in range(start, self.spellings.size):
            inner_nodes += text[at] == ord(" ")
        if self.inner_nodes + inner_nodes >= MAX_DISTANCE:
            return False
        self.paths[self.path_count] = Path(start, self.spellings.size, inner_nodes, cost)
        self.path_count += 1
        self.inner_nodes += inner_nodes
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_arc(self, path: cython.pointer[Path], share: cython.double, distance: u32, out: Buffer) -> cython.long:
        """Writes the path's first word, and returns where the next begins."""
        text, end = self.spellings.data, path.start
        while end < path.end and text[end] != ord(" "):
            end += 1
        write_literal(b"('", out)
        plain = path.start
        if end - plain == self.reserved_size and memcmp(text + plain, self.reserved[0], self.reserved_size) == 0:
            write_literal(self.reserved[1], out)
            plain = end
        for at in range(plain, end):
            if text[at] < ASCII_END and self.escapes[text[at]] != cython.NULL:
                out.append(text + plain, at - plain)
                write_literal(self.escapes[text[at]], out)
                plain = at + 1
        out.append(text + plain, end - plain)
        write_literal(b"',", out)
        if share == 1:
            write_number(not self.logarithms, out)
        else:
            write_decimal(log(share) if self.logarithms else share, SCORE_DIGITS, out)
        out.append_byte(ord(","))
        write_number(distance, out)
        write_literal(b"),", out)
        return end + 1
