"""Cuts a table that someone typed or exported into cells: word lists, pack tables, gold files and corpora.

What cannot be read for certain is refused. Thrax's StringFile and AT&T text have rules of their own.
"""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from math import isclose, isfinite

from morphloom.errors import MorphloomError
from morphloom.files import PathLike, read_text

Row = tuple[int, list[str]]  # a line number and its cells

SAMPLE_ROWS = 200
MAX_HEADING_ROWS = 8
MAX_LINES_IN_CELL = 20
# What a header may call a column.
WORD_TITLES = ("word", "words", "form", "wordform", "input", "token", "surface", "compound", "term", "wort", "wortform")
LEMMA_TITLES = ("lemma", "root", "stem")
COUNT_TITLES = ("count", "counts", "frequency", "freq", "occurrences", "anzahl", "häufigkeit")

_NUMBER = r"[-+]?\.?\d[-+.,'’ \u00a0\u202f\deE]*"
_GROUPED = r"[1-9][0-9]{0,2}(?:[,.'’ \u00a0\u202f][0-9]{3})+"
_CODE_POINT = r"\[0x(10[0-9A-Fa-f]{4}|[0-9A-Fa-f]{1,5})\]"


def with_code_points(text: str) -> str:
    """`[0x200C]` is a code point, as in a grammar."""
    return re.sub(_CODE_POINT, lambda code: chr(int(code[1], 16)), text) if "[0x" in text else text


def without_comments(text: str, *, after_cells: bool = False) -> str:
    """Blanks lines that begin with `#`, Excel's `sep=;` and Markdown's fences.

    With `after_cells`, a comment may end a row too. A spreadsheet's error, such as `#N/A`, is no comment there.
    """
    text = re.sub(r"\Asep=.\n", "\n", text[:6]) + text[6:]
    if "```" in text:
        text = re.sub(r"(?m)^```\w*$", "", text)
    if "#" not in text:
        return text
    return re.sub(
        r"#(?<![^\s\ufeff]#)(?!(?<=\t#)(?:N/A|[A-Z/0]+[!?])).*" if after_cells else r"(?m)^[ \ufeff]*#.*", "", text
    )


def find_separator(text: str, candidates: str = "\t;, ") -> str:
    """The one that most rows have. Of several that nearly as many have, the others are taken to be in the cells."""
    lines = (match[0].strip(" \ufeff") for match in re.finditer(".+", text))
    filled = islice((line for line in lines if line.strip("\t;, ")), SAMPLE_ROWS)
    sample = [re.sub(r'(?<![^\t;, ])"[^"\t]*"(?![^\t;, ])', "x", line) for line in filled]
    rows = {candidate: sum(candidate in line for line in sample) for candidate in candidates}
    return next(candidate for candidate in candidates if 4 * rows[candidate] >= 3 * max(rows.values()))


def split_row(line: str, separator: str, *, may_quote: bool = True) -> list[str]:
    """A space as the `separator` stands for any run of white space."""
    if may_quote and '"' in line and (cells := _quoted_cells(line, separator)):
        return cells
    return line.split() if separator == " " else [*map(str.strip, line.split(separator))]


def _quoted_cells(line: str, separator: str) -> list[str] | None:
    """None if a quotation mark is part of a word."""
    try:
        return [*map(str.strip, next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True)))]
    except csv.Error:
        return None


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """Blank rows are left out."""
    lines = text.split("\n")
    if separator == "\t" and not re.search(r'[^\S\t\n]|["\ufeff]', text):
        return ((number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip())
    if separator != " " and '"' in text:
        _join_broken_cells(lines, separator)
    rows = ((number, split_row(line.strip(" \ufeff"), separator)) for number, line in enumerate(lines, 1))
    return (row for row in rows if any(row[1]))


def _join_broken_cells(lines: list[str], separator: str) -> None:
    """A spreadsheet quotes a cell that holds a line break. Its later lines are left blank, to keep the numbering."""
    for start, line in enumerate(lines):
        if line.count('"') % 2 and not _quoted_cells(line, separator):
            if separator == "\t" and line.count("\t") == 1:
                continue  # a word and its count, where a quotation mark may belong to the word
            later = range(start + 1, min(start + MAX_LINES_IN_CELL, len(lines)))
            end = next((at + 1 for at in later if lines[at].count('"') % 2), None)
            if end and len(_quoted_cells(joined := " ".join(lines[start:end]), separator) or ()) > 1:
                lines[start:end] = [joined, *[""] * (end - start - 1)]


def read_pack_table(
    path: PathLike, titles: Sequence[Sequence[str]] = (), *, composed: bool = True, spaces_separate: bool = False
) -> Iterator[Row]:
    """Rows without their empty cells, and with code points spelt out. `composed` asks for NFC.

    If a header names the first of `titles` and another, the columns come in that order.
    A row may have one cell, so a comma or a semicolon separates only if most rows have it, or words flank it.
    """
    text = without_comments(read_text(path), after_cells=True)
    separator = "\t"
    if "\t" not in text and ("," in text or ";" in text):
        separated = re.findall(r"(?m)^.*[^\s,;][,;].*", text)
        if re.search(r'[\w"][,;]+ *[\w"]', text) or 2 * len(separated) > len(re.findall(r"\S.*", text)):
            separator = find_separator("\n".join(separated), ";,")
    if spaces_separate and separator == "\t":
        text, separator = text.replace("\t", " "), " "
    rows = split_rows(unicodedata.normalize("NFC", text) if composed else text, separator)
    if "[0x" in text:
        rows = ((number, [*map(with_code_points, cells)]) for number, cells in rows)
    if titles:
        rows = _in_order(rows, titles, str(path))
    return (row if all(row[1]) else (row[0], [*filter(None, row[1])]) for row in rows)


def _in_order(rows: Iterator[Row], titles: Sequence[Sequence[str]], name: str) -> Iterator[Row]:
    """Drops the header and what stands above it. Other columns are kept unless the last of `titles` is there."""

    def arranged(row: Row) -> Row:
        number, cells = row[0], row[1] + [""] * len(header)
        if not cells[columns[0]]:
            raise MorphloomError(f"{name}, line {number}: {header[columns[0]]} is empty. Fill it in or remove the row.")
        return number, [cells[column] for column in columns]

    first = list(islice(rows, MAX_HEADING_ROWS))
    for at, (_, header) in enumerate(first, 1):
        titled = [titled_column(header, names) for names in titles]
        columns = [column for column in titled if column is not None]
        if titled[0] is not None and len(columns) > 1 and not any(map(is_number, header)):
            if titled[-1] is None:
                columns += [column for column, title in enumerate(header) if title and column not in columns]
            return map(arranged, chain(first[at:], rows))
    return chain(first, rows)


def stream_rows(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    """The rows of CSV that is too large to hold, blank ones included. Each of `lines` keeps its line end."""
    reader, number = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise MorphloomError(
            f"{name}, line {number}: this is not valid CSV ({error}). A cell with a quotation mark must stand in "
            "quotation marks, and have its own doubled. Mend the row, or save the table with tabs."
        ) from None


def heading_length(rows: Iterable[Sequence[str]], is_header: Callable[[Sequence[str]], bool]) -> int:
    """How many of a table's first rows, blank ones included, are its title and header.

    A title is known by the header below it, or by having one cell and a blank row below it.
    """
    title_end = widest = 0
    for at, cells in enumerate(islice(rows, MAX_HEADING_ROWS), 1):
        filled = sum(map(bool, cells))
        if filled and (widest < 2 or widest < filled) and is_header(cells):
            return at
        if not filled and widest < 2:
            title_end = at
        widest = max(widest, filled)
    return title_end if widest > 1 else 0


def titled_column(cells: Sequence[str], titles: Iterable[str]) -> int | None:
    """Where a header has the first of `titles` that it has at all."""
    header = [cell.lower() for cell in cells]
    return next((header.index(title) for title in titles if title in header), None)


def is_total(word: str, count: float | None, counts: Iterable[float | None]) -> bool:
    """Whether a table's last row only adds up the others. `counts` are those of every row."""
    if word.lower() not in ("total", "sum") or not count:
        return False
    filled = list(filter(None, counts))
    return len(filled) > 2 and isclose(2 * count, sum(filled))


def is_number(cell: str) -> bool:
    return cell.isdecimal() or (not cell[:1].isalpha() and re.fullmatch(_NUMBER, cell) is not None)


def read_counts(written: Sequence[tuple[int, str]], name: str) -> list[float]:
    """From line numbers and cells. `1.234` is a fraction or a thousand only if another count shows which."""
    marked = {text for _, text in written if not text.isdecimal()}
    grouped = {text for text in marked if re.fullmatch(_GROUPED, text)}
    decimal = {_last_mark(text) for text in marked - grouped}
    thousands = {mark for mark in ".," if any(text.count(mark) > 1 for text in grouped) or decimal - {mark, ""}}
    counts = []
    for number, text in written:
        digits = text
        if text in grouped and not (text[-4] in decimal and text.count(text[-4]) == 1):
            digits = re.sub("[^0-9]", "", text)
            if text[-4] in {*".,"} - thousands:
                raise MorphloomError(
                    f"{name}, line {number}: the count {text} may mean {digits} or a fraction. "
                    "Save counts without thousands separators."
                )
        elif text in marked and (both := re.fullmatch(rf"({_GROUPED})([.,][0-9]+)", text)):
            digits = text if both[2][0] in both[1] else re.sub("[^0-9]", "", both[1]) + both[2]
        try:
            count = float(digits.replace(",", "."))
        except ValueError:
            count = -1
        if not (isfinite(count) and count >= 0):
            raise MorphloomError(f"{name}, line {number}: {text[:60]!r} is not a count. Counts are numbers from 0 up.")
        counts.append(count)
    return counts


def _last_mark(number: str) -> str:
    return re.sub("[^.,]", "", number)[-1:]
