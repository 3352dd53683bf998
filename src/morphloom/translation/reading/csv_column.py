"""Rewrites one column of a CSV file, and keeps the other cells."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from morphloom.errors import MorphloomError
from morphloom.files import PathLike
from morphloom.tables import find_separator, stream_rows
from morphloom.text.blocks import Block
from morphloom.translation.reading.pairs import cleaned, lines_of, text_of
from morphloom.translation.reading.tsv import CSV_NAME, CSV_ROWS_AT_ONCE


def csv_separator(path: PathLike, first: Block) -> str | None:
    """None unless the file is named .csv. A single column is quoted as if there were commas between columns."""
    if not CSV_NAME.search(os.fspath(path)):
        return None
    text = cleaned(first).decode()
    separator = find_separator(text, "\t;,")
    return separator if separator in text else ","


def rewrite_column(
    blocks: Iterable[Block], name: str, separator: str, column: int | None, work: Callable[[Block], bytes]
) -> Iterator[bytes]:
    """`work` gives a line for each line. `column` counts from 1. Without it, the first of at most two is taken."""
    lines = (f"{line.decode()}\n" for block in blocks for line in lines_of(cleaned(block)))
    rows, index = stream_rows(lines, separator, name), (column or 1) - 1
    while batch := list(islice(rows, CSV_ROWS_AT_ONCE)):
        for number, cells in batch:
            if column is None and any(map(str.strip, cells[2:])):
                raise MorphloomError(
                    f"{name}, line {number}: there are {len(cells)} columns. Put a sentence that holds "
                    f"'{separator}' in quotation marks, or name the column to treat, as in --column 2."
                )
        chosen = [cells for _, cells in batch if len(cells) > index and cells != ["sep=", ""]]
        if index and not chosen and any(cells for _, cells in batch):
            raise MorphloomError(f"{name}, line {batch[0][0]}: there is no column {index + 1}. Name another.")
        text = text_of([cells[index].replace("\n", " ").encode() for cells in chosen])
        results = lines_of(work(Block(text, name, batch[0][0], True))) if chosen else []
        for cells, result in zip(chosen, results, strict=True):
            cells[index] = result.decode()
        written = io.StringIO()
        csv.writer(written, delimiter=separator, lineterminator="\n").writerows(cells for _, cells in batch)
        yield written.getvalue().encode()
