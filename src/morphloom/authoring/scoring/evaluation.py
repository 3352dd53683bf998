"""Scores a language against a gold file, per distinct word."""

import unicodedata
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from morphloom.authoring.scoring.gold import PART_SEPARATOR, Gold, read_gold
from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.loading.languages import as_language


class Mistake(NamedTuple):
    word: str
    found: str
    expected: list[str]


class Score(NamedTuple):
    """What `evaluate` found. All shares run from 0 to 1.

    `precision` and `recall` are of the boundaries between parts, and are None if there are none. `by_kind` has the
    accuracy for each kind of word that the gold file names. Each of the `mistakes` has the `word`, the answer that was
    `found`, and the `expected` answers.
    """

    task: str
    words: int
    correct: int
    accuracy: float
    precision: float | None
    recall: float | None
    by_kind: dict[str, float]
    mistakes: list[Mistake]


def evaluate(
    language: Language | PathLike, gold: PathLike, task: str | None = None, *, encoding: str = "utf-8"
) -> Score:
    """Scores a language against a gold file, which lists words with their right answers."""
    return score(as_language(language), read_gold(gold, task, encoding))


def boundaries(split: str) -> frozenset[int]:
    return frozenset(accumulate(map(len, split.split(PART_SEPARATOR)[:-1])))


def comparable(task: str, answer: str) -> object:
    """Two answers are the same if this is."""
    if task == "segment":
        return boundaries(answer)
    answer = unicodedata.normalize("NFC", answer)
    return answer.lower() if task == "lemmatize" else answer


def is_right(gold: Gold, word: str, found: str) -> bool:
    return comparable(gold.task, found) in [comparable(gold.task, answer) for answer in gold.answers[word]]


def answers_of(language: Language, task: str, words: list[str]) -> list[str]:
    if task == "segment":
        return list(map(PART_SEPARATOR.join, language.segment_batch(words)))
    return language.lemmatize_batch(words) if task == "lemmatize" else language.normalize_batch(words)


def score(language: Language, gold: Gold) -> Score:
    words, task = list(gold.answers), gold.task
    outputs = answers_of(language, task, words)
    mistakes = []
    shared = proposed = expected = 0
    for word, output in zip(words, outputs, strict=True):
        answers = gold.answers[word]
        if not is_right(gold, word, output):
            mistakes.append(Mistake(word, output, answers))
        if task == "segment":
            found = boundaries(output)
            closest = min(map(boundaries, answers), key=lambda wanted: len(wanted ^ found))
            shared, proposed, expected = shared + len(found & closest), proposed + len(found), expected + len(closest)
    wrong = Counter(gold.kinds.get(mistake.word) for mistake in mistakes)
    correct = len(words) - len(mistakes)
    return Score(
        task,
        len(words),
        correct,
        correct / len(words),
        shared / proposed if proposed and expected else None,
        shared / expected if expected else None,
        {kind: 1 - wrong[kind] / count for kind, count in sorted(Counter(gold.kinds.values()).items())},
        mistakes,
    )
