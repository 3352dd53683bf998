"""Reads AT&T text, as OpenFst, HFST, foma and lttoolbox write it, and OpenFst's symbol tables in text."""

import re
import struct
from collections import defaultdict
from math import inf, isnan

from morphloom.errors import MorphloomError
from morphloom.fst.openfst import EXPANDED_AND_MUTABLE, FST_MAGIC, pack_string
from morphloom.fst.symbols import EPSILON_NAMES, WILDCARDS, SymbolTable

Tables = tuple[SymbolTable | None, SymbolTable | None]
Row = tuple[int, list[str]]  # a line's number and its cells
ARC, STATE = struct.Struct("<iifi"), struct.Struct("<fq")


def _rows(text: str) -> list[Row]:
    """A space may be a symbol, so only lines without tabs are cut at spaces."""
    lines = enumerate(text.split("\n"), 1)
    cut = ((number, line.rstrip("\t").split("\t") if "\t" in line else line.split()) for number, line in lines)
    return [
        (number, [cell.strip(" ") or cell[:1] for cell in cells]) for number, cells in cut if "".join(cells).strip()
    ]


def parse_symbol_table(text: str, name: str) -> dict[int, str]:
    table = {}
    for number, cells in _rows(text):
        if len(cells) != 2 or not cells[1].isdecimal():
            raise MorphloomError(f"{name}, line {number}: expected a symbol and its number, not {' '.join(cells)!r}.")
        table[int(cells[1])] = cells[0]
    return table


def parse_att(text: str, name: str, tables: Tables = (None, None)) -> tuple[bytes, Tables]:
    """Returns a vector FST and its symbol tables. Labels that are numbers keep the `tables` given.

    Several transducers with `--` between them are united, as HFST and lttoolbox do.
    """
    rows = _rows(text)
    arcs = [cells for _, cells in rows if len(cells) > 2]
    is_acceptor = any(len(cells) == 3 for cells in arcs) and all(map(_fits_an_acceptor, arcs))
    width = 3 if is_acceptor else 4
    symbols = {symbol for cells in arcs for symbol in cells[2:width]}
    known = {symbol for table in tables if table for symbol in table.values()}
    # Single digits alone are more likely digits than the codes of control characters.
    are_numbers = (
        all(map(str.isdecimal, symbols)) and not symbols <= known and bool(known or max(map(len, symbols)) > 1)
    )
    epsilons = {table[0] for table in tables if table and 0 in table} or _epsilons(symbols, text)
    names = dict(enumerate(sorted(symbols - epsilons), 1))
    labels = {symbol: int(symbol) for symbol in symbols} if are_numbers else dict.fromkeys(epsilons, 0)
    if not are_numbers:
        labels |= {symbol: label for label, symbol in names.items()}
        tables = names, names

    states: dict[tuple[int, int], int] = defaultdict(lambda: len(states))  # by transducer and number
    finals, leaving = {}, defaultdict(list)
    section, starts = 0, dict[int, int]()
    for number, cells in rows:
        if cells == ["--"]:
            section += 1
            continue
        try:
            source, weights = states[section, int(cells[0])], cells[1 if len(cells) < 3 else width :]
            starts.setdefault(section, source)
            cost = float(weights[0]) if weights else 0.0
            if len(weights) > 1 or 2 < len(cells) < width or isnan(cost) or cost == -inf:
                raise ValueError
            if len(cells) < 3:
                finals[source] = STATE.unpack(STATE.pack(cost, 0))[0]
            else:
                leaving[source].append(
                    ARC.pack(labels[cells[2]], labels[cells[width - 1]], cost, states[section, int(cells[1])])
                )
        except (ValueError, OverflowError, struct.error):
            raise MorphloomError(
                f"{name}, line {number}: {' '.join(cells)[:60]!r} is not AT&T text. A line holds two states, an input, "
                "an output and perhaps a weight, or a final state and perhaps a weight."
            ) from None
    if symbols.intersection(WILDCARDS):
        # A wildcard stands for what neither side names. A state that no path reaches names everything on both.
        leaving[states[-1, 0]] = [ARC.pack(label, label, 0.0, states[-1, 0]) for label in names]
    if not states:
        raise MorphloomError(f"{name} is empty. Write the FST again.")
    start = states[-1, 1] if len(starts) > 1 else 0
    leaving[start] += [ARC.pack(0, 0, 0.0, state) for state in starts.values() if state != start]
    fields = [FST_MAGIC, pack_string(b"vector"), pack_string(b"standard")]
    fields.append(struct.pack("<iiQqqq", 2, 0, EXPANDED_AND_MUTABLE, start, len(states), 0))
    for state in range(len(states)):
        fields += [STATE.pack(finals.get(state, inf), len(leaving[state])), *leaving[state]]
    return b"".join(fields), tables


def _epsilons(symbols: set[str], text: str) -> set[str]:
    """ε is the Greek letter beside another name for epsilon, and in HFST's layout or among other Greek letters.

    lt-print, whose epsilon it is, ends each arc with a tab.
    """
    names = symbols.intersection(EPSILON_NAMES)
    if own := names - {"ε", "<>"} or names - {"ε"}:
        return own
    if names and not re.search(r"\t[0-9.-]+\t$", text, re.MULTILINE):
        is_from_hfst = re.search(r"\tε\t.*[0-9]\.[0-9]{6}$", text, re.MULTILINE)
        if is_from_hfst or any(re.fullmatch("[Ά-ώἀ-ῼ]", symbol) for symbol in symbols - names):
            return set()
    return names


def _fits_an_acceptor(cells: list[str]) -> bool:
    """Its fourth column, if it has one, is a weight."""
    return len(cells) == 3 or (len(cells) == 4 and cells[3].lstrip("-")[:1].isdecimal())
