"""The files of one part of a corpus. Each is a document, in the old spelling or the new."""

import marshal
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO, Generic, TypeVar

from morphloom.errors import MorphloomError, UsageError
from morphloom.files import PathLike, display_name
from morphloom.language.language import Language
from morphloom.text.blocks import Block
from morphloom.text.old_spelling import SpellingCounts, count_spellings, has_spelling_reform
from morphloom.translation.reading.pairs import Pairs, text_of
from morphloom.translation.reading.reading import Layout, read_pairs
from morphloom.translation.report.figures import Spelling

Files = PathLike | Iterable[PathLike] | None
Batch = TypeVar("Batch", Pairs, Block)


def listed(files: Files) -> list[PathLike]:
    return [files] if isinstance(files, str | os.PathLike) else list(files or ())


class Spool(Generic[Batch]):
    """Keeps batches on disk for a second reading, which a pipe would not allow."""

    def __init__(self, kind: type[Batch], folder: PathLike | None) -> None:
        self._kind: type[Batch] = kind
        self._file: IO[bytes] = TemporaryFile(dir=folder)  # noqa: SIM115 (closed once it has been read)
        self._size = 0

    def add(self, batch: Batch) -> Batch:
        marshal.dump(marshal.dumps(tuple(batch)), self._file)
        self._size += 1
        return batch

    def __iter__(self) -> Iterator[Batch]:
        with self._file:
            self._file.seek(0)
            for _ in range(self._size):
                yield self._kind(*marshal.loads(marshal.load(self._file)))


@dataclass
class Reader:
    """`spellings` gains a row for each file that is read, if the language has an old spelling."""

    language: Language
    marks_old_spelling: bool
    layout: Layout = Layout()
    encoding: str = "utf-8"
    scratch: PathLike | None = None
    spellings: list[Spelling] = field(default_factory=list)

    def read(self, sources: Files, targets: Files = None) -> Iterator[Pairs]:
        sources, targets = listed(sources), listed(targets)
        if targets and len(sources) != len(targets):
            raise UsageError(f"{len(sources)} source and {len(targets)} target files are given. Give as many of each.")
        kinds = set()
        for index, source in enumerate(sources):
            batches = read_pairs(source, targets[index] if targets else None, self.layout, self.encoding)
            for pairs in self._document(batches, display_name(source)):
                kinds.add(pairs.targets is None)
                if len(kinds) > 1:
                    raise MorphloomError(f"of {display_name(source)} and the files before it, only some hold pairs.")
                yield pairs

    def _document(self, batches: Iterator[Pairs], name: str) -> Iterator[Pairs]:
        if not has_spelling_reform(self.language):
            yield from batches
            return
        counts = SpellingCounts()
        spool = Spool(Pairs, self.scratch) if self.marks_old_spelling else None
        for pairs in batches:
            counts += count_spellings(self.language, text_of(pairs.sources))
            if spool is None:
                yield pairs
            else:
                spool.add(pairs)
        self.spellings.append(Spelling(name, counts.old, counts.new, counts.is_old))
        yield from (pairs._replace(is_old_spelling=counts.is_old) for pairs in spool or ())
