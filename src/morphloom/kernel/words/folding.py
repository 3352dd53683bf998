"""Folds words into symbols that remember where they came from."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.morphloom.kernel.base.buffer import Buffer, Table
from cython.cimports.morphloom.kernel.base.types import ASCII_END, NONE, Bytes, u32, u64
from cython.cimports.morphloom.kernel.tables.rule import CUT, GUARDS, LOWER, TITLE, UPPER, Symbol
from cython.cimports.morphloom.kernel.tables.trie import Trie, child, make_lemma, next_entry
from cython.cimports.morphloom.kernel.tables.vocabulary import is_unlisted
from cython.cimports.morphloom.kernel.words.records import (
    BEGINS,
    BLOCK,
    BLOCK_COUNT,
    CODE_BITS,
    COMPOSES,
    CONTINUES,
    HANGUL_FINAL_COUNT,
    HANGUL_FINALS,
    HANGUL_INITIAL_COUNT,
    HANGUL_INITIALS,
    HANGUL_SYLLABLES,
    HANGUL_VOWEL_COUNT,
    HANGUL_VOWELS,
    IN_WORD,
    INVISIBLE,
    IRREGULAR,
    IS_LOWER,
    IS_UPPER,
    JOINER,
    TYPESET,
)

CHARACTER_FLAGS = {
    "in_word": IN_WORD,
    "joiner": JOINER,
    "upper": IS_UPPER,
    "lower": IS_LOWER,
    "irregular": IRREGULAR,
    "begins": BEGINS,
    "continues": CONTINUES,
    "invisible": INVISIBLE,
    "typeset": TYPESET,
    "composes": COMPOSES,
}
FOLDING_BLOCK = BLOCK


def read_code(data: Bytes, size: cython.size_t, code: cython.pointer[u32]) -> cython.int:
    return decode(data, size, code)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def decode(data: Bytes, size: cython.size_t, code: cython.pointer[u32]) -> cython.int:
    """Reads one character and returns its width in bytes, or 0 where Python's decoder would refuse it."""
    lead: u32 = data[0]
    code[0] = lead
    if lead < 0x80:
        return 1
    if size < 2 or data[1] & 0xC0 != 0x80:
        return 0
    value: u32 = (lead & 0x1F) << 6 | data[1] & 0x3F
    if lead < 0xE0:
        code[0] = value
        return 2 if lead >= 0xC2 else 0
    if size < 3 or data[2] & 0xC0 != 0x80:
        return 0
    value = value << 6 | data[2] & 0x3F
    if lead < 0xF0:
        code[0] = value
        return 3 if value >= 0x800 and value >> 11 != 0x1B else 0  # not a surrogate
    if size < 4 or data[3] & 0xC0 != 0x80:
        return 0
    code[0] = value = (value & 0xFFFF) << 6 | data[3] & 0x3F
    return 4 if 0x10000 <= value <= 0x10FFFF else 0


def refuse_bytes() -> cython.int:
    with cython.gil:
        raise UnicodeError("the text is not UTF-8")


def require_utf8(data: Bytes, size: cython.size_t) -> cython.int:
    at: cython.size_t = 0
    code: u32 = 0
    while at < size:
        width = decode(data + at, size - at, cython.address(code))
        if not width:
            return refuse_bytes()
        at += width
    return 0


class Folding:
    """`characters` says what each code point is and folds to; `sequences` maps what does not fold one to one.

    The first holds the number of each block of code points, and then the distinct blocks. The second has byte keys.
    """

    def __init__(self, characters: object, sequences: Trie) -> None:
        self.table, self.sequences = Table(characters), sequences
        if self.table.size < cython.sizeof(self.block_of):
            raise ValueError("a folding table is cut short")
        memcpy(self.block_of, self.table.data, cython.sizeof(self.block_of))
        self.blocks = cython.cast(cython.pointer[u32], self.table.data + cython.sizeof(self.block_of))
        for block in range(BLOCK_COUNT):
            if (self.block_of[block] + 1) * BLOCK * cython.sizeof(u32) > self.table.size - cython.sizeof(self.block_of):
                raise ValueError("a folding table is cut short")
        for code in range(ASCII_END):
            self.characters[code] = self.describe(code)

    def describe(self, code: u32) -> u32:
        """What it folds to, with its flags."""
        if code >= BLOCK_COUNT * BLOCK:
            return code
        return self.blocks[self.block_of[code // BLOCK] * BLOCK + code % BLOCK] ^ code

    def character_table(self) -> list[int]:
        return [self.describe(code) for code in range(BLOCK_COUNT * BLOCK)]

    def sequence_table(self) -> dict[str, str]:
        keys, _, folded, _, _ = self.sequences.entries()
        return dict(zip([key.encode("latin-1").decode() for key in keys], folded))  # noqa: B905

    def longest_sequence(self, data: Bytes, size: cython.size_t, entry: cython.pointer[u32]) -> cython.size_t:
        """The size in bytes of the longest listed sequence that `data` begins with, or 0."""
        longest: cython.size_t = 0
        place: u64 = 0
        for at in range(size):
            place = child(cython.address(self.sequences.view), place, data[at])
            if is_unlisted(place):
                break
            found = next_entry(cython.address(self.sequences.view), place, NONE)
            if found != NONE:
                longest, entry[0] = at + 1, found
        return longest

    def drop_invisible(self, out: Buffer, start: cython.size_t) -> cython.int:
        """Deletes the invisible characters from what `out` holds after `start`."""
        at = kept = start
        code: u32 = 0
        while at < out.size:
            width = decode(out.data + at, out.size - at, cython.address(code))
            is_kept: cython.bint = not width or not self.describe(code) & INVISIBLE
            for _ in range(max(width, 1)):
                out.data[kept] = out.data[at]
                kept += is_kept
                at += 1
        out.size = kept
        return 0

    def fold_all(self, texts: list, as_bytes: bool = False) -> list[str]:
        """Each text as the search sees it; with `as_bytes`, one character for each byte."""
        word, out = Word(), Buffer()
        folded = []
        for text in texts:
            encoded: bytes = str.encode(text)
            word.read(encoded, len(encoded), self, as_bytes)
            out.size = 0
            for index in range(word.length):
                out.append_code(word.symbols[index].code)
            folded.append(out.to_text(0, out.size))
        return folded


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def compose_hangul(data: Bytes, size: cython.size_t, folding: Folding, code: cython.pointer[u32]) -> cython.size_t:
    """Adds to `code`, which `data` begins with, the vowel and the final that follow. Returns the bytes used."""
    following: u32 = 0
    at: cython.size_t = decode(data, size, cython.address(following))
    while at < size:
        width = decode(data + at, size - at, cython.address(following))
        if not width or not folding.describe(following) & COMPOSES:
            break
        initial: u32 = code[0] - HANGUL_INITIALS
        vowel: u32 = following - HANGUL_VOWELS
        syllable: u32 = code[0] - HANGUL_SYLLABLES
        is_open: cython.bint = (
            syllable < HANGUL_INITIAL_COUNT * HANGUL_VOWEL_COUNT * HANGUL_FINAL_COUNT
            and not syllable % HANGUL_FINAL_COUNT
        )
        if initial < HANGUL_INITIAL_COUNT and vowel < HANGUL_VOWEL_COUNT:
            code[0] = HANGUL_SYLLABLES + (initial * HANGUL_VOWEL_COUNT + vowel) * HANGUL_FINAL_COUNT
        elif is_open and following > HANGUL_FINALS:
            code[0] += following - HANGUL_FINALS
        else:
            break
        at += width
    return at


class Word:
    """The symbols of one input, then two that stand for its end."""

    def __init__(self) -> None:
        self.storage, self.scratch = Buffer(), Buffer()

    def read(self, data: Bytes, size: cython.size_t, folding: Folding, as_bytes: cython.bint) -> cython.int:
        """With no `folding`, characters stay as they are and pass every case guard."""
        self.source, self.as_bytes, self.length = data, as_bytes, 0
        if (size + 2) * cython.sizeof(Symbol) > self.storage.capacity or self.symbols == cython.NULL:
            self.make_room(size)
        return self.read_unfolded(size) if folding is None else self.read_folded(size, folding)

    def read_unfolded(self, size: cython.size_t) -> cython.int:
        data, symbol = self.source, self.symbols
        at: cython.size_t = 0
        decoded: u32 = 0
        while at < size:
            if data[at] < ASCII_END:
                symbol.code, symbol.offset, symbol.flags = data[at], at, GUARDS
                symbol += 1
                at += 1
                continue
            width: cython.size_t = decode(data + at, size - at, cython.address(decoded))
            if not width:
                return refuse_bytes()
            for index in range(width if self.as_bytes else 1):
                symbol[0] = Symbol(data[at + index] if self.as_bytes else decoded, at, 0, 0, GUARDS)
                symbol += 1
            at += width
        self.length = symbol - self.symbols
        return self.finish(size, 0)

    def read_folded(self, size: cython.size_t, folding: Folding) -> cython.int:
        """Reads a word in which each character folds to one symbol, or hands it on."""
        data, symbol, characters = self.source, self.symbols, folding.characters
        at: cython.size_t = 0
        seen: u32 = 0
        before: u32 = 0
        decoded: u32 = 0
        while at < size:
            width: cython.size_t = 1
            if data[at] < ASCII_END:
                facts: u32 = characters[data[at]]
            else:
                width = decode(data + at, size - at, cython.address(decoded))
                if not width:
                    return refuse_bytes()
                facts = IRREGULAR if self.as_bytes else folding.describe(decoded)
            if facts & (IRREGULAR | (before & BEGINS) >> 1):
                # Most pairs of a first and a second character are no sequence.
                first: u32 = at if facts & IRREGULAR else symbol[-1].offset
                if facts & IRREGULAR or folding.longest_sequence(data + first, size - first, cython.address(decoded)):
                    return self.read_sequences(size, folding)
            seen |= facts
            before = facts
            symbol.code, symbol.offset, symbol.flags = (
                facts & CODE_BITS,
                at,
                CUT | (TITLE if facts & IS_UPPER else LOWER),
            )
            symbol += 1
            at += width
        self.length = symbol - self.symbols
        return self.finish(size, seen)

    def read_sequences(self, size: cython.size_t, folding: Folding) -> cython.int:
        """Reads a word in which the number of symbols changes."""
        data = self.source
        at: cython.size_t = 0
        code: u32 = 0
        entry: u32 = 0
        seen: u32 = 0
        while at < size:
            width: cython.size_t = decode(data + at, size - at, cython.address(code))
            if not width:
                return refuse_bytes()
            facts = folding.describe(code)
            seen |= facts
            matched: cython.size_t = 0
            if facts & (IRREGULAR | BEGINS):
                matched = folding.longest_sequence(data + at, size - at, cython.address(entry))
            self.scratch.size = 0
            if matched:
                self.scratch.append(data + at, matched)
                make_lemma(cython.address(folding.sequences.view), entry, self.scratch, 0)
            else:
                code = facts & CODE_BITS
                matched = compose_hangul(data + at, size - at, folding, cython.address(code))
                self.scratch.append_code(code)
            self.make_room(self.scratch.size)
            self.add_text(self.scratch.data, self.scratch.size, at, CUT | (TITLE if facts & IS_UPPER else LOWER))
            at += matched or width
        return self.finish(size, seen)

    def make_room(self, count: cython.size_t) -> cython.int:
        self.storage.size = self.length * cython.sizeof(Symbol)
        self.storage.reserve((count + 2) * cython.sizeof(Symbol))  # END, and the place after it
        self.symbols = cython.cast(cython.pointer[Symbol], self.storage.data)
        return 0

    def add_text(self, data: Bytes, size: cython.size_t, offset: u32, flags: u32) -> cython.int:
        """Adds what one piece of the source folds to. It can be cut only at its start."""
        at: cython.size_t = 0
        code: u32 = 0
        while at < size:
            code = data[at]
            at += 1 if self.as_bytes else max(1, decode(data + at, size - at, cython.address(code)))
            self.symbols[self.length] = Symbol(code, offset, 0, 0, flags)
            self.length += 1
            flags &= ~CUT
        return 0

    def finish(self, offset: u32, seen: u32) -> cython.int:
        self.has_capitals = seen & IS_UPPER != 0
        self.is_typeset = seen & TYPESET != 0
        self.symbols[self.length] = self.symbols[self.length + 1] = Symbol(0, offset, 0, 0, GUARDS)
        if self.length:
            self.symbols[0].offset = 0  # what folded to nothing belongs to the first part
        capitals: u32 = 0
        if self.has_capitals and not seen & IS_LOWER:
            for index in range(self.length):
                capitals += self.symbols[index].flags & (TITLE | CUT) == TITLE | CUT
        self.all_capitals = capitals > 1
        if self.all_capitals:
            for index in range(self.length):
                if self.symbols[index].flags & TITLE:
                    self.symbols[index].flags ^= TITLE | UPPER
        return 0

    def is_spelt(self, start: u32, end: u32, text: Bytes, size: cython.size_t) -> cython.bint:
        """Whether the symbols from `start` to `end` spell `text`."""
        at: cython.size_t = 0
        code: u32 = 0
        for index in range(start, end):
            if at == size:
                return False
            code = text[at]
            at += 1 if self.as_bytes or code < ASCII_END else max(1, decode(text + at, size - at, cython.address(code)))
            if code != self.symbols[index].code:
                return False
        return at == size

    def write_source(self, start: u32, end: u32, out: Buffer) -> cython.int:
        return out.append(
            self.source + self.symbols[start].offset, self.symbols[end].offset - self.symbols[start].offset
        )
