"""Reads a double-array trie: keys with a cost and a display form. The root is cell 0.

Several vocabularies, its *members*, share one trie, so that looking a word up in all of them misses the processor's
cache only once. The table may come from a damaged file, so every offset is checked where it is used.
"""

from array import array

import cython
from cython.cimports.morphloom.kernel.base.buffer import own_table
from cython.cimports.morphloom.kernel.base.platform import prefetch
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
from cython.cimports.morphloom.kernel.tables.vocabulary import MAX_MATCHES, Cell, Listing, Match, TrieHeader, TrieView


class Trie:
    """One member of a table: the first, unless it came from `member`."""

    def __init__(self, table: object) -> None:
        self.table = own_table(table)
        data = self.table.data
        header = cython.cast(cython.pointer[TrieHeader], data)
        listings_at: u64 = HEADER_BYTES + cython.cast(u64, header.cell_count) * cython.sizeof(Cell)
        labels_at: u64 = listings_at + cython.cast(u64, header.listing_count) * cython.sizeof(Listing)
        text_at: u64 = labels_at + cython.cast(u64, header.code_count) * cython.sizeof(u16)
        if header.cell_count == 0 or text_at + header.text_size != self.table.size:
            raise ValueError("a vocabulary table has the wrong size")
        self.view.cells = cython.cast(cython.pointer[Cell], data + HEADER_BYTES)
        self.view.listings = cython.cast(cython.pointer[Listing], data + listings_at)
        self.view.label_of = cython.cast(cython.pointer[u16], data + labels_at)
        self.view.text = data + text_at
        self.view.cell_count, self.view.listing_count = header.cell_count, header.listing_count
        self.view.code_count, self.view.text_size = header.code_count, header.text_size
        self.view.member, self.view.least_cost = 1, header.least_costs[0]

    def member(self, index: u16) -> object:
        other = Trie(self.table)
        other.view.member = 1 << (index & 15)
        other.view.least_cost = cython.cast(cython.pointer[TrieHeader], self.table.data).least_costs[index & 15]
        return other

    def __len__(self) -> int:
        count: u32 = 0
        for node in range(self.view.cell_count):
            count += self.view.cells[node].ends & self.view.member != 0
        return count

    def describe(self, listing: u32) -> tuple:
        size: u32 = 0
        text = display_form(cython.address(self.view), listing, cython.address(size))
        return text[:size].decode(errors="replace"), self.view.listings[listing].cost / float(COST_UNITS)

    def get(self, key: str) -> tuple[str, float] | None:
        """Returns the display form and the cost of a folded key."""
        node: u32 = 0
        for character in key:
            node = child(cython.address(self.view), node, ord(character))
            if node == NONE:
                return None
        listing = listing_at(cython.address(self.view), node)
        return None if listing == NONE else self.describe(listing)

    def entries(self) -> tuple[list[str], list[float], list[str]]:
        """Every key in code-point order, with the costs and the display forms."""
        codes = [code for code in range(min(self.view.code_count, 0x110000)) if self.view.label_of[code]]
        descending: cython.uint[::1] = array("I", [*reversed(codes), 0])
        keys, costs, displays = [], [], []
        pending = [(0, "")]
        node: u32
        for _ in range(self.view.cell_count):  # a damaged table may hold a cycle
            if not pending:
                break
            node, key = pending.pop()
            listing = listing_at(cython.address(self.view), node)
            if listing != NONE:
                display, cost = self.describe(listing)
                keys.append(key)
                costs.append(cost)
                displays.append(display)
            for rank in range(len(codes) if len(key) < 4096 else 0):
                below = child(cython.address(self.view), node, descending[rank])
                if below != NONE:
                    pending.append((below, key + chr(descending[rank])))
        return keys, costs, displays


def child(trie: cython.pointer[cython.const[TrieView]], node: u32, code: u32) -> u32:
    if code >= trie.code_count or not trie.cells[node].children >> (code & 15) & 1:
        return NONE
    label: u32 = trie.label_of[code]
    cell: u32 = trie.cells[node].row + label
    if not label or cell >= trie.cell_count:
        return NONE
    return cell if (trie.cells[cell].label == label) & (trie.cells[cell].below & trie.member != 0) else NONE


def find_matches(
    trie: cython.pointer[cython.const[TrieView]],
    symbol: cython.pointer[cython.const[Symbol]],
    found: cython.pointer[Match],
) -> u32:
    """Lists the keys of any member that the input begins with, up to MAX_MATCHES, and returns their number."""
    cells, cell_count, label_of, code_count = trie.cells, trie.cell_count, trie.label_of, trie.code_count
    cell = cells
    count: u32 = 0
    length: u32 = 0
    while True:
        found[count] = Match(length, cell.ends)
        count += cell.ends != 0
        prefetch(trie.listings + cell.listing)  # its cost is soon wanted
        code: u32 = symbol[length].code
        if count == MAX_MATCHES or symbol[length].label == END or code >= code_count:
            return count
        label: u32 = label_of[code]
        below: u32 = cell.row + label
        if not cell.children >> (code & 15) & 1 or below >= cell_count or cells[below].label != label:
            return count
        cell = cells + below
        length += 1


def listing_at(trie: cython.pointer[cython.const[TrieView]], node: u32) -> u32:
    cell = trie.cells + node
    if not cell.ends & trie.member:
        return NONE
    earlier: u32 = cell.ends & (trie.member - 1)  # counted in pairs, fours, then bytes
    earlier -= earlier >> 1 & 0x5555
    earlier = (earlier & 0x3333) + (earlier >> 2 & 0x3333)
    earlier = (earlier + (earlier >> 4)) & 0x0F0F
    listing: u32 = cell.listing + ((earlier + (earlier >> 8)) & 31)
    return listing if listing < trie.listing_count else NONE


def scaled(cost: i32, scale: cython.double) -> i64:
    """A listing's cost as part of a path's."""
    return cython.cast(i64, cost * scale + 0.5) << TURN_BITS


def display_form(trie: cython.pointer[cython.const[TrieView]], listing: u32, size: cython.pointer[u32]) -> Bytes:
    """It is stored as two bytes of length, then UTF-8."""
    start: u64 = cython.cast(u64, trie.listings[listing].text) + 2
    size[0] = 0
    if start > trie.text_size:
        return trie.text
    size[0] = min(trie.text[start - 2] | trie.text[start - 1] << 8, trie.text_size - start)
    return trie.text + start
