"""The state of a build while it is planned, and the operators that add steps to it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from unicodedata import is_normalized

from morphloom.compiler.diagnostics import GrammarError, Place, error_at, warning_at
from morphloom.compiler.options import Options
from morphloom.compiler.planning.sources import Sources
from morphloom.compiler.planning.steps import Graph, Step
from morphloom.compiler.planning.values import Fst, Tape
from morphloom.compiler.syntax.strings import UNDECODED, GeneratedSymbols, Mode, SymbolTable, to_labels


class Plan:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.graph = Graph(options)
        self.sources = Sources(options.indir)
        self.generated = GeneratedSymbols()
        self.assertions: list[Step] = []
        self.warnings: dict[Place, str] = {}

    def error(self, place: Place, message: str) -> GrammarError:
        return error_at(place, message, self.graph.origin)

    def warn(self, place: Place, message: str) -> None:
        if place not in self.warnings:
            self.warnings[place] = warning_at(place, message, self.graph.origin)

    def string(self, place: Place, text: str, mode: Mode) -> Fst:
        try:
            labels = to_labels(text, mode, self.generated.__getitem__)
        except ValueError as error:
            raise self.error(place, str(error)) from None
        self.check_encoding(place, text)
        tape = Tape.of(text, mode, place)
        return Fst(self.graph.strings(place, labels), tape, tape)

    def check_encoding(self, place: Place, text: str) -> None:
        if not text.isascii() and UNDECODED.search(text):
            self.warn(place, "these bytes are not UTF-8, so no UTF-8 text will match them. Save the file as UTF-8.")

    def read_text(self, path: Path) -> str:
        """For a grammar or a table. Thrax normalises nothing, so a file that was saved decomposed stays so."""
        text = self.sources.read_text(path)
        if not text.isascii() and is_normalized("NFD", text) and not is_normalized("NFC", text):
            number = next(number for number, line in enumerate(text.split("\n"), 1) if not is_normalized("NFC", line))
            place = Place(path, number, 1)
            message = "this file's letters are decomposed (NFD), so composed text will not match them. Save it as NFC."
            self.warnings[place] = warning_at(place, message)
        return text

    def union(self, place: Place, operands: Sequence[Fst]) -> Fst:
        return self.alike(self.graph.union(place, [fst.step for fst in operands]), place, operands)

    def concat(self, place: Place, operands: Sequence[Fst]) -> Fst:
        return self.alike(self.graph.concat(place, [fst.step for fst in operands]), place, operands)

    def cross(self, place: Place, left: Fst, right: Fst) -> Fst:
        return Fst(self.graph.add(place, "cross", [left.step, right.step]), left.input, right.output)

    def compose(self, place: Place, left: Fst, right: Fst, operation: str = "compose", *rest: Any) -> Fst:
        """`rest` holds further FSTs and then options, for the other kinds of composition."""
        self.merge(place, [left.output, right.input])
        operands = [fst.step for fst in (left, right, *rest) if isinstance(fst, Fst)]
        options = [option for option in rest if not isinstance(option, Fst)]
        return Fst(self.graph.add(place, operation, operands, *options), left.input, right.output)

    def apply(self, place: Place, operation: str, operands: Sequence[Fst], *arguments: Any) -> Fst:
        """For an operation that keeps inputs on the input side and outputs on the output side."""
        return self.alike(self.graph.add(place, operation, [fst.step for fst in operands], *arguments), place, operands)

    def alike(self, step: Step, place: Place, operands: Sequence[Fst]) -> Fst:
        inputs, outputs = [fst.input for fst in operands], [fst.output for fst in operands]
        return Fst(step, self.merge(place, inputs), self.merge(place, outputs))

    def merge(self, place: Place, tapes: Sequence[Tape]) -> Tape:
        """For tapes whose labels meet, and so had better be of one kind."""
        mode, as_bytes, as_utf8 = tapes[0]
        for tape in tapes[1:]:
            if self.options.save_symbols and mode and tape.mode and not _agree(mode, tape.mode):
                raise self.error(
                    place,
                    f"this mixes {_name(mode)} and {_name(tape.mode)} strings, so --save_symbols has no one table "
                    "for it. Give all its strings one mode.",
                )
            mode, as_bytes, as_utf8 = mode or tape.mode, as_bytes or tape.as_bytes, as_utf8 or tape.as_utf8
        if as_bytes and as_utf8 and not any(tape.is_mixed() for tape in tapes):
            self.warn(
                as_bytes,
                f"this is read as bytes, but in line {place.line} of {place.path.name} it meets utf8 text "
                f'({as_utf8}). Beyond ASCII the two never match. Write "ä".utf8 and StringFile[path, utf8, utf8].',
            )
        return Tape(mode, as_bytes, as_utf8)


def _agree(first: Mode, second: Mode) -> bool:
    if isinstance(first, SymbolTable) and isinstance(second, SymbolTable):
        return first.labels is second.labels or first.labels == second.labels
    return first == second


def _name(mode: Mode) -> str:
    return mode.name if isinstance(mode, SymbolTable) else mode
