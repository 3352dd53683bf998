"""Lists the words that a text is likely to hold, for a target that can only look words up."""

import heapq
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice
from math import exp
from typing import NamedTuple

import wordfreq

from morphloom.export.static.lexicon import read_entries
from morphloom.language.language import Language
from morphloom.language.vocabularies import open_folding
from morphloom.runtime.analyzer import Analyzer

MAX_WORDS = 1_200_000  # generating stops here
SAMPLE_SIZE = 40_000
MIDDLE = "\0"
Ranked = dict[str, list[tuple[float, str]]]


class Frame(NamedTuple):
    """An entry of `slot` with this `start` and `end` gives the word `shape`, its middle standing at each MIDDLE."""

    slot: str
    start: str
    end: str
    shape: str


def ranked_entries(language: Language, task: str) -> Ranked:
    """Each slot's costs and keys, cheapest first."""
    analyzer, as_bytes = language.analyzer(task), language.archive.pack.reads_bytes
    bound = zip(analyzer.marks, analyzer.model.bindings, strict=True)
    slots = {mark: read_entries(binding.vocabulary, as_bytes) for mark, binding in bound if binding.kind == "slot"}
    return {mark: sorted(zip(entries.costs, entries.keys, strict=True)) for mark, entries in slots.items()}


def likely_words(language: Language, task: str, entries: Ranked) -> list[str]:
    """wordfreq's words, commonest first; the entries; and the entries in the forms that wordfreq shows to be usual."""
    analyzer, vocabularies = language.analyzer(task), language.archive.pack.vocabularies
    codes = sorted({settings.wordfreq for settings in vocabularies.values() if settings.wordfreq})
    attested = [word for code in codes for word in wordfreq.iter_wordlist(code)]
    keys = [key for ranked in entries.values() for _, key in ranked]
    found = list(_with_entries(analyzer, attested[:: 1 + len(attested) // SAMPLE_SIZE]))
    if any(binding.kind == "copy" for binding in analyzer.model.bindings):
        # wordfreq cuts at hyphens, so it shows no reduplication.
        doubled = [f"{a}-{b}" for word, _, key in found for a, b in {(word, word), (word, key), (key, word)}]
        attested += [*doubled, *(f"{key}-{key}" for key in keys)]
    frames = Counter(filter(None, (_frame(*it) for it in found)))
    words = dict.fromkeys([*attested, *keys])
    words |= dict.fromkeys(islice(_filled(frames, entries), max(0, MAX_WORDS - len(words))))
    words |= dict.fromkeys([unicodedata.normalize("NFD", word) for word in words])
    for several, single in _ligatures(language, set("".join(keys or attested))):
        words |= dict.fromkeys([word.replace(several, single) for word in words if several in word])
    return list(words)


def _with_entries(analyzer: Analyzer, words: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """The words that rest on one listed entry, each with its slot and key."""
    for word in words:
        for analysis in analyzer.analyze(word):
            lookups = [evidence for evidence in analysis.evidence if evidence.key]
            if len(lookups) == 1 and lookups[0].cost is not None:
                yield word, lookups[0].mark, lookups[0].key


def _frame(word: str, slot: str, key: str) -> Frame | None:
    at, _, size = (0, 0, len(key)) if key in word else SequenceMatcher(a=key, b=word).find_longest_match()
    if size < 2 or key == word:
        return None
    return Frame(slot, key[:at], key[at + size :], word.replace(key[at : at + size], MIDDLE))


def _filled(frames: Counter[Frame], entries: Ranked) -> Iterator[str]:
    """Likeliest first. A frame that was seen once may be an accident."""

    def forms(frame: Frame, count: int) -> Iterator[tuple[float, str]]:
        slot, start, end, shape = frame
        for cost, key in entries[slot]:
            if key.startswith(start) and key.endswith(end):
                yield -count * exp(-cost / 2), shape.replace(MIDDLE, key[len(start) : len(key) - len(end)])

    return (word for _, word in heapq.merge(*(forms(frame, count) for frame, count in frames.items() if count > 1)))


def _ligatures(language: Language, letters: set[str]) -> Iterator[tuple[str, str]]:
    """What wordfreq or the pack writes as several characters, and people as one, such as ss and ß."""
    sequences = open_folding(language.archive, language.archive.pack.folding).sequence_table()
    pairs = [*sequences.items(), *((letter, letter.casefold()) for letter in sorted(letters))]
    for single, several in pairs:
        if len(single) == 1 < len(several) and single == single.lower() and letters.issuperset(several):
            yield several, single
