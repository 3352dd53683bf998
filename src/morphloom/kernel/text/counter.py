"""Counts the tokens between white space."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF8
from cython.cimports.libc.string import memcpy
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import Bytes, u64
from cython.cimports.morphloom.kernel.text.chunks import find_chunks, measure, spells
from cython.cimports.morphloom.kernel.text.records import (
    ALIGNMENT,
    BATCH,
    HEAD_BYTES,
    Span,
    aligned,
    hash_tag,
    make_slot,
    slot_offset,
)
from cython.cimports.morphloom.kernel.words.finding import next_word, open_words
from cython.cimports.morphloom.kernel.words.folding import Folding, require_utf8
from cython.cimports.morphloom.kernel.words.records import Extent, Words
from cython.cimports.morphloom.kernel.words.verbatim import next_glued

Tally = cython.struct(count=u64, size=u64)  # followed by the token


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tally_size(token_size: u64) -> u64:
    return cython.sizeof(Tally) + aligned(token_size)


@cython.final
@cython.cclass
class TokenCounter:
    """One thread uses it at a time. Control characters separate tokens too.

    With `keeps_glued`, the spaces inside a tag or a placeholder do not.
    """

    slot_storage: Buffer
    tallies: Buffer
    slots: cython.pointer[u64]  # their offsets count in units of ALIGNMENT
    mask: u64
    distinct: u64
    keeps_glued: cython.bint

    def __init__(self, keeps_glued: bool = False) -> None:
        self.keeps_glued = keeps_glued
        self.slot_storage, self.tallies = Buffer(), Buffer()
        self.tallies.refill(ALIGNMENT, 0)  # so that no slot in use is 0
        self.rehash(1 << 12)

    def __len__(self) -> int:
        return self.distinct

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rehash(self, slot_count: u64) -> cython.int:
        self.slots = cython.cast(cython.pointer[u64], self.slot_storage.refill(cython.sizeof(u64) * slot_count, 0))
        self.mask = slot_count - 1
        offset: u64 = ALIGNMENT
        token = cython.declare(Span)
        while offset < self.tallies.size:
            tally = cython.cast(cython.pointer[Tally], self.tallies.data + offset)
            token.data, token.size = cython.cast(Bytes, tally + 1), tally.size
            measure(cython.address(token), token.size + HEAD_BYTES)
            at: u64 = hash_tag(token.hash)
            while self.slots[at & self.mask]:
                at += 1
            self.slots[at & self.mask] = make_slot(token.hash, offset // ALIGNMENT)
            offset += tally_size(tally.size)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def count(self, chunk: cython.pointer[Span], times: u64) -> cython.int:
        token, size, token_hash = chunk.data, chunk.size, chunk.hash
        at: u64 = hash_tag(token_hash)
        while self.slots[at & self.mask]:
            slot = self.slots[at & self.mask]
            tally = cython.cast(cython.pointer[Tally], self.tallies.data + ALIGNMENT * slot_offset(slot))
            if (
                hash_tag(slot) == hash_tag(token_hash)
                and tally.size == size
                and spells(chunk, cython.cast(Bytes, tally + 1))
            ):
                tally.count += times
                return 0
            at += 1
        require_utf8(token, size)
        if self.tallies.size // ALIGNMENT >> 32:  # too far for a slot
            with cython.gil:
                raise MemoryError
        self.slots[at & self.mask] = make_slot(token_hash, self.tallies.size // ALIGNMENT)
        self.tallies.reserve(tally_size(size) + HEAD_BYTES)
        tally = cython.cast(cython.pointer[Tally], self.tallies.extend(tally_size(size)))
        tally[0] = Tally(times, size)
        memcpy(tally + 1, token, size)
        self.distinct += 1
        return self.rehash(4 * (self.mask + 1)) if 2 * self.distinct > self.mask else 0

    def add(self, text: bytes) -> None:
        """Counts UTF-8 that is cut at white space, without the GIL. Raises UnicodeError for other bytes."""
        data: Bytes = text
        size: cython.size_t = len(text)
        at: cython.size_t = 0
        token = cython.declare(Span)
        with cython.nogil:
            while at < size:
                glued = next_glued(data, size, at) if self.keeps_glued else Extent(size, size)
                self.count_chunks(data + at, glued.start - at)
                if glued.start < size:
                    token.data, token.size = data + glued.start, glued.end - glued.start
                    measure(cython.address(token), token.size)
                    self.count(cython.address(token), 1)
                at = glued.end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def count_chunks(self, data: Bytes, size: cython.size_t) -> cython.int:
        at: cython.size_t = 0
        batch = cython.declare(Span[BATCH])
        while at < size:
            found = find_chunks(data, size, cython.address(at), batch, self.slots, self.mask)
            for index in range(found):
                prefetch(
                    self.tallies.data + ALIGNMENT * slot_offset(self.slots[hash_tag(batch[index].hash) & self.mask])
                )
            for index in range(found):
                self.count(cython.address(batch[index]), 1)
        return 0

    def add_words_of(self, other: object, folding: Folding) -> None:
        """Counts the words within another counter's tokens."""
        source: TokenCounter = other
        if source is None or source is self or folding is None:
            raise TypeError("it takes another counter and a folding")
        offset: u64 = ALIGNMENT
        word = cython.declare(Span)
        words = cython.declare(Words)
        visible = Buffer()
        while offset < source.tallies.size:
            tally = cython.cast(cython.pointer[Tally], source.tallies.data + offset)
            token = cython.cast(Bytes, tally + 1)
            open_words(cython.address(words), folding, token, tally.size)
            while next_word(cython.address(words), folding):
                visible.size = 0
                visible.append(token + words.word.start, words.word.end - words.word.start)
                folding.drop_invisible(visible, 0)
                word.data, word.size = visible.data, visible.size
                measure(cython.address(word), word.size)
                self.count(cython.address(word), tally.count)
            offset += tally_size(tally.size)

    def counts(self) -> dict[str, int]:
        """In the order in which the tokens were first seen."""
        found = {}
        offset: u64 = ALIGNMENT
        while offset < self.tallies.size:
            tally = cython.cast(cython.pointer[Tally], self.tallies.data + offset)
            found[PyUnicode_DecodeUTF8(cython.cast(cython.p_char, tally + 1), tally.size, cython.NULL)] = tally.count
            offset += tally_size(tally.size)
        return found
