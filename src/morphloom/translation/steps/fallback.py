"""The `singletons` and `unknown` steps: which tokens back off, and to which forms of the training vocabulary."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import filterfalse

from morphloom.kernel import word_spans
from morphloom.language.backoff import Simplifier
from morphloom.language.language import Language
from morphloom.language.vocabularies import open_folding
from morphloom.packs.recipes import Fallback
from morphloom.translation.steps.finders import Finder, Finders
from morphloom.translation.steps.tokens import Changes, Counts

IS_NUMBER = re.compile(r"[\W\d]+").fullmatch


class FallingBack:
    """A word only gives way to a better attested one, so that every chain ends at a word that stays.

    `counts` are keyed by `fold`. `affixes` are the split marks and pseudo-tags that earlier steps may have added.
    """

    def __init__(
        self,
        language: Language,
        counts: Counts,
        fold: Callable[[str], str],
        affixes: tuple[str, ...],
        step: Fallback,
        max_count: int,
    ) -> None:
        self._language, self._counts, self._fold, self._affixes = language, counts, fold, affixes
        self._step, self._max_count = step, max_count
        self._folding = open_folding(language.archive, language.archive.pack.folding)

    def __call__(self, tokens: list[str]) -> Changes:
        count, fold = self._counts.get, self._fold
        waiting = [token for token in tokens if count(fold(token), 0) <= self._max_count]
        waiting = list(filterfalse(IS_NUMBER, waiting))  # a decoder should copy it, not look for a likeness
        changes: Changes = {}
        for token, word in zip(waiting, self._bare(waiting), strict=True):
            if not word.isalpha() and not word_spans(self._folding, word):  # a path, a handle or markup
                continue
            rank = self._rank(fold(token))
            for find in self._finders:
                if (found := find(word)) and min(map(self._rank, found.split(" "))) > rank:
                    changes[token] = found
                    break
        if self._max_count and changes and (further := self(list({*" ".join(changes.values()).split()}))):
            return {
                token: " ".join(further.get(piece, piece) for piece in found.split())
                for token, found in changes.items()
            }
        return changes

    @cached_property
    def _finders(self) -> list[Finder]:
        language, step = self._language, self._step
        names: Sequence[str] = ["variant"] if step.forms is None else step.forms
        simplifier = lemmatizer = None
        if "lemmatize" in language.tasks:
            simplifier, lemmatizer = Simplifier(language), language.analyzer("lemmatize")
            if step.forms is None:  # as `lemmatize --unknown-to` does it
                names = ["variant", "simpler", "lemma", *(["closest"] if simplifier.takes_relatives else [])]
                lemmatizer = simplifier.lemmatizer
        segmenter = language.analyzer("segment") if "parts" in names and "segment" in language.tasks else None
        folding = lemmatizer.model.folding if lemmatizer else self._folding
        matching = folding if step.match == "folded" else None
        known = {token: count for token, count in self._counts.items() if count >= step.min_count}
        return Finders(known, matching, simplifier, lemmatizer, segmenter, self._bare).chosen(names)

    def _rank(self, token: str) -> tuple[int, int, str]:
        return self._counts.get(token, 0), -len(token), token

    def _bare(self, tokens: list[str]) -> list[str]:
        return [self._stripped(token) if token.endswith(self._affixes) else token for token in tokens]

    def _stripped(self, token: str) -> str:
        for affix in self._affixes:
            token = token.removesuffix(affix) or token
        return token
