"""A recipe fitted to training counts. It is saved as those counts, and fitted again when it is loaded."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, overload

import msgspec

from morphloom import __version__
from morphloom.archive.reader import Archive
from morphloom.errors import MorphloomError
from morphloom.files import STANDARD_STREAM, PathLike, open_output, read_text
from morphloom.guard import guarded, in_place
from morphloom.loading.cache import open_archive
from morphloom.packs.recipes import Hybrid, Normalize, Recipe, read_recipe
from morphloom.runtime.arguments import as_batch, check_text
from morphloom.text.blocks import Block, read_blocks
from morphloom.text.old_spelling import SpellingCounts, count_spellings, has_spelling_reform
from morphloom.text.selection import Selection
from morphloom.translation.reading.csv_column import csv_separator, rewrite_column
from morphloom.translation.reading.documents import Files, Spool, listed
from morphloom.translation.reading.pairs import plain_lines, text_of
from morphloom.translation.reading.reading import Layout, check_is_plain, layout_of
from morphloom.translation.reading.tsv import is_table
from morphloom.translation.steps import steps as fixed
from morphloom.translation.steps.steps import Steps
from morphloom.translation.steps.tokens import Changes, Counts, Stage, Trace, run_stages, summed
from morphloom.vocabulary.word_list import WordList

FROZEN = "frozen"
RECIPE_FILE, ARCHIVE_FILE, WORDS_FILE = "recipe.json", "language.far", "words.json"
SURPLUS_SPACE = re.compile(rb" (?:(?=[ \n])|(?<=^ ))", re.MULTILINE)


class LineStep(NamedTuple):
    name: str
    rewrite: Callable[[bytes], bytes]
    only_old_spelling: bool


class Progress(NamedTuple):
    """After the step `name`. `changes` are what it did, to training and held-out tokens that had these `counts`."""

    name: str
    training: Counts
    changes: Changes
    counts: list[Counts]


class Words(msgspec.Struct):
    training: Counts
    monolingual: Counts
    vocab: WordList | None
    protect: WordList | None


class Treatment:
    """Treats later text, such as the input to a trained system, as `prepare` treated the test text.

    Get one from `load_treatment`, and call `treat`, `treat_batch` or `treat_files`. It can be pickled.
    """

    def __init__(self, steps: Steps) -> None:
        self.steps, self.recipe = steps, steps.recipe
        self.line_steps = [
            LineStep(step.name, steps.of_lines(step), isinstance(step, Normalize) and step.documents == "old")
            for step in self.recipe.line_steps
        ]
        self.stages: list[Stage] = []
        self.copies: list[Trace] = []  # the training text and, in a hybrid corpus, its twin
        self._words = Words({}, {}, None, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _fitted, (self.steps.archive, self.recipe, self._words, self.steps.protects_parts)

    def versions(self, text: bytes, is_old_spelling: bool = False) -> list[bytes]:
        """Used by `prepare`. Returns whole lines of UTF-8 as they are, and then after each line step."""
        versions = [text]
        for step in self.line_steps:
            versions.append(
                step.rewrite(versions[-1]) if is_old_spelling or not step.only_old_spelling else versions[-1]
            )
        return versions

    def fit(self, training: Counts, monolingual: Counts, held_out: list[Trace]) -> Iterator[Progress]:
        """Used by `prepare`. Fits each token step to the counts, applies it to `held_out`, and yields the result."""
        self._words = Words(training, monolingual, self.steps.vocab, self.steps.protect)
        self.copies, further = [Trace(training)], Trace(monolingual)

        def run(name: str, stage: Stage, traces: list[Trace]) -> Progress:
            before = [trace.counts for trace in traces]
            tokens = before[0] if len(before) == 1 else {token: 0 for counts in before for token in counts}
            changes = stage(list(tokens))
            for trace in traces:
                trace.advance(changes)
            return Progress(name, self.training_counts(), changes, before)

        def advance(name: str, stage: Stage) -> Progress:
            self.stages.append(stage)
            return run(name, stage, [*self.copies, *held_out])

        yield advance("", fixed.compose)
        further.advance(fixed.compose(list(further.counts)))
        for step in self.recipe.token_steps:
            self.steps.monolingual = further.counts
            if isinstance(step, Hybrid):
                self.copies.append(twin := self.copies[0].copy())
                for own in step.twin:
                    yield run(f"hybrid: {own.name}", self.steps.of_tokens(own, twin.counts), [twin])
            else:
                yield advance(step.name, self.steps.of_tokens(step, self.training_counts()))
                if isinstance(step, Normalize) or step.name == "replace":
                    further.advance(self.stages[-1](list(further.counts)))
        if self.recipe.lowercase:
            yield advance("lowercase", fixed.lowercase)
        if self.recipe.escape:
            yield advance("", fixed.escape)

    def training_counts(self) -> Counts:
        """Returns how often each token occurs in the treated training text."""
        first, *twin = (trace.counts for trace in self.copies)
        return summed(first, *twin) if twin else first

    def rewriter(self, table: Changes, tidy: bool = False) -> Callable[[bytes], bytes]:
        """Used by `prepare`. Returns a function that replaces the tokens of lines by `table`, after the line steps."""
        rewrite = self._token_rewriter(lambda token: table.get(token, token)) if table else bytes
        leaves_gaps = tidy or "" in table.values()
        return (lambda text: SURPLUS_SPACE.sub(b"", rewrite(text))) if leaves_gaps else rewrite

    @cached_property
    def _rewrite_tokens(self) -> Callable[[bytes], bytes]:
        return self._token_rewriter(lambda token: run_stages(self.stages, [token]).get(token, token))

    def _token_rewriter(self, rewrite: Callable[[str], str]) -> Callable[[bytes], bytes]:
        """A tag or a placeholder with spaces in it is no token, but must be lower-cased and escaped as they are."""
        final = [fixed.compose, *[fixed.lowercase] * self.recipe.lowercase, *[fixed.escape] * self.recipe.escape]

        def finish(glued: str) -> str:
            changes = run_stages(final, pieces := glued.split())
            return " ".join([changes.get(piece, piece) for piece in pieces])

        return self.steps.chunk_rewriter(lambda token: finish(token) if " " in token else rewrite(token))

    def _treated(self, block: Block, is_old_spelling: bool) -> bytes:
        tokenized = self.versions(text_of(plain_lines(block)), is_old_spelling)[-1]
        return SURPLUS_SPACE.sub(b"", self._rewrite_tokens(tokenized))

    def _is_old_spelling(self, blocks: Iterable[Block]) -> bool:
        language = self.steps.language()
        counts = (count_spellings(language, block.text()) for block in blocks if has_spelling_reform(language))
        return sum(counts, SpellingCounts()).is_old

    @overload
    def treat(self, text: str) -> str: ...
    @overload
    def treat(self, text: float | None) -> None: ...
    def treat(self, text: str | float | None) -> str | None:
        """Returns `text` as the recipe rewrites it, with one line for each line.

        A recipe that converts only documents in the old spelling judges the text as a whole.
        A missing value, such as None or NaN, gives None.
        """
        check_text(text)
        if not isinstance(text, str):
            return None
        block = Block(text.encode(), "the text", 1, False)
        treated = self._treated(
            block, self.recipe.converts_only_old_spelling and self._is_old_spelling([block])
        ).decode()
        return treated if text.endswith("\n") else treated[:-1]

    def treat_batch(self, texts: Iterable[str]) -> list[str]:
        """Takes any iterable of texts, and returns a list of what `treat` gives for each."""
        batch = as_batch(texts)
        for index, text in enumerate(batch):
            check_text(text, f"item {index} of the batch")
        return list(map(self.treat, batch))

    def treat_files(
        self,
        files: Files,
        output: PathLike | None = None,
        *,
        encoding: str = "utf-8",
        column: int | Sequence[int] = (),
        field: str | Sequence[str] = (),
    ) -> None:
        """Treats a file or several, and writes the result to the file `output`. It returns nothing.

        With no `files` it reads standard input, and with no `output` it prints. `encoding` is that of the input.
        In TSV or CSV it treats the first column, or `column`, which counts from 1. In JSON Lines it treats `field`.
        The other columns and fields are kept. The spelling of each file is judged separately.
        """
        layout = layout_of(column, field)
        paths = listed(files) or [STANDARD_STREAM]
        with guarded(self.steps.archive.sources), in_place(paths), open_output(output) as stream:
            for path in paths:
                for data in self._treated_file(path, encoding, layout):
                    stream.write(data)
                    stream.flush()

    def _treated_file(self, path: PathLike, encoding: str, layout: Layout) -> Iterator[bytes]:
        blocks: Iterable[Block] = read_blocks([path], encoding, whole_lines=True)
        if not (first := next(iter(blocks), None)):
            return
        selection, separator = layout.side(0), None if layout.fields else csv_separator(path, first)
        if not selection and (separator or is_table(path, first)):
            selection = Selection(column=1)
        elif not selection:
            check_is_plain(path)
        blocks, is_old = chain([first], blocks), False
        if self.recipe.converts_only_old_spelling:
            spool = Spool(Block, None)
            is_old = self._is_old_spelling(map(spool.add, blocks))
            blocks = spool
        treat = partial(self._treated, is_old_spelling=is_old)
        if separator and separator != "\t":
            yield from rewrite_column(blocks, first.source, separator, next(iter(layout.columns), None), treat)
        elif selection:
            yield from (selection.rewrite(block, treat).removesuffix(b"\n") + b"\n" for block in blocks)
        else:
            yield from map(treat, blocks)

    def frozen_files(self) -> dict[str, bytes | memoryview]:
        """Used by `prepare`. Returns the content of each file that `load_treatment` reads, by its name.

        The archive is among them, so that no later change to the pack can change the treatment.
        """
        recipe = {"morphloom": __version__, "recipe": msgspec.to_builtins(self.recipe)}
        return {
            f"{FROZEN}/{RECIPE_FILE}": json.dumps(recipe, ensure_ascii=False, indent=2).encode() + b"\n",
            f"{FROZEN}/{WORDS_FILE}": msgspec.json.encode(self._words),
            f"{FROZEN}/{ARCHIVE_FILE}": self.steps.archive.data,
        }


def is_prepared(folder: PathLike) -> bool:
    return Path(folder, FROZEN, RECIPE_FILE).is_file()


def load_treatment(folder: PathLike) -> Treatment:
    """Takes a folder that `prepare` wrote, and returns the `Treatment` that is frozen in it.

    The folder holds the recipe, the training counts and the compiled pack, so neither corpus nor pack is needed.
    """
    if not is_prepared(folder):
        raise MorphloomError(f"{folder} has no {FROZEN}/{RECIPE_FILE}. Name a folder that `morphloom prepare` wrote.")
    frozen = Path(folder, FROZEN)
    saved = read_saved(frozen / RECIPE_FILE, dict[str, Any])
    _fill_in_match(saved.get("recipe"), "steps")
    recipe = read_recipe(saved.get("recipe"), "", str(frozen / RECIPE_FILE))
    words: Words = read_saved(frozen / WORDS_FILE, Words)
    protects_parts = saved.get("morphloom") != "0.1.0"
    return _fitted(open_archive(frozen / ARCHIVE_FILE), recipe, words, protects_parts)


def _fill_in_match(table: Any, key: str) -> None:
    """A saved step spells out all its keys, so one without `match` was fitted by a version that matched lower case."""
    steps = table.get(key) if isinstance(table, dict) else None
    for step in steps if isinstance(steps, list) else []:
        _fill_in_match(step, "twin")
        if isinstance(step, dict) and "forms" in step:
            step.setdefault("match", "lowercase")


def _fitted(archive: Archive, recipe: Recipe, words: Words, protects_parts: bool) -> Treatment:
    treatment = Treatment(Steps(archive, recipe, words.protect, words.vocab, protects_parts))
    for _ in treatment.fit(words.training, words.monolingual, []):
        pass
    return treatment


def read_saved(path: Path, schema: Any) -> Any:
    try:
        return msgspec.json.decode(read_text(path), type=schema)
    except msgspec.DecodeError as error:
        raise MorphloomError(f"{path} is damaged: {error}. Copy it again, or prepare the corpus anew.") from None
