"""Replaces a word that a vocabulary lacks with the nearest form that it has. docs/backoff.md describes the method.

The work is done in kernel/backoff/. This sets it up as a pack asks.
"""

from __future__ import annotations

from functools import cached_property, partial

from morphloom import kernel
from morphloom.hints import TYPE_CHECKING
from morphloom.kernel.backoff.forms import SimplerForms
from morphloom.kernel.backoff.known import Known
from morphloom.kernel.backoff.nearest import NearestWriter
from morphloom.runtime.arguments import NOT_TEXT, map_batch, require_null
from morphloom.runtime.bindings import COPY_SLOT
from morphloom.runtime.rewriter import PerThread, TextRewriter

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any, Protocol, TypeVar

    from morphloom.archive.manifest import Task
    from morphloom.archive.reader import Archive
    from morphloom.runtime.analyzer import Analyzer
    from morphloom.vocabulary.word_list import WordList

    Result = TypeVar("Result")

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


def simpler_forms(
    lemmatizer: Analyzer, peeling: kernel.Model | None, roles: list[tuple[float, bool, bool]], known: Known | None
) -> SimplerForms:
    """For one thread."""
    return SimplerForms(lemmatizer.lemma_writer(), peeling, roles, known)


class Simplifier:
    """A language's analyzers, as the `[backoff]` section of its pack chooses them.

    `make_forms(known)` gives one thread its finder of simpler forms.
    """

    def __init__(self, language: Tasks) -> None:
        self._language, settings = language, language.archive.pack.backoff
        peeling, roles, self.takes_relatives = None, [], False
        if other_preset := settings.unknown_only.get(language.preset):
            language = language.with_preset(other_preset)
        else:
            analyzer, show = language.analyzer(settings.task), language.tasks[settings.task].show
            peeling, self.takes_relatives = analyzer.model, settings.relatives
            roles = [
                (settings.costs.get(role, 1), show.get(role, show.get("default")) == "nothing", role == COPY_SLOT)
                for role in analyzer.roles
            ]
        self.lemmatizer = language.analyzer("lemmatize")
        self.make_forms = partial(simpler_forms, self.lemmatizer, peeling, roles)
        self._own = PerThread(partial(self.make_forms, None))

    def __reduce__(self) -> tuple[Any, ...]:
        return Simplifier, (self._language,)

    def forms(self, word: str) -> list[str]:
        """Nearest first, and the lemma last."""
        return self._own.scanner.forms(word)

    def nearest_writer(self, known: Known) -> NearestWriter:
        """For one thread."""
        return NearestWriter(self.make_forms(known), self.takes_relatives)


class Backoff:
    """Replaces the words that your vocabulary lacks with forms that it has. `Language.backoff` makes one.

    Words are compared in the folded spelling that the pack uses for look-ups. A missing value, such as None or NaN,
    gives None.
    """

    def __init__(self, simplifier: Simplifier, vocabulary: WordList) -> None:
        self._arguments, (words, counts) = (simplifier, vocabulary), vocabulary
        if len(set(words)) < len(words):
            totals = dict.fromkeys(words, 0.0)
            for word, count in zip(words, counts, strict=True):
                totals[word] += count
            words, counts = list(totals), list(totals.values())
        self._known = Known(words, counts, words, simplifier.lemmatizer.model.folding)
        self._make_writer = partial(simplifier.nearest_writer, self._known)
        self._own = PerThread(self._make_writer)

    def __reduce__(self) -> tuple[Any, ...]:
        return Backoff, self._arguments

    def knows(self, word: str) -> bool:
        """Says whether the vocabulary has the word, in any letter case."""
        return _unless_null(self._entry, word) is not None

    def nearest(self, word: str) -> str | None:
        """Returns the word if the vocabulary has it, or else its nearest form that the vocabulary has, or None."""
        return _unless_null(self._nearest, word)

    def lemmatize(self, word: str) -> str:
        """Does what `nearest` does, but returns the lemma where the vocabulary has no form of the word."""
        return _unless_null(self._lemmatize, word)

    def lemmatize_batch(self, words: Iterable[str]) -> list[str]:
        """Does what `lemmatize` does for each of the words."""
        return map_batch(lambda batch: list(map(self._lemmatize, batch)), words)

    def lemmatize_text(self, text: str) -> str:
        """Does what `lemmatize` does for every word of a text, and keeps what stands between the words."""
        return self.rewriter.rewrite(text)

    @cached_property
    def rewriter(self) -> TextRewriter:
        make_writer = self._make_writer  # a lambda that held `self` would keep its tables until the collector runs
        return TextRewriter(lambda: kernel.Scanner(make_writer()))

    def _entry(self, word: str) -> str | None:
        return self._known.entry(self._known.key(word))

    def _nearest(self, word: str) -> str | None:
        form, is_known = self._own.scanner.nearest(word)
        return form if is_known else None

    def _lemmatize(self, word: str) -> str:
        return self._own.scanner.nearest(word)[0]


def _unless_null(work: Callable[[str], Result], text: str) -> Result:
    try:
        return work(text)
    except NOT_TEXT as error:
        return require_null(text, error)
