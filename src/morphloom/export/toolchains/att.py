"""Writes AT&T text. Its readers take state 0 for the start, and each spells a space its own way."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice
from math import inf
from pathlib import Path

from morphloom.export.job import Job
from morphloom.files import open_output
from morphloom.fst.att import ARC, STATE
from morphloom.fst.openfst import parse_fst

LINES_A_WRITE = 100_000
Arc = tuple[int, int, float, int]  # what it reads, what it writes, its cost and its target
Row = tuple[int, Iterable[Arc], float]  # a state, its arcs and its final cost


class States:
    """A job's transducer, read from its binary: pynini's iterators are slow, and its printer holds all the text."""

    def __init__(self, job: Job, *, weighted: bool = True) -> None:
        fst, self.symbols, self.limits = job.static(weighted)
        binary = parse_fst(memoryview(fst.write_to_string()))
        self.start, self.count, self._body = binary.start, binary.state_count, binary.body
        self._places = places = array("q", [0])
        for _ in range(self.count):
            places.append(places[-1] + STATE.size + ARC.size * STATE.unpack_from(self._body, places[-1])[1])

    def arcs(self, state: int) -> Iterator[Arc]:
        """Sorted by what they read."""
        return ARC.iter_unpack(self._body[self._places[state] + STATE.size : self._places[state + 1]])

    def final(self, state: int) -> float:
        return STATE.unpack_from(self._body, self._places[state])[0]  # type: ignore[no-any-return]

    def rows(self) -> Iterator[Row]:
        """The start comes first."""
        states = chain([self.start], range(self.start), range(self.start + 1, self.count))
        return ((state, self.arcs(state), self.final(state)) for state in states)


def save_att(job: Job, rows: Iterator[Row], symbols: Mapping[int, str], space: str, *, weighted: bool = True) -> Path:
    """The first row is the start's."""
    names = {label: {"": "@0@", " ": space}.get(text, text) for label, text in symbols.items()}
    lines = _lines(rows, names, weighted)
    with open_output(job.draft(".att")) as stream:
        while text := "".join(islice(lines, LINES_A_WRITE)):
            stream.write(text.encode())
    return job.path(".att")


def _lines(rows: Iterator[Row], names: Mapping[int, str], weighted: bool) -> Iterator[str]:
    @cache
    def ending(cost: float) -> str:
        return f"\t{cost:.6f}\n" if weighted and round(cost, 6) else "\n"

    first = next(rows)
    renumbered = {first[0]: 0, 0: first[0]}.get
    for state, arcs, final in chain([first], rows):
        source = str(renumbered(state, state))
        for read, written, cost, target in arcs:
            yield f"{source}\t{renumbered(target, target)}\t{names[read]}\t{names[written]}{ending(cost)}"
        if final < inf:
            yield source + ending(final)


def grouped(output: str) -> list[list[list[str]]]:
    """Lookup programs print a row for each answer, and an empty line after each word."""
    return [[row.split("\t") for row in block.split("\n")] for block in output.split("\n\n") if block.strip()]
