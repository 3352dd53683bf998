"""Replaces a word that a vocabulary lacks with the nearest form that it has. docs/backoff.md describes the method.

`Finders` are the ways to such a form. `Backoff` and the steps of `prepare` choose among them, and spell the answer.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os.path import commonprefix
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from morphloom.archive.manifest import Task
from morphloom.archive.reader import Archive
from morphloom.language.simpler_forms import Peeling, simpler_forms
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.arguments import NOT_TEXT, map_batch, require_null
from morphloom.runtime.rewriter import TextRewriter

if TYPE_CHECKING:
    from morphloom.vocabulary.word_list import WordList

HALF_LENGTHS = range(3, 33)  # a shorter word is found in another by chance
Result = TypeVar("Result")
FoldAll = Callable[[list[str]], list[str]]


class Tasks(Protocol):
    """What back-off needs of a language."""

    @property
    def archive(self) -> Archive: ...
    @property
    def preset(self) -> str: ...
    @property
    def tasks(self) -> Mapping[str, Task]: ...
    def analyzer(self, task: str) -> Analyzer: ...
    def with_preset(self, preset: str) -> Tasks: ...


class Simplifier:
    """A language's analyzers, as the `[backoff]` section of its pack chooses them."""

    def __init__(self, language: Tasks) -> None:
        self._language, archive = language, language.archive
        settings = archive.pack.backoff
        self.peeling: Peeling | None = None
        self.default_finders = ["variant", "simpler", "lemma"]
        if other_preset := settings.unknown_only.get(language.preset):
            language = language.with_preset(other_preset)
        else:
            task = settings.task
            self.peeling = Peeling(language.analyzer(task), language.tasks[task].show, settings.costs)
            self.default_finders += ["closest"] if settings.relatives else []
        self.lemmatizer = language.analyzer("lemmatize")

    def __reduce__(self) -> tuple[Any, ...]:
        return Simplifier, (self._language,)

    def forms(self, word: str, is_wanted: Callable[[str], object] = bool) -> list[str]:
        return simpler_forms(word, self.lemmatizer, self.peeling, is_wanted)


class Found(NamedTuple):
    """`form` keeps the letter case of the word where it can, and `entry` is spelt as the vocabulary has it."""

    form: str
    entry: str


class Finders:
    """Each finder takes a word, and gives one or several words of `counts`, or None.

    Words match if `fold_all` makes them equal, once `bare` has taken any marks off the vocabulary's. A finder whose
    analyzer is missing finds nothing.
    """

    def __init__(
        self,
        counts: Mapping[str, float],
        fold_all: FoldAll,
        simplifier: Simplifier | None,
        lemmatizer: Analyzer | None,
        segmenter: Analyzer | None = None,
        bare: Callable[[list[str]], list[str]] = list,
    ) -> None:
        self._counts, self._fold_all, self._simplifier, self._segmenter = counts, fold_all, simplifier, segmenter
        self._lemmatize = lemmatizer.text_rewriter().rewrite if lemmatizer else None
        # The best attested come last: the commonest, and of those the shortest.
        self._entries = sorted(sorted(sorted(counts), key=len, reverse=True), key=counts.__getitem__)
        self._words = bare(self._entries)
        self._folded = fold_all(self._words)
        self._by_spelling = dict(zip(self._folded, self._entries, strict=True))

    def chosen(self, names: Sequence[str]) -> list[Callable[[str], Found | None]]:
        finders = {
            "variant": self.variant,
            "simpler": self._simpler,
            "lemma": self._lemma,
            "closest": self._closest,
            "relative": self._commonest,
            "parts": self._parts,
            "halves": self._halves,
        }
        return [finders[name] for name in names]

    def _fold(self, word: str) -> str:
        return self._fold_all([word])[0]

    def _entry(self, word: str) -> str | None:
        return self._by_spelling.get(self._fold(word))

    def variant(self, word: str) -> Found | None:
        """The same word in any letter case, and with any mark or tag."""
        return Found(word, entry) if (entry := self._entry(word)) else None

    def _simpler(self, word: str) -> Found | None:
        """The known form that has lost the fewest affixes."""
        forms = self._simplifier.forms(word, self._entry) if self._simplifier else []
        return self.variant(forms[0]) if forms else None

    def _lemma(self, word: str) -> Found | None:
        return self.variant(self._lemmatize(word)) if self._lemmatize else None

    def _closest(self, word: str) -> Found | None:
        """Of the words with the same lemma, the one that begins most like this one, and then the best attested."""
        folded = self._fold(word)
        ranked = [(len(commonprefix([folded, self._folded[index]])), index) for index in self._relatives(word)]
        return self._found(max(ranked)[1]) if ranked else None

    def _commonest(self, word: str) -> Found | None:
        relatives = self._relatives(word)
        return self._found(relatives[-1]) if relatives else None

    def _found(self, index: int) -> Found:
        return Found(self._words[index], self._entries[index])

    def _relatives(self, word: str) -> list[int]:
        return self._by_lemma.get(self._fold(self._lemmatize(word)), []) if self._lemmatize else []

    @cached_property
    def _by_lemma(self) -> dict[str, list[int]]:
        assert self._lemmatize
        lemmas = self._lemmatize("\n".join(word.replace("\n", " ") for word in self._words)).split("\n")
        indexes: dict[str, list[int]] = {}
        for index, lemma in enumerate(self._fold_all(lemmas[: len(self._words)])):
            indexes.setdefault(lemma, []).append(index)
        return indexes

    def _parts(self, word: str) -> Found | None:
        """The lemmas of the word's parts, where all are known."""
        parts = self._segmenter.text_rewriter("lemma", "").rewrite(word).split() if self._segmenter else []
        entries = list(filter(None, map(self._entry, parts)))
        return Found(" ".join(parts), " ".join(entries)) if len(entries) == len(parts) > 1 else None

    def _halves(self, word: str) -> Found | None:
        """Two known words that spell the word, solid or with a hyphen. It needs no grammar of compounds."""
        _, halves = max(self._known_halves(self._fold(word)), default=(0, ""))
        return Found(halves, halves) if halves else None

    def _known_halves(self, folded: str) -> Iterator[tuple[float, str]]:
        known = self._by_spelling.get
        for cut in HALF_LENGTHS[: len(folded)]:
            rest = folded[cut:].removeprefix("-")
            if len(rest) in HALF_LENGTHS and (first := known(folded[:cut])) and (last := known(rest)):
                yield self._counts[first] * self._counts[last], f"{first} {last}"


class Backoff:
    """Replaces the words that your vocabulary lacks with forms that it has. `Language.backoff` makes one.

    Words are compared in the folded spelling that the pack uses for look-ups. A missing value, such as None or NaN,
    gives None.
    """

    def __init__(self, simplifier: Simplifier, vocabulary: WordList) -> None:
        self._arguments, self._lemmatizer = (simplifier, vocabulary), simplifier.lemmatizer
        counts: dict[str, float] = {}
        for word, count in zip(vocabulary.words, vocabulary.counts, strict=True):
            counts[word] = counts.get(word, 0) + count
        self._finders = Finders(counts, self._lemmatizer.model.folding.fold_all, simplifier, self._lemmatizer)
        self._chosen = self._finders.chosen(simplifier.default_finders)

    def __reduce__(self) -> tuple[Any, ...]:
        return Backoff, self._arguments

    def knows(self, word: str) -> bool:
        """Says whether the vocabulary has the word, in any letter case."""
        return _unless_null(self._finders.variant, word) is not None

    def nearest(self, word: str) -> str | None:
        """Returns the word if the vocabulary has it, or else its nearest form that the vocabulary has, or None."""
        return _unless_null(self._nearest, word)

    def lemmatize(self, word: str) -> str:
        """Does what `nearest` does, but returns the lemma where the vocabulary has no form of the word."""
        return _unless_null(self._lemmatize, word)

    def lemmatize_batch(self, words: Iterable[str]) -> list[str]:
        """Does what `lemmatize` does for each of the words."""
        return map_batch(lambda batch: list(map(self._lemmatize, map(str.__str__, batch))), words)

    def lemmatize_text(self, text: str) -> str:
        """Does what `lemmatize` does for every word of a text, and keeps what stands between the words."""
        return self.rewriter.rewrite(text)

    @cached_property
    def rewriter(self) -> TextRewriter:
        return self._lemmatizer.rewriter_calling(self._lemmatize)

    def _nearest(self, word: str) -> str | None:
        for find in self._chosen:
            if found := find(word):
                return found.form
        return None

    def _lemmatize(self, word: str) -> str:
        return self._nearest(word) or self._lemmatizer.whole.scanner.rewrite_word(word)


def _unless_null(work: Callable[[str], Result], text: str) -> Result:
    try:
        return work(str.__str__(text))  # a subclass gives a plain string, and any other type a TypeError
    except NOT_TEXT as error:
        return require_null(text, error)
