"""Finds the faults that would make a task's rule lose analyses, or time, without a sign."""

from collections import deque
from collections.abc import Collection, Iterator
from typing import NamedTuple

from morphloom.errors import suggest
from morphloom.kernel import SPECIAL_INPUTS
from morphloom.packs.checks.rule_graph import Arc, RuleGraph
from morphloom.runtime.bindings import BUILT_IN_MARKS, COPY_SLOT, slot_closed, slot_opened

DELAYED_LETTERS = 3  # shorter matches between a deleted affix and a slot's text arise by chance


class Fault(NamedTuple):
    """`mark` is the generated symbol to blame, if there is one."""

    message: str
    mark: str | None = None
    is_warning: bool = False


class Position(NamedTuple):
    """`owed` counts the boundaries read less those written, since an optimiser may move one tape against the other."""

    state: int
    slot: str | None
    owed: int


class RuleCheck:
    """Walks every path that text can take, shortest first. `slot_inputs` are the labels read inside slots."""

    def __init__(self, graph: RuleGraph) -> None:
        self.graph = graph
        unreadable = {label for label, mark in graph.marks.items() if mark not in SPECIAL_INPUTS}
        self._misread = {graph.marks[arc.input] for arcs in graph.arcs for arc in arcs if arc.input in unreadable}
        graph.arcs = [[arc for arc in arcs if arc.input not in unreadable] for arcs in graph.arcs]
        self._ways_out = graph.ways_out()
        self._came_by: dict[Position, tuple[Position, Arc] | None] = {}
        self._openings: list[tuple[Position, Arc]] = []
        self.written: set[str] = set()
        self.slot_inputs: set[int] = set()
        self._path_fault = self._walk()

    def faults(self, slots: Collection[str], folds_case: bool) -> Iterator[Fault]:
        rule, is_empty = self.graph.name, self.graph.start not in self._ways_out
        misread = sorted(mark for mark in self._misread - self.written if is_empty or slot_opened(mark))
        for mark in [] if self._path_fault else misread[:1]:
            remedy = f'Write it on the output alone: "" : "[{mark}]".'
            yield Fault(f"rule {rule} reads [{mark}], which no text holds. {remedy}", mark, not is_empty)
        if is_empty:
            yield Fault(f"rule {rule} accepts no word. Look for an empty table, or a @ or - that leaves nothing.")
        if self._path_fault:
            yield self._path_fault
        for mark in sorted(self.written):
            if (slot := slot_opened(mark)) not in (None, COPY_SLOT, *slots):
                yield Fault(
                    f"rule {rule} uses the slot [{mark}], which is not bound to a vocabulary. "
                    f"Add [slots.{slot}] to pack.toml, or use a bound slot. {suggest(str(slot), slots)}",
                    mark,
                )
        yield from self._delays()
        if folds_case:
            yield from self._capitals()

    def _walk(self) -> Fault | None:
        graph, marks = self.graph, self.graph.marks
        boundary = next((label for label, mark in marks.items() if mark == "boundary"), None)
        waiting = deque([Position(graph.start, None, 0)] if graph.start in self._ways_out else [])
        self._came_by = dict.fromkeys(waiting)
        while waiting:
            here = waiting.popleft()
            if here.state in graph.finals and (fault := self._fault_at_end(here)):
                return fault
            for arc in graph.arcs[here.state]:
                if arc.target not in self._ways_out:
                    continue
                slot = here.slot
                if mark := marks.get(arc.output):
                    if fault := self._fault_at_mark(here, arc, mark):
                        return fault
                    self.written.add(mark)
                    if slot_opened(mark):
                        self._openings.append((here, arc))
                    slot = None if slot_closed(mark) else slot_opened(mark) or slot
                if slot:
                    self.slot_inputs.add(arc.input)
                there = (arc.target, slot, here.owed + (arc.input == boundary) - (arc.output == boundary))
                if there not in self._came_by:
                    waiting.append(Position(*there))
                    self._came_by[waiting[-1]] = here, arc
        return None

    def _fault_at_mark(self, here: Position, arc: Arc, mark: str) -> Fault | None:
        closed = slot_closed(mark)
        if here.slot and mark == "boundary":
            problem = f"writes [boundary] inside [<{here.slot}>]. Close the slot first."
        elif here.slot and slot_opened(mark):
            problem = f"opens [{mark}] inside [<{here.slot}>]. Slots do not nest: write [</{here.slot}>] first."
        elif closed == "":
            problem = "ends a slot where none is open. Give InSlot a name in angle brackets, such as [<root>]."
        elif closed and not here.slot:
            problem = f"writes [{mark}] where no slot is open. Write [<{closed}>] before it on every path."
        elif closed and closed != here.slot:
            problem = f"closes [<{here.slot}>] with [{mark}]. Write [</{here.slot}>]."
        else:
            return None
        return self._on_path(problem, mark, [*self._path_to(here), arc])

    def _fault_at_end(self, here: Position) -> Fault | None:
        if here.slot:
            problem = f"never closes [<{here.slot}>]. Write [</{here.slot}>] after it on every path."
            return self._on_path(problem, f"<{here.slot}>", self._path_to(here))
        if here.owed:
            tape = "input" if here.owed > 0 else "output"
            problem = f'has a [boundary] on the {tape} alone. It stands on both tapes: write plain "[boundary]".'
            return self._on_path(problem, "boundary", self._path_to(here))
        return None

    def _path_to(self, position: Position) -> list[Arc]:
        path = []
        while step := self._came_by[position]:
            position, arc = step
            path.append(arc)
        return path[::-1]

    def _on_path(self, problem: str, mark: str | None, path: list[Arc], is_warning: bool = False) -> Fault:
        while arc := self._ways_out[path[-1].target]:
            path.append(arc)
        read, written = self.graph.text(arc.input for arc in path), self.graph.text(arc.output for arc in path)
        return Fault(f'rule {self.graph.name} {problem} One such path is "{read}" : "{written}".', mark, is_warning)

    def _capitals(self) -> Iterator[Fault]:
        """An alphabet may hold both cases, so a capital counts only if its small letter cannot be read there."""
        graph = self.graph
        highest = 0x7F if graph.labels == "byte" else 0x1FFFF
        inputs = {arc.input for arcs in graph.arcs for arc in arcs}
        small = {code: ord(chr(code).lower()[0]) for code in inputs if code <= highest and chr(code).istitle()}
        for here in self._came_by if small else ():
            arcs = {arc.input: arc for arc in graph.arcs[here.state] if arc.target in self._ways_out}
            for capital in sorted(arcs.keys() & small.keys()):
                if small[capital] not in arcs:
                    problem = f"reads the capital {chr(capital)}, but words are folded first. Write it in lower case."
                    yield self._on_path(problem, None, [*self._path_to(here), arcs[capital]], is_warning=True)
                    return

    def _delays(self) -> Iterator[Fault]:
        """A slot is late if its first letters are written in one go, and were read before it opened."""
        graph = self.graph
        for here, opening in self._openings:
            ahead, state = [opening], opening.target
            while len(ahead) <= DELAYED_LETTERS and len(arcs := graph.arcs[state]) == 1 and not arcs[0].input:
                ahead.append(arcs[0])
                state = arcs[0].target
            letters = [arc.output for arc in ahead if graph.is_character(arc.output)]
            if len(letters) < DELAYED_LETTERS:
                continue
            path = [*self._path_to(here), opening]
            last_written = max((at for at, arc in enumerate(path) if graph.is_character(arc.output)), default=-1)
            if graph.text(letters) in graph.text(arc.input for arc in path[last_written + 1 :]):
                mark = graph.marks[opening.output]
                problem = (
                    f"delays its output: it opens [{mark}] only after reading the slot's text, so the vocabulary "
                    "cannot prune the search. Open the slot first, and use Optimize in place of Determinize."
                )
                yield self._on_path(problem, mark, path, is_warning=True)
                return


def misspelt_weights(weights: set[str], written: set[str]) -> Iterator[Fault]:
    """A symbol with no weight is a role, so a slip in its name would silently cost nothing."""
    from difflib import get_close_matches

    roles = [mark for mark in written - weights if not mark.startswith("<")]
    for weight in sorted(weights - written - {*BUILT_IN_MARKS, COPY_SLOT}):
        for role in get_close_matches(weight, roles, n=1, cutoff=0.8):
            message = f"[{role}] has no weight, and no rule writes weights.{weight}. Did you mean [{weight}]?"
            yield Fault(message, role, is_warning=True)
