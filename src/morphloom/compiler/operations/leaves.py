"""FSTs that come from strings, tables and files."""

import re
from typing import Any

import pynini
from pynini import Fst

from morphloom.compiler.operations.context import Context, Fault
from morphloom.compiler.syntax.strings import Labels, Mode, SymbolTable, parse_weight, spell, to_labels
from morphloom.compiler.syntax.tables import Row, read_rows
from morphloom.fst.openfst import parse_fst

NEEDS_SPELLING = re.compile("[][\udc80-\udcff]")
SEPARATED = re.compile(r"\S[,;]\S")


def strings(context: Context, *members: Labels) -> Fst:
    if len(members) == 1:
        return pynini.accep(spell(members[0]), arc_type=context.arc_type)
    return pynini.string_map(map(spell, members), arc_type=context.arc_type).minimize()


def feature(context: Context, *labels: int) -> Fst:
    return chain_of_choices(context, [list(labels)])


def chain_of_choices(context: Context, choices: list[list[int]]) -> Fst:
    fst = Fst(context.arc_type)
    fst.add_states(len(choices) + 1)
    for state, labels in enumerate(choices):
        for label in labels:
            fst.add_arc(state, pynini.Arc(label, label, pynini.Weight.one(fst.weight_type()), state + 1))
    return fst.set_start(0).set_final(len(choices))


def string_file(context: Context, text: str, input_mode: Any, output_mode: Any, symbols: dict[str, int]) -> Fst:
    modes: list[Mode] = [mode if isinstance(mode, str) else SymbolTable(*mode) for mode in (input_mode, output_mode)]

    def prepared(cell: str, mode: Mode) -> str:
        is_plain = isinstance(mode, str) and not NEEDS_SPELLING.search(cell)
        return cell if is_plain else spell(to_labels(cell, mode, symbols.__getitem__))

    rows, entries = read_rows(text), []
    for number, cells in rows:
        if len(cells) > 3:
            raise Fault("a row has three columns at most: input, output and weight.", number)
        try:
            entry = [prepared(cells[0], modes[0]), prepared(cells[:2][-1], modes[1])]
            entries.append([*entry, _weight(cells[2])] if len(cells) == 3 else entry)
        except ValueError as error:
            raise Fault(str(error), number) from None
    _doubt(context, rows)
    input_type, output_type = (mode if isinstance(mode, str) else "byte" for mode in modes)
    return pynini.string_map(entries, context.arc_type, input_type, output_type)


def _weight(cell: str) -> str:
    """Thrax reads the first word of the column."""
    return str(parse_weight([*cell.split(), ""][0])).replace("inf", "Infinity")


def _doubt(context: Context, rows: list[Row]) -> None:
    """Warns where Thrax's reading of a table, which is kept, may not be the one that was meant."""
    if not rows:
        context.warn("this table has no rows, so it compiles to nothing.", is_emptiness=True)
    if blank := next((number for number, cells in rows if not any(cells)), None):
        context.warn("this row is one tab, so the table accepts the empty string. If it is blank, remove it.", blank)
    if spaced := next((number for number, cells in rows if _has_stray_space(cells)), None):
        context.warn("the space that ends this row is part of its string. Remove it, or write [32] for it.", spaced)
    if len(rows) > 1 and all(len(cells) == 1 and SEPARATED.search(cells[0]) for _, cells in rows):
        context.warn("only a tab separates columns, so each row here is one string. Save it with tabs.", rows[0][0])
    deletion = next((number for number, cells in rows if len(cells) == 3 and not cells[1]), None)
    if deletion and not any(len(cells) == 3 and cells[1] for _, cells in rows):
        context.warn("two tabs make an empty output, so this number is a weight. For an output, use one tab.", deletion)


def _has_stray_space(cells: list[str]) -> bool:
    """A row that is one space belongs to many an alphabet."""
    return len(cells) == 1 and cells[0].endswith(" ") and cells[0] != " "


def load(context: Context, data: bytes, renumbering: list[tuple[int, int]]) -> Fst:
    try:
        arc_type = parse_fst(memoryview(data)).arc_type
        fst = Fst.read_from_string(data)
    except (ValueError, pynini.FstIOError):
        raise Fault("this file is damaged, or is no OpenFst binary. For an archive, use LoadFstFromFar.") from None
    if arc_type != context.arc_type:
        raise Fault(f"this FST has {arc_type} arcs, not {context.arc_type} ones. Compile with --arc_type={arc_type}.")
    return fst.relabel_pairs(renumbering, renumbering) if renumbering else fst
