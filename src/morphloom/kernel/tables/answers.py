"""Finds what the build worked out for a common word. packs/answers.py makes the table, and docs/kernel.md explains it.

A word is known by a 64-bit hash, whose top bits choose a *bucket* of slots. Its slot names a *row*, and the row names
an answer for each task. Words that differ only in an ASCII capital at the start share a slot.
"""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.morphloom.kernel.base.ascii import is_capital
from cython.cimports.morphloom.kernel.base.buffer import Buffer, Table
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import HEADER_BYTES, MIX, Bytes, u16, u32, u64
from cython.cimports.morphloom.kernel.tables.answer_table import (
    CASE_BIT,
    ROW_BITS,
    ROW_WIDTH,
    Answer,
    AnswersHeader,
    Edit,
)

ANSWER_ROW_BITS, ANSWERS_HEADER_BYTES = ROW_BITS, HEADER_BYTES


def hash_word(word: Bytes, size: cython.size_t) -> u64:
    """No text is compared afterwards, so each eight bytes are mixed through before the next are added."""
    mixed: u64 = size * MIX
    for at in range(0, size, 8):
        eight: u64 = 0
        if at + 8 <= size:
            memcpy(cython.address(eight), word + at, 8)
        else:
            for index in range(size - at):
                eight |= cython.cast(u64, word[at + index]) << 8 * index
        mixed ^= eight | (CASE_BIT if at == 0 and is_capital(word[0]) else 0)
        for _ in range(3):
            mixed = (mixed ^ mixed >> 32) * MIX
    return mixed ^ mixed >> 32


def word_hashes(words: list) -> list:
    """The hash of each word, given as bytes."""
    return [hash_word(cython.cast(bytes, word, typecheck=True), len(word)) for word in words]


def write_edited(word: Bytes, size: cython.size_t, answer: Answer, out: Buffer) -> cython.int:
    if answer.size < cython.sizeof(Edit):
        return out.append(word, size)
    edit = cython.cast(cython.pointer[Edit], answer.data)[0]
    dropped: cython.size_t = edit.drops_first + edit.drops_last
    if dropped < size:
        out.append_byte(word[edit.drops_first] ^ edit.recasing)
        out.append(word + edit.drops_first + 1, size - dropped - 1)
    return out.append(answer.data + cython.sizeof(Edit), answer.size - cython.sizeof(Edit))


class Answers:
    """Those of the task with the number `task`."""

    def __init__(self, table: object, task: u32) -> None:
        self.table, self.column = Table(table), 2 * task
        data = self.table.data
        self.header = cython.cast(cython.pointer[AnswersHeader], data)[0]
        header = self.header
        if not 0 < header.bucket_bits <= ROW_BITS or self.column >= ROW_WIDTH:
            raise ValueError("its stored answers are unreadable")
        starts_at: u64 = HEADER_BYTES + cython.cast(u64, header.slot_count) * cython.sizeof(u64)
        ends_at: u64 = starts_at + ((1 << header.bucket_bits) + 1) * cython.sizeof(u32)
        rows_at: u64 = ends_at + cython.cast(u64, header.answer_count) * cython.sizeof(u32)
        text_at: u64 = rows_at + cython.cast(u64, header.row_count) * ROW_WIDTH * cython.sizeof(u16)
        if text_at + header.text_size != self.table.size:
            raise ValueError("its stored answers have the wrong size")
        self.slots = cython.cast(cython.pointer[u64], data + HEADER_BYTES)
        self.bucket_starts = cython.cast(cython.pointer[u32], data + starts_at)
        self.answer_ends = cython.cast(cython.pointer[u32], data + ends_at)
        self.rows, self.text = cython.cast(cython.pointer[u16], data + rows_at), data + text_at

    def __len__(self) -> int:
        return self.header.slot_count

    def expect(self, word: Bytes, size: cython.size_t) -> cython.int:
        """Starts fetching the word's bucket."""
        start = self.bucket_starts + (hash_word(word, size) >> 64 - self.header.bucket_bits)
        prefetch(self.slots + start[0])
        prefetch(self.slots + start[1])
        return 0

    def find(self, word: Bytes, size: cython.size_t) -> Answer:
        mixed = hash_word(word, size)
        start = self.bucket_starts + (mixed >> 64 - self.header.bucket_bits)
        row: u64 = self.header.row_count
        for index in range(start[0], min(start[1], self.header.slot_count)):
            row = min(row, self.slots[index] ^ mixed << ROW_BITS)  # any other word's slot gives a large number
        if not size or row >= min(self.header.row_count, 1 << ROW_BITS):
            return Answer(cython.NULL, 0)
        number: u32 = self.rows[row * ROW_WIDTH + self.column + is_capital(word[0])]
        if not 0 < number < self.header.answer_count:
            return Answer(cython.NULL, 0)
        end: u32 = min(self.answer_ends[number], self.header.text_size)
        first: u32 = min(self.answer_ends[number - 1], end)
        return Answer(self.text + first, end - first)
