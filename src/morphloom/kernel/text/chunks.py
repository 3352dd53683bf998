"""Cuts text at white space into *chunks*, which needs no decoding, and remembers what each becomes.

The cache is in this file so that the C compiler can inline `spells` into its lookup.
"""

import cython
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import (
    ACQUIRE,
    atomic_add,
    atomic_load,
    atomic_swap_if,
    lowest_bit,
    prefetch,
)
from cython.cimports.morphloom.kernel.base.types import MIX, Bytes, u8, u64
from cython.cimports.morphloom.kernel.text.records import (
    ALIGNMENT,
    BATCH,
    CACHE_LINE_BYTES,
    COPY_BYTES,
    HEAD_BYTES,
    HEAD_LANES,
    WINDOW_BYTES,
    Entry,
    Span,
    aligned,
    hash_tag,
    make_slot,
    slot_offset,
)

MAX_CACHED_CHUNK = cython.declare(cython.size_t, 256)
TOP_BIT = cython.declare(u64, 0x8000000000000000)
MASK_BYTES = b"\xff" * HEAD_BYTES + bytes(HEAD_BYTES)
HEAD_MASKS = cython.declare(cython.p_const_char, MASK_BYTES)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def load(data: Bytes) -> u64:
    eight: u64 = 0
    memcpy(cython.address(eight), data, 8)
    return eight


def measure(chunk: cython.pointer[Span], readable: cython.size_t) -> cython.int:
    """`hash_chunk` for other modules, which cannot call an inline function."""
    return hash_chunk(chunk, readable)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def hash_chunk(chunk: cython.pointer[Span], readable: cython.size_t) -> cython.int:
    """Sets the head and the hash of a chunk. Lengths are unpredictable, so for most no branch depends on them."""
    data, size = chunk.data, chunk.size
    padded = cython.declare(u8[HEAD_BYTES])
    if readable < HEAD_BYTES:
        data = cython.cast(Bytes, memcpy(memset(padded, 0, HEAD_BYTES), data, size))
    kept = cython.cast(Bytes, HEAD_MASKS) + HEAD_BYTES - min(size, HEAD_BYTES)
    mixed: u64 = 0
    for lane in range(HEAD_LANES):
        chunk.head[lane] = load(data + 8 * lane) & load(kept + 8 * lane)
        mixed = ((mixed << 29 | mixed >> 35) ^ chunk.head[lane]) * MIX
    for at in range(HEAD_BYTES, size, 8):
        mixed = ((mixed << 29 | mixed >> 35) ^ load(data + min(at, size - 8))) * MIX
    chunk.hash = mixed
    return 0


def spells(chunk: cython.pointer[cython.const[Span]], stored: Bytes) -> cython.bint:
    """Whether `stored`, which has the chunk's size and HEAD_BYTES that can be read, is the same text."""
    kept = cython.cast(Bytes, HEAD_MASKS) + HEAD_BYTES - min(chunk.size, HEAD_BYTES)
    difference: u64 = 0
    for lane in range(HEAD_LANES):
        difference |= chunk.head[lane] ^ (load(stored + 8 * lane) & load(kept + 8 * lane))
    return not difference and (chunk.size <= HEAD_BYTES or memcmp(chunk.data, stored, chunk.size) == 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def find_spaces(window: Bytes) -> u64:
    """A bit for each of 64 bytes that is a space or a control character."""
    is_space = cython.declare(u8[WINDOW_BYTES])
    for index in range(WINDOW_BYTES):  # the C compiler turns this into vector instructions
        is_space[index] = window[index] <= ord(" ")
    gather: u64 = 0x0102040810204080  # a product with it has the lowest bit of each byte in its top byte
    spaces: u64 = 0
    for lane in range(8):
        spaces |= load(is_space + 8 * lane) * gather >> 56 << 8 * lane
    return spaces


def find_chunks(
    data: Bytes,
    size: cython.size_t,
    at: cython.pointer[cython.size_t],
    batch: cython.pointer[Span],
    slots: cython.pointer[cython.const[u64]],
    mask: u64,
) -> cython.int:
    """Measures a batch of chunks and moves `at` past them. Fetching their slots now lets the cache misses overlap."""
    padded = cython.declare(u8[WINDOW_BYTES])
    ends = cython.declare(cython.size_t[BATCH])
    end_count: cython.int = 0
    start: cython.size_t = at[0]
    window: cython.size_t = start
    while end_count < BATCH - WINDOW_BYTES and window <= size:
        if size - window >= WINDOW_BYTES:
            spaces: u64 = find_spaces(data + window)
        else:
            memcpy(memset(padded, 0, WINDOW_BYTES), data + window, size - window)
            spaces = find_spaces(padded) & (cython.cast(u64, 2) << (size - window)) - 1
        while spaces:
            for _ in range(6):  # several at a time, so that the number of rounds can be predicted
                ends[end_count] = window + lowest_bit(spaces | TOP_BIT)
                end_count += spaces != 0
                spaces &= spaces - 1
        window += WINDOW_BYTES
    chunk = batch
    for index in range(end_count):
        if ends[index] != start:
            chunk.data, chunk.size = data + start, ends[index] - start
            hash_chunk(chunk, size - start)
            prefetch(slots + (hash_tag(chunk.hash) & mask))
            chunk += 1
        start = ends[index] + 1
    at[0] = start
    return chunk - batch


class Cache:
    """Chunks and what they become. Threads share it without locks: entries are added and never changed."""

    def __cinit__(self, bits: int = 20, bytes_per_slot: int = 32) -> None:
        # The upper bounds keep every offset within a slot's 32 bits.
        self.slot_count = 1 << min(max(bits, 4), 24)
        self.capacity = min(max(bytes_per_slot, 1), 128) * self.slot_count
        self.slot_storage, self.entry_storage = Buffer(), Buffer()
        self.slots = cython.cast(cython.pointer[u64], self.slot_storage.refill(cython.sizeof(u64) * self.slot_count, 0))
        self.entries = cython.cast(cython.pointer[u8], self.entry_storage.extend(self.capacity + COPY_BYTES))
        self.used = ALIGNMENT  # so that no slot in use is 0

    def is_full(self) -> cython.bint:
        return self.count >= self.slot_count // 2 or self.used >= self.capacity

    def find(self, chunk: cython.pointer[cython.const[Span]]) -> cython.pointer[cython.const[Entry]]:
        at: u64 = hash_tag(chunk.hash)
        while True:
            slot = atomic_load(self.slots + (at & (self.slot_count - 1)), ACQUIRE)
            if not slot:
                return cython.NULL
            if hash_tag(slot) == hash_tag(chunk.hash):
                entry = cython.cast(cython.pointer[Entry], self.entries + slot_offset(slot))
                if entry.key_size == chunk.size and spells(chunk, cython.cast(Bytes, entry + 1)):
                    return entry
            at += 1

    def find_batch(
        self, data: Bytes, size: cython.size_t, at: cython.pointer[cython.size_t], batch: cython.pointer[Span]
    ) -> cython.int:
        """`find_chunks`, with each chunk's entry."""
        mask: u64 = self.slot_count - 1
        count = find_chunks(data, size, at, batch, self.slots, mask)
        for index in range(count):
            likely = self.entries + slot_offset(self.slots[hash_tag(batch[index].hash) & mask])
            prefetch(likely)
            prefetch(likely + CACHE_LINE_BYTES - 1)
        for index in range(count):
            batch[index].entry = self.find(batch + index)
        return count

    def add(self, chunk: cython.pointer[cython.const[Span]], value: Bytes, value_size: cython.size_t) -> cython.int:
        key, size, key_hash = chunk.data, chunk.size, chunk.hash
        if size > MAX_CACHED_CHUNK or atomic_add(cython.address(self.count), 1, ACQUIRE) >= self.slot_count // 2:
            return 0
        is_same: cython.bint = size == value_size and memcmp(key, value, size) == 0
        needed: u64 = aligned(cython.sizeof(Entry) + size + (0 if is_same else value_size))
        offset = atomic_add(cython.address(self.used), needed, ACQUIRE)
        if offset + needed > self.capacity:
            return 0
        entry = cython.cast(cython.pointer[Entry], self.entries + offset)
        entry[0] = Entry(size, 0 if is_same else size, value_size)
        memcpy(entry + 1, key, size)
        if not is_same:
            memcpy(cython.cast(cython.pointer[u8], entry + 1) + size, value, value_size)
        at: u64 = hash_tag(key_hash)
        while not atomic_swap_if(self.slots + (at & (self.slot_count - 1)), 0, make_slot(key_hash, offset)):
            at += 1
        return 0
