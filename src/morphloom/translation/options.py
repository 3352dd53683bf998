"""Everything that `prepare` and `stats` can be told."""

import os
from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass

from morphloom.errors import UsageError
from morphloom.files import PathLike
from morphloom.translation.reading.documents import Files, listed
from morphloom.translation.reading.reading import Layout, layout_of
from morphloom.vocabulary.word_list import WordSource

SIDES = {"train": "target", "dev": "dev_target", "test": "test_target"}
CORPUS_OPTIONS = (*SIDES, *SIDES.values(), "monolingual")


def _difference(source: PathLike, target: PathLike) -> tuple[str, ...]:
    """`de` and `en`, for news.de.gz and news.en.gz."""
    names = [os.fspath(source), os.fspath(target)]
    for _ in ("start", "end"):
        names = [name[len(os.path.commonprefix(names)) :][::-1] for name in names]
    return tuple(names)


def _paired(sources: Files, targets: Files) -> list[list[PathLike]]:
    """A glob or a set has no order of its own, so its files are paired by name where their names match."""
    given = [
        sorted(listed(side), key=os.fspath) if isinstance(side, Set) else listed(side) for side in (sources, targets)
    ]
    if isinstance(sources, Iterator | Set) or isinstance(targets, Iterator | Set):
        by_name = [sorted(side, key=os.fspath) for side in given]
        if len(set(map(_difference, *by_name))) == 1:
            return by_name
    return given


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is named after its option of the command."""

    train: Files = None
    target: Files = None
    dev: Files = None
    dev_target: Files = None
    test: Files = None
    test_target: Files = None
    monolingual: Files = None
    column: int | Sequence[int] = ()
    field: str | Sequence[str] = ()
    encoding: str = "utf-8"

    recipe: PathLike = "default"
    skip: Collection[str] = ()
    hybrid: bool = False
    only_old_spelling: bool = False
    lowercase: bool = False
    escape: bool = False
    keep_target: bool = False
    vocab: WordSource | None = None
    protect: WordSource | None = None
    vocab_encoding: str = "utf-8"

    min_length: int | None = None
    max_length: int | None = None
    max_ratio: float | None = None
    deduplicate: bool = False
    keep_overlap: bool = False
    dev_size: int = 0
    test_size: int = 0
    seed: int = 1
    threads: int | None = None

    def __post_init__(self) -> None:
        for sides in SIDES.items():  # into lists, since an iterator can be read only once
            for name, files in zip(sides, _paired(*(getattr(self, side) for side in sides)), strict=True):
                object.__setattr__(self, name, files)
        object.__setattr__(self, "monolingual", listed(self.monolingual))
        object.__setattr__(self, "skip", [self.skip] if isinstance(self.skip, str) else list(self.skip))
        faults = {
            "give the training text with --train.": not self.train,
            "give --dev or --dev-size, not both.": self.dev and self.dev_size,
            "give --test or --test-size, not both.": self.test and self.test_size,
            "--dev-target needs --dev.": self.dev_target and not self.dev,
            "--test-target needs --test.": self.test_target and not self.test,
            "--dev-size and --test-size are numbers of pairs, from 0 up.": min(self.dev_size, self.test_size) < 0,
            "--min-length is above --max-length. Swap them.": not self.lengths,
            "--max-ratio is the longer side over the shorter: at least 1.": not 1 <= (self.max_ratio or 1) < 1e9,
            "only one file can be standard input.": self.inputs.count("-") > 1,
        }
        for message, is_wrong in faults.items():
            if is_wrong:
                raise UsageError(message)

    @property
    def layout(self) -> Layout:
        return layout_of(self.column, self.field)

    @property
    def lengths(self) -> range:
        return range(self.min_length or 1, (self.max_length or 10**18) + 1)

    @property
    def inputs(self) -> list[PathLike]:
        return [path for name in CORPUS_OPTIONS for path in getattr(self, name)]
