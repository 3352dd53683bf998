"""Walks words through large vocabularies side by side before they are searched, only to fill the processor's cache.

One walk misses that cache at nearly every letter, and must wait each time. Many walks wait together. Nothing here
changes a result, so it cuts corners: it folds one character at a time, and ignores the rule.
"""

import cython
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u32, u64
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.search.records import OPEN_SLOT
from cython.cimports.morphloom.kernel.tables.vocabulary import TrieAt, kind_of
from cython.cimports.morphloom.kernel.text.records import (
    MAX_SCOUTED_BYTES,
    SCOUTED_LABELS,
    SCOUTED_WORDS,
    Sighting,
    Walker,
)
from cython.cimports.morphloom.kernel.words.folding import read_code
from cython.cimports.morphloom.kernel.words.records import CODE_BITS

CACHED_CELLS = cython.declare(u32, 1 << 15)  # a smaller table stays in the cache by itself
SHORTEST_PART = cython.declare(u32, 3)


class Scout:
    """One thread uses it at a time. `add` some words, then `walk_all`."""

    def __init__(self, writer: Writer) -> None:
        model = writer.reader.model
        self.folding = model.folding
        most_cells: u32 = CACHED_CELLS
        for index in range(0 if model.header.reads_bytes or writer.takes_chunks else model.mark_count):
            mark = model.marks + index
            if mark.kind == OPEN_SLOT and mark.vocabulary.cell_count > most_cells:
                self.vocabulary, most_cells = cython.address(mark.vocabulary), mark.vocabulary.cell_count
        if writer.answers is not None and len(writer.answers) > CACHED_CELLS:
            self.answers = writer.answers
        self.is_useful = self.vocabulary != cython.NULL or self.answers is not None

    def add(self, word: Bytes, size: cython.size_t) -> cython.int:
        """A word that there is no room for is merely not scouted."""
        if self.word_count < SCOUTED_WORDS and 0 < size < MAX_SCOUTED_BYTES:
            self.words[self.word_count] = Sighting(word, size)
            self.word_count += 1
        return 0

    def walk_all(self) -> cython.int:
        """Words with a stored answer need no more than that."""
        for index in range(0 if self.answers is None else self.word_count):
            self.answers.expect(self.words[index].data, self.words[index].size)
        self.label_count = self.walker_count = 0
        for index in range(0 if self.vocabulary == cython.NULL else self.word_count):
            word = self.words + index
            if self.answers is None or self.answers.find(word.data, word.size).data == cython.NULL:
                self.add_walker(self.vocabulary, word)
        self.word_count = 0
        return self.walk(self.vocabulary) if self.walker_count else 0

    def add_walker(self, trie: TrieAt, word: cython.pointer[Sighting]) -> cython.int:
        """Spells the word in the table's labels, with a 0 after them."""
        first = count = self.label_count
        at: u32 = 0
        decoded: u32 = 0
        while at < word.size:
            code: u32 = word.data[at]
            if code < ASCII_END:
                code = self.folding.characters[code] & CODE_BITS
            else:
                at += max(read_code(word.data + at, word.size - at, cython.address(decoded)), 1) - 1
                code = self.folding.describe(decoded) & CODE_BITS
            self.labels[count] = trie.label_of[code] if code < trie.code_count else 0
            self.begins_part[count] = False
            count += 1
            at += 1
        self.labels[count], self.label_count = 0, count + 1
        self.walkers[self.walker_count] = Walker(
            min((trie.cells[0] >> trie.row_shift) + self.labels[first], trie.cell_count - 1), 0, first, first
        )
        self.walker_count += 1
        return 0

    def walk(self, trie: TrieAt) -> cython.int:
        """Moves every walker on by one cell, round after round. No branch depends on what a cell holds.

        Another walker starts wherever a key ends, as the next part of a compound would.
        """
        view = trie[0]
        labels, entry_size = self.labels, view.header.entry_size
        root: u64 = view.cells[0] >> view.row_shift
        walkers: cython.pointer[Walker] = self.walkers
        following: cython.pointer[Walker] = walkers + SCOUTED_LABELS
        count = self.walker_count
        while count:
            alive = following
            for index in range(count):
                walker = walkers[index]
                cell, label, after = view.cells[walker.cell], labels[walker.label], walker.label + 1
                fits: u32 = (cell & view.label_bits == label) & (label != 0)
                entry: u32 = walker.entry + (cell >> view.skip_shift & view.skip_bits)
                is_key: u32 = fits & (kind_of(cython.address(view), cell).ends != 0)
                prefetch(view.entries + entry * is_key * entry_size)
                goes_on: u32 = labels[after] != 0
                alive[0] = Walker(
                    min((cell >> view.row_shift) + labels[after], view.cell_count - 1), entry, after, walker.start
                )
                prefetch(view.cells + alive.cell)
                alive += fits & goes_on
                begins: u32 = is_key & goes_on & (after - walker.start >= SHORTEST_PART) & ~self.begins_part[after]
                self.begins_part[after] |= begins
                alive[0] = Walker(min(root + labels[after], view.cell_count - 1), 0, after, after)
                alive += begins
            count = alive - following
            walkers, following = following, walkers
        return 0
