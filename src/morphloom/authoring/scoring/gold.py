"""Reads gold files: a word, a right answer, and further columns."""

import os
import unicodedata
from typing import NamedTuple

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike, display_name, read_text
from morphloom.tables import LEMMA_TITLES, WORD_TITLES, Row, find_separator, split_rows, titled_column, without_comments

PART_SEPARATOR = "|"
TASKS = ("segment", "lemmatize", "normalize")
TASK_BY_FILE_NAME = {"lemma": "lemmatize", "names": "lemmatize", "spelling": "normalize", "keep": "normalize"}
MAX_TITLE_ROWS = 4
# What a header may call the word, its answer and its kind.
COLUMN_NAMES = [
    (*WORD_TITLES, "source", "inflected"),
    ("answer", "gold", "expected", "target", "split", "segmentation", "parts", *LEMMA_TITLES, "spelling"),
    ("kind", "category"),
]


class Gold(NamedTuple):
    """`answers` holds every right answer of each word, and `kinds` its third column, if that is a category."""

    task: str
    answers: dict[str, list[str]]
    kinds: dict[str, str]


def read_gold(path: PathLike, task: str | None = None, encoding: str = "utf-8") -> Gold:
    if task not in (None, *TASKS):
        raise UsageError(f"there is no task {task}. {suggest(str(task), TASKS)}")
    name = display_name(path)
    text = without_comments(unicodedata.normalize("NFC", read_text(path, encoding, "--encoding")))
    rows = _without_heading(list(split_rows(text, find_separator(text))))
    if not rows:
        raise MorphloomError(f"{name} has no rows of a word and its answer. Separate the two with a tab.")
    task = task or _infer_task(name, [cells for _, cells in rows])
    gold = Gold(task, {}, {})
    for number, (word, *rest) in rows:
        if not word or not rest or not rest[0]:
            raise MorphloomError(f"{name}, line {number}: a row needs a word and its answer. Fill it in or remove it.")
        if task == "segment" and not _is_split_of(word, rest[0]):
            raise MorphloomError(
                f"{name}, line {number}: the parts {rest[0]!r} do not spell {word!r}. "
                "Join surface parts with |, or name another --task."
            )
        if rest[0] not in gold.answers.setdefault(word, []):
            gold.answers[word].append(rest[0])
        if task != "segment" and len(rest) > 1 and rest[1]:
            gold.kinds.setdefault(word, rest[1])
    return gold


def _without_heading(rows: list[Row]) -> list[Row]:
    """Drops a title and a header, and puts the columns that the header names first."""
    first = next((at for at, (_, cells) in enumerate(rows) if sum(map(bool, cells)) > 1), len(rows))
    for at, (_, cells) in enumerate(rows[first : first + MAX_TITLE_ROWS + 1], first):
        header = [cell.lower() for cell in cells]
        word, answer, kind = (titled_column(cells, titles) for titles in COLUMN_NAMES)
        # `Wort Wort` and `Lemmata Lemma` are data. Below the first row, only both names make a header.
        is_data = len(header) < 2 or header[0][:3] == header[1][:3] or (at > first and None in (word, answer))
        if not is_data and (word is not None or answer is not None):
            # A column that is not named is the next one that is free. One with no title at all is a row index.
            free = [column for column in range(len(cells) + 3) if column not in (word, answer, kind)]
            free = free[1:] if not cells[0] else free
            word = free.pop(0) if word is None else word
            if answer is None:
                answer = next((column for column in free if word < column < len(cells)), free[0])
            columns = [word, answer, next(c for c in free if c > max(word, answer)) if kind is None else kind]
            return [(number, [row[c] if c < len(row) else "" for c in columns]) for number, row in rows[at + 1 :]]
    return rows[first:]


def _is_split_of(word: str, answer: str) -> bool:
    return answer.replace(PART_SEPARATOR, "").lower() == word.lower()


def _infer_task(name: str, rows: list[list[str]]) -> str:
    pairs = [cells[:2] for cells in rows if len(cells) > 1]
    if any(PART_SEPARATOR in answer and _is_split_of(word, answer) for word, answer in pairs):
        return "segment"
    for prefix, task in TASK_BY_FILE_NAME.items():
        if os.path.basename(name).lower().startswith(prefix):
            return task
    if all(_is_split_of(word, answer) for word, answer in pairs):
        return "segment"
    raise UsageError(
        f"{name} may hold lemmas or spellings. Say which with --task lemmatize or --task normalize. "
        "If it holds splits, join their parts with |."
    )
