"""Runs one job on each shard of a corpus, and remembers which are finished."""

import json
import os
import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from morphloom.errors import UsageError
from morphloom.files import digest_file, foreign_file
from morphloom.folders import temporary_folder
from morphloom.guard import check_output, guarded
from morphloom.text.shards.places import Place

Job = Callable[[str, str], None]  # from a local input file to a local output file

RECORDS = ".morphloom"


class Record(NamedTuple):
    """`work` stands for the job and its input. `output` is a digest, and `version` spares reading the output again."""

    work: str = ""
    output: str = ""
    version: str = ""
    replaced: str = ""  # the digest of an earlier output, until the new one is in its place


class Shard(NamedTuple):
    source: Place
    folder: Place
    name: str
    job_digest: str

    @property
    def target(self) -> Place:
        return self.folder / self.name

    @property
    def record(self) -> Place:
        return self.folder / RECORDS / f"{self.name}.done"

    @property
    def drafts(self) -> Place:
        return self.folder / RECORDS / f"{self.name}.drafts"

    def work(self) -> str:
        return sha256(repr((self.job_digest, self.source.version())).encode()).hexdigest()


def plan(sources: Sequence[Place], folder: Place, job_digest: str) -> list[Shard]:
    """Each output has its input's name, beneath what the inputs' folders have in common."""
    if folder.is_file():
        raise UsageError(f"{folder} is a file, and shards need a folder. Give another -o.")
    if any(folder.holds(source) for source in sources):
        raise UsageError(f"the output folder {folder} holds input shards. Give -o a folder outside the input.")
    paths = [posixpath.normpath("/" + source.name_in_folders.lstrip("/")) for source in sources]
    common = posixpath.commonpath(list(map(posixpath.dirname, paths)))
    names = [posixpath.relpath(path, common) for path in paths]
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise UsageError(f"{times} inputs would be written to {folder / name}. Give each a run and a folder.")
    return [Shard(source, folder, name, job_digest) for source, name in zip(sources, names, strict=True)]


def _read_record(shard: Shard) -> Record:
    if not shard.record.is_file():
        return Record()
    try:
        return Record(**json.loads(shard.record.read()))
    except (ValueError, TypeError):
        # Version 0.1.0 kept no digest of the output, but wrote the record after it.
        is_older = shard.target.is_local and os.path.getmtime(shard.target.path) <= os.path.getmtime(shard.record.path)
        return Record(replaced=shard.target.digest() if is_older else "")


def _earlier_output(shard: Shard) -> tuple[Record, str]:
    """The record, and the digest of the output if there is one. A file that no run left there is refused."""
    if not shard.target.exists():
        return Record(), ""
    if shard.target.is_file():
        record = _read_record(shard)
        digest = record.output if record.version == shard.target.version() else shard.target.digest()
        if digest in (record.output, record.replaced):
            return record, digest
    raise foreign_file(str(shard.target))


def is_finished(shard: Shard) -> bool:
    if shard.target.is_local:
        check_output(shard.target.path)
    record, digest = _earlier_output(shard)
    return bool(digest) and digest == record.output and record.work == shard.work()


@contextmanager
def _draft(shard: Shard) -> Iterator[str]:
    """A local path with the shard's name: on the output's own disk, if that is local."""
    shard.drafts.make_folder()
    with temporary_folder(shard.drafts.path if shard.drafts.is_local else None) as folder:
        yield os.path.join(folder, posixpath.basename(shard.name))


def _write_record(shard: Shard, record: Record) -> None:
    with _draft(shard) as draft:
        with open(draft, "w", encoding="ascii") as stream:
            json.dump(record._asdict(), stream)
        shard.record.take(draft, shard.drafts)


def run_shard(job: Job, shard: Shard) -> None:
    """The record goes first, so that a worker killed at any point leaves no output that looks like a user's file."""
    work = shard.work()
    with guarded(alone=True), shard.source.local_copy() as source, _draft(shard) as draft:
        job(source, draft)
        record = Record(work, digest_file(draft), replaced=_earlier_output(shard)[1])
        _write_record(shard, record)
        shard.target.take(draft, shard.drafts)
    _write_record(shard, record._replace(version=shard.target.version(), replaced=""))


def remove_drafts(shards: Sequence[Shard]) -> None:
    """Deletes what killed workers left half written. Other runs may be writing other shards into the folder."""
    for shard in shards:
        shard.drafts.remove(recursive=True)


def remove_outputs(shards: Sequence[Shard]) -> None:
    """Their folder goes too, unless it holds something else."""
    for shard in shards:
        shard.target.remove()
        shard.record.remove()
    shards[0].folder.remove_if_empty()
