"""Reads sentence pairs from parallel files, TSV, CSV or JSON Lines, in batches, so that no pair can slip."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from morphloom.errors import MorphloomError, UsageError
from morphloom.files import PathLike, display_name
from morphloom.text.blocks import Block, read_blocks
from morphloom.text.selection import Selection
from morphloom.translation.reading.pairs import Pairs, plain_lines
from morphloom.translation.reading.tsv import CSV_NAME, is_table, read_csv, read_table

# Read as plain text, these would pass for source sentences.
NOT_PLAIN = {
    re.compile(r"\.(jsonl?|ndjson)(\.\w+)?$", re.IGNORECASE): "JSON. Name its fields, as in --field de,en",
}


class Layout(NamedTuple):
    """Where a file has the source text and, if there are two names, the target text."""

    columns: tuple[int, ...] = ()
    fields: tuple[str, ...] = ()

    def side(self, index: int) -> Selection | None:
        if self.fields:
            return Selection(field=self.fields[index])
        return Selection(column=self.columns[index]) if self.columns else None


def layout_of(column: int | Sequence[int], field: str | Sequence[str]) -> Layout:
    columns = (column,) if isinstance(column, int) else tuple(column)
    fields = (field,) if isinstance(field, str) else tuple(field)
    if (columns and fields) or len(columns + fields) > 2 or min(columns, default=1) < 1:
        raise UsageError("name the source and perhaps the target, as in --column 2,3 (from 1) or --field de,en.")
    return Layout(columns, fields)


def read_pairs(source: PathLike, target: PathLike | None, layout: Layout, encoding: str) -> Iterator[Pairs]:
    blocks = read_blocks([source], encoding, whole_lines=True)
    if target is not None:
        if source == target:
            raise UsageError(f"{display_name(source)} is given for both sides. For a TSV file, leave out the target.")
        targets = _lines(read_blocks([target], encoding, whole_lines=True), layout.side(-1))
        yield from _parallel(_lines(blocks, layout.side(0)), targets, source, target)
    elif layout.fields:
        for block in blocks:
            sides = [plain_lines(Selection(field=name).extract(block)) for name in layout.fields]
            if len(sides) == 1:
                yield Pairs(sides[0], None)
            else:  # a blank line is no pair
                lines = block.data.split(block.row_end().encode())
                yield Pairs(sides[0], sides[1]).where([line.strip() for line in lines[: len(sides[0])]])
    elif first := next(blocks, None):
        if CSV_NAME.search(os.fspath(source)):
            yield from read_csv(first, blocks, layout.columns)
        elif layout.columns or is_table(source, first):
            yield from read_table(chain([first], blocks), layout.columns)
        else:
            check_is_plain(source)
            yield from (Pairs(plain_lines(block), None) for block in chain([first], blocks))


def check_is_plain(path: PathLike) -> None:
    for name, advice in NOT_PLAIN.items():
        if name.search(os.fspath(path)):
            raise MorphloomError(f"{path} is named as {advice}.")


def _lines(blocks: Iterable[Block], selection: Selection | None) -> Iterator[list[bytes]]:
    return (plain_lines(selection.extract(block) if selection else block) for block in blocks)


def _parallel(
    source_batches: Iterator[list[bytes]], target_batches: Iterator[list[bytes]], source: PathLike, target: PathLike
) -> Iterator[Pairs]:
    sources: list[bytes] = []
    targets: list[bytes] = []
    paired = 0
    while True:
        sources, targets = sources or next(source_batches, []), targets or next(target_batches, [])
        if not (size := min(len(sources), len(targets))):
            break
        yield Pairs(sources[:size], targets[:size])
        sources, targets, paired = sources[size:], targets[size:], paired + size
    if sources or targets:
        source_lines = paired + len(sources) + sum(map(len, source_batches))
        target_lines = paired + len(targets) + sum(map(len, target_batches))
        raise MorphloomError(
            f"{display_name(source)} has {source_lines:,} lines and {display_name(target)} has {target_lines:,}. "
            "Each line needs its translation on the same line of the other file: add or remove the odd lines."
        )
