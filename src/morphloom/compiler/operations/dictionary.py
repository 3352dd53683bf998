"""Builds a minimal transducer from many pairs of strings, in time linear in their size.

The input is read as in a prefix tree. Each arc writes the next label of the output if all the rows that are still
possible agree on it, and the rest comes after the input. Those are the paths that Thrax and pynini's string_map give,
but they get there by pushing strings through the whole tree, which takes ten times the time and memory.
"""

import math
import struct
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from pynini import Fst

from morphloom.compiler.options import TROPICAL
from morphloom.compiler.syntax.strings import Labels
from morphloom.fst.openfst import EXPANDED_AND_MUTABLE, FST_MAGIC, pack_string

EPSILON = 0
VECTOR_VERSION = 2
NO_EPSILONS, ACYCLIC, INITIAL_ACYCLIC, ACCESSIBLE, COACCESSIBLE = (1 << bit for bit in (23, 35, 37, 40, 42))
PROPERTIES = EXPANDED_AND_MUTABLE | NO_EPSILONS | ACYCLIC | INITIAL_ACYCLIC | ACCESSIBLE | COACCESSIBLE


class Pair(NamedTuple):
    input: Labels
    output: Labels
    weight: float


class _Fork:
    """A place in the prefix tree where rows part or end. `input` and `output` are those of any row that passes it."""

    __slots__ = ("agreed", "branches", "depth", "input", "output", "weight", "written")

    def __init__(self, depth: int, read: Labels, output: Labels, agreed: int, weight: float = math.inf) -> None:
        self.input, self.output, self.weight = read, output, weight
        self.depth = depth  # how many labels the rows' keys share
        self.agreed = agreed  # and their outputs
        self.written = 0  # how many of those are written before this place
        self.branches: list[_Fork] = []


def dictionary(pairs: Iterable[Pair], arc_type: str) -> Fst:
    """The union of the pairs. No state has two arcs with the same labels, and no two states are alike."""
    return Fst.read_from_string(_States(arc_type).binary(_prefix_tree(_weights_by_key(pairs, arc_type))))


def _weights_by_key(pairs: Iterable[Pair], arc_type: str) -> dict[Labels, float]:
    """A row's key is its input, an epsilon and its output."""
    weights: dict[Labels, float] = {}
    for read, output, weight in pairs:
        if EPSILON in read or EPSILON in output:
            read, output = tuple(filter(None, read)), tuple(filter(None, output))
        if weight == math.inf:
            continue
        if (key := (*read, EPSILON, *output)) in weights:
            weight, higher = sorted((weight, weights[key]))
            if arc_type != TROPICAL:
                weight -= math.log1p(math.exp(weight - higher))
        weights[key] = weight
    return weights


def _prefix_tree(weights: dict[Labels, float]) -> list[_Fork]:
    """Each fork comes after the forks below it."""
    forks: list[_Fork] = []
    path: list[_Fork] = []

    def finish_below(depth: int) -> None:
        while path[-1].depth > depth:
            forks.append(fork := path.pop())
            if path[-1].depth < depth:
                path.append(_Fork(depth, fork.input, fork.output, fork.agreed))
            parent = path[-1]
            parent.agreed = min(parent.agreed, fork.agreed)
            if fork.output[: parent.agreed] != parent.output[: parent.agreed]:
                parent.agreed = _shared(fork.output, parent.output)
            parent.branches.append(fork)

    previous: Labels = ()
    for key in sorted(weights):
        split = key.index(EPSILON)
        read, output = key[:split], key[split + 1 :]
        if path:
            finish_below(_shared(previous, key))
        else:
            path.append(_Fork(0, read, output, len(output)))
        path.append(_Fork(len(key), read, output, len(output), weights[key]))
        previous = key
    if path:
        finish_below(0)
    forks += path
    for fork in reversed(forks):
        for branch in fork.branches:
            branch.written = min(branch.agreed, fork.written + branch.depth - fork.depth)
    return forks


def _shared(first: Labels, second: Labels) -> int:
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length


class _States:
    """A state is known by its bytes in an OpenFst binary, so the table that finds equal states is also the file."""

    def __init__(self, arc_type: str) -> None:
        weight = "d" if arc_type == "log64" else "f"
        self.arc_type = arc_type
        self.head, self.arc = struct.Struct(f"<{weight}q").pack, struct.Struct(f"<ii{weight}i").pack
        self.passage = self.head(math.inf, 1)
        self.numbers: dict[bytes, int] = {}

    def binary(self, forks: list[_Fork]) -> bytes:
        waiting: dict[_Fork, list[bytes]] = {}  # the arcs of each fork whose parent is still to come
        for fork in forks:
            waiting[fork] = [arc for branch in fork.branches for arc in self._join(fork, branch, waiting.pop(branch))]
        start = self._number(*waiting.popitem()) if forks else -1
        header = struct.pack("<iiQqqq", VECTOR_VERSION, 0, PROPERTIES, start, len(self.numbers), 0)
        data = bytearray(FST_MAGIC + pack_string(b"vector") + pack_string(self.arc_type.encode()) + header)
        for state in self.numbers:  # `join` would take 80 bytes more for each
            data += state
        return bytes(data)

    def _join(self, fork: _Fork, branch: _Fork, onward: list[bytes]) -> list[bytes]:
        """The arcs that lead from `fork` towards `branch`, whose own arcs are `onward`."""
        read, written = branch.input[fork.depth : branch.depth], branch.output[fork.written : branch.written]
        if not read and not written:
            fork.weight = branch.weight
            return onward
        weight = 0.0
        if not onward:  # the weight of a single row goes first, so that its ending is like any other
            weight, branch.weight = branch.weight, 0.0
        first, *rest = zip_longest(read, written, fillvalue=EPSILON)
        target, numbers = self._number(branch, onward), self.numbers
        for input_label, output_label in reversed(rest):
            target = numbers.setdefault(self.passage + self.arc(input_label, output_label, 0.0, target), len(numbers))
        return [self.arc(*first, weight, target)]

    def _number(self, fork: _Fork, arcs: list[bytes]) -> int:
        return self.numbers.setdefault(self.head(fork.weight, len(arcs)) + b"".join(arcs), len(self.numbers))
