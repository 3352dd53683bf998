"""Reads lists of words, with or without counts, in the layouts that people save them in."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from io import TextIOBase
from itertools import pairwise
from os import PathLike as OsPath
from typing import NamedTuple

from morphloom.errors import MorphloomError
from morphloom.files import PathLike, display_name, read_text
from morphloom.tables import (
    COUNT_TITLES,
    SAMPLE_ROWS,
    WORD_TITLES,
    Row,
    find_separator,
    is_number,
    is_total,
    read_counts,
    split_rows,
    titled_column,
    without_comments,
)

WordSource = PathLike | Mapping[str, float] | Iterable[str | None] | Iterable[tuple[str, float]]

MAX_HEADING_LINES = 5
MIN_NUMBERED_ROWS = 10  # fewer counts might rise by one by chance
_FAILED_COUNT = r"(?i)nan|inf|infinity|n/a|#\S+|\w*\d\w*"
_JSON = r'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*["\[{].*\]\s*\Z)'


class WordList(NamedTuple):
    """Parallel lists. A word may come more than once."""

    words: list[str]
    counts: list[float]


def load_word_list(source: WordSource, encoding: str = "utf-8", *, every_cell: bool = False) -> WordList:
    """From a file, a mapping of words to counts, pairs of them, or words alone.

    `every_cell` is for lists of words to protect: a file's words count in whichever column they stand.
    """
    if isinstance(source, WordList):
        return source
    if isinstance(source, str | OsPath):
        return parse_word_list(read_text(source, encoding, "--vocab-encoding"), display_name(source), every_cell)
    if isinstance(source, TextIOBase):
        return parse_word_list(source.read(), str(getattr(source, "name", "the word list")), every_cell)
    from morphloom.vocabulary.in_memory import words_and_counts

    words, counts = words_and_counts(source)
    return _each_word_of(dict.fromkeys(words)) if counts is None else WordList(words, counts)


def parse_word_list(text: str, name: str, every_cell: bool = False) -> WordList:
    text = unicodedata.normalize("NFC", text)
    if re.fullmatch(r'(?:[^\s"#]++\t[0-9]{1,18}+\n)++', text):  # as `morphloom vocab` writes it
        fields = text.split()
        return _checked(WordList(fields[::2], list(map(float, fields[1::2]))), name)
    if re.match(_JSON, text, re.DOTALL):
        raise MorphloomError(f"{name} is JSON, not a word list. Give one word a line, with or without a count.")
    text = without_comments(text)
    if not every_cell and _is_hunspell(text, name):
        return _checked(_each_word_of(_hunspell_words(text)), name)
    separator = find_separator(text)
    rows = list(split_rows(text, separator))
    if every_cell:
        return _checked(_every_cell(rows, name), name)
    is_ragged = len({len(cells) for _, cells in rows[:SAMPLE_ROWS]} - {1}) > 1
    if header := _header(rows):
        rows = _titled_columns(rows, *header)
    rows = [(number, cells if all(cells) else [*filter(None, cells)]) for number, cells in rows]
    is_counted = [len(cells) > 1 and any(map(is_number, cells)) for _, cells in rows[:SAMPLE_ROWS]]
    first = is_counted.index(True) if any(is_counted[: MAX_HEADING_LINES + 1]) else 0
    if any(is_counted) and 2 * sum(is_counted) >= len(is_counted) - first:
        return _checked(_counted(rows, name, 0 if header else MAX_HEADING_LINES), name)
    if separator == " ":
        entries = [" ".join(cells) for _, cells in rows]
    elif len(rows) == 1 or text.count(f"{separator} ") > len(rows) + 1 or (is_ragged and separator != "\t"):
        entries = [cell for _, cells in rows for cell in cells]  # an enumeration, not columns
    else:
        entries = [cells[0] for _, cells in rows]
    if 2 * sum(entry.count(" ") > 2 for entry in entries) > len(entries):
        raise _running_text(name)
    has_title = len(entries) > 1 and len(rows) > 1 and " " in entries[0] and rows[1][0] > rows[0][0] + 1
    return _checked(_each_word_of(entries[has_title:]), name)


def _running_text(name: str) -> MorphloomError:
    return MorphloomError(f"{name} looks like running text, not a word list. Count it with `morphloom vocab`.")


def _is_hunspell(text: str, name: str) -> bool:
    """Its first line is the number of entries, and a slash brings in an entry's flags."""
    is_named = re.search(r"(?i)\.dic(\.\w+)?$", name) is not None
    has_size = re.match(r"\s*[0-9]+[ \t]*(#.*)?\n", text) is not None
    has_flags = (is_named or has_size) and 10 * text.count("/") > text.count("\n")
    return has_flags or (is_named and has_size)


def _hunspell_words(text: str) -> list[str]:
    """A line that begins with a tab is a comment. Fields such as `po:noun` may follow a word."""
    entries = re.findall(r"(?m)^ *((?:\\/|(?! \w\w:| #)[^/\t\n])+)", text)
    return [entry.replace("\\/", "/") for entry in entries if not entry.strip().isdecimal()]


def _header(rows: list[Row]) -> tuple[int, int, int] | None:
    """The row that names a column of words and one of counts, and those columns."""
    for at, (_, cells) in enumerate(rows[: MAX_HEADING_LINES + 1]):
        word, count = titled_column(cells, WORD_TITLES), titled_column(cells, COUNT_TITLES)
        below = (cell for _, later in rows[at + 1 : at + SAMPLE_ROWS] for cell in later)
        if word is not None and count is not None and any(map(is_number, below)):
            return at, word, count
    return None


def _titled_columns(rows: list[Row], at: int, word: int, count: int) -> list[Row]:
    """In a wide table, the first number after the word may be a rank or a year."""
    if len(rows[at][1]) == 2:
        return rows[at + 1 :]
    picked = (
        (n, [cells[word], cells[count]] if len(cells) > max(word, count) else cells) for n, cells in rows[at + 1 :]
    )
    return [row for row in picked if any(row[1])]


def _every_cell(rows: list[Row], name: str) -> WordList:
    """A heading is left out only where it is certain, since protecting a word too many damages nothing."""
    if header := _header(rows):
        rows = rows[header[0] + 1 :]
    lines = [" ".join(cells).strip() for _, cells in rows]
    if 2 * sum(line.count(" ") > 3 and re.search(r"\w{4} ?[.!?]$", line) is not None for line in lines) > len(lines):
        raise _running_text(name)
    words = [word for line in lines for word in re.findall(r"[^\s,;]+", line) if not is_number(word)]
    return WordList(words, [1.0] * len(words))


def _each_word_of(entries: Iterable[str]) -> WordList:
    """Text is analysed word by word, so a name such as `Bad Reichenhall` stands for both of its words."""
    words = [word for entry in entries for piece in entry.split() if (word := piece.strip(",;"))]
    return WordList(words, [1.0] * len(words))


def _checked(listed: WordList, name: str) -> WordList:
    words, counts = listed
    if all(map(is_number, words)):
        raise MorphloomError(f"{name} lists no words. Give one word a line, with or without a count.")
    if len(counts) >= MIN_NUMBERED_ROWS and counts[0] <= 1 and all(b == a + 1 for a, b in pairwise(counts)):
        return WordList(words, [1.0] * len(words))  # ranks or the labels of a symbol table
    if is_total(words[-1], counts[-1], counts):
        return WordList(words[:-1], counts[:-1])
    return listed


def _counted(rows: list[Row], name: str, heading_lines: int) -> WordList:
    """The word is the first column of text. Its count is the first number after it, or else the one before it."""
    sample = [cells for _, cells in rows[:SAMPLE_ROWS] if len(cells) > 1 and any(map(is_number, cells))]
    starts = [next((at for at, cell in enumerate(cells) if not is_number(cell)), 0) for cells in sample]
    column = max(sorted(set(starts)), key=starts.count)
    is_before = column > 0 and 2 * sum(any(map(is_number, cells[column + 1 :])) for cells in sample) <= len(sample)
    places = slice(column - 1, column) if is_before else slice(column + 1, None)
    words: list[str] = []
    written: list[tuple[int, str]] = []
    for index, (number, cells) in enumerate(rows):
        count = next(filter(is_number, cells[places]), None)
        if count is not None and len(cells) > column:
            words.append(cells[column])
            written.append((number, count))
        elif not words and index < heading_lines and not _is_entry(cells, places):
            continue  # a title or a header
        elif len(cells) > 1 or " " in cells[0]:
            raise MorphloomError(
                f"{name}, line {number}: {' '.join(cells)[:60]!r} is not a word and a count, as the other lines are. "
                "Mend the line or remove it."
            )
        elif not is_number(cells[0]):  # as `uniq -c` counts blank lines
            words.append(cells[0])
            written.append((number, "1"))
    return WordList(words, read_counts(written, name))


def _is_entry(cells: list[str], places: slice) -> bool:
    """Whether a first line is a word with a missing or failed count, which must not pass for a heading."""
    if len(cells) == 1:
        return cells[0].isalpha()
    return len(cells) == 2 and any(re.fullmatch(_FAILED_COUNT, cell) for cell in cells[places])
