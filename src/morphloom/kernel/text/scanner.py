"""Rewrites running text, analysing each distinct word once.

Only a chunk that the cache lacks is checked for valid UTF-8 and searched for words.
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.libc.string import memchr, memcmp, memcpy, memmove
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import pause_collector, prefetch, resume_collector
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, is_continuation, u8
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.text.chunks import Cache, measure
from cython.cimports.morphloom.kernel.text.records import (
    BATCH,
    COPY_BYTES,
    MOST_BATCHES,
    MOST_NEW,
    SCOUTED_WORDS,
    WORDS_AT_ONCE,
    Entry,
    Span,
    hash_tag,
)
from cython.cimports.morphloom.kernel.text.scout import Scout
from cython.cimports.morphloom.kernel.words.finding import next_word, open_words
from cython.cimports.morphloom.kernel.words.records import IN_WORD, Words
from cython.cimports.morphloom.kernel.words.verbatim import next_glued

PIECE_SEPARATOR = b"\xff"  # never part of UTF-8
Listed = cython.struct(data=Bytes, size=cython.size_t, result_end=cython.size_t)  # a word of a list


class Scanner:
    """One thread uses it at a time. With `escapes`, text that looks like the writer's separator is escaped."""

    def __init__(self, writer: Writer, escapes: bool = False) -> None:
        self.writer, self.folding = writer, writer.reader.model.folding
        if self.folding is None:
            raise ValueError("finding words needs a folding table")
        self.escapes = escapes and writer.separator_size > 1
        self.out, self.listed, self.spans, self.scout = Buffer(), Buffer(), Buffer(), Scout(writer)
        self.spans.reserve(MOST_BATCHES * BATCH * cython.sizeof(Span))

    def rewrite(self, text: bytes, cache: Cache) -> bytes:
        data: Bytes = text
        size: cython.size_t = len(text)
        self.cache = cache if cache is not None else Cache(bits=4)
        self.out.size = 0
        try:
            with cython.nogil:
                self.scan(data, size)
        finally:
            self.cache = None
        return self.out.to_bytes()

    def scan(self, data: Bytes, size: cython.size_t) -> cython.int:
        """Tags and placeholders may hold spaces, so they are taken out before the text is cut into chunks."""
        at: cython.size_t = 0
        while at < size:
            glued = next_glued(data, size, at)
            self.scan_chunks(data + at, glued.start - at)
            if glued.start < size:
                self.write_chunk(data + glued.start, glued.end - glued.start)
            at = glued.end
            if at < size and data[at] == ord(" "):
                self.escape_marker()
        return 0

    def scan_chunks(self, data: Bytes, size: cython.size_t) -> cython.int:
        batch = cython.cast(cython.pointer[Span], self.spans.data)
        at: cython.size_t = 0
        written: Bytes = data  # the text up to here
        last_of_marker: u8 = self.writer.separator_data[self.writer.separator_size - 2] if self.escapes else 0
        while at < size:
            count = self.look_up(data, size, cython.address(at), batch)
            place = self.room_for(count)
            for index in range(count):
                span = cython.address(batch[index])
                entry = span.entry
                # Copying every chunk, changed or not, is quicker than a branch that cannot be predicted.
                if entry != cython.NULL and entry.value_size <= COPY_BYTES and written + 1 == span.data:
                    place[0] = written[0]
                    memcpy(place + 1, cython.cast(Bytes, entry + 1) + entry.value_at, COPY_BYTES)
                    place += 1 + entry.value_size
                else:
                    self.out.size = place - self.out.data
                    self.out.append(written, span.data - written)
                    self.write_span(span)
                    place = self.room_for(count)
                written = span.data + span.size
                if (
                    place > self.out.data
                    and place[-1] == last_of_marker
                    and written < data + size
                    and written[0] == ord(" ")
                ):
                    self.out.size = place - self.out.data
                    self.escape_marker()
                    place = self.room_for(count)
            self.out.size = place - self.out.data
        return self.out.append(written, data + size - written)

    def look_up(
        self, data: Bytes, size: cython.size_t, at: cython.pointer[cython.size_t], batch: cython.pointer[Span]
    ) -> cython.int:
        """Finds some chunks and their entries. Where new words turn up, it reads on until they are worth scouting."""
        if not self.scout.is_useful:
            return self.cache.find_batch(data, size, at, batch)
        new = cython.declare(cython.pointer[Span][MOST_NEW])
        count: cython.int = 0
        new_count: cython.int = 0
        for _ in range(MOST_BATCHES):
            end: cython.int = count + self.cache.find_batch(data, size, at, batch + count)
            for index in range(count, end):
                new[new_count] = batch + index
                new_count += batch[index].entry == cython.NULL
            count = end
            if not 0 < new_count < SCOUTED_WORDS // 2 or at[0] >= size:
                break
        if new_count:
            self.scout_words(new, min(new_count, SCOUTED_WORDS))
        return count

    def scout_words(self, chunks: cython.pointer[cython.pointer[Span]], count: cython.int) -> cython.int:
        """A new chunk is often a known word with a comma or a full stop after it."""
        words = cython.declare(Span[SCOUTED_WORDS])
        bare: cython.int = 0
        for index in range(count):
            chunk = chunks[index]
            last = chunk.data[chunk.size - 1]
            if chunk.size == 1 or last >= ASCII_END or self.folding.characters[last] & IN_WORD:
                self.scout.add(chunk.data, chunk.size)
                continue
            words[bare].data, words[bare].size = chunk.data, chunk.size - 1
            measure(words + bare, chunk.size)
            prefetch(self.cache.slots + (hash_tag(words[bare].hash) & (self.cache.slot_count - 1)))
            bare += 1
        for index in range(bare):
            if self.cache.find(words + index) == cython.NULL:
                self.scout.add(words[index].data, words[index].size)
        return self.scout.walk_all()

    def room_for(self, copies: cython.size_t) -> cython.pointer[u8]:
        if self.out.size + copies * (1 + COPY_BYTES) > self.out.capacity:
            self.out.reserve(copies * (1 + COPY_BYTES))
        return self.out.data + self.out.size

    def write_span(self, span: cython.pointer[cython.const[Span]]) -> cython.int:
        entry = span.entry
        if entry == cython.NULL:  # perhaps added earlier in this batch
            entry = self.cache.find(span)
        if entry != cython.NULL:
            return self.write_entry(entry)
        start = self.out.size
        self.write_chunk(span.data, span.size)
        return self.cache.add(span, self.out.data + start, self.out.size - start)

    def escape_marker(self) -> cython.int:
        """Before a space, turns `@@` into `@@@ @`, which deleting `@@ ` turns back."""
        size: cython.size_t = self.writer.separator_size
        if not self.escapes or self.out.size < size - 1:
            return 0
        if memcmp(self.out.data + self.out.size - size + 1, self.writer.separator_data, size - 1):
            return 0
        rest: cython.size_t = size - 2
        while rest and is_continuation(self.writer.separator_data[size - 1 - rest]):
            rest -= 1
        place = cython.cast(cython.pointer[u8], self.out.extend(size)) - rest
        memmove(place + size, place, rest)
        memcpy(place, self.writer.separator_data, size)
        return 0

    def write_chunk(self, data: Bytes, size: cython.size_t) -> cython.int:
        if self.writer.takes_chunks:
            return self.writer.write(data, size, self.out)
        words = cython.declare(Words)
        written: cython.size_t = 0
        open_words(cython.address(words), self.folding, data, size)
        while next_word(cython.address(words), self.folding):
            if words.word.end - words.word.start == size:
                return self.writer.write(data, size, self.out)
            self.write_between(data + written, words.word.start - written)
            self.write_word(data + words.word.start, words.word.end - words.word.start)
            written = words.word.end
        return self.write_between(data + written, size - written)

    def write_between(self, data: Bytes, size: cython.size_t) -> cython.int:
        for at in range(size):
            if data[at] == ord(" "):
                self.escape_marker()
            self.out.append_byte(data[at])
        return 0

    def write_word(self, data: Bytes, size: cython.size_t) -> cython.int:
        """A word is a chunk too, so `Haus,` profits from `Haus`."""
        if self.cache is None:
            return self.writer.write(data, size, self.out)
        word = cython.declare(Span)
        word.data, word.size = data, size
        measure(cython.address(word), size)
        entry = self.cache.find(cython.address(word))
        if entry == cython.NULL:
            start = self.out.size
            self.writer.write(data, size, self.out)
            return self.cache.add(cython.address(word), self.out.data + start, self.out.size - start)
        return self.write_entry(entry)

    def write_entry(self, entry: cython.pointer[cython.const[Entry]]) -> cython.int:
        return self.out.append(cython.cast(Bytes, entry + 1) + entry.value_at, entry.value_size)

    def result(self, start: cython.size_t, end: cython.size_t) -> object:
        if not self.writer.separator_size:
            return self.out.to_text(start, end)
        pieces = []
        while start < end:
            found = cython.cast(Bytes, memchr(self.out.data + start, 0xFF, end - start))  # PIECE_SEPARATOR
            stop: cython.size_t = end if found == cython.NULL else found - self.out.data
            pieces.append(self.out.to_text(start, stop))
            start = stop + 1
        return pieces

    def rewrite_word(self, word: object) -> object:
        """A str or, if the writer's separator is PIECE_SEPARATOR, a list of them."""
        size: cython.Py_ssize_t = 0
        data = cython.cast(Bytes, PyUnicode_AsUTF8AndSize(word, cython.address(size)))
        self.out.size = 0
        self.write_chunk(data, size)
        return self.result(0, self.out.size)

    def rewrite_words(self, words: tuple) -> list:
        """`rewrite_word` for each, releasing the GIL in between."""
        results = []
        size: cython.Py_ssize_t = 0
        batch = cython.cast(cython.pointer[Listed], self.listed.refill(WORDS_AT_ONCE * cython.sizeof(Listed), 0))
        first: cython.Py_ssize_t
        for first in range(0, len(words), WORDS_AT_ONCE):
            count: cython.Py_ssize_t = min(WORDS_AT_ONCE, len(words) - first)
            for index in range(count):
                batch[index].data = cython.cast(
                    Bytes, PyUnicode_AsUTF8AndSize(words[first + index], cython.address(size))
                )
                batch[index].size = size
            self.out.size = 0
            with cython.nogil:
                for index in range(count):
                    if index % SCOUTED_WORDS == 0 and self.scout.is_useful:
                        for ahead in range(index, min(index + SCOUTED_WORDS, count)):
                            self.scout.add(batch[ahead].data, batch[ahead].size)
                        self.scout.walk_all()
                    self.write_chunk(batch[index].data, batch[index].size)
                    batch[index].result_end = self.out.size
            collects = pause_collector()  # it would walk these lists again and again, and find no cycles
            try:
                for index in range(count):
                    results.append(self.result(batch[index - 1].result_end if index else 0, batch[index].result_end))
            finally:
                if collects:
                    resume_collector()
            PyErr_CheckSignals()
        return results
