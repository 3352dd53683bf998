"""Reads the text files that grammars name: StringFile's tables and symbol tables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from morphloom.compiler.diagnostics import Place, error_at
from morphloom.compiler.syntax.strings import (
    LARGEST_LABEL,
    GeneratedSymbols,
    Mode,
    SymbolTable,
    parse_weight,
    to_labels,
)

COMMENT = re.compile(r"(?<!\\)#")
BLANKS = " \t\r\v\f"
LARGE_TABLE = 1000  # rows

Row: TypeAlias = tuple[int, list[str]]  # a line number and its cells


def read_rows(text: str) -> list[Row]:
    """As Thrax reads them. Where it would fail because tabs align the columns, a run of tabs counts as one."""
    rows = list(_split(text))
    if any(len(cells) > 2 and not all(cells[1:]) and not _is_weighted_deletion(cells) for _, cells in rows):
        return [(number, _without_alignment(cells)) for number, cells in rows]
    return rows


def is_large(text: str) -> bool:
    """A large table is built already optimised. A small one is left to pynini, whose cost is then no matter."""
    return any(islice(_split(text), LARGE_TABLE - 1, None))


def symbols_in(text: str, modes: tuple[Mode, Mode], generated: GeneratedSymbols) -> dict[str, int]:
    """Numbers the table's generated symbols. Its faults are left for the step that compiles it."""
    used: dict[str, int] = {}
    if "[" in text:
        for _, cells in read_rows(text):
            for cell, mode in zip((cells * 2)[:2], modes, strict=True):
                if "[" in cell:
                    with suppress(ValueError):
                        to_labels(cell, mode, lambda name: used.setdefault(name, generated[name]))
    return used


def read_symbol_table(text: str, path: Path, name: str) -> SymbolTable:
    labels: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        match re.findall("[^ \t]+", line):
            case []:
                pass
            case [symbol, label] if re.fullmatch("[-+]?[0-9]{1,10}", label) and abs(int(label)) <= LARGEST_LABEL:
                labels.setdefault(symbol, int(label))
            case _:
                raise error_at(Place(path, number, 1), "a row of a symbol table is a symbol, a tab and its number.")
    return SymbolTable(name, labels)


def _split(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if "#" in line:
            if comment := COMMENT.search(line):
                line = line[: comment.start()].rstrip(BLANKS)
            line = line.replace("\\#", "#")
        cells = line.split("\t")
        while len(cells) > 2 and not cells[-1].strip(BLANKS):
            cells.pop()
        if any(cells) or line == "\t":
            yield number, cells


def _is_weighted_deletion(cells: list[str]) -> bool:
    try:
        parse_weight(cells[2])
    except ValueError:
        return False
    return len(cells) == 3


def _without_alignment(cells: list[str]) -> list[str]:
    return cells if len(cells) < 3 else [cells[0], *filter(None, cells[1:])]
