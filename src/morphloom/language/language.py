"""A loaded language: what `morphloom.load` returns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from morphloom.archive.manifest import Task
from morphloom.archive.reader import Archive
from morphloom.errors import UsageError, suggest
from morphloom.hints import TYPE_CHECKING, Any
from morphloom.language.tasks import Analyzers
from morphloom.language.vocabularies import Vocabularies
from morphloom.runtime.analyzer import Analyzer, checked_parts
from morphloom.runtime.arguments import NOT_TEXT, checked_count, map_batch, require_null
from morphloom.runtime.split_marks import DEFAULT_MARKER

if TYPE_CHECKING:
    from morphloom.language.backoff import Backoff, Simplifier
    from morphloom.language.tokenizer import Tokenizer
    from morphloom.runtime.analysis import Analysis
    from morphloom.vocabulary.word_list import WordList, WordSource


def checked_settings(settings: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(settings, Mapping):
        raise UsageError(f'settings are a dict, such as {{"min_length": 8}}, and not {repr(settings)[:60]}.')
    return dict(settings)


class Language:
    """A language that `load` has opened. Its methods split, lemmatise, normalise and tokenise.

    A word that has no analysis stays as it is. A missing value, such as None or NaN, gives None. A language is
    immutable, so threads can share it, and it can be pickled.
    """

    __slots__ = ("_analyzers", "_arguments", "_simplifier", "_tokenizer")

    def __init__(
        self,
        archive: Archive,
        vocab: WordList | None,
        protect: WordList | None,
        preset: str,
        settings: dict[str, float],
    ) -> None:
        self._arguments = archive, vocab, protect, preset, settings
        presets = archive.pack.presets
        if not isinstance(preset, str) or preset not in presets:
            raise UsageError(f"the {self.name} pack has no preset {preset}. {suggest(str(preset), presets)}")
        tasks = presets[preset]
        if settings:
            from morphloom.language.overrides import overridden

            tasks = overridden(tasks, settings)
        self._analyzers = Analyzers(archive, tasks, Vocabularies(archive, vocab), protect)
        self._simplifier: Simplifier | None = None
        self._tokenizer: Tokenizer | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Language, self._arguments

    def __repr__(self) -> str:
        return f"<morphloom.Language {self.name}, preset {self.preset}>"

    @property
    def archive(self) -> Archive:
        """The compiled archive that the language was loaded from."""
        return self._arguments[0]

    @property
    def preset(self) -> str:
        """The name of the preset in use."""
        return self._arguments[3]

    @property
    def name(self) -> str:
        """The name of the language, such as `German`."""
        return self.archive.pack.name

    @property
    def tasks(self) -> Mapping[str, Task]:
        """The settings of each task by its name, with the preset and your own settings applied."""
        return self._analyzers.tasks

    @property
    def protected_words(self) -> list[str]:
        """The words that were given to `load` as `protect`."""
        protect = self._arguments[2]
        return [] if protect is None else list(protect.words)

    def with_settings(self, settings: Mapping[str, float]) -> Language:
        """Returns the same language with some numbers changed. This is quick, as the two share their vocabularies."""
        return self._variant(self.preset, {**self._arguments[4], **checked_settings(settings)})

    def with_preset(self, preset: str) -> Language:
        """Returns the same language with another preset. Your word lists and settings are kept."""
        return self._variant(preset, self._arguments[4])

    def _variant(self, preset: str, settings: dict[str, float]) -> Language:
        variant = Language(*self._arguments[:3], preset, settings)
        variant._analyzers.vocabularies = self._analyzers.vocabularies
        return variant

    def analyzer(self, task: str) -> Analyzer:
        """Returns the object that runs one task, binding it to its vocabularies on first use."""
        return self._analyzers[task]

    def analyze(self, word: str, n: int = 1, task: str | None = None) -> list[Analysis]:
        """Returns the `n` best analyses of a word, best first, or an empty list if it has none.

        `task` is `segment` by default or, if the pack has no such task, its first one.
        """
        task = task or ("segment" if "segment" in self.tasks else next(iter(self.tasks)))
        analyses = self._analyzers[task].analyze(word, n)
        if analyses and task == "segment" and "lemmatize" in self.tasks:
            # The rule that splits may inflect less, or choose another reading.
            analyses[0] = analyses[0]._replace(lemma=self.lemmatize(word))
        return analyses

    def segment(self, word: str, parts: str = "surface") -> list[str]:
        """Splits a word into its parts. With `parts="lemma"`, it returns the lemmas of the parts."""
        pieces = self._analyzers["segment"].pieces
        try:
            return pieces[parts if parts in pieces else checked_parts(parts)].scanner.rewrite_word(word)  # type: ignore[no-any-return]
        except NOT_TEXT as error:
            return require_null(word, error)

    def segment_batch(self, words: Iterable[str], parts: str = "surface") -> list[list[str]]:
        """Does what `segment` does for each of the words."""
        return map_batch(self._analyzers["segment"].pieces[checked_parts(parts)].scanner.rewrite_words, words)

    def segment_text(self, text: str, parts: str = "surface", marker: str = DEFAULT_MARKER) -> str:
        """Splits every word of a text, and writes `marker` and a space at each split. `join` takes them out again."""
        return self._analyzers["segment"].text_rewriter(checked_parts(parts), marker).rewrite(text)

    def lemmatize(self, word: str) -> str:
        """Returns the lemma of a word or, in Indonesian and Malay, its root."""
        try:
            return self._analyzers["lemmatize"].whole.scanner.rewrite_word(word)  # type: ignore[no-any-return]
        except NOT_TEXT as error:
            return require_null(word, error)

    def lemmatize_batch(self, words: Iterable[str]) -> list[str]:
        """Does what `lemmatize` does for each of the words."""
        return map_batch(self._analyzers["lemmatize"].whole.scanner.rewrite_words, words)

    def lemmatize_text(self, text: str) -> str:
        """Replaces every word of a text with its lemma, and keeps what stands between the words."""
        return self._analyzers["lemmatize"].text_rewriter().rewrite(text)

    def backoff(self, vocab: WordSource, encoding: str = "utf-8") -> Backoff:
        """Returns a lemmatiser that changes only the words that `vocab` lacks, and those as little as it can."""
        from morphloom.language.backoff import Backoff
        from morphloom.vocabulary.word_list import load_word_list

        return Backoff(self._simplifying(), load_word_list(vocab, encoding))

    def backoff_forms(self, word: str, n: int | None = None) -> list[str]:
        """Returns simpler forms of a word, from the one nearest to the word down to its lemma.

        `n` limits their number. The lemma is always kept, along with the `n - 1` nearest forms.
        """
        try:
            forms = self._simplifying().forms(word)
        except NOT_TEXT as error:
            return require_null(word, error)
        return forms if n is None else forms[:-1][: checked_count(n) - 1] + forms[-1:]

    def _simplifying(self) -> Simplifier:
        if self._simplifier is None:
            from morphloom.language.backoff import Simplifier

            self._simplifier = Simplifier(self)
        return self._simplifier

    @property
    def tokenizer(self) -> Tokenizer:
        """The tokeniser that `tokenize` and `tokenize_text` use."""
        if self._tokenizer is None:
            from morphloom.language.tokenizer import Tokenizer

            pack = self.archive.pack
            self._tokenizer = Tokenizer(self.archive, pack.tokenizer, pack.lists)
        return self._tokenizer

    def tokenize(self, text: str) -> list[str]:
        """Returns the tokens of a text: its words, numbers and punctuation marks."""
        return self.tokenizer.tokens(text)

    def tokenize_text(self, text: str) -> str:
        """Returns the text with one space between its tokens. Tabs and line ends are kept."""
        return self.tokenizer.rewrite(text)

    def normalize(self, word: str) -> str:
        """Returns a word in the language's standard spelling."""
        try:
            return self._analyzers["normalize"].whole.scanner.rewrite_word(word)  # type: ignore[no-any-return]
        except NOT_TEXT as error:
            return require_null(word, error)

    def normalize_batch(self, words: Iterable[str]) -> list[str]:
        """Does what `normalize` does for each of the words."""
        return map_batch(self._analyzers["normalize"].whole.scanner.rewrite_words, words)

    def normalize_text(self, text: str) -> str:
        """Normalises the spelling of every word of a text, and keeps what stands between the words."""
        return self._analyzers["normalize"].text_rewriter().rewrite(text)
