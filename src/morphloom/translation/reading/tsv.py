"""Takes sentence pairs out of a TSV or CSV file, as people and spreadsheets save it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from morphloom.errors import MorphloomError
from morphloom.files import PathLike
from morphloom.tables import MAX_HEADING_ROWS, SAMPLE_ROWS, find_separator, heading_length, split_row, stream_rows
from morphloom.text.blocks import Block
from morphloom.translation.reading.pairs import Pairs, cleaned, lines_of

ALL_BUT_SEPARATORS = bytes(code for code in range(256) if code not in b"\t\n")
TSV_NAME = re.compile(r"\.tsv(\.\w+)?$", re.IGNORECASE)
CSV_NAME = re.compile(r"\.csv(\.\w+)?$", re.IGNORECASE)
QUOTED_CELL = re.compile(rb'"(?:[^"]|"")*+"')
ROLE_TITLE = re.compile(r"(source|src|target|tgt|trg|translation|reference)([ _](text|sentence))?")
ENGLISH_TITLE = re.compile(r"en|eng|englisc?h|inggris")
CSV_ROWS_AT_ONCE = 5000


def is_table(path: PathLike, first: Block) -> bool:
    """A file that is named .tsv, or has a tab in most lines."""
    rows = [row for row in first.data.split(first.row_end().encode(), SAMPLE_ROWS)[:SAMPLE_ROWS] if row.strip()]
    return bool(TSV_NAME.search(os.fspath(path))) or 2 * sum(b"\t" in row for row in rows) > len(rows)


def read_table(blocks: Iterable[Block], columns: tuple[int, ...]) -> Iterator[Pairs]:
    """With one of `columns`, there is no target side. With none, the table must have two."""
    return _sides(_unquoted(_tabulated(block, columns) for block in blocks), columns)


def read_csv(first: Block, later: Iterable[Block], columns: tuple[int, ...]) -> Iterator[Pairs]:
    """As `read_table`. The separator may be a comma, a semicolon or a tab."""
    blocks = chain([first], later)
    separator = find_separator(cleaned(first).decode(), "\t;,")
    if separator == "\t":
        return read_table(blocks, columns)
    return _sides((_tabulated(block, columns) for block in _with_tabs(blocks, separator, first.source)), columns)


def _sides(batches: Iterable[Pairs], columns: tuple[int, ...]) -> Iterator[Pairs]:
    return (pairs._replace(targets=None) if len(columns) == 1 else pairs for pairs in batches)


def _with_tabs(blocks: Iterable[Block], separator: str, source: str) -> Iterator[Block]:
    """A line break within a cell becomes a space, and a blank line after the row keeps the numbering."""
    lines = (f"{line.decode()}\n" for block in blocks for line in lines_of(cleaned(block).replace(b"\t", b" ")))
    rows = stream_rows(lines, separator, source)
    while batch := list(islice(rows, CSV_ROWS_AT_ONCE)):
        joined = ("\t".join(cells) for _, cells in batch if cells != ["sep=", ""])
        text = "".join(row.replace("\n", " ") + "\n" * (1 + row.count("\n")) for row in joined)
        yield Block(text.encode(), source, batch[0][0], True)


def _tabulated(block: Block, columns: tuple[int, ...]) -> Pairs:
    block.check_rows_are_apart()
    data = cleaned(block)
    if block.first_line == 1:
        length = _heading_length(data, block.source, columns)
        data, block = data.split(b"\n", length)[-1], block._replace(first_line=1 + length)
    separators = data.translate(None, ALL_BUT_SEPARATORS)
    if not columns and not separators.replace(b"\t\n", b"") and b"\n\t\n" not in b"\n" + data:
        cells = lines_of(data.replace(b"\t", b"\n"))
        return Pairs(cells[::2], cells[1::2])
    return _row_by_row(lines_of(data), block, columns)


def _heading_length(data: bytes, source: str, columns: tuple[int, ...]) -> int:
    lines = data.split(b"\n", MAX_HEADING_ROWS)[:-1]
    rows = [split_row(line.decode().lower(), "\t") for line in lines]

    def is_header(cells: Sequence[str]) -> bool:
        titles = [cell for column, cell in enumerate(cells, 1) if cell and (column in columns or not columns)]
        if len(columns) == 1 and titles and re.fullmatch("[a-z]{2}", titles[0]):  # `de` is a title beside `en`
            titles = [*filter(None, cells)]
        return len(titles) > (len(columns) != 1) and _are_titles(titles)

    length = heading_length(rows, is_header)
    if length and not columns and re.fullmatch(f"{ENGLISH_TITLE.pattern}|target|tgt|trg", rows[length - 1][0]):
        raise MorphloomError(
            f"{source}: by its header, the target side comes first. If so, say --column 2,1; if not, 1,2."
        )
    return length


def _unquoted(batches: Iterable[Pairs]) -> Iterator[Pairs]:
    """Undoes the quoting of spreadsheets and CSV libraries. The first quotation marks tell if it is there."""
    is_quoted = None
    for pairs in batches:
        if is_quoted is None:
            is_quoted = _is_quoted([*pairs.sources, *(pairs.targets or ())])
        yield Pairs(_bare(pairs.sources), _bare(pairs.targets or [])) if is_quoted else pairs


def _is_quoted(cells: list[bytes]) -> bool | None:
    """A sentence may stand in quotation marks of its own. But then not all do, and none has them doubled."""
    if b'"' not in b"".join(cells):
        return None
    marked = [cell for cell in cells if b'"' in cell]
    is_telling = len(marked) == len(cells) > 2 or any(b'""' in cell[1:-1] for cell in marked)
    return is_telling and all(map(QUOTED_CELL.fullmatch, marked))


def _bare(cells: list[bytes]) -> list[bytes]:
    return [cell[1:-1].replace(b'""', b'"') if QUOTED_CELL.fullmatch(cell) else cell for cell in cells]


def _row_by_row(rows: list[bytes], block: Block, columns: tuple[int, ...]) -> Pairs:
    source, target = (columns[0], columns[-1]) if columns else (1, 2)
    sources, targets = [], []
    for number, row in enumerate(rows, block.first_line):
        if not row.strip():
            continue
        cells = row.split(b"\t")
        if len(cells) < max(source, target):
            raise MorphloomError(
                f"{block.source}, line {number}: there is no column {max(source, target)}. "
                "Give a sentence and its translation a column each (in TSV, with a tab between), or remove the line."
            )
        if not columns and any(map(bytes.strip, cells[2:])):
            raise MorphloomError(
                f"{block.source}, line {number}: there are {len(cells)} columns, not 2. "
                "Remove a tab within a sentence, or quote it in CSV, or name the two sides, as in --column 2,3."
            )
        sources.append(cells[source - 1])
        targets.append(cells[target - 1])
    return Pairs(sources, targets)


def _are_titles(cells: list[str]) -> bool:
    """Such as `source, target` or `de, en`. A glossary's first row, such as `Quelle, source`, is none."""
    if any(map(ENGLISH_TITLE.fullmatch, cells)):
        return all(re.fullmatch(r"\w+( \w+)?", cell) for cell in cells)
    return sum(ROLE_TITLE.fullmatch(cell) is not None for cell in cells) >= min(2, len(cells))
