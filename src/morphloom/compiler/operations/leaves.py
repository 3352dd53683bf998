"""FSTs that come from strings, tables and files."""

import re
from collections.abc import Iterator
from typing import Any

import pynini
from pynini import Fst

from morphloom.compiler.operations.context import Context, Fault
from morphloom.compiler.operations.dictionary import Pair, dictionary
from morphloom.compiler.syntax.strings import Labels, Mode, SymbolTable, parse_weight, spell, to_labels
from morphloom.compiler.syntax.tables import Row, read_rows
from morphloom.fst.openfst import parse_fst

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


def string_file(
    context: Context, text: str, input_mode: Any, output_mode: Any, symbols: dict[str, int], is_large: bool
) -> Fst:
    modes: list[Mode] = [mode if isinstance(mode, str) else SymbolTable(*mode) for mode in (input_mode, output_mode)]

    rows = read_rows(text)
    pairs = _pairs(rows, modes, symbols)
    if is_large:
        fst = dictionary(pairs, context.arc_type)
    else:
        entries = [(spell(read), spell(written), _spell_weight(weight)) for read, written, weight in pairs]
        input_type, output_type = (mode if isinstance(mode, str) else "byte" for mode in modes)
        fst = pynini.string_map(entries, context.arc_type, input_type, output_type)
    _doubt(context, rows)
    return fst


def _pairs(rows: list[Row], modes: list[Mode], symbols: dict[str, int]) -> Iterator[Pair]:
    generate = symbols.__getitem__
    for number, cells in rows:
        if len(cells) > 3:
            raise Fault("a row has three columns at most: input, output and weight.", number)
        try:
            read, written = to_labels(cells[0], modes[0], generate), to_labels(cells[:2][-1], modes[1], generate)
            yield Pair(read, written, _weight(cells[2]) if len(cells) == 3 else 0.0)
        except ValueError as error:
            raise Fault(str(error), number) from None


def _weight(cell: str) -> float:
    """Thrax reads the first word of the column."""
    return parse_weight([*cell.split(), ""][0])


def _spell_weight(weight: float) -> str:
    return str(weight).replace("inf", "Infinity")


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
