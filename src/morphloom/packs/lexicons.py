"""A pack's own vocabularies, from its tables and from wordfreq."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from morphloom.archive.manifest import Answers, VocabularySettings
from morphloom.errors import MorphloomError, suggest
from morphloom.kernel import Folding
from morphloom.tables import (
    COUNT_TITLES,
    LEMMA_TITLES,
    WORD_TITLES,
    is_number,
    is_total,
    read_counts,
    read_pack_table,
)
from morphloom.vocabulary.entries import BILLION, Entries, fold_entries
from morphloom.vocabulary.word_list import WordList

FAILED_COUNTS = ("NaN", "N/A", "n/a", "NULL")


def default_entries(settings: VocabularySettings, tables: Sequence[Path], folding: Folding, as_bytes: bool) -> Entries:
    """`settings` is one `[vocabularies.NAME]` of pack.toml, and `tables` its files."""
    frequencies = _frequencies(settings.wordfreq) if settings.wordfreq else {}
    if not tables:
        words = [word for word, share in frequencies.items() if share * BILLION >= settings.min_count]
        return fold_entries(WordList(words, [frequencies[word] for word in words]), folding, as_bytes, 1.0)
    listed, displays = WordList([], []), []
    for table in tables:
        for form, lemma, count in read_table(table):
            if count is None:
                share = frequencies.get(_wordfreq_key(form, settings.wordfreq), 0.0) if settings.wordfreq else 0.0
                count = share * BILLION or settings.default_count
            if count >= settings.min_count:
                listed.words.append(form)
                listed.counts.append(count)
                displays.append(lemma)
    return fold_entries(listed, folding, as_bytes, BILLION, displays)


def read_table(path: Path) -> list[tuple[str, str, float | None]]:
    """Rows of a form, then optionally its lemma, then optionally a count."""
    rows: list[tuple[str, str, float | None]] = []
    marked: dict[int, tuple[int, str]] = {}  # counts that are not whole numbers are read together
    for number, cells in read_pack_table(path, (WORD_TITLES, LEMMA_TITLES, COUNT_TITLES)):
        if len(cells) == 1 and not cells[0].isalpha():
            cells = _unseparated(cells[0], f"{path}, line {number}")
        count, last = None, cells[-1]
        if len(cells) > 1:
            if last.isdecimal() and len(last) < 19:
                count = float(cells.pop())
            elif is_number(last) or last in FAILED_COUNTS or last[0] == "#":
                marked[len(rows)] = number, cells.pop()
            elif cells[0].isdecimal():
                count = float(cells.pop(0))
        if len(cells) > 2:
            raise MorphloomError(
                f"{path}, line {number}: expected a form, its lemma and a count, but found {' '.join(cells)[:60]!r}. "
                "Give each form a row of its own."
            )
        rows.append((cells[0], cells[-1], count))
    for index, count in zip(marked, read_counts(list(marked.values()), str(path)), strict=True):
        rows[index] = *rows[index][:2], count
    if 2 * len(spaced := [form for form, _, _ in rows if " " in form]) > len(rows):
        raise MorphloomError(f"{path}: {spaced[0][:60]!r} is not one word. Put a tab between a form and its lemma.")
    return rows[:-1] if rows and is_total(*rows[-1][::2], (count for _, _, count in rows)) else rows


def _unseparated(cell: str, place: str) -> list[str]:
    """A row with no separator of the table's own would match nothing, if it has another."""
    if counted := re.fullmatch(r"(\S+) +(\S+ +)?([0-9]\S*)|([0-9]+) +(\S+)", cell):
        return [part.strip() for part in counted.groups() if part]
    if re.search(r"[^\W\d][,;] *\w", cell):
        raise MorphloomError(f"{place}: {cell[:60]!r} is not one word. Put a tab between its cells, as in other rows.")
    return [cell]


def common_words(settings: Answers) -> list[str]:
    """wordfreq's commonest, in alphabetical order."""
    frequencies = _frequencies(settings.wordfreq) if settings.wordfreq else {}
    return sorted(sorted(frequencies, key=lambda word: -frequencies[word])[: settings.words])


def _wordfreq_key(form: str, language: str) -> str:
    """As wordfreq spells its words: Turkish `İ` is `i`, and Arabic has no vowel marks."""
    from wordfreq.preprocess import preprocess_text

    key = preprocess_text(form, language)  # type: ignore[arg-type]  # it takes a code too
    return key.replace("’", "'")


@cache
def _frequencies(language: str) -> dict[str, float]:
    import wordfreq

    if language not in (known := wordfreq.available_languages()):
        raise MorphloomError(f"wordfreq has no language {language}. {suggest(language, known)}")
    frequencies: dict[str, float] = wordfreq.get_frequency_dict(language)
    return frequencies
