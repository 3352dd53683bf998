"""Rewrites words and running text, for any number of threads."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import compress, count
from operator import ne

from morphloom import kernel
from morphloom.hints import Generic, TypeVar
from morphloom.runtime.arguments import NOT_TEXT, require_null

AnyScanner = TypeVar("AnyScanner")

CACHE_BITS = 20


class PerThread(threading.local, Generic[AnyScanner]):
    def __init__(self, make_scanner: Callable[[], AnyScanner]) -> None:
        self.scanner = make_scanner()


class TextRewriter:
    """Call it with UTF-8 that is cut at white space. Raises UnicodeError for other bytes."""

    cached_bytes_per_slot = 32

    def __init__(self, make_scanner: Callable[[], kernel.Scanner | kernel.Lister]) -> None:
        self._own = PerThread(make_scanner)
        self._cache = kernel.Cache(12, self.cached_bytes_per_slot)  # enough for a short text, and quick to make

    def __call__(self, text: bytes) -> bytes:
        return self._own.scanner.rewrite(text, self._cache_for(text))

    def _cache_for(self, text: bytes) -> kernel.Cache:
        cache = self._cache
        # When it is full it starts afresh: frequent words are soon back, and memory stays bounded.
        if cache.is_full() or (len(text) > cache.slot_count and cache.slot_count < 1 << CACHE_BITS):
            cache = self._cache = kernel.Cache(CACHE_BITS, self.cached_bytes_per_slot)
        return cache

    def rewrite(self, text: str) -> str:
        try:
            encoded = str.encode(text)
        except NOT_TEXT as error:
            return require_null(text, error)
        return self(encoded).decode(errors="replace")


class LineAwareRewriter(TextRewriter):
    """Rewrites a line again, with the `careful` rewriter, if it has changed and holds one of the `characters`."""

    def __init__(self, usual: TextRewriter, characters: str, careful: Callable[[], TextRewriter]) -> None:
        self._usual, self._characters, self._careful = usual, characters, careful

    @cached_property
    def _evidence(self) -> re.Pattern[bytes]:
        from unicodedata import normalize

        spellings = {normalize(form, character) for character in self._characters for form in ("NFC", "NFD")}
        return re.compile(b"|".join(re.escape(spelling.encode()) for spelling in spellings))

    def __call__(self, text: bytes) -> bytes:
        if (rewritten := self._usual(text)) == text:
            return text
        lines, results = text.split(b"\n"), rewritten.split(b"\n")
        changed = compress(count(), map(ne, lines, results))
        if doubtful := [index for index in changed if self._evidence.search(lines[index])]:
            again = self._careful()(b"\n".join([lines[index] for index in doubtful]))
            for index, result in zip(doubtful, again.split(b"\n"), strict=False):
                results[index] = result
        return b"\n".join(results)


class TextLister(TextRewriter):
    """For the formats that list each word's analyses."""

    cached_bytes_per_slot = 96

    def __init__(self, make_lister: Callable[[], kernel.Lister]) -> None:
        super().__init__(make_lister)
        self._make_lister = make_lister

    def all_pieces(self, text: bytes) -> list[bytes]:
        lister = self._own.scanner
        assert isinstance(lister, kernel.Lister)
        return list(lister.pieces(text, self._cache_for(text)))

    def pieces(self, text: bytes) -> Iterator[bytes]:
        """The output bit by bit, made as it is asked for, on any thread."""
        return self._make_lister().pieces(text, self._cache_for(text))
