"""Writes a word's analyses as rows of TSV or as members of a JSON object."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, Bytes, u32
from cython.cimports.morphloom.kernel.output.formatting import (
    count_characters,
    write_decimal,
    write_json_string,
    write_literal,
    write_number,
)
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.search.analyses import Analyses
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.records import Piece
from cython.cimports.morphloom.kernel.words.folding import require_utf8

Text = cython.struct(data=Bytes, size=cython.size_t)
COST_DIGITS = cython.declare(cython.int, 4)
SURFACE = cython.declare(cython.int, 0)
LEMMA = cython.declare(cython.int, 1)
ROLE = cython.declare(cython.int, 2)


@cython.cclass
class ListingWriter(Writer):
    analyses: Analyses
    count: u32

    def __init__(self, model: Model, count: u32) -> None:
        Writer.__init__(self, model)
        self.analyses, self.count = Analyses(self.reader), count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def field(self, word: Bytes, piece: cython.pointer[Piece], which: cython.int) -> Text:
        if which == LEMMA:
            return Text(self.analyses.lemmas.data + piece.lemma, piece.lemma_end - piece.lemma)
        if which == ROLE and piece.role != NONE:
            return Text(self.reader.model.marks[piece.role].text, self.reader.model.marks[piece.role].text_size)
        return Text(word + piece.start, piece.end - piece.start if which == SURFACE else 0)


@cython.final
@cython.cclass
class TsvWriter(ListingWriter):
    """A row for each analysis: the word, its parts, their lemmas, their roles and the cost."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, word: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        if not self.analyses.find(word, size, self.count):
            for _ in range(3):
                out.append(word, size)
                out.append_byte(ord("\t"))
            return write_literal(b"\t\n", out)
        for index in range(self.analyses.count):
            analysis = self.analyses.found + index
            out.append(word, size)
            for which in range(SURFACE, ROLE + 1):
                for at in range(analysis.first, analysis.last):
                    out.append_byte(ord("\t") if at == analysis.first else ord("|"))
                    text = self.field(word, self.analyses.pieces + at, which)
                    out.append(text.data, text.size)
            out.append_byte(ord("\t"))
            write_decimal(analysis.cost, COST_DIGITS, out)
            out.append_byte(ord("\n"))
        return 0


@cython.final
@cython.cclass
class JsonWriter(ListingWriter):
    """What follows the span in a word's object."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, word: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        keys = cython.declare(cython.p_const_char[3], [b'{"surface":', b',"lemma":', b',"role":'])
        write_literal(b'"word":', out)
        write_json_string(word, size, out)
        write_literal(b',"analyses":[', out)
        for index in range(self.analyses.find(word, size, self.count)):
            analysis = self.analyses.found + index
            if index:
                out.append_byte(ord(","))
            write_literal(b'{"cost":', out)
            write_decimal(analysis.cost, COST_DIGITS, out)
            write_literal(b',"parts":[', out)
            characters: cython.size_t = 0
            for at in range(analysis.first, analysis.last):
                piece = self.analyses.pieces + at
                if at > analysis.first:
                    out.append_byte(ord(","))
                for which in range(SURFACE, ROLE + 1):
                    write_literal(keys[which], out)
                    text = self.field(word, piece, which)
                    require_utf8(text.data, text.size)  # a damaged table must not spoil the JSON
                    write_json_string(text.data, text.size, out)
                write_literal(b',"span":[', out)
                write_number(characters, out)
                out.append_byte(ord(","))
                characters += count_characters(word + piece.start, piece.end - piece.start)
                write_number(characters, out)
                write_literal(b"]}", out)
            write_literal(b"]}", out)
        return write_literal(b"]}", out)
