"""The figures of a corpus. stats.json has these fields in this order, without those that are None."""

from typing import Any

import msgspec
from msgspec import Struct

TRAIN = "train"


class TextFigures(Struct, frozen=True, omit_defaults=True):
    """One side of one part. Rates are percentages. Only held-out text has the fields about unknown words."""

    sentences: int
    running_words: int
    vocabulary: int
    mean_length: float
    singletons: int
    singleton_rate: float
    unknown_types: int | None = None
    unknown_tokens: int | None = None
    unknown_type_rate: float | None = None
    unknown_token_rate: float | None = None
    type_coverage: float | None = None
    token_coverage: float | None = None


class Change(Struct, frozen=True, rename={"before": "from", "after": "to"}):
    before: str
    after: str
    count: int


class StepFigures(Struct, frozen=True, omit_defaults=True):
    """The source side after one step, and the commonest changes that the step made."""

    step: str
    train: TextFigures
    dev: TextFigures | None = None
    test: TextFigures | None = None
    changes: list[Change] | None = None

    @property
    def parts(self) -> dict[str, TextFigures]:
        named = {TRAIN: self.train, "dev": self.dev, "test": self.test}
        return {name: part for name, part in named.items() if part is not None}


class Spelling(Struct, frozen=True):
    """How many forms of the old spelling and of the new one a file has."""

    file: str
    old: int
    new: int
    is_old: bool


class GrowthPoint(Struct, frozen=True):
    """How much of a held-out text is unknown to the first `sentences` of the training text."""

    sentences: int
    unknown_type_rate: float
    unknown_token_rate: float


class Growth(Struct, frozen=True):
    """The curves before and after the steps that rewrite single tokens."""

    before: list[GrowthPoint]
    after: list[GrowthPoint]


class Figures(Struct, frozen=True):
    """`dropped` counts pairs by reason. The last three fields are keyed by part: train, dev or test."""

    language: str
    recipe: str
    dropped: dict[str, int]
    spelling: list[Spelling]
    steps: list[StepFigures]
    target: dict[str, TextFigures]
    growth: dict[str, Growth]
    unknown_words: dict[str, dict[str, int]]

    def as_dict(self) -> dict[str, Any]:
        content: dict[str, Any] = msgspec.to_builtins(self)
        return content


def share(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0
