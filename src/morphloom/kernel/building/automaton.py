"""Builds the minimal automaton of sorted keys, in one pass.

The nodes along the last key are *open*. Once no later key can pass through one, it is closed: replaced by an equal node
if the register has one, and else added.
"""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, stirred, u32, u64
from cython.cimports.morphloom.kernel.building.records import Node, Transition
from cython.cimports.morphloom.kernel.tables.vocabulary import CHILD_BITS, Kind

FIRST_SLOTS = cython.declare(u32, 1 << 8)


class Automaton:
    """After `finish`, the start is the last of its `nodes`, and every transition leads to an earlier one."""

    def __init__(self) -> None:
        self.node_storage, self.transition_storage, self.register = Buffer(), Buffer(), Buffer()
        self.open_nodes, self.open_transitions = Buffer(), Buffer()
        self.open_nodes.refill(cython.sizeof(Node), 0)
        self.slot_count = FIRST_SLOTS
        self.register.refill(self.slot_count * cython.sizeof(u32), 0)

    def add_key(self, codes: cython.pointer[cython.const[u32]], length: u32) -> cython.pointer[Kind]:
        """The key must sort after the last, or equal it. Returns its kind, for the caller to note its entries in."""
        opened = cython.cast(cython.pointer[Node], self.open_nodes.data)
        path = cython.cast(cython.pointer[Transition], self.open_transitions.data)
        shared: u32 = 0
        while shared < min(length, self.depth) and path[opened[shared + 1].first - 1].code == codes[shared]:
            shared += 1
        self.close_down_to(shared)
        for at in range(shared, length):
            transition = Transition(codes[at], NONE)
            self.open_transitions.append(cython.address(transition), cython.sizeof(Transition))
            node = Node(Kind(0, 0, 0, 0), self.open_transitions.size // cython.sizeof(Transition), 0, 0)
            self.open_nodes.append(cython.address(node), cython.sizeof(Node))
        self.depth = length
        return cython.address(cython.cast(cython.pointer[Node], self.open_nodes.data)[length].kind)

    def finish(self) -> cython.int:
        self.close_down_to(0)
        self.close_last()
        return 0

    def close_down_to(self, depth: u32) -> cython.int:
        while self.depth > depth:
            self.depth -= 1
            closed = self.close_last()
            end = cython.cast(cython.pointer[Transition], self.open_transitions.data + self.open_transitions.size)
            end[-1].target = closed
        return 0

    def close_last(self) -> u32:
        self.open_nodes.size -= cython.sizeof(Node)
        node = cython.cast(cython.pointer[Node], self.open_nodes.data + self.open_nodes.size)[0]
        own = cython.cast(cython.pointer[Transition], self.open_transitions.data) + node.first
        node.count = self.open_transitions.size // cython.sizeof(Transition) - node.first
        self.open_transitions.size = node.first * cython.sizeof(Transition)
        node.entries, node.kind.below = node.kind.entry_count, node.kind.ends
        for index in range(node.count):
            node.entries += self.nodes[own[index].target].entries
            node.kind.below |= self.nodes[own[index].target].kind.below
            node.kind.children |= 1 << (own[index].code & CHILD_BITS)
        slot = self.slot_of(cython.address(node), own)
        if slot[0]:
            return slot[0] - 1
        node.first = self.transition_storage.size // cython.sizeof(Transition)
        self.transition_storage.append(own, node.count * cython.sizeof(Transition))
        self.node_storage.append(cython.address(node), cython.sizeof(Node))
        self.transitions = cython.cast(cython.pointer[Transition], self.transition_storage.data)
        self.nodes = cython.cast(cython.pointer[Node], self.node_storage.data)
        self.node_count += 1
        slot[0] = self.node_count
        if 2 * self.node_count > self.slot_count:
            self.grow_register()
        return self.node_count - 1

    def slot_of(
        self, node: cython.pointer[cython.const[Node]], transitions: cython.pointer[cython.const[Transition]]
    ) -> cython.pointer[u32]:
        """The register's slot that holds an equal node's number plus 1, or else 0."""
        mixed: u64 = stirred(node.kind.ends, cython.cast(u64, node.kind.entry_count) << 32)
        for index in range(node.count):
            mixed = stirred(mixed, cython.cast(u64, transitions[index].target) << 32 | transitions[index].code)
        at: u32 = mixed >> 32
        while True:
            slot = cython.cast(cython.pointer[u32], self.register.data) + (at & (self.slot_count - 1))
            if not slot[0]:
                return slot
            known = self.nodes + slot[0] - 1
            if known.count == node.count and not memcmp(known, node, cython.sizeof(Kind)):
                if not memcmp(self.transitions + known.first, transitions, node.count * cython.sizeof(Transition)):
                    return slot
            at += 1

    def grow_register(self) -> cython.int:
        self.slot_count *= 4
        self.register.refill(cython.cast(cython.size_t, self.slot_count) * cython.sizeof(u32), 0)
        for number in range(self.node_count):
            self.slot_of(self.nodes + number, self.transitions + self.nodes[number].first)[0] = number + 1
        return 0
