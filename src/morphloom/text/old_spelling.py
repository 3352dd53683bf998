"""Tells a document in a language's old spelling from one in the new, by the words of the pack's `[spelling]`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.loading.languages import as_language


@dataclass(frozen=True)
class SpellingCounts:
    """How many words showed the `old` spelling, and how many the `new`. Use `+` to add up the pieces of a document."""

    old: int = 0
    new: int = 0

    def __add__(self, other: SpellingCounts) -> SpellingCounts:
        return SpellingCounts(self.old + other.old, self.new + other.new)

    @property
    def is_old(self) -> bool:
        """Whether more words showed the old spelling than the new."""
        return self.old > self.new


def has_spelling_reform(language: Language) -> bool:
    return bool(language.archive.pack.spelling.old)


def count_spellings(language: Language | PathLike, text: str | bytes) -> SpellingCounts:
    """Counts the words of a text that show whether it is in the old or the new spelling, such as daß and dass.

    Words in capitals do not count, since ß has always been written SS there.
    """
    words = as_language(language).archive.pack.spelling
    decoded = text if isinstance(text, str) else text.decode()
    old, new = (sum(len(_pattern(word).findall(decoded)) for word in age) for age in (words.old, words.new))
    return SpellingCounts(old, new)


@cache
def _pattern(word: str) -> re.Pattern[str]:
    """Begins with the word's second letter, because a search for literal text is many times faster."""
    first, rest = re.escape(word[:1].lower() + word[:1].title()[:1]), re.escape(word[1:])
    return re.compile(rf"{rest}\b(?<=\b[{first}]{rest})")
