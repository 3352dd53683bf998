"""Weighted AT&T text for Apertium's lttoolbox."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from math import inf
from pathlib import Path

from morphloom.export.job import Job, Written, as_lines, run_program
from morphloom.export.toolchains.att import Arc, Row, States, save_att

# Case and soft hyphens as the transducer has them, and the best analysis only.
LOOKUP = ("lt-proc", "--case-sensitive", "--dictionary-case", "--no-default-ignore", "--analyses", "1")


def write(job: Job) -> Written:
    states = States(job)
    command = (
        f"lt-comp lr {job.quoted('.att')} {job.quoted('.bin')}\necho WORD | {' '.join(LOOKUP)} {job.quoted('.bin')}"
    )
    return Written([save_att(job, _FreeEpsilons(states).rows(), states.symbols, "@_SPACE_@")], command, states.limits)


class _FreeEpsilons:
    """lt-proc forgets the cost of an arc that neither reads nor writes, so the arc before it pays instead.

    Removing the free ones too would treble the file.
    """

    def __init__(self, states: States) -> None:
        self.states = states
        self._shortcuts: dict[int, tuple[tuple[int, float], ...]] = {}
        self._fans: list[list[int]] = []  # new states, each with free arcs to targets that had one cost

    def rows(self) -> Iterator[Row]:
        count = self.states.count
        yield count, self._paying(self._first_arcs(self.states.start, 0.0)), inf
        for state, arcs, final in self.states.rows():
            yield state, self._paying(arcs), final
        for state, targets in enumerate(self._fans, count + 1):
            yield state, [(0, 0, 0.0, target) for target in targets], inf

    def _first_arcs(self, state: int, before: float) -> Iterator[Arc]:
        """At the start there is no arc before, so the arcs after pay."""
        for read, written, cost, target in self.states.arcs(state):
            if read or written:
                yield read, written, before + cost, target
            else:
                yield from self._first_arcs(target, before + cost)

    def _paying(self, arcs: Iterable[Arc]) -> Iterator[Arc]:
        for arc in arcs:
            read, written, cost, target = arc
            if read or written:
                yield arc
                for further, extra in self._priced_from(target):
                    yield read, written, cost + extra, further
            elif not cost:
                yield arc

    def _priced_from(self, state: int) -> tuple[tuple[int, float], ...]:
        """Where epsilon paths lead that end in an arc with a cost, and what they cost."""
        if (known := self._shortcuts.get(state)) is not None:
            return known
        self._shortcuts[state] = ()  # ends a cycle
        found, by_cost = [], defaultdict(list)
        for _, written, cost, target in takewhile(lambda arc: not arc[0], self.states.arcs(state)):
            if not written:
                found += [(further, cost + extra) for further, extra in self._priced_from(target)]
                by_cost[cost].append(target)
        by_cost.pop(0.0, None)
        for cost, targets in by_cost.items():
            self._fans += [targets] if targets[1:] else []
            found.append((self.states.count + len(self._fans) if targets[1:] else targets[0], cost))
        self._shortcuts[state] = tuple(dict(sorted(found, reverse=True)).items())
        return self._shortcuts[state]


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    run_program("lt-comp", "lr", job.path(".att").absolute(), scratch / "a.bin", package="lttoolbox-dev")
    lines = run_program(*LOOKUP, scratch / "a.bin", package="lttoolbox", stdin=as_lines(words)).split("\n")[:-1]
    readings = (re.sub(r"\^[^/]*/(?!\*)([^$]*)\$|\^([^/]*)/[^$]*\$", r"\1\2", line) for line in lines)
    return [[re.sub(r"\\(.)", r"\1", reading)] for reading in readings]
