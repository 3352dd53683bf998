"""The graph of FST operations that a build needs. A step is known by a digest of all that determines its result."""

import hashlib
import marshal
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from morphloom.compiler.diagnostics import Origin, Place
from morphloom.compiler.options import TROPICAL, Options
from morphloom.compiler.syntax.strings import Labels

# Strings are joined while planning only up to these sizes, or a chain of rules could take quadratic time.
LONGEST_JOINED_STRING = 256
LARGEST_JOINED_SET = 512


class Step:
    """`operation` is a key of `operations.OPERATIONS`, which is called with the operands' FSTs and the arguments."""

    __slots__ = ("arguments", "is_named", "is_optimized", "key", "operands", "operation", "origin", "place", "table")

    def __init__(
        self, key: str, operation: str, operands: Sequence["Step"], arguments: Any, place: Place, origin: Origin
    ) -> None:
        self.key, self.operation, self.operands, self.arguments = key, operation, operands, arguments
        self.place, self.origin = place, origin
        self.is_named = self.is_optimized = False
        self.table: Path | None = None


class Graph:
    """Equal steps are one step, wherever they are written. `steps` lists operands before their users."""

    origin: Origin  # the rule that is being planned

    def __init__(self, options: Options) -> None:
        self.options = options
        self.steps: dict[str, Step] = {}

    def add(self, place: Place, operation: str, operands: Sequence[Step] = (), *arguments: Any) -> Step:
        if operation == "optimize" and operands[0].is_optimized:
            return operands[0]
        identity = (self.options.arc_type, operation, [operand.key for operand in operands], arguments)
        key = hashlib.blake2b(marshal.dumps(identity, 2), digest_size=16).hexdigest()  # version 2 is canonical
        if key not in self.steps:
            self.steps[key] = Step(key, operation, operands, arguments, place, self.origin)
        return self.steps[key]

    def strings(self, place: Place, *strings: Labels) -> Step:
        return self.add(place, "strings", (), *strings)

    def union(self, place: Place, operands: Sequence[Step]) -> Step:
        """Plain strings become one minimal acceptor, which spares every later operation their epsilon arcs."""
        strings: list[Labels] = []
        others = []
        for step in operands:
            # In the log semiring a string that is listed twice weighs differently.
            if self.options.arc_type == TROPICAL and _is_set(step, LARGEST_JOINED_SET):
                strings += step.arguments
            else:
                others.append(step)
        if strings:
            others.insert(0, self.strings(place, *dict.fromkeys(strings)))
        return others[0] if len(others) == 1 else self.add(place, "union", others)

    def concat(self, place: Place, operands: Sequence[Step]) -> Step:
        if all(_is_set(step, 1) and len(step.arguments[0]) <= LONGEST_JOINED_STRING for step in operands):
            return self.strings(place, tuple(label for step in operands for label in step.arguments[0]))
        return self.add(place, "concat", operands)


def _is_set(step: Step, largest: int) -> bool:
    return step.operation == "strings" and len(step.arguments) <= largest
