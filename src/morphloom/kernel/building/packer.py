"""Interleaves sparse rows in one array, so that a transition is a single lookup at `row + label`."""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import lowest_bit
from cython.cimports.morphloom.kernel.base.types import Bytes, i64, u32, u64

MAX_CELLS = cython.declare(i64, 1 << 27)
STRIDE = cython.declare(i64, 56)  # rows tried at once: the bits of an unaligned 64-bit load that are sure to be whole
MAX_STRIDES = cython.declare(i64, 64)  # before a row is put at the end


def bits_from(bitmap: Bytes, first: i64) -> u64:
    bits: u64 = 0
    memcpy(cython.address(bits), bitmap + (first >> 3), 8)
    return bits >> (first & 7)


class Packer:
    """No two rows start at one cell, so a cell's label proves whose it is. Cell 0 and row 0 stay unused."""

    def __init__(self) -> None:
        self.taken, self.rows = Buffer(), Buffer()
        self.size = 1

    def place(self, labels: cython.pointer[cython.const[u32]], count: i64) -> i64:
        """Returns a row with room for `labels`, which ascend."""
        lowest: i64 = labels[0]
        highest: i64 = labels[count - 1]
        # The bitmaps grow by a page or more, and keep 32 spare bytes for the loads of a last stride.
        if (self.size + highest) // 8 + 32 > cython.cast(i64, self.taken.size):
            needed: i64 = highest // 8 + 4096
            memset(self.taken.extend(needed), 0, needed)
            memset(self.rows.extend(needed), 0, needed)
        # Looking only near the end keeps packing linear, and neighbouring states in one cache line.
        self.first_free = max(self.first_free, self.size - 2 * highest - STRIDE)
        row: i64 = max(self.first_free - lowest, 1)
        strides: i64 = 0
        while True:
            clashes = bits_from(self.rows.data, row)
            for index in range(count):
                clashes |= bits_from(self.taken.data, row + labels[index])
            if ~clashes << (64 - STRIDE):
                row += lowest_bit(~clashes)
                break
            strides += 1
            row = max(row + STRIDE, self.size - lowest) if strides == MAX_STRIDES else row + STRIDE
        if count == 1 and strides > 1:  # what lies further back is full
            self.first_free += (strides - 1) * STRIDE
        self.rows.data[row >> 3] |= 1 << (row & 7)
        for index in range(count):
            self.taken.data[(row + labels[index]) >> 3] |= 1 << ((row + labels[index]) & 7)
        self.size = max(self.size, row + highest + 1)
        if self.size > MAX_CELLS:
            raise ValueError(f"its lookup table would exceed the limit of {MAX_CELLS:,} cells")
        return row
