"""The one pass over a part of the corpus: runs the line steps, counts tokens, and keeps the result for writing."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from itertools import count
from pathlib import Path

from morphloom.kernel import TokenCounter
from morphloom.progress import Progress
from morphloom.translation.reading.pairs import Pairs, text_of
from morphloom.translation.treatment import Treatment


class Side:
    """Counts a text before and after each of its line steps, and appends the last version to `path`."""

    def __init__(self, step_names: list[str], path: Path | None) -> None:
        self.counters = [TokenCounter()]
        for name in step_names:  # moving tokens changes no count
            self.counters.append(self.counters[-1] if name == "front" else TokenCounter())
        self.path, self.sentences = path, 0
        if path:
            path.touch()

    def add(self, versions: list[bytes], sentences: int) -> None:
        self.sentences += sentences
        for counter, text in dict(zip(self.counters, versions, strict=True)).items():
            counter.add(text)
        if self.path:
            with self.path.open("ab") as stream:
                stream.write(versions[-1])


class Survey:
    """`sizes` pairs 10, 20, 50, 100, … sentences, and all of them, with the vocabulary that they reach."""

    def __init__(self, name: str, treatment: Treatment, target_step: Callable[[bytes], bytes], scratch: Path | None):
        self.name, self._treatment, self._target_step = name, treatment, target_step
        self.source = Side([step.name for step in treatment.line_steps], scratch and scratch / f"{name}.source")
        self.target = Side([], scratch and scratch / f"{name}.target")
        self.sizes: list[tuple[int, int]] = []

    def read(self, batches: Iterable[Pairs], pool: Executor | None) -> "Survey":
        """With a `pool`, the target side is done beside the source."""
        with Progress(self.name, None, unit=" sentences") as progress:
            for pairs, is_round in _cut_at_round_sizes(batches):
                target = pool.submit(self._add_target, pairs) if pool else None
                versions = self._treatment.versions(text_of(pairs.sources), pairs.is_old_spelling)
                self.source.add(versions, len(pairs.sources))
                if target:
                    target.result()
                else:
                    self._add_target(pairs)
                if is_round:
                    self._note_size()
                progress.advance(len(pairs.sources))
        self._note_size()
        return self

    def _add_target(self, pairs: Pairs) -> None:
        if pairs.targets is not None:
            self.target.add([self._target_step(text_of(pairs.targets))], len(pairs.targets))

    def _note_size(self) -> None:
        if (size := (self.source.sentences, len(self.source.counters[-1]))) not in self.sizes:
            self.sizes.append(size)


def _cut_at_round_sizes(batches: Iterable[Pairs]) -> Iterator[tuple[Pairs, bool]]:
    round_sizes = (step * 10**power for power in count(1) for step in (1, 2, 5))
    done, due = 0, next(round_sizes)
    for pairs in batches:
        while len(pairs.sources) >= due - done:
            yield pairs.part(0, due - done), True
            pairs, done, due = pairs.part(due - done, None), due, next(round_sizes)
        if pairs.sources:
            yield pairs, False
            done += len(pairs.sources)
