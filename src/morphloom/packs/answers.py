"""Works out the answers for a pack's commonest words beforehand, since looking one up is ten times quicker."""

from collections.abc import Iterator
from itertools import accumulate

from morphloom.archive.layout import ANSWERED_TASKS
from morphloom.archive.manifest import DEFAULT_PRESET
from morphloom.archive.reader import Archive
from morphloom.kernel import MAX_ANSWERED_BYTES, Trie
from morphloom.language.tasks import Analyzers
from morphloom.language.vocabularies import Vocabularies
from morphloom.packs.contents import Contents
from morphloom.runtime.analyzer import Analyzer
from morphloom.vocabulary.entries import Entries, build_table

ANSWERED_WORDS = 75_000  # each in small letters and with a capital


def answers_table(archive: Archive, contents: Contents) -> bytes:
    """A vocabulary whose keys are words as they are typed, with a member for each of ANSWERED_TASKS."""
    analyzers = Analyzers(archive, archive.pack.presets[DEFAULT_PRESET], Vocabularies(archive), None)
    tasks = [name for name in ANSWERED_TASKS if name in analyzers.tasks]
    common = _commonest(contents, archive.pack.reads_bytes)
    words = {name: _whole_words(common, analyzers[name]) for name in tasks}
    searched = {name: _answers(name, analyzers[name], words[name]) for name in tasks}
    table = build_table([_entries(words.get(name, ()), searched.get(name, [])) for name in ANSWERED_TASKS], True)
    for name in tasks:
        answering = Analyzer(analyzers[name].model, analyzers[name].marks, answers=Trie(table), task=name)
        if _answers(name, answering, words[name]) != searched[name]:
            raise AssertionError(f"the stored answers of {name} differ from those of the search")
    return table


def _commonest(contents: Contents, are_bytes: bool) -> list[str]:
    costs: dict[str, float] = {}
    for entries in contents.vocabularies.values():
        for key, cost in zip(entries.keys, entries.costs, strict=True):
            costs[key] = min(cost, costs.get(key, cost))
    keys = sorted(costs, key=costs.__getitem__)[:ANSWERED_WORDS]
    words = [key.encode("latin-1").decode() for key in keys] if are_bytes else keys
    typed = {*words, *map(str.capitalize, words)}
    return sorted(word for word in typed if len(word.encode()) <= MAX_ANSWERED_BYTES)


def _whole_words(words: list[str], analyzer: Analyzer) -> tuple[str, ...]:
    text = "\n".join(words)
    return tuple(sorted({text[start:end] for start, end in analyzer.word_spans(text)}.intersection(words)))


def _answers(task: str, analyzer: Analyzer, words: tuple[str, ...]) -> list[str]:
    if task != "segment":
        return analyzer.whole.scanner.rewrite_words(words)
    return ["".join(_cuts(parts)) for parts in analyzer.pieces["surface"].scanner.rewrite_words(words)]


def _cuts(parts: list[str]) -> Iterator[str]:
    """A character for each cut, whose code is the number of bytes before it."""
    return map(chr, accumulate(len(part.encode()) for part in parts[:-1]))


def _entries(words: tuple[str, ...], answers: list[str]) -> Entries:
    # A byte-label rule may write half a character, which a string cannot hold.
    kept = [(word, answer) for word, answer in zip(words, answers, strict=True) if "\ufffd" not in answer]
    return Entries([word.encode().decode("latin-1") for word, _ in kept], [0.0] * len(kept), [one for _, one in kept])
