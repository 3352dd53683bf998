"""Reads a vocabulary: keys, each with entries of a lemma, a cost, a class and tags.

The keys form a minimal automaton, so words share their endings as well as their beginnings. Its arcs are the *cells* of
a double array: the arc with a label lies at its state's row plus that label, and cell 0 leads to the start. A state is
shared by many keys and cannot hold their entries. Each arc says how many entries it skips, in the order of the keys,
and the sum along a path is where the key's own entries begin. Lemmas are stored as edits of their keys.

Several vocabularies, its *members*, share one table, so that looking a word up in all of them misses the processor's
cache only once. The table may come from a damaged file, so every offset is checked where it is used.
"""

import cython
from cython.cimports.libc.string import memcpy, memmove
from cython.cimports.morphloom.kernel.base.buffer import Buffer, Table
from cython.cimports.morphloom.kernel.base.types import (
    COST_UNITS,
    HEADER_BYTES,
    NONE,
    TURN_BITS,
    Bytes,
    i32,
    i64,
    u16,
    u32,
    u64,
)
from cython.cimports.morphloom.kernel.tables.rule import END, Symbol
from cython.cimports.morphloom.kernel.tables.vocabulary import (
    CELL_BITS,
    ENTRY_SHIFT,
    MAX_KEY_SYMBOLS,
    MAX_MATCHES,
    MAX_MEMBERS,
    Kind,
    Match,
    Shape,
    ShapeAt,
    TrieAt,
    TrieHeader,
    cell_at,
    cell_below,
    is_unlisted,
    kind_of,
    length_at,
    moved,
    unlisted,
)


class Trie:
    """One member of a table: the first, unless it came from `member`. The table is read where it lies."""

    def __init__(self, table: object) -> None:
        self.table = table if isinstance(table, Table) else Table(table)
        header, view, data = cython.address(self.header), cython.address(self.view), self.table.data
        memcpy(header, data, cython.sizeof(TrieHeader))
        kinds_at: u64 = HEADER_BYTES + cython.cast(u64, header.cell_count) * cython.sizeof(u64)
        shapes_at: u64 = kinds_at + cython.cast(u64, header.kind_count) * cython.sizeof(Kind)
        ends_at: u64 = shapes_at + cython.cast(u64, header.shape_count) * cython.sizeof(Shape)
        labels_at: u64 = ends_at + cython.cast(u64, header.string_count) * cython.sizeof(u32)
        entries_at: u64 = labels_at + cython.cast(u64, header.code_count) * cython.sizeof(u16)
        text_at: u64 = entries_at + cython.cast(u64, header.entry_count) * header.entry_size + cython.sizeof(u64)
        if (
            text_at + header.text_size != self.table.size
            or not (0 < header.cell_count < CELL_BITS and header.kind_count and header.shape_count)
            or not (header.kind_shift <= header.skip_shift <= header.row_shift < 64 and header.shape_shift < 32)
            or not 0 < header.entry_size < cython.sizeof(u64)
        ):
            raise ValueError("a vocabulary table has the wrong size")
        view.header, view.text, view.entries = header, data + text_at, data + entries_at
        view.cells = cython.cast(cython.pointer[u64], data + HEADER_BYTES)
        view.kinds = cython.cast(cython.pointer[Kind], data + kinds_at)
        view.shapes = cython.cast(cython.pointer[Shape], data + shapes_at)
        view.string_ends = cython.cast(cython.pointer[u32], data + ends_at)
        view.label_of = cython.cast(cython.pointer[u16], data + labels_at)
        view.cell_count, view.code_count, view.last_kind = header.cell_count, header.code_count, header.kind_count - 1
        view.kind_shift, view.skip_shift, view.row_shift = header.kind_shift, header.skip_shift, header.row_shift
        view.label_bits = low_bits(header.kind_shift)
        view.kind_bits = low_bits(header.skip_shift - header.kind_shift)
        view.skip_bits = low_bits(header.row_shift - header.skip_shift)
        view.member, view.least_cost = 1, header.least_costs[0]

    def member(self, index: u16) -> object:
        other = Trie(self.table)
        other.view.member = 1 << index % MAX_MEMBERS
        other.view.least_cost = self.header.least_costs[index % MAX_MEMBERS]
        return other

    def __len__(self) -> int:
        """The number of its entries."""
        count: u32 = 0
        for entry in range(self.header.entry_count):
            count += shape_of(cython.address(self.view), entry).members & self.view.member != 0
        return count

    def get(self, key: str) -> list[tuple[str, float, str, str]]:
        """The lemma, cost, class and tags of each entry of a folded key."""
        place: u64 = 0
        for character in key:
            place = child(cython.address(self.view), place, ord(character))
            if is_unlisted(place):
                return []
        return self.entries_at(place, key, Buffer())

    def forms_of(self, lemma: str) -> list[tuple[str, float, str, str]]:
        """The key, cost, class and tags of each entry with this lemma. The first call makes the index."""
        if self.by_lemma is None:
            by_lemma: dict = {}
            for key, own_lemma, *rest in self.rows():
                by_lemma.setdefault(own_lemma, []).append((key, *rest))
            self.by_lemma = by_lemma
        return list(self.by_lemma.get(lemma, ()))

    def entries(self) -> tuple[list, ...]:
        """The keys in code-point order, their costs and lemmas and, if any entry has one, classes and tags."""
        rows = self.rows()
        keys, lemmas, costs, classes, tags = [[row[column] for row in rows] for column in range(5)]
        return keys, costs, lemmas, classes if any(classes) else [], tags if any(tags) else []

    def rows(self) -> list:
        view, scratch, codes = cython.address(self.view), Buffer(), Buffer()
        code: u32
        for code in range(min(view.code_count, 0x110000), 0, -1):
            if view.label_of[code - 1]:
                cython.cast(cython.pointer[u32], codes.extend(cython.sizeof(u32)))[0] = code - 1
        rows, pending = [], [(0, "")]
        place: u64
        # A damaged table may hold a cycle. In a sound one, every step leads towards an entry.
        steps: u64 = cython.cast(u64, self.header.entry_count) * MAX_KEY_SYMBOLS + 1
        while pending and steps and len(rows) < self.header.entry_count:
            steps -= 1
            place, key = pending.pop()
            if kind_of(view, cell_at(view, place)).ends & view.member:
                for entry in self.entries_at(place, key, scratch):
                    rows.append((key, *entry))
            for rank in range(codes.size // cython.sizeof(u32) if len(key) < MAX_KEY_SYMBOLS else 0):
                code = cython.cast(cython.pointer[u32], codes.data)[rank]
                below = child(view, place, code)
                if not is_unlisted(below):
                    pending.append((below, key + chr(code)))
        return rows

    def entries_at(self, place: u64, key: str, scratch: Buffer) -> list:
        view = cython.address(self.view)
        spelling: bytes = key.encode("latin-1" if self.header.has_byte_keys else "utf-8", "replace")
        found = []
        entry = next_entry(view, place, NONE)
        while entry != NONE:
            scratch.size = 0
            scratch.append(cython.cast(Bytes, spelling), len(spelling))
            make_lemma(view, entry, scratch, 0)
            lemma_end = scratch.size
            write_string(view, shape_of(view, entry).word_class, scratch)
            class_end = scratch.size
            write_string(view, shape_of(view, entry).tags, scratch)
            lemma, word_class = scratch.to_text(0, lemma_end), scratch.to_text(lemma_end, class_end)
            cost = cost_of(view, entry) / float(COST_UNITS)
            found.append((lemma, cost, word_class, scratch.to_text(class_end, scratch.size)))
            entry = next_entry(view, place, entry)
        return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def low_bits(count: u32) -> u64:
    return (cython.cast(u64, 1) << count) - 1


def child(trie: TrieAt, place: u64, code: u32) -> u64:
    """The place after `code`, with its length as it was. It is unlisted if no key of the member goes on so."""
    at = cell_below(trie, cell_at(trie, place), code)
    is_listed: cython.bint = at and kind_of(trie, trie.cells[at]).below & trie.member
    return moved(trie, place, at) if is_listed else unlisted(length_at(place))


def find_matches(trie: TrieAt, symbol: cython.pointer[cython.const[Symbol]], found: cython.pointer[Match]) -> u32:
    """Lists the keys of any member that the input begins with, up to MAX_MATCHES, and returns their number."""
    cell = trie.cells[0]
    count: u32 = 0
    length: u32 = 0
    while True:
        found[count] = Match(length, kind_of(trie, cell).ends)
        count += found[count].members != 0
        at = cell_below(trie, cell, symbol[length].code)
        if not at or count == MAX_MATCHES or symbol[length].label == END:
            return count
        cell = trie.cells[at]
        length += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def stored(trie: TrieAt, entry: u32) -> u64:
    bits: u64 = 0
    memcpy(cython.address(bits), trie.entries + cython.cast(u64, entry) * trie.header.entry_size, cython.sizeof(u64))
    return bits & low_bits(8 * trie.header.entry_size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shape_of(trie: TrieAt, entry: u32) -> ShapeAt:
    return trie.shapes + min(stored(trie, entry) >> trie.header.shape_shift, trie.header.shape_count - 1)


def next_entry(trie: TrieAt, place: u64, previous: u32) -> u32:
    """The member's entry after `previous` among those of a key; its first after NONE; and NONE after its last."""
    kind = kind_of(trie, cell_at(trie, place))
    first: u32 = place >> ENTRY_SHIFT
    end: u32 = min(first + kind.entry_count, trie.header.entry_count) if kind.ends & trie.member else 0
    entry: u32 = first if previous == NONE else previous + 1
    while entry < end:
        if kind.entry_count == 1 or shape_of(trie, entry).members & trie.member:
            return entry
        entry += 1
    return NONE


def cost_of(trie: TrieAt, entry: u32) -> i32:
    """In cost units."""
    return trie.header.least_cost + (stored(trie, entry) & low_bits(trie.header.shape_shift))


def scaled(cost: i32, scale: cython.double) -> i64:
    """An entry's cost as part of a path's."""
    return cython.cast(i64, cost * scale + 0.5) << TURN_BITS


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def write_string(trie: TrieAt, number: u32, out: Buffer) -> cython.int:
    if not 0 < number < trie.header.string_count:
        return 0
    end: u32 = min(trie.string_ends[number], trie.header.text_size)
    start: u32 = min(trie.string_ends[number - 1], end)
    return out.append(trie.text + start, end - start)


def make_lemma(trie: TrieAt, entry: u32, text: Buffer, start: cython.size_t) -> cython.int:
    """Turns the key that `text` ends with, from `start` on, into the lemma of its entry."""
    shape = shape_of(trie, entry)
    dropped: cython.size_t = shape.drops_first + shape.drops_last
    kept: cython.size_t = text.size - start - dropped if start + dropped < text.size else 0
    if kept and shape.drops_first:
        memmove(text.data + start, text.data + start + shape.drops_first, kept)
    recased: cython.size_t = min(kept, cython.sizeof(u16))
    for at in range(recased):
        text.data[start + at] ^= shape.recasing >> 8 * at
    text.size = min(start + kept, text.size)
    return write_string(trie, shape.ending, text)
