"""Follows distinct tokens through the steps, so that no step or figure needs to see the running text."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from operator import ne

Counts = dict[str, int]
# What each token becomes, for those that change: any number of tokens, with spaces between them.
Changes = dict[str, str]
Stage = Callable[[list[str]], Changes]


def changes_between(before: list[str], after: list[str]) -> Changes:
    return dict(compress(zip(before, after, strict=True), map(ne, before, after)))


def rewritten(rewrite: Callable[[str], str], tokens: list[str], separator: str = "\n") -> list[str]:
    """Runs a function of running text on all the tokens at once."""
    return rewrite(separator.join([*tokens, ""])).split(separator)[:-1]


def stage_of(rewrite: Callable[[str], str]) -> Stage:
    return lambda tokens: changes_between(tokens, rewritten(rewrite, tokens))


def summed(*tables: Mapping[str, int]) -> Counts:
    total = dict(tables[0])
    for table in tables[1:]:
        for token, count in table.items():
            total[token] = total.get(token, 0) + count
    return total


class Trace:
    """The `counts` of a text's tokens after the steps so far, and the changes that they were `given` by each."""

    def __init__(self, counts: Counts) -> None:
        self.counts = counts
        self.given: list[Changes] = []

    def copy(self) -> "Trace":
        twin = Trace(self.counts)
        twin.given = list(self.given)
        return twin

    def advance(self, changes: Changes) -> None:
        changes = {token: result for token, result in changes.items() if token in self.counts}
        if not changes:
            return
        before, counts = self.counts, dict(self.counts)
        for token in changes:
            del counts[token]
        for token, result in changes.items():
            for piece in result.split():
                counts[piece] = counts.get(piece, 0) + before[token]
        self.counts = counts
        self.given.append(changes)

    def table(self) -> Changes:
        """What the tokens that it began with have become."""
        table: Changes = {}
        for changes in reversed(self.given):
            table = table | {token: _through(table, result) for token, result in changes.items()}
        return table


def _through(changes: Changes, text: str) -> str:
    if " " not in text:
        return changes.get(text, text)
    return " ".join(filter(None, [changes.get(token, token) for token in text.split()]))


def run_stages(stages: Iterable[Stage], tokens: Iterable[str]) -> Changes:
    trace = Trace(dict.fromkeys(tokens, 1))
    for stage in stages:
        trace.advance(stage(list(trace.counts)))
    return trace.table()
