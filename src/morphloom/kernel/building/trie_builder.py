"""Builds the table that `Trie` reads."""

import cython
from cython.cimports.libc.math import llround
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, HEADER_BYTES, Bytes, i64, u16, u32, u64
from cython.cimports.morphloom.kernel.building.automaton import Automaton
from cython.cimports.morphloom.kernel.building.packer import Packer
from cython.cimports.morphloom.kernel.tables.vocabulary import (
    CELL_BITS,
    MAX_KEY_SYMBOLS,
    MAX_MEMBERS,
    Kind,
    Shape,
    TrieHeader,
)

Entry = cython.struct(cost=i64, shape=u32)

MAX_TRIE_MEMBERS = MAX_MEMBERS
MAX_COST = cython.declare(i64, 1 << 27)  # in cost units; more than the logarithm of any count
MAX_COUNT = cython.declare(u32, 0xFFFF)  # of labels, and of one key's entries
MAX_DROPPED_FIRST = cython.declare(cython.size_t, 12)  # bytes of prefixes that are looked behind for the lemma
BUSY_KEYS = cython.declare(u64, 24)  # a node that so many keys pass through is stored with the other busy ones
ALL_CHILDREN = cython.declare(u16, 0xFFFF)


def build_trie(vocabularies: object, has_byte_keys: bool = False) -> bytes:
    """Each vocabulary is parallel lists: keys, costs, lemmas and, unless they are empty, classes and tags.

    A key may come several times. With `has_byte_keys`, a key has a character for each byte of its UTF-8.
    """
    if len(vocabularies) > MAX_MEMBERS:
        raise ValueError(f"a trie holds {MAX_MEMBERS} vocabularies at most")
    builder = TrieBuilder(has_byte_keys)
    builder.add_all(vocabularies)
    return builder.table()


@cython.cfunc
def bits_for(highest: u64) -> u32:
    count: u32 = 0
    while highest >> count:
        count += 1
    return count


@cython.final
@cython.cclass
class TrieBuilder:
    header: TrieHeader
    automaton: Automaton
    entries: Buffer
    codes: Buffer
    shapes: dict  # each as the bytes of a Shape, with its number
    strings: dict

    def __init__(self, has_byte_keys: bool) -> None:
        self.header.has_byte_keys = has_byte_keys
        self.automaton, self.entries, self.codes = Automaton(), Buffer(), Buffer()
        self.shapes, self.strings = {}, {b"": 0}

    def add_all(self, vocabularies: object) -> None:
        keys, rows, members = [], [], []
        for member, (own_keys, costs, lemmas, classes, tags) in enumerate(vocabularies):
            blanks = [""] * len(own_keys)
            keys += own_keys
            rows += zip(lemmas, costs, classes or blanks, tags or blanks, strict=True)
            members += [1 << member] * len(own_keys)
            self.header.least_costs[member] = self.whole_units(min(costs, default=0))
        last, sharing = None, {}
        for place in sorted(range(len(keys)), key=keys.__getitem__):
            if keys[place] != last and sharing:
                self.add_key(last, sharing)
                sharing = {}
            last, row = keys[place], rows[place]
            sharing[row] = sharing.get(row, 0) | members[place]  # members store an entry that they share once
        if sharing:
            self.add_key(last, sharing)
        self.automaton.finish()

    @cython.cfunc
    def whole_units(self, cost: cython.double) -> i64:
        return llround(max(-MAX_COST, min(cost * COST_UNITS, MAX_COST - 1)))

    @cython.cfunc
    def add_key(self, key: object, sharing: dict) -> cython.int:
        text: str = str(key)
        if len(text) > MAX_KEY_SYMBOLS or len(sharing) > MAX_COUNT:
            raise ValueError(f"the key {text[:60]!r} is too long, or has too many entries")
        codes = cython.cast(cython.pointer[u32], self.codes.refill(len(text) * cython.sizeof(u32), 0))
        character: cython.Py_UCS4
        for at, character in enumerate(text):
            codes[at] = character
            self.header.code_count = max(self.header.code_count, codes[at] + 1)
        kind = self.automaton.add_key(codes, len(text))
        kind.entry_count = len(sharing)
        spelling: bytes = text.encode("latin-1") if self.header.has_byte_keys else text.encode()
        for (lemma, cost, word_class, tags), members in sharing.items():
            shape = self.edit(spelling, str.encode(lemma))
            shape.members, kind.ends = members, kind.ends | cython.cast(u16, members)
            if word_class or tags:
                shape.word_class, shape.tags = self.string(word_class.encode()), self.string(tags.encode())
            packed: bytes = cython.cast(Bytes, cython.address(shape))[: cython.sizeof(Shape)]
            entry = Entry(self.whole_units(cost), self.shapes.setdefault(packed, len(self.shapes)))
            self.entries.append(cython.address(entry), cython.sizeof(Entry))
        return 0

    @cython.cfunc
    def string(self, text: bytes) -> u32:
        return self.strings.setdefault(text, len(self.strings))

    @cython.cfunc
    def edit(self, key: bytes, lemma: bytes) -> Shape:
        """Keeps the longest stretch of the key that the lemma begins with, in either letter case."""
        wanted: Bytes = lemma
        size: cython.size_t = len(key)
        best = Shape(0, 0, 0, 0, size, 0, 0)
        longest: cython.size_t = 0
        for first in range(min(size, MAX_DROPPED_FIRST + 1)):
            typed = cython.cast(Bytes, key) + first
            most: cython.size_t = min(size - first, len(lemma))
            if most <= longest:
                break
            recasing = case_difference(typed, wanted, most)
            kept: cython.size_t = 0
            while kept < most and typed[kept] ^ (recasing >> 8 * kept & 0xFF if kept < 2 else 0) == wanted[kept]:
                kept += 1
            if kept > longest + (first != 0):  # one letter is found further on by chance
                best.drops_first, best.drops_last, best.recasing, longest = first, size - first - kept, recasing, kept
        best.ending = self.string(lemma[longest:]) if longest < len(lemma) else 0
        return best

    @cython.cfunc
    def place_rows(self, label_of: cython.pointer[u16], rows: cython.pointer[u32]) -> i64:
        """Gives each node a row, and returns the number of cells. Busy nodes lie together, to stay in the cache."""
        nodes, transitions, count = self.automaton.nodes, self.automaton.transitions, self.automaton.node_count
        storage, label_storage, packer = Buffer(), Buffer(), Packer()
        paths = cython.cast(cython.pointer[u64], storage.refill(count * cython.sizeof(u64), 0))
        labels = cython.cast(cython.pointer[u32], label_storage.extend(MAX_COUNT * cython.sizeof(u32)))
        paths[count - 1] = 1
        for busy_ones in range(1, -1, -1):
            for back in range(count):
                number: u32 = count - 1 - back
                node = nodes + number
                for index in range(node.count):
                    labels[index] = label_of[transitions[node.first + index].code]
                    paths[transitions[node.first + index].target] += paths[number] * busy_ones
                if node.count and (paths[number] * node.entries >= BUSY_KEYS) == busy_ones:
                    rows[number] = packer.place(labels, node.count)
        return packer.size

    @cython.cfunc
    def number_kinds(self, numbers: cython.pointer[u32], has_children: cython.bint) -> bytes:
        kinds: dict = {}
        for number in range(self.automaton.node_count):
            kind = self.automaton.nodes[number].kind
            kind.children = kind.children if has_children else ALL_CHILDREN
            packed: bytes = cython.cast(Bytes, cython.address(kind))[: cython.sizeof(Kind)]
            numbers[number] = kinds.setdefault(packed, len(kinds))
        self.header.kind_count = len(kinds)
        return b"".join(kinds)

    @cython.cfunc
    def write_cells(self, label_of: cython.pointer[u16], label_count: u32, out: Buffer) -> cython.int:
        """And the kinds."""
        header, nodes, count = cython.address(self.header), self.automaton.nodes, self.automaton.node_count
        storage = Buffer()
        rows = cython.cast(cython.pointer[u32], storage.refill(2 * count * cython.sizeof(u32), 0))
        kind_numbers = rows + count
        header.cell_count = self.place_rows(label_of, rows)
        room: cython.int = 64 - bits_for(label_count) - bits_for(header.entry_count) - bits_for(header.cell_count)
        kinds = self.number_kinds(kind_numbers, True)
        if cython.cast(cython.int, bits_for(header.kind_count - 1)) > room:  # children only save time
            kinds = self.number_kinds(kind_numbers, False)
        if cython.cast(cython.int, bits_for(header.kind_count - 1)) > room or header.cell_count >= CELL_BITS:
            raise ValueError(f"{header.entry_count:,} entries are more than its lookup table can hold")
        header.kind_shift = bits_for(label_count)
        header.skip_shift = header.kind_shift + bits_for(header.kind_count - 1)
        header.row_shift = header.skip_shift + bits_for(header.entry_count)
        size: cython.size_t = header.cell_count * cython.sizeof(u64)
        cells = cython.cast(cython.pointer[u64], memset(out.extend(size), 0, size))
        cells[0] = self.cell(rows[count - 1], 0, kind_numbers[count - 1], 0)
        for number in range(count):
            skipped: u32 = nodes[number].kind.entry_count
            for index in range(nodes[number].count):
                transition = self.automaton.transitions[nodes[number].first + index]
                label, target = label_of[transition.code], transition.target
                cells[rows[number] + label] = self.cell(rows[target], skipped, kind_numbers[target], label)
                skipped += nodes[target].entries
        return out.append(cython.cast(Bytes, kinds), len(kinds))

    @cython.cfunc
    def cell(self, row: u64, skipped: u64, kind: u64, label: u64) -> u64:
        return row << self.header.row_shift | skipped << self.header.skip_shift | kind << self.header.kind_shift | label

    @cython.cfunc
    def write_entries(self, out: Buffer) -> cython.int:
        header, entries = cython.address(self.header), cython.cast(cython.pointer[Entry], self.entries.data)
        least: i64 = entries[0].cost if header.entry_count else 0
        most: i64 = least
        for index in range(header.entry_count):
            least, most = min(least, entries[index].cost), max(most, entries[index].cost)
        header.least_cost, header.shape_shift = least, bits_for(most - least)
        header.entry_size = max(1, (header.shape_shift + bits_for(header.shape_count - 1) + 7) // 8)
        packed: u64
        for index in range(header.entry_count):
            packed = cython.cast(u64, entries[index].shape) << header.shape_shift | entries[index].cost - least
            out.append(cython.address(packed), header.entry_size)
        packed = 0  # the last entry is read as a whole number too
        return out.append(cython.address(packed), cython.sizeof(u64))

    def table(self) -> bytes:
        header, out, label_storage = cython.address(self.header), Buffer(), Buffer()
        header.entry_count = self.entries.size // cython.sizeof(Entry)
        label_of = cython.cast(cython.pointer[u16], label_storage.refill(header.code_count * cython.sizeof(u16), 0))
        for index in range(self.automaton.transition_storage.size // cython.sizeof(self.automaton.transitions[0])):
            label_of[self.automaton.transitions[index].code] = True
        label_count: u32 = 0
        for code in range(header.code_count):
            if label_of[code]:
                label_count += 1
                label_of[code] = label_count
        if label_count >= MAX_COUNT:
            raise ValueError(f"it uses more than {MAX_COUNT - 1:,} different characters")
        out.refill(HEADER_BYTES, 0)
        self.write_cells(label_of, label_count, out)
        shapes: bytes = b"".join(self.shapes) or bytes(cython.sizeof(Shape))
        header.shape_count, header.string_count = len(shapes) // cython.sizeof(Shape), len(self.strings)
        out.append(cython.cast(Bytes, shapes), len(shapes))
        for string in self.strings:
            header.text_size += len(string)
            out.append(cython.address(header.text_size), cython.sizeof(u32))
        out.append(label_of, label_storage.size)
        self.write_entries(out)
        memcpy(out.data, header, cython.sizeof(TrieHeader))
        return out.to_bytes() + b"".join(self.strings)


@cython.cfunc
def case_difference(typed: Bytes, wanted: Bytes, size: cython.size_t) -> u16:
    """The bits in which two first letters of one or two bytes differ, if they are one letter in two cases."""
    width: cython.size_t = 1 if typed[0] < 0x80 else 2
    if size < width or (typed[0] == wanted[0] and typed[width - 1] == wanted[width - 1]):
        return 0
    if width == 1:
        return typed[0] ^ wanted[0] if typed[0] ^ wanted[0] == ord("a") ^ ord("A") else 0
    is_same: cython.bint = typed[:2].decode(errors="replace") == wanted[:2].decode(errors="replace").lower() != "\ufffd"
    return (typed[0] ^ wanted[0]) | (typed[1] ^ wanted[1]) << 8 if is_same else 0
