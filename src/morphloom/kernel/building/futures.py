"""Works out, for every ending that a word can have, the states from which a rule can read it.

Such a set of states is a *future*. Futures form an automaton that reads a word backwards, so one pass gives
the future of each position, and the search never takes an arc that only the rule itself would later refuse.
A future has two bits a state: whether it can read the ending, and whether it can do so starting with an epsilon arc.
"""

from array import array

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import lowest_bit
from cython.cimports.morphloom.kernel.base.types import Bytes, u8, u32, u64
from cython.cimports.morphloom.kernel.tables.graph import Graph
from cython.cimports.morphloom.kernel.tables.rule import (
    CAN_FINISH,
    CAN_FINISH_BY_EPSILON,
    EPSILON,
    MAX_FUTURES,
    STATES_PER_BYTE,
    future_bytes,
)

Incoming = cython.struct(source=u32, label=u32, previous=u32)

MAX_BYTES = 3 << 20  # a larger table would cost more to load than it saves
MAX_WORK = 1_000_000_000


def build_futures(graph: Graph, side: int, labels: dict, label_count: int) -> tuple[int, bytes] | None:
    """Returns the number of futures and their table, or None if there are too many.

    The table holds each future's bits, then for each future and label the future one symbol earlier. Future 0 is that
    of the end of a word. `labels` maps the graph's labels to the rule's.
    """
    return FutureBuilder(graph, side, labels).table(label_count)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def in_place(bits: u32, state: u32) -> u32:
    """A state's two bits, where they lie in their byte."""
    return bits << state % STATES_PER_BYTE * 2


@cython.final
@cython.cclass
class FutureBuilder:
    graph: Graph
    storage: Buffer
    heads: Buffer
    stack: Buffer
    size: cython.size_t
    work: u64

    def __init__(self, graph: Graph, side: cython.int, labels: dict) -> None:
        self.graph, self.size = graph, future_bytes(graph.state_count)
        self.storage, self.heads, self.stack = Buffer(), Buffer(), Buffer()
        self.stack.reserve(cython.sizeof(u32) * graph.state_count)
        # Two chains of incoming arcs a state: those that read, and those that do not.
        heads = cython.cast(cython.pointer[u32], self.heads.refill(2 * cython.sizeof(u32) * graph.state_count, 0))
        self.storage.refill(cython.sizeof(Incoming), 0)
        for source in range(graph.state_count):
            for index in range(graph.states[source].arc_count):
                arc = graph.states[source].arcs + index
                label: u32 = labels.get(arc.labels[side], EPSILON)
                head: cython.pointer[u32] = heads + 2 * arc.target + (label == EPSILON)
                incoming = Incoming(source, label, head[0])
                head[0] = self.storage.size // cython.sizeof(Incoming)
                self.storage.append(cython.address(incoming), cython.sizeof(Incoming))

    @cython.cfunc
    def members(self, future: Bytes) -> u32:
        """Puts the states that can read the ending on the stack, and returns their number."""
        stack = cython.cast(cython.pointer[u32], self.stack.data)
        even: u64 = 0x5555555555555555  # each state's CAN_FINISH
        count: u32 = 0
        for word in range(self.size // 8):
            bits: u64 = cython.cast(cython.pointer[u64], future)[word] & even
            while bits:
                stack[count] = 32 * word + lowest_bit(bits) // 2
                count += 1
                bits &= bits - 1
        return count

    @cython.cfunc
    def closed(self, future: cython.pointer[u8]) -> bytes:
        """Adds the states that reach the future's along epsilon arcs."""
        stack = cython.cast(cython.pointer[u32], self.stack.data)
        depth = self.members(future)
        while depth:
            depth -= 1
            at: u32 = cython.cast(cython.pointer[u32], self.heads.data)[2 * stack[depth] + 1]
            while at:
                incoming = cython.cast(cython.pointer[Incoming], self.storage.data) + at
                if not future[incoming.source // STATES_PER_BYTE] & in_place(CAN_FINISH, incoming.source):
                    stack[depth] = incoming.source
                    depth += 1
                future[incoming.source // STATES_PER_BYTE] |= in_place(
                    CAN_FINISH | CAN_FINISH_BY_EPSILON, incoming.source
                )
                at = incoming.previous
                self.work += 1
        return future[: self.size]

    def table(self, label_count: cython.size_t) -> tuple[int, bytes] | None:
        if self.size * label_count > MAX_BYTES:
            return None
        scratch = Buffer()
        earlier = cython.cast(cython.pointer[u8], scratch.refill(self.size, 0))
        for state in range(self.graph.state_count):
            earlier[state // STATES_PER_BYTE] |= in_place(self.graph.states[state].final_weight < INFINITY, state)
        futures: list = [self.closed(earlier)]
        numbers: dict = {futures[0]: 0}
        by_seed: dict = {}
        steps = array("H")
        future: bytes
        for future in futures:
            earlier = cython.cast(cython.pointer[u8], scratch.refill(self.size * label_count, 0))
            self.work += self.size * label_count
            for index in range(self.members(future)):
                target = cython.cast(cython.pointer[u32], self.stack.data)[index]
                at: u32 = cython.cast(cython.pointer[u32], self.heads.data)[2 * target]
                while at:
                    incoming = cython.cast(cython.pointer[Incoming], self.storage.data) + at
                    earlier[incoming.label * self.size + incoming.source // STATES_PER_BYTE] |= in_place(
                        CAN_FINISH, incoming.source
                    )
                    at = incoming.previous
                    self.work += 1
            for label in range(label_count):
                seed: bytes = (earlier + label * self.size)[: self.size]
                if seed not in by_seed:
                    found = self.closed(earlier + label * self.size)
                    by_seed[seed] = numbers.setdefault(found, len(futures))
                    if by_seed[seed] == len(futures):
                        futures.append(found)
                    if len(futures) > MAX_FUTURES:
                        return None
                steps.append(by_seed[seed])
            if len(futures) * (self.size + 2 * label_count) > MAX_BYTES or self.work > MAX_WORK:
                return None
        return len(futures), b"".join(futures) + steps.tobytes()
