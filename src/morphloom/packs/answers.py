"""Works out the answers for a pack's commonest words beforehand. kernel/tables/answers.py reads the table."""

import struct
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate
from os.path import commonprefix
from typing import TypeVar

from morphloom.archive.layout import ANSWERED_TASKS
from morphloom.archive.manifest import DEFAULT_PRESET
from morphloom.archive.reader import Archive
from morphloom.kernel import ANSWER_ROW_BITS, ANSWERS_HEADER_BYTES, Answers, word_hashes
from morphloom.language.tasks import Analyzers
from morphloom.language.vocabularies import Vocabularies
from morphloom.packs.contents import Contents
from morphloom.runtime.analyzer import Analyzer

Item = TypeVar("Item", bound=Hashable)

MOST_WORD_BYTES = 255  # so that a place in a word is one byte
MOST_ANSWERS = 0xFFFF
WORDS_A_BUCKET = 8
UNCHANGED = bytes(3)


def answers_table(archive: Archive, contents: Contents) -> bytes:
    """Raises AssertionError unless the table gives what the search does."""
    analyzers = Analyzers(archive, archive.pack.presets[DEFAULT_PRESET], Vocabularies(archive), None)
    common = contents.common_words or _cheapest(contents, archive.pack.answers.words, archive.pack.reads_bytes)
    typed = {*common, *map(str.capitalize, common)}
    typed = {word for word in typed if len(word.encode()) <= MOST_WORD_BYTES}
    tasks = {name: analyzers[name] for name in ANSWERED_TASKS if name in analyzers.tasks}
    words = {name: _whole_words(typed, analyzer) for name, analyzer in tasks.items()}
    searched = {name: _results(name, analyzer, words[name]) for name, analyzer in tasks.items()}
    table = build_answers({name: dict(zip(words[name], searched[name], strict=True)) for name in tasks})
    for name, analyzer in tasks.items():
        answers = Answers(table, ANSWERED_TASKS.index(name))
        answering = Analyzer(analyzer.model, analyzer.marks, answers=answers, task=name)
        if _results(name, answering, words[name]) != searched[name]:
            raise AssertionError(f"the stored answers of {name} differ from those of the search")
    return table


def _cheapest(contents: Contents, count: int, are_bytes: bool) -> list[str]:
    costs: dict[str, float] = {}
    for entries in contents.vocabularies.values():
        for key, cost in zip(entries.keys, entries.costs, strict=True):
            costs[key] = min(cost, costs.get(key, cost))
    keys = sorted(costs, key=costs.__getitem__)[:count]
    return [key.encode("latin-1").decode() for key in keys] if are_bytes else keys


def _whole_words(words: set[str], analyzer: Analyzer) -> tuple[str, ...]:
    text = "\n".join(words)
    return tuple(sorted(words.intersection([text[start:end] for start, end in analyzer.word_spans(text)])))


def _results(task: str, analyzer: Analyzer, words: tuple[str, ...]) -> Sequence[str | list[str]]:
    return (analyzer.pieces["surface"] if task == "segment" else analyzer.whole).scanner.rewrite_words(words)


def build_answers(results: Mapping[str, Mapping[str, str | list[str]]]) -> bytes:
    """`results` has each word's parts or lemma, by task. Answers and rows too rare to get a number are left out."""
    stored = {
        task: {word: answer for word, result in own.items() if (answer := _answer(word.encode(), result)) is not None}
        for task, own in results.items()
    }
    answers = _commonest((answer for own in stored.values() for answer in own.values()), MOST_ANSWERS)
    numbers = {answer: number for number, answer in enumerate(answers, 1)}
    row_of: dict[int, list[int]] = {}
    for task, own in stored.items():
        column, hashes = 2 * ANSWERED_TASKS.index(task), word_hashes(list(map(str.encode, own)))
        for (word, answer), word_hash in zip(own.items(), hashes, strict=True):
            row = row_of.get(word_hash) or row_of.setdefault(word_hash, [0] * 2 * len(ANSWERED_TASKS))
            row[column + ("A" <= word[0] <= "Z")] = numbers.get(answer, 0)
    return _packed({word_hash: tuple(row) for word_hash, row in row_of.items()}, answers)


def _commonest(items: Iterable[Item], count: int) -> list[Item]:
    return [item for item, _ in Counter(items).most_common(count)]


def _answer(word: bytes, result: str | list[str]) -> bytes | None:
    """The places of the cuts, or the kernel's `Edit` and an ending."""
    if isinstance(result, list):
        return bytes(accumulate(map(len, map(str.encode, result[:-1])))) if len(result) > 1 else b""
    if (lemma := result.encode()) == word:
        return UNCHANGED
    if "\ufffd" in result:  # a byte-label rule may write half a character, which a string cannot hold
        return None
    start = max(word.lower().find(lemma[:3].lower()), 0)
    if word[start : start + 1].lower() != lemma[:1].lower():
        return bytes([0, 0, len(word)]) + lemma
    kept = 1 + len(commonprefix([word[start + 1 :], lemma[1:]]))
    return bytes([word[start] ^ lemma[0], start, len(word) - start - kept]) + lemma[kept:]


def _packed(row_of: Mapping[int, tuple[int, ...]], answers: list[bytes]) -> bytes:
    rows = {row: number for number, row in enumerate(_commonest(row_of.values(), 1 << ANSWER_ROW_BITS))}
    hashes = sorted(word_hash for word_hash, row in row_of.items() if row in rows)
    bits = min(max((len(hashes) // WORDS_A_BUCKET).bit_length(), 1), ANSWER_ROW_BITS)
    text = b"".join(answers)
    header = struct.pack("=5I", len(hashes), bits, len(answers) + 1, len(rows), len(text))
    sections = [
        array("Q", [(word_hash << ANSWER_ROW_BITS) % (1 << 64) | rows[row_of[word_hash]] for word_hash in hashes]),
        array("I", [bisect_left(hashes, bucket << (64 - bits)) for bucket in range((1 << bits) + 1)]),
        array("I", accumulate(map(len, answers), initial=0)),
        array("H", [number for row in rows for number in row]),
    ]
    return b"".join([header.ljust(ANSWERS_HEADER_BYTES, b"\0"), *map(bytes, sections), text])
