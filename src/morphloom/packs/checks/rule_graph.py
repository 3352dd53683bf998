"""A compiled rule as Python lists, for the tools that look at its paths: checks, counts and drawings."""

import math
import struct
from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from morphloom.fst.openfst import CONST_STATE_BYTES, FstBinary
from morphloom.runtime.rule_table import infer_labels, read_graph

VECTOR_STATE, CONST_STATE, ARC = struct.Struct("<fq"), struct.Struct("<fII"), struct.Struct("<iifI")


class Arc(NamedTuple):
    input: int
    output: int
    weight: float
    target: int


class RuleGraph:
    """`marks` names the generated labels, and `finals` holds each final state's weight."""

    def __init__(self, fst: FstBinary, name: str, marks: Mapping[int, str], labels: str | None = None) -> None:
        checked = read_graph(fst, name)
        self.name, self.marks, self.start = name, marks, fst.start
        self.labels = labels or infer_labels(checked, marks)
        self.arcs: list[list[Arc]] = []
        self.finals: dict[int, float] = {}
        end = 0
        for state in range(fst.state_count):
            if fst.const_arcs_at is None:
                weight, count = VECTOR_STATE.unpack_from(fst.body, end)
                start = end + VECTOR_STATE.size
            else:
                weight, first, count = CONST_STATE.unpack_from(fst.body, state * CONST_STATE_BYTES)
                start = fst.const_arcs_at + first * ARC.size
            end = start + count * ARC.size
            self.arcs.append(list(map(Arc._make, ARC.iter_unpack(fst.body[start:end]))))
            if weight < math.inf:
                self.finals[state] = weight

    def is_character(self, label: int) -> bool:
        return label != 0 and self.marks.get(label, "other") == "other"

    def text(self, labels: Iterable[int]) -> str:
        """Labels as a grammar would write them."""
        data = bytearray()
        for label in filter(None, labels):
            if label in self.marks:
                data += f"[{self.marks[label]}]".encode()
            elif self.labels == "byte" and label < 0x100:
                data.append(label)
            else:
                is_visible = label <= 0x10FFFF and chr(label).isprintable()
                data += (chr(label) if is_visible else f"[0x{label:X}]").encode()
        return data.decode(errors="backslashreplace")

    def ways_out(self) -> dict[int, Arc | None]:
        """For each state that can reach a final one, the first arc of a shortest way there."""
        entering: list[list[tuple[int, Arc]]] = [[] for _ in self.arcs]
        for state, arcs in enumerate(self.arcs):
            for arc in arcs:
                entering[arc.target].append((state, arc))
        ways: dict[int, Arc | None] = dict.fromkeys(self.finals)
        waiting = deque(ways)
        while waiting:
            for state, arc in entering[waiting.popleft()]:
                if state not in ways:
                    ways[state] = arc
                    waiting.append(state)
        return ways
