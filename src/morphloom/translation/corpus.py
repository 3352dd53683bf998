"""Reads, filters and splits a corpus, and takes each part through the recipe's line steps."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from morphloom.errors import MorphloomError, UsageError
from morphloom.files import STANDARD_STREAM, PathLike
from morphloom.kernel import TokenCounter
from morphloom.language.language import Language
from morphloom.language.tokenizer import english_tokenizer
from morphloom.loading.languages import as_language
from morphloom.packs.recipes import Recipe, Tokenize
from morphloom.text.streams import default_threads
from morphloom.translation.options import Options
from morphloom.translation.reading.documents import Reader
from morphloom.translation.reading.filters import Filters, draw
from morphloom.translation.reading.pairs import Pairs, text_of
from morphloom.translation.reading.reading import Layout
from morphloom.translation.recipes import adapted, find_recipe
from morphloom.translation.report.figures import TRAIN, Spelling
from morphloom.translation.steps.steps import Steps
from morphloom.translation.steps.tokens import Counts
from morphloom.translation.survey import Survey
from morphloom.translation.treatment import SURPLUS_SPACE, Treatment
from morphloom.vocabulary.word_list import load_word_list


def _steps(language: Language | PathLike, options: Options) -> Steps:
    archive, own_vocab, own_protect, preset, settings = as_language(language).__reduce__()[1]
    if preset != "default" or settings:
        raise UsageError("a recipe chooses each step's preset and settings. Give them there, and not to `load`.")
    recipe = adapted(
        find_recipe(archive, options.recipe),
        skip=options.skip,
        hybrid=options.hybrid,
        only_old_spelling=options.only_old_spelling,
        lowercase=options.lowercase,
        escape=options.escape,
    )
    protect, vocab = (
        own if words is None else load_word_list(words, options.vocab_encoding, every_cell=every_cell)
        for words, own, every_cell in ((options.protect, own_protect, True), (options.vocab, own_vocab, False))
    )
    return Steps(archive, recipe, protect, vocab)


def _tidy(text: bytes) -> bytes:
    return SURPLUS_SPACE.sub(b"", text)


def tokenizes(recipe: Recipe) -> bool:
    return any(isinstance(step, Tokenize) for step in recipe.steps)


class Corpus:
    """`parts` has the counts of train, dev and test. Their texts wait in `scratch`."""

    def __init__(self, language: Language | PathLike, options: Options, scratch: Path | None = None) -> None:
        for path in options.inputs:  # a mistyped name should not wait for the files before it
            if path != STANDARD_STREAM:
                os.stat(path)
        self.options, self._scratch = options, scratch
        self.treatment = Treatment(_steps(language, options))
        self._recipe, self.language = self.treatment.recipe, self.treatment.steps.language()
        is_marked = self._recipe.converts_only_old_spelling
        self._reader = Reader(self.language, is_marked, options.layout, options.encoding, scratch)
        self._filters = Filters()
        self._tokenizers: tuple[Callable[[bytes], bytes], Callable[[bytes], bytes]] = _tidy, _tidy
        if tokenizes(self._recipe):
            target = _tidy if options.keep_target else english_tokenizer(self.language.archive)
            self._tokenizers = self.treatment.steps.of_lines(Tokenize()), target
        with ThreadPoolExecutor(1) as pool:
            helper = pool if (options.threads or default_threads()) > 1 else None
            self.parts = {
                name: Survey(name, self.treatment, self._tokenizers[1], scratch).read(batches, helper)
                for name, batches in self._selected().items()
            }
        if not self.parts[TRAIN].source.sentences:
            reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.dropped.items())
            cause = f"every pair was left out ({reasons}). Loosen the filters" if reasons else "it is empty"
            raise MorphloomError(f"there is no training text: {cause}.")

    @property
    def dropped(self) -> dict[str, int]:
        """How many training pairs were left out, by reason."""
        return dict(+self._filters.dropped)

    @property
    def spellings(self) -> list[Spelling]:
        return self._reader.spellings

    def _selected(self) -> dict[str, Iterable[Pairs]]:
        options, filters, read = self.options, self._filters, self._reader.read
        given = {"dev": (options.dev, options.dev_target), "test": (options.test, options.test_target)}
        held_out = {name: list(read(*files)) for name, files in given.items() if files[0]}
        train = filters.not_empty(read(options.train, options.target))
        if options.min_length or options.max_length or options.max_ratio:
            train = filters.of_length(train, self._tokenizers, options.lengths, options.max_ratio)
        if options.deduplicate:
            train = filters.distinct(train)
        if held_out and not options.keep_overlap:
            train = filters.apart_from(train, [pairs for batches in held_out.values() for pairs in batches])
        if size := options.dev_size + options.test_size:
            drawn, everything = draw(train, size, options.seed, self._scratch)
            train = filters.apart_from(everything, drawn)
            filters.dropped["overlap"] -= size  # these are not lost
            parts = {"dev": drawn[options.test_size :], "test": drawn[: options.test_size]}
            held_out |= {name: batches for name, batches in parts.items() if batches}
        return {TRAIN: train, **dict(sorted(held_out.items()))}

    def monolingual_counts(self) -> Counts:
        counter = TokenCounter()
        for pairs in replace(self._reader, layout=Layout()).read(self.options.monolingual):
            counter.add(self.treatment.versions(text_of(pairs.sources), pairs.is_old_spelling)[-1])
        return counter.counts()
