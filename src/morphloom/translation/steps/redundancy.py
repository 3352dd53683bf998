"""Removes lexical redundancy: forms that the target language does not tell apart become one token, such as `Haus+s`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Any

from morphloom.errors import UsageError, suggest
from morphloom.files import PathLike, display_name
from morphloom.language.language import Language
from morphloom.language.tasks import archived_rule
from morphloom.loading.languages import as_language
from morphloom.text.blocks import read_blocks
from morphloom.text.tagged import (
    FORMATS,
    Token,
    ends_sentence,
    find_layout,
    is_conllu,
    marks_sentences,
    read_columns,
    read_conllu,
    without_heading,
)
from morphloom.translation.steps.tagger import Tagger

__all__ = ["Reducer", "Token"]

LEMMA = "lemma"  # stands for the token's lemma in a rule's output
NO_LEMMA = re.compile(r"|_|--|<\w+>|@\w+@")
EMPTY_FEATURE = re.compile(r"|_|\*|-[0-9]*")
WORD = re.compile(r"\S+")
SAMPLE_LINES = 2000
LINES_AT_ONCE = 1000
CACHED_TOKENS = 1 << 17


def _batches(path: PathLike, encoding: str, pauses: set[int]) -> Iterator[list[str]]:
    for block in read_blocks([path], encoding, whole_lines=True):
        lines = block.lines()
        pauses.clear()
        if not block.is_full:
            pauses.add(block.first_line + len(lines) - 1)
        yield lines


class Reducer:
    """Replaces inflected words with a lemma and a pseudo-tag, as the command `reduce` does."""

    def __init__(
        self, language: Language | PathLike, classes: Iterable[str] | None = None, model: str | None = None
    ) -> None:
        """`classes` names the word classes to reduce, and `model` a spaCy pipeline. The pack has defaults for both."""
        language = as_language(language)
        archive = language.archive
        settings = archive.pack.redundancy
        if not (known := settings.classes):
            raise UsageError(f"the {language.name} pack has no rules for lexical redundancy. Try de.")
        if isinstance(classes, str):
            classes = classes.replace(",", " ").split()
        self.classes = tuple(settings.default if classes is None else classes)
        for name in self.classes:
            if name not in known:
                raise UsageError(f"the {language.name} pack has no word class {name}. {suggest(name, known)}")
        self.tags = settings.pseudo_tags
        self._language, self._model = language, model or settings.model
        self._sentence_ends = settings.sentence_ends
        self._rules = [archived_rule(archive, known[name]) for name in self.classes]
        self._parts_of_speech = {row[0] for row in archive.pack.lists.get("parts_of_speech", ())}
        self._template = lru_cache(CACHED_TOKENS)(self._find_template)
        self._reduce = lru_cache(CACHED_TOKENS)(self._reduce_token)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._language, self.classes, self._model)

    def reduce(self, sentence: Iterable[Sequence[str]]) -> list[str]:
        """Reduces a tagged sentence, and returns one string for each token.

        A token is a row of its form, tag, lemma and features, of which the later ones may be left out. A token with no
        known lemma stays as it is.
        """
        return [self._reduce(Token(*token)) for token in sentence]

    def reduce_lines(self, lines: Iterable[str], tokenized: bool = True) -> Iterator[str]:
        """Tags and reduces text with one sentence a line, using spaCy. If it is `tokenized`, its spaces are kept."""
        if isinstance(lines, str):
            raise TypeError("reduce_lines takes a list of lines, not one string.")
        remaining = iter(lines) if tokenized else map(self._language.tokenizer.rewrite, lines)
        while batch := list(islice(remaining, LINES_AT_ONCE)):
            yield from self._reduce_batch(batch)

    def reduce_file(
        self, path: PathLike, encoding: str = "utf-8", format: str | None = None, tokenized: bool = False
    ) -> Iterator[str]:
        """Reduces a file of plain or tagged text, and yields one line for each sentence.

        If you give no `format`, it is recognised from the file's first lines.
        """
        if format not in (None, *FORMATS):
            raise UsageError(f"there is no format {format}. {suggest(str(format), FORMATS)}")
        pauses: set[int] = set()  # the line at which the input has last paused or ended
        batches, sample = _batches(path, encoding, pauses), list[str]()
        for batch in () if format == "text" else batches:
            sample += batch
            if len(sample) >= SAMPLE_LINES or (pauses and ends_sentence(sample, self._sentence_ends)):
                break
        rest = chain.from_iterable(batches)
        sentences = None if format == "text" else self._read_tagged(sample, rest, display_name(path), format, pauses)
        if sentences is None:
            return (line for batch in chain([sample], batches) for line in self.reduce_lines(batch, tokenized))
        return (" ".join(map(self._reduce, sentence)) for sentence in sentences)

    def _read_tagged(
        self, first: list[str], rest: Iterator[str], source: str, format: str | None, pauses: set[int]
    ) -> Iterator[list[Token]] | None:
        """None for raw text."""
        sample = [row for line in first[:SAMPLE_LINES] for row in line.split("\r")]
        rest = chain(first[SAMPLE_LINES:], rest)
        if format == "conllu" or (format is None and is_conllu(sample)):
            return read_conllu(chain(sample, rest), source, self._parts_of_speech, pauses)
        layout = find_layout(sample, source, self._parts_of_speech)
        if layout is None and format is None:
            return None
        sample = without_heading(sample, layout)
        ends = () if marks_sentences(sample, layout, self._sentence_ends) else self._sentence_ends
        return read_columns(chain(sample, rest), source, layout, ends, len(sample) if len(first) < SAMPLE_LINES else 0)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self._model)

    def _reduce_batch(self, lines: list[str]) -> list[str]:
        composed = (WORD.findall(unicodedata.normalize("NFC", line)) for line in lines)
        tokens = iter(self._tagger.tag(composed))
        return [WORD.sub(lambda word: self._reduce(next(tokens)._replace(form=word[0])), line) for line in lines]

    def _reduce_token(self, token: Token) -> str:
        lemma = self._lemma(token)
        if lemma is None:
            return token.form
        form, stem = (unicodedata.normalize("NFC", text).lower() for text in (token.form, lemma))
        ending = form.removeprefix(stem) if form.startswith(stem) else ""
        template = self._template(token.tag, token.features, ending)
        return template.replace(LEMMA, lemma) if template else token.form

    def _lemma(self, token: Token) -> str | None:
        if token.lemma is None:
            return self._language.lemmatize(token.form) if "lemmatize" in self._language.tasks else None
        choices = [choice for choice in token.lemma.split("|") if not NO_LEMMA.fullmatch(choice)]
        if token.form in choices or not choices:
            return token.form if choices else None
        # A tagger that learnt an older spelling must not bring it back.
        is_normal = "normalize" in self._language.tasks and self._language.normalize(token.form) == token.form
        return self._language.normalize(choices[0]) if is_normal else choices[0]

    def _find_template(self, tag: str, features: str, ending: str) -> str | None:
        """What the first rule that accepts these tags writes."""
        tags = [name for name in re.split(r"[.|\s]", f"{tag} {features}") if not EMPTY_FEATURE.fullmatch(name)]
        described = " ".join([*tags, f"Ending={ending}"] if ending else tags)
        return next(filter(None, (rule.apply(described) for rule in self._rules)), None)
