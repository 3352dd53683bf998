"""Fits a pack's numbers to gold files, and scores them on words that were held back."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from fnmatch import filter as matching
from functools import cache, partial
from math import isclose
from statistics import fmean
from typing import NamedTuple

from morphloom.authoring.scoring.evaluation import answers_of, is_right, score
from morphloom.authoring.scoring.gold import Gold, read_gold
from morphloom.authoring.tuning.line_search import Direction, maximize
from morphloom.authoring.tuning.saving import save_settings
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import STANDARD_STREAM, PathLike, display_name
from morphloom.language.language import Language
from morphloom.language.overrides import numeric_settings
from morphloom.loading.languages import as_language
from morphloom.runtime.bindings import slot_opened

DEFAULT_HELD_BACK = 0.2
MIN_WORDS = 5
# A step of 1 changes a typical word's cost by about 1.
SCALE_STEP, CHARACTER_STEP = 0.05, 0.1


class Change(NamedTuple):
    """The accuracy on some of a file's words, from 0 to 1. It is None if there are no words."""

    words: int
    before: float | None
    after: float | None


class FileReport(NamedTuple):
    file: str
    task: str
    fitted: Change
    held_back: Change


class Tuning(NamedTuple):
    """What `tune` found. `reports` has each gold file's accuracy before and after.

    `settings` holds the numbers of each tuned task by their dotted names, and `changed` holds only those that moved.
    A task in `rejected` keeps its numbers, because the fitted ones did worse on the words that were held back.
    """

    language: Language
    settings: dict[str, dict[str, float]]
    changed: dict[str, dict[str, float]]
    reports: list[FileReport]
    rejected: dict[str, Change]
    gold_files: list[str]

    def save(self, path: PathLike) -> None:
        """Writes a `.far` to use in place of the language, or puts the changed numbers into a pack's `.toml`."""
        save_settings(self.language, self.settings, path, self.gold_files)


def tune(
    language: Language | PathLike,
    gold: PathLike | Iterable[PathLike],
    task: str | None = None,
    *,
    held_back: float = DEFAULT_HELD_BACK,
    only: Sequence[str] = (),
    fixed: Sequence[str] = (),
    importance: Sequence[float] | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
) -> Tuning:
    """Fits a pack's numbers to one gold file or several, so that as many words as possible come out right.

    It maximises the mean of the files' accuracies, weighted by `importance`. `only` names the numbers that may change
    and `fixed` those that may not, with patterns such as `slots.*.bias`. The share `held_back` of the words is kept out
    of the fitting to check the result, and `seed` decides which words those are.
    """
    language = as_language(language)
    only, fixed = ([patterns] if isinstance(patterns, str) else list(patterns) for patterns in (only, fixed))
    paths = [gold] if isinstance(gold, str | os.PathLike) else list(gold)
    importance = [1.0] * len(paths) if importance is None else list(importance)
    if not 0 <= held_back < 1:
        raise UsageError(f"the share held back must be at least 0 and below 1, such as 0.2, not {held_back}.")
    if not paths or len(importance) != len(paths) or not all(0 < share < 1e9 for share in importance):
        raise UsageError("tuning needs at least one gold file and, if importance is given, a positive number for each.")
    files = [read_gold(path, task, encoding) for path in paths]
    tasks = list(dict.fromkeys(file.task for file in files))
    names = _tunable(language, tasks, only, fixed)
    gold_files = [os.path.abspath(path) for path in paths if path != STANDARD_STREAM]
    result, reports = Tuning(language, {}, {}, [], {}, gold_files), {}
    for name in tasks:
        own = {index: file for index, file in enumerate(files) if file.task == name}
        unseen = _held_back_words(own.values(), held_back, seed)
        fitted = {index: _subset(file, file.answers.keys() - unseen) for index, file in own.items()}
        samples = [(file, importance[index]) for index, file in fitted.items() if file.answers]
        before = numeric_settings(language.tasks[name])
        start = {key: before[key] for key in names[name]}
        words = [word for file, _ in samples for word in file.answers]
        found = maximize(_objective(language, name, samples), start, _directions(language, name, start, words), seed)
        checks = [(_subset(file, unseen), importance[index]) for index, file in own.items()]
        if fall := _fall(language, language.with_settings(found), checks):
            result.rejected[name], found = fall, start
        result.changed[name] = {key: value for key, value in found.items() if value != start[key]}
        result.settings[name] = {key: before[key] for key in _used(language, name)} | found
        tuned = language.with_settings(found)
        for index, file in own.items():
            changes = (_change(language, tuned, part) for part in (fitted[index], _subset(file, unseen)))
            reports[index] = FileReport(display_name(paths[index]), name, *changes)
    return result._replace(reports=[reports[index] for index in range(len(files))])


def _used(language: Language, task: str) -> list[str]:
    """The task's numbers, without those of slots and weights that its rule never writes."""
    marks = language.analyzer(task).marks
    slots = tuple(f"slots.{slot}." for slot in map(slot_opened, marks) if slot)
    own = {"min_length", *(f"weights.{mark}" for mark in marks)}
    return [key for key in numeric_settings(language.tasks[task]) if key in own or key.startswith(slots)]


def _tunable(language: Language, tasks: list[str], only: Sequence[str], fixed: Sequence[str]) -> dict[str, list[str]]:
    used = {task: _used(language, task) for task in tasks}
    known = set().union(*used.values())
    for pattern in [*only, *fixed]:
        if not matching(known, pattern):
            raise UsageError(f"{' and '.join(tasks)} uses no setting {pattern}. {suggest(pattern, known)}")
    unless_named = [] if only else ["*min_length", *language.archive.pack.tuning.fixed]
    chosen = _matching_any(known, only or ["*"]) - _matching_any(known, [*fixed, *unless_named])
    if not chosen:
        raise UsageError("nothing is left to tune. Name a slot's bias or a weight of pack.toml with --only.")
    return {task: [key for key in keys if key in chosen] for task, keys in used.items()}


def _matching_any(names: set[str], patterns: Iterable[str]) -> set[str]:
    return {name for pattern in patterns for name in matching(names, pattern)}


def _held_back_words(files: Iterable[Gold], share: float, seed: int) -> set[str]:
    """Chosen by hash, so that the rows' order does not matter, and a word's spellings in any case stay together."""
    words = {word for file in files for word in file.answers}
    keys = sorted({word.lower() for word in words}, key=lambda key: hashlib.sha256(f"{seed} {key}".encode()).digest())
    if len(keys) < MIN_WORDS:
        raise MorphloomError(f"tuning needs at least {MIN_WORDS} different words, and got {len(keys)}. Add rows.")
    unseen = set(keys[: min(max(round(share * len(keys)), share > 0), len(keys) - 1)])
    return {word for word in words if word.lower() in unseen}


def _subset(gold: Gold, words: set[str]) -> Gold:
    return Gold(gold.task, {word: gold.answers[word] for word in sorted(words & gold.answers.keys())}, {})


def _change(before: Language, after: Language, gold: Gold) -> Change:
    if not gold.answers:
        return Change(0, None, None)
    return Change(len(gold.answers), score(before, gold).accuracy, score(after, gold).accuracy)


def _fall(before: Language, after: Language, samples: list[tuple[Gold, float]]) -> Change | None:
    """The weighted mean accuracies, if the second is lower."""
    if not (weights := [importance for gold, importance in samples if gold.answers]):
        return None
    golds = [gold for gold, _ in samples if gold.answers]
    old, new = (fmean([score(language, gold).accuracy for gold in golds], weights) for language in (before, after))
    return Change(sum(len(gold.answers) for gold in golds), old, new) if new < old and not isclose(new, old) else None


def _objective(
    language: Language, task: str, samples: list[tuple[Gold, float]]
) -> Callable[[Mapping[str, float]], float]:
    """The weighted accuracy of some settings, in units of the word that counts least."""
    worth = [importance / len(gold.answers) for gold, importance in samples]
    judges = [(list(gold.answers), cache(partial(is_right, gold))) for gold, _ in samples]

    def objective(settings: Mapping[str, float]) -> float:
        trial = language.with_settings(settings)
        right = (sum(map(judge, words, answers_of(trial, task, words))) for words, judge in judges)
        return sum(count * each for count, each in zip(right, worth, strict=True)) / min(worth)

    return objective


def _directions(language: Language, task: str, start: Mapping[str, float], words: list[str]) -> list[Direction]:
    """Each number alone, and each slope with its intercept, so that a typical word's cost stays as it is."""
    evidence = [
        found
        for word in words[:: len(words) // 2000 + 1]
        for analysis in language.analyze(word, 2, task)
        for found in analysis.evidence
    ]
    directions: list[Direction] = []
    for key in start:
        slot, _, last = key.removeprefix("slots.").partition(".")
        filled = [found for found in evidence if found.mark == f"<{slot}>"]
        if key.startswith("slots.") and last == "scale":
            step, intercept = SCALE_STEP, f"slots.{slot}.bias"
            typical = [found.cost for found in filled if found.cost is not None]
        elif key.startswith("slots.") and last == "unlisted.per_character":
            step, intercept = CHARACTER_STEP, f"slots.{slot}.unlisted.cost"
            typical = [len(found.key) for found in filled if found.cost is None]
        else:
            step, intercept, typical = 1.0, "", []
        directions.append({key: step})
        if typical and intercept in start:
            directions.append({key: 2 * step, intercept: -2 * step * fmean(typical)})
    return directions
