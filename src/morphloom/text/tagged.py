"""Reads what taggers write: columns from TreeTagger and RFTagger, and CoNLL-U.

`tags` are the pack's parts of speech. They tell which columns hold what, and a tagged file from raw text.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from morphloom.errors import MorphloomError
from morphloom.tables import heading_length, split_row, without_comments

FORMATS = ("columns", "conllu", "text")
CONLLU_COLUMNS = 10
CONLLU_INDEX = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
MARKUP = re.compile(r"<[^\t]+>")
SENTENCE_START = re.compile(r"<s[ >]")
HEADINGS = ("pos", "tag", "stts", "rftagger", "analysis")
MAX_COLUMNS = 12
MAX_ENDS_IN_SENTENCE = 4  # a colon is tagged as a sentence's end too
MIN_ROWS_TO_COMPARE = 20  # in fewer, every token may be its own lemma
MIN_ROWS_WITH_SPACES = 3  # fewer may be raw text that names a tag: Die ART COLOGNE


class Token(NamedTuple):
    """`features` is an RFTagger tag or CoNLL-U's FEATS. `lemma` is None if the tagger was not asked for lemmas."""

    form: str
    tag: str = ""
    lemma: str | None = None
    features: str = ""


class Layout(NamedTuple):
    """How to cut a row, and where its cells lie. The token is in the first."""

    split: Callable[[str], list[str]]
    tag: int = 1
    lemma: int | None = 2
    features: int | None = 3


def _at_tabs(line: str) -> list[str]:
    """Taggers quote nothing, and `"` is a token."""
    return split_row(line.strip(), "\t", may_quote=False)


def _is_tag(cell: str, tags: Collection[str]) -> bool:
    return cell.partition(".")[0] in tags


def _rows(sample: Iterable[str]) -> list[str]:
    return [line for line in map(str.strip, sample) if line and not line.startswith(("#", "<"))]


def is_conllu(sample: Sequence[str]) -> bool:
    rows = list(map(_at_tabs, _rows(sample)))
    numbered = [cells for cells in rows if len(cells) >= CONLLU_COLUMNS - 2 and CONLLU_INDEX.fullmatch(cells[0])]
    return 2 * len(numbered) > len(rows)


def find_layout(sample: Sequence[str], source: str, tags: Collection[str]) -> Layout | None:
    """None unless some column of a file's first lines holds mostly tags."""
    lines = _rows(sample)
    splits: list[Callable[[str], list[str]]] = [_at_tabs, *(partial(split_row, separator=mark) for mark in "\t;,")]
    for split in [*splits, str.split] if len(lines) >= MIN_ROWS_WITH_SPACES else splits:
        rows = [cells for cells in map(split, lines) if 2 <= len(cells) <= MAX_COLUMNS]
        counts = Counter(index for cells in rows for index, cell in enumerate(cells) if _is_tag(cell, tags))
        tagged = sorted(index for index, count in counts.items() if 2 * count >= len(lines))
        if not any(tagged):
            continue
        if tagged[0] == 0 or 2 * sum(cells[0].isdecimal() for cells in rows) > len(rows) + 2:
            raise MorphloomError(
                f"{source} has tags in column {tagged[-1] + 1}, but no tokens in its first column. Put the tokens "
                "first, or give --format text if it is raw text."
            )
        # Where two taggers' outputs are pasted together, the token comes a second time.
        others = [index for index in range(1, max(map(len, rows))) if index not in tagged]
        lemma = next((index for index in others if not _repeats_token(rows, index)), None)
        return Layout(split, tagged[0], lemma, tagged[1] if tagged[1:] else None)
    return None


def _repeats_token(rows: list[list[str]], index: int) -> bool:
    return len(rows) >= MIN_ROWS_TO_COMPARE and all(cells[0] == cells[index] for cells in rows if len(cells) > index)


def without_heading(sample: list[str], layout: Layout | None) -> list[str]:
    """Blanks a title and a header, so that the lines keep their numbers."""
    split, tag_at, *_ = layout or Layout(_at_tabs)

    def is_header(cells: Sequence[str]) -> bool:
        return len(cells) > tag_at and cells[tag_at].lower() in HEADINGS

    rows = ([line, "markup"] if line.startswith("<") else split(line) for line in sample)
    length = heading_length(rows, is_header)
    return [""] * length + sample[length:]


def ends_sentence(sample: Sequence[str], sentence_ends: Collection[str]) -> bool:
    """Whether the lines so far have rows of tokens, and stop at the end of a sentence."""
    last = sample[-1].strip()
    is_over = last in ("", "</s>") or any(cell in sentence_ends for cell in last.split()[1:])
    return is_over and any("\t" in row and _at_tabs(row)[1].lower() not in HEADINGS for row in _rows(sample))


def _tagged_ends(sample: Sequence[str], layout: Layout, sentence_ends: Collection[str]) -> int:
    return sum(_cell(layout.split(row), layout.tag) in sentence_ends for row in _rows(sample))


def marks_sentences(sample: Sequence[str], layout: Layout | None, sentence_ends: Collection[str]) -> bool:
    """Whether columns have `<s>` lines, or blank lines between their sentences and not just here and there."""
    lines = "\n".join(map(str.strip, sample)).strip().split("\n")
    if any(map(SENTENCE_START.match, lines)):
        return True
    ends = _tagged_ends(lines, layout or Layout(_at_tabs), sentence_ends)
    return "" in lines and ends <= MAX_ENDS_IN_SENTENCE * lines.count("")


def read_columns(
    lines: Iterable[str], source: str, layout: Layout | None, sentence_ends: Collection[str] = (), sampled: int = 0
) -> Iterator[list[Token]]:
    """A sentence ends at a blank line, at `</s>`, and after a tag in `sentence_ends`.

    A pipe's first sentence does not show whether sentences are marked. They are if a blank line stands between the
    `sampled` lines and the next token, and then `sentence_ends` is not heeded.
    """
    split, tag_at, lemma_at, features_at = layout or Layout(_at_tabs)
    sentence: list[Token] = []
    is_in_markup, last_token = False, 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if line[:1] == "<" and MARKUP.fullmatch(line):
            is_start = SENTENCE_START.match(line) is not None
            is_over = (line == "</s>" and is_in_markup) or (is_start and bool(sentence))
            is_in_markup = is_start or (is_in_markup and line != "</s>")
        elif not any(cells := split(line)):
            is_over = bool(sentence) and not is_in_markup
        elif len(cells) <= tag_at and not without_comments(line):
            continue
        elif len(cells) <= tag_at or not cells[0]:
            raise MorphloomError(
                f"{source}, line {number}: expected a token, and its tag in column {tag_at + 1}, but found "
                f"{line[:80]!r}. Mend or remove the line, or give another --format."
            )
        else:
            if 0 < last_token <= sampled < number and number > last_token + 1:
                sentence_ends = ()
            last_token = number
            sentence.append(Token(cells[0], cells[tag_at], _cell(cells, lemma_at), _cell(cells, features_at) or ""))
            is_over = cells[tag_at] in sentence_ends
        if is_over:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _cell(cells: list[str], index: int | None) -> str | None:
    return cells[index] if index is not None and index < len(cells) else None


def read_conllu(
    lines: Iterable[str], source: str, tags: Collection[str], pauses: Container[int] = ()
) -> Iterator[list[Token]]:
    """Tokens as they are written: a contraction stays one token, with no tags.

    A sentence ends where the numbers start again, or at a blank line whose number is in `pauses`.
    """
    sentence: list[Token] = []
    contracted_until = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line and sentence and number in pauses:
            yield sentence
            sentence, contracted_until = [], 0
        if not line or line.startswith("#"):
            continue
        cells = _at_tabs(line)
        index = CONLLU_INDEX.fullmatch(cells[0])
        if index is None or len(cells) != CONLLU_COLUMNS:
            raise MorphloomError(
                f"{source}, line {number}: expected CoNLL-U, a number and nine more columns with tabs between them, "
                f"but found {line[:80]!r}. Mend or remove the line, or give another --format."
            )
        _, form, lemma, universal_tag, tag, features, *_ = cells
        if index[2] == ".":  # an elided word
            continue
        if index[1] == "1" and sentence and not (len(sentence) == 1 and contracted_until and not index[2]):
            yield sentence
            sentence, contracted_until = [], 0
        if index[2]:
            sentence.append(Token(form))
            contracted_until = int(index[3])
        elif int(index[1]) > contracted_until:
            known_lemma = None if lemma == "_" else lemma
            sentence.append(Token(form, tag if _is_tag(tag, tags) else universal_tag, known_lemma, features))
        elif int(index[1]) == contracted_until:
            contracted_until = 0
    if sentence:
        yield sentence
