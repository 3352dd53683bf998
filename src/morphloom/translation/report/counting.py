"""Works out figures from counts of distinct tokens."""

from collections.abc import Iterable, Mapping
from heapq import nlargest
from operator import countOf

from msgspec.structs import replace

from morphloom.translation.report.figures import Change, GrowthPoint, TextFigures, share
from morphloom.translation.steps.tokens import Changes, Counts

LISTED = 25


def describe(counts: Counts, sentences: int, training: Counts | None = None) -> TextFigures:
    """With `training`, also how much of the text that vocabulary covers."""
    words, singletons = sum(counts.values()), countOf(counts.values(), 1)
    figures = TextFigures(
        sentences=sentences,
        running_words=words,
        vocabulary=len(counts),
        mean_length=round(words / sentences, 2) if sentences else 0.0,
        singletons=singletons,
        singleton_rate=share(singletons, len(counts)),
    )
    if training is None:
        return figures
    unknown = [count for token, count in counts.items() if token not in training]
    return replace(
        figures,
        unknown_types=len(unknown),
        unknown_tokens=sum(unknown),
        unknown_type_rate=share(len(unknown), len(counts)),
        unknown_token_rate=share(sum(unknown), words),
        type_coverage=share(len(counts) - len(unknown), len(counts)),
        token_coverage=share(words - sum(unknown), words),
    )


def commonest(counts: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(token, counts[token]) for token in nlargest(LISTED, counts, key=counts.__getitem__)]


def commonest_changes(changes: Changes, texts: list[Counts]) -> list[Change]:
    counts = dict.fromkeys(changes, 0)
    for text in texts:
        for token in changes.keys() & text.keys():
            counts[token] += text[token]
    return [Change(token, changes[token], count) for token, count in commonest(counts)]


def growth(
    first_seen: list[str], sizes: Iterable[tuple[int, int]], tables: list[Changes], held_out: Mapping[str, Counts]
) -> dict[str, list[GrowthPoint]]:
    """The unknown rates of each held-out text against ever longer beginnings of the training text.

    `sizes` pairs a number of sentences with how many of the tokens `first_seen` they hold; `tables` rewrite those.
    """
    curves: dict[str, list[GrowthPoint]] = {name: [] for name in held_out}
    unknown = {name: set(counts) for name, counts in held_out.items()}
    start = 0
    for sentences, end in sizes:
        tokens, start = first_seen[start:end], end
        met = {piece for table in tables for piece in " ".join(map(table.get, tokens, tokens)).split(" ")}
        for name, counts in held_out.items():
            unknown[name] -= met
            curves[name].append(
                GrowthPoint(
                    sentences=sentences,
                    unknown_type_rate=share(len(unknown[name]), len(counts)),
                    unknown_token_rate=share(sum(map(counts.__getitem__, unknown[name])), sum(counts.values())),
                )
            )
    return curves
