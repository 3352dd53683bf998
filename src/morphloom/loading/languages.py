"""Loads a language."""

from __future__ import annotations

import os
from collections.abc import Mapping

from morphloom.errors import UsageError
from morphloom.files import PathLike
from morphloom.hints import TYPE_CHECKING
from morphloom.language.language import Language, checked_settings
from morphloom.loading.cache import open_archive

if TYPE_CHECKING:
    from morphloom.language.tokenizer import Tokenizer
    from morphloom.vocabulary.word_list import WordList, WordSource


def load(
    language: PathLike,
    *,
    vocab: WordSource | None = None,
    protect: WordSource | None = None,
    preset: str | None = None,
    settings: Mapping[str, float] | None = None,
    encoding: str = "utf-8",
) -> Language:
    """Loads a language, given a built-in name such as `"de"`, the folder of a pack, or a compiled archive.

    `vocab` takes the place of the default vocabulary, and the words in `protect` are never changed. Each can be a file
    in the given `encoding`, a mapping of words to counts, or a collection of words. `preset` chooses another of the
    pack's methods. `settings` changes numbers of pack.toml, as in `{"min_length": 8}`. Dots lead into nested tables.
    """
    if not isinstance(language, str | os.PathLike):
        raise UsageError(f"a language is a name such as de, or a path, and not {repr(language)[:60]}.")
    user_words, protected = _words(vocab, encoding), _words(protect, encoding, every_cell=True)
    chosen = "default" if preset is None else preset
    return Language(open_archive(language), user_words, protected, chosen, checked_settings(settings or {}))


def as_language(language: Language | PathLike) -> Language:
    """For the functions that take a loaded language, or anything that `load` takes."""
    return language if isinstance(language, Language) else load(language)


def tokenizer_of(language: Language | PathLike) -> Tokenizer:
    """Returns the tokeniser of a language."""
    return as_language(language).tokenizer


def _words(source: WordSource | None, encoding: str, every_cell: bool = False) -> WordList | None:
    if source is None:
        return None
    from morphloom.vocabulary.word_list import load_word_list

    return load_word_list(source, encoding, every_cell=every_cell)
