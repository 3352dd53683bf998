"""Indexes and checks the states and arcs of an OpenFst binary, in place."""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import u8, u32, u64
from cython.cimports.morphloom.kernel.tables.openfst import FileArc, State

ConstState = cython.struct(final_weight=cython.float, first=u32, arc_count=u32, epsilons=u32[2])
LABEL_LIMIT = cython.declare(cython.int, 1 << 22)
VECTOR_STATE_BYTES = cython.declare(u64, 12)  # a final weight of 4 bytes and an arc count of 8
CUT_SHORT = "it ends before its last state"


class Graph:
    """`body` follows the header. A const FST has its arcs `const_arcs_at` bytes into it; a vector FST has None."""

    def __init__(self, body: object, state_count: int, start: int, const_arcs_at: int | None) -> None:
        self.body = body
        if not 0 <= state_count <= min(len(body) // VECTOR_STATE_BYTES, 1 << 30):
            raise ValueError(CUT_SHORT)
        if not -1 <= start < state_count:
            raise ValueError("its start state does not exist")
        self.state_count, self.start = state_count, start
        self.storage, self.usage = Buffer(), Buffer()
        self.states = cython.cast(cython.pointer[State], self.storage.extend(self.state_count * cython.sizeof(State)))
        if const_arcs_at is None:
            self.index_vector_states()
        else:
            self.index_const_states(const_arcs_at)
        usage = cython.cast(cython.pointer[u8], self.usage.refill(256, 0))
        highest: u32 = 0
        for source in range(self.state_count):
            state = self.states[source]
            self.arc_count += state.arc_count
            if self.arc_count > self.body.shape[0] // cython.sizeof(FileArc):
                raise ValueError("its states share arcs")
            if not state.final_weight > -INFINITY:
                raise ValueError("a final weight is not a number")
            for index in range(state.arc_count):
                arc = state.arcs + index
                if arc.target >= self.state_count or not arc.weight > -INFINITY:
                    raise ValueError("an arc has no target, or a weight that is not a number")
                for side in range(2):
                    label = arc.labels[side]
                    if cython.cast(u32, label) > highest:
                        highest, usage = label, self.admit_label(label)
                    usage[label] |= 1 << side

    def admit_label(self, label: cython.int) -> cython.pointer[u8]:
        """Makes room for the highest label so far in the table of those in use, and returns that."""
        if not 0 <= label < LABEL_LIMIT:
            raise ValueError(f"its label {label} is outside 0 to {LABEL_LIMIT - 1}")
        self.highest_label = label
        while self.usage.size <= self.highest_label:
            memset(self.usage.extend(4096), 0, 4096)
        return self.usage.data

    def index_vector_states(self) -> cython.int:
        size: u64 = self.body.shape[0]
        at: u64 = 0
        count: u64 = 0
        for source in range(self.state_count):
            if size - at < VECTOR_STATE_BYTES:
                raise ValueError(CUT_SHORT)
            data = cython.address(self.body[at])
            memcpy(cython.address(self.states[source].final_weight), data, 4)
            memcpy(cython.address(count), data + 4, 8)
            if count > (size - at - VECTOR_STATE_BYTES) // cython.sizeof(FileArc):
                raise ValueError(CUT_SHORT)
            self.states[source].arcs = cython.cast(cython.pointer[FileArc], data + VECTOR_STATE_BYTES)
            self.states[source].arc_count = count
            at += VECTOR_STATE_BYTES + count * cython.sizeof(FileArc)
        return 0

    def index_const_states(self, arcs_at: cython.size_t) -> cython.int:
        size: u64 = self.body.shape[0]
        if not self.state_count * cython.sizeof(ConstState) <= arcs_at <= size:
            raise ValueError(CUT_SHORT)
        state = cython.declare(ConstState)
        for source in range(self.state_count):
            data = cython.address(self.body[0])
            memcpy(cython.address(state), data + source * cython.sizeof(ConstState), cython.sizeof(ConstState))
            if cython.cast(u64, state.first) + state.arc_count > (size - arcs_at) // cython.sizeof(FileArc):
                raise ValueError(CUT_SHORT)
            arcs = cython.cast(cython.pointer[FileArc], data + arcs_at) + state.first
            self.states[source] = State(arcs, state.arc_count, state.final_weight)
        return 0

    def labels(self, side: cython.int) -> list[int]:
        """The labels used on side 0 (input) or 1 (output), ascending, without epsilon."""
        words = cython.cast(cython.pointer[u64], self.usage.data)
        used = [8 * index for index in range(self.usage.size // 8) if words[index]]  # generated labels lie far out
        return [label for first in used for label in range(first or 1, first + 8) if self.usage.data[label] >> side & 1]

    def spells_utf8(self) -> bool:
        """Whether each label that could open a UTF-8 sequence is followed only by ones that could continue it."""
        for source in range(self.state_count):
            for index in range(self.states[source].arc_count):
                arc = self.states[source].arcs + index
                target = self.states[arc.target]
                for side in range(2):
                    if arc.labels[side] < 0xC0:
                        continue
                    if target.final_weight < INFINITY:
                        return False
                    for following in range(min(target.arc_count, 256)):  # as many as there are bytes
                        label = target.arcs[following].labels[side]
                        if label and not 0x80 <= label < 0xC0:
                            return False
        return True
