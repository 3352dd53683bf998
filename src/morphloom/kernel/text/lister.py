"""Writes what a writer makes of each word or chunk, and leaves out the text between them."""

import cython
from cython.cimports.libc.string import memchr, memcpy
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import Bytes, u8, u64
from cython.cimports.morphloom.kernel.output.formatting import (
    count_characters,
    spell_number,
    write_json_string,
    write_literal,
)
from cython.cimports.morphloom.kernel.output.records import MAX_DIGITS
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.text.chunks import Cache
from cython.cimports.morphloom.kernel.text.records import BATCH, HEAD_BYTES, HEAD_LANES, Span
from cython.cimports.morphloom.kernel.text.scanner import Scanner
from cython.cimports.morphloom.kernel.words.finding import next_word, open_words
from cython.cimports.morphloom.kernel.words.folding import require_utf8
from cython.cimports.morphloom.kernel.words.records import Extent, Words
from cython.cimports.morphloom.kernel.words.verbatim import next_glued

# How far a text has been listed. `end` and `following` are those of the line, and `characters` lie before `counted`.
Place = cython.struct(
    at=cython.size_t,
    end=cython.size_t,
    following=cython.size_t,
    counted=Bytes,
    characters=cython.size_t,
    has_items=cython.bint,
    glued=Extent,  # the next in the line
)
PIECE_BYTES = cython.declare(cython.size_t, 1 << 17)  # so that the buffer stays in the processor's cache
SPAN_BYTES = cython.declare(cython.size_t, 16 + 2 * MAX_DIGITS)  # two numbers, and the JSON around them


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def length_of(chunk: cython.pointer[cython.const[Span]]) -> cython.size_t:
    """In characters: the bytes that do not continue one."""
    if chunk.size > HEAD_BYTES:
        return count_characters(chunk.data, chunk.size)
    ones: u64 = 0x0101010101010101
    continuing: u64 = 0
    for lane in range(HEAD_LANES):
        continuing += chunk.head[lane] >> 7 & ~chunk.head[lane] >> 6 & ones  # 1 in each byte 10xxxxxx
    return chunk.size - (continuing * ones >> 56)  # the top byte of the product sums all eight


@cython.final
@cython.cclass
class Lister:
    """A line gives `opening`, its items and `closing`, or `blank` if it has no items. One thread uses it at a time.

    With `as_json` a line is an object with its text and its words. The writer gives the members that follow a span.
    """

    scanner: Scanner
    out: Buffer
    texts: tuple
    opening: cython.p_const_char
    closing: cython.p_const_char
    blank: cython.p_const_char
    as_json: cython.bint

    def __init__(self, writer: Writer, opening: bytes, closing: bytes, blank: bytes, as_json: bool = False) -> None:
        self.scanner = Scanner(writer)
        self.out = self.scanner.out
        self.texts = opening, closing, blank
        self.opening, self.closing, self.blank, self.as_json = opening, closing, blank, as_json

    def rewrite(self, text: bytes, cache: Cache) -> bytes:
        return b"".join(self.pieces(text, cache))

    def pieces(self, text: bytes, cache: Cache) -> object:
        """The same bit by bit, since a listing can be many times as long as its text."""
        data: Bytes = text
        size: cython.size_t = len(text)
        place = Place(0, 0, 0, data, 0, False, Extent(0, 0))
        while place.at < size:
            self.scanner.cache, self.out.size = cache, 0
            with cython.nogil:
                self.list_lines(data, size, cython.address(place))
            self.scanner.cache = None
            yield self.out.to_bytes()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_lines(self, data: Bytes, size: cython.size_t, place: cython.pointer[Place]) -> cython.int:
        batch = cython.declare(Span[BATCH])
        while place.at < size and self.out.size <= PIECE_BYTES:
            start = self.out.size
            if place.at == place.following:
                self.open_line(data, size, place)
            while place.at < place.end:
                if place.has_items and self.out.size > PIECE_BYTES:
                    return 0
                if place.at >= place.glued.start:
                    self.list_glued(data, place)
                    continue
                stop = place.glued.start
                for index in range(self.scanner.cache.find_batch(data, stop, cython.address(place.at), batch)):
                    self.list_chunk(cython.address(batch[index]), place)
                if stop < place.end:
                    place.at = min(place.at, stop)
            if place.has_items or self.as_json:
                write_literal(self.closing, self.out)
            else:
                self.out.size = start
                write_literal(self.blank, self.out)
            place.at = place.following
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def open_line(self, data: Bytes, size: cython.size_t, place: cython.pointer[Place]) -> cython.int:
        at = place.at
        newline = cython.cast(Bytes, memchr(data + at, ord("\n"), size - at))
        end: cython.size_t = size if newline == cython.NULL else newline - data
        has_return: cython.bint = end < size and end > at and data[end - 1] == ord("\r")
        glued = next_glued(data, end - has_return, at)
        place[0] = Place(at, end - has_return, end + 1, data + at, 0, False, glued)
        write_literal(self.opening, self.out)
        if self.as_json:
            write_json_string(data + at, place.end - at, self.out)
            write_literal(b',"words":[', self.out)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_chunk(self, chunk: cython.pointer[Span], place: cython.pointer[Place]) -> cython.int:
        if chunk.entry != cython.NULL:  # only items are cached
            self.open_item(chunk.data, chunk.size, length_of(chunk) if self.as_json else 0, place)
            return self.scanner.write_entry(chunk.entry)
        if self.scanner.writer.takes_chunks:
            return self.list_item(chunk.data, chunk.size, place)
        return self.list_words(chunk.data, chunk.size, place)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_words(self, chunk: Bytes, size: cython.size_t, place: cython.pointer[Place]) -> cython.int:
        words = cython.declare(Words)
        open_words(cython.address(words), self.scanner.folding, chunk, size)
        while next_word(cython.address(words), self.scanner.folding):
            self.list_item(chunk + words.word.start, words.word.end - words.word.start, place)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_item(self, item: Bytes, size: cython.size_t, place: cython.pointer[Place]) -> cython.int:
        self.open_item(item, size, count_characters(item, size) if self.as_json else 0, place)
        return self.scanner.write_word(item, size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_glued(self, data: Bytes, place: cython.pointer[Place]) -> cython.int:
        """Where chunks are items, those of a tag or a placeholder are too, but stay as they are."""
        at, end = place.glued.start, place.glued.end
        place.at, place.glued = end, next_glued(data, place.end, end)
        if not self.scanner.writer.takes_chunks:
            return self.list_words(data + at, end - at, place)
        require_utf8(data + at, end - at)
        while at < end:
            space = cython.cast(Bytes, memchr(data + at, ord(" "), end - at))
            stop: cython.size_t = end if space == cython.NULL else space - data
            if at < stop:
                self.open_item(data + at, stop - at, 0, place)
                self.scanner.writer.write_verbatim(data + at, stop - at, self.out)
            at = stop + 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def open_item(
        self, word: Bytes, size: cython.size_t, length: cython.size_t, place: cython.pointer[Place]
    ) -> cython.int:
        if self.as_json:
            gap: cython.size_t = word - place.counted
            start = place.characters + (gap if gap <= 1 else count_characters(place.counted, gap))
            place.characters, place.counted = start + length, word + size
            if self.out.size + SPAN_BYTES > self.out.capacity:
                self.out.reserve(SPAN_BYTES)
            at: cython.pointer[u8] = self.out.data + self.out.size
            at[0] = ord(",")
            at += place.has_items
            memcpy(at, cython.cast(cython.p_const_char, b'{"span":['), 9)
            at = spell_number(start, at + 9)
            at[0] = ord(",")
            at = spell_number(start + length, at + 1)
            at[0], at[1] = ord("]"), ord(",")
            self.out.size = at + 2 - self.out.data
        place.has_items = True
        return 0
