"""Builds the table that `Trie` reads."""

from array import array

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.libc.math import llround
from cython.cimports.libc.string import memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, HEADER_BYTES, i64, u16, u32
from cython.cimports.morphloom.kernel.building.packer import Packer
from cython.cimports.morphloom.kernel.tables.rule import VACANT
from cython.cimports.morphloom.kernel.tables.vocabulary import Cell, Listing, TrieHeader

# The keys from `first` to `last`, which share `depth` characters and so the cell `node`.
Branch = cython.struct(node=u32, first=u32, last=u32, depth=u32)


MAX_TRIE_MEMBERS = 16


def build_trie(vocabularies: object) -> bytes:
    """Each vocabulary is three parallel lists: distinct keys, their costs and their display forms."""
    if len(vocabularies) > MAX_TRIE_MEMBERS:
        raise ValueError(f"a trie holds {MAX_TRIE_MEMBERS} vocabularies at most")
    all_keys, costs, displays, members = [], [], [], []
    for member, (own_keys, own_costs, own_displays) in enumerate(vocabularies):
        if not len(own_keys) == len(own_costs) == len(own_displays):
            raise ValueError("each key needs a cost and a display form")
        all_keys += own_keys
        costs += own_costs
        displays += own_displays
        members += [1 << member] * len(own_keys)
    order: list = sorted(range(len(all_keys)), key=all_keys.__getitem__)
    keys: list = [all_keys[place] for place in order]
    member_bits: cython.ushort[::1] = array("H", [*[members[place] for place in order], 0])
    code_buffer, start_buffer, label_buffer = Buffer(), Buffer(), Buffer()
    starts = cython.cast(cython.pointer[u32], start_buffer.refill(4 * (len(keys) + 1), 0))
    character: cython.Py_UCS4
    highest: u32 = 0
    for index in range(len(keys)):
        for character in cython.cast(str, keys[index], typecheck=True):
            cython.cast(cython.pointer[u32], code_buffer.extend(4))[0] = character
            highest = max(highest, cython.cast(u32, character))
        starts[index + 1] = code_buffer.size // 4
    codes = cython.cast(cython.pointer[u32], code_buffer.data)

    label_of = cython.cast(cython.pointer[u16], label_buffer.refill(2 * (highest + 1), 0))
    for index in range(starts[len(keys)]):
        label_of[codes[index]] = 1
    label_count: u32 = 0
    for code in range(highest + 1):
        if label_of[code]:
            label_count += 1
            label_of[code] = label_count
    if label_count >= VACANT:
        raise ValueError(f"it uses more than {VACANT - 1:,} different characters")

    table, text, stack, row_labels, packer = Buffer(), Buffer(), Buffer(), Buffer(), Packer()
    table.refill(HEADER_BYTES + cython.sizeof(Cell), 0)
    listing_buffer = Buffer()
    listings = cython.cast(cython.pointer[Listing], listing_buffer.extend(len(keys) * cython.sizeof(Listing)))
    size: cython.Py_ssize_t = 0
    previous, text_at = None, 0
    for index in range(len(keys)):
        display = displays[order[index]]
        if display != previous:  # the forms of one lemma are mostly neighbours
            previous, text_at = display, text.size
            spelling = PyUnicode_AsUTF8AndSize(display, cython.address(size))
            length: u16 = min(size, 0xFFFF)
            text.append(cython.address(length), 2)
            text.append(spelling, length)
        listings[index] = Listing(llround(cython.cast(cython.double, costs[order[index]]) * COST_UNITS), text_at)
    labels = cython.cast(cython.pointer[u32], row_labels.refill(4 * (label_count + 1), 0))
    cython.cast(cython.pointer[Branch], stack.extend(cython.sizeof(Branch)))[0] = Branch(0, 0, len(keys), 0)
    while stack.size:
        stack.size -= cython.sizeof(Branch)
        branch = cython.cast(cython.pointer[Branch], stack.data + stack.size)[0]
        cell = cython.cast(cython.pointer[Cell], table.data + HEADER_BYTES) + branch.node
        first: u32 = branch.first
        cell.listing = first
        for index in range(first, branch.last):
            cell.below |= member_bits[index]
        while first < branch.last and starts[first + 1] - starts[first] == branch.depth:
            if cell.ends & member_bits[first]:
                raise ValueError(f"the key {keys[first]!r} is listed twice")
            cell.ends |= member_bits[first]
            first += 1
        count: i64 = 0
        first_child = stack.size
        while first < branch.last:
            code = codes[starts[first] + branch.depth]
            last: u32 = first + 1
            while last < branch.last and codes[starts[last] + branch.depth] == code:
                last += 1
            labels[count] = label_of[code]
            count += 1
            cell.children |= 1 << (code & 15)
            below = cython.cast(cython.pointer[Branch], stack.extend(cython.sizeof(Branch)))
            below[0] = Branch(label_of[code], first, last, branch.depth + 1)
            first = last
        if not count:
            continue
        row: u32 = packer.place(labels, count)
        cell.row = row
        missing: i64 = HEADER_BYTES + packer.size * cython.sizeof(Cell) - table.size
        memset(table.extend(missing), 0, missing)
        children = cython.cast(cython.pointer[Branch], stack.data + first_child)
        for index in range(count):
            children[index].node += row
            cython.cast(cython.pointer[Cell], table.data + HEADER_BYTES)[children[index].node].label = labels[index]

    header = cython.cast(cython.pointer[TrieHeader], table.data)
    header.cell_count, header.code_count = packer.size, highest + 1
    header.text_size, header.listing_count = text.size, len(keys)
    for member, vocabulary in enumerate(vocabularies):
        header.least_costs[member] = llround(cython.cast(cython.double, min(vocabulary[1], default=0)) * COST_UNITS)
    table.append(listings, listing_buffer.size)
    table.append(label_of, label_buffer.size)
    table.append(text.data, text.size)
    return table.to_bytes()
