"""Turns a text command into a job for each shard, which carries every file that it needs."""

import hashlib
import os
import sys
import tempfile
import threading
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from typing import Any

from morphloom import __version__
from morphloom.errors import UsageError
from morphloom.files import STANDARD_STREAM, names_folder, names_shards, read_text
from morphloom.guard import check_output, note_inputs
from morphloom.loading.grammars import compile
from morphloom.packs.folder import GRAMMAR_SUFFIX, find_pack
from morphloom.progress import Progress
from morphloom.text.shards import shards
from morphloom.text.shards.places import Place, find_files

ARCHIVE_OPTIONS = ("language", "source")
FILE_OPTIONS = ("vocab", "protect", "unknown_to")
WITHOUT_EFFECT = ("output", "scheduler", "threads")

_unpacking = threading.Lock()


class CommandJob:
    """`arguments.files` holds what precedes the shard, which is `apply`'s rule."""

    def __init__(self, command: str, arguments: Namespace) -> None:
        self.command, self.options = command, dict(vars(arguments))
        self.carried: dict[str, tuple[str, bytes]] = {}
        for option in (*ARCHIVE_OPTIONS, *FILE_OPTIONS):
            if (name := self.options.get(option)) is None:
                continue
            if option in ARCHIVE_OPTIONS and (find_pack(name) or name.endswith(GRAMMAR_SUFFIX)):
                self.carried[option] = "archive.far", bytes(compile(name).archive.data)
            else:
                note_inputs([name])
                with open(name, "rb") as stream:
                    self.carried[option] = os.path.basename(name), stream.read()
        self._unpacked: dict[str, Any] | None = None

    def digest(self) -> str:
        options = {name: value for name, value in self.options.items() if name not in (*WITHOUT_EFFECT, *self.carried)}
        files = {option: hashlib.sha256(data).hexdigest() for option, (_, data) in self.carried.items()}
        return repr((__version__, self.command, sorted(options.items()), files))

    def __call__(self, source: str, target: str) -> None:
        with _unpacking:
            self._unpacked = self._unpacked or self._unpack()
        changes = {"files": [*self.options["files"], source], "output": target}
        import_module(f"morphloom.cli.{self.command}").run(Namespace(**self._unpacked | changes))

    def _unpack(self) -> dict[str, Any]:
        self._folder = tempfile.TemporaryDirectory(prefix="morphloom-")  # removed with the job
        paths = {}
        for option, (name, data) in self.carried.items():
            paths[option] = os.path.join(self._folder.name, f"{option}-{name}")
            with open(paths[option], "wb") as stream:
                stream.write(data)
        return self.options | paths | {"loaded": []}


def run_on_shards(command: str, arguments: Namespace) -> None:
    leading = []
    if command == "apply":
        from morphloom.loading.rules import is_single_fst

        leading = arguments.files[: not is_single_fst(arguments.source)]
    patterns = [name for name in arguments.files[len(leading) :] if name != STANDARD_STREAM]
    reads_stream = not patterns or STANDARD_STREAM in arguments.files
    sources = find_files(patterns)
    output = None if arguments.output in (None, STANDARD_STREAM) else Place.at(arguments.output)
    is_folder = output is not None and (names_folder(arguments.output) or output.is_folder())
    if command == "vocab" and is_folder:
        raise UsageError(f"{arguments.output} names a folder, and the counts are one file. Add the file's name.")
    if not arguments.scheduler and (output is None or command == "vocab" or not (is_folder or _are_shards(patterns))):
        if reads_stream and patterns:
            raise UsageError("standard input cannot be read among folders, globs and URLs. Save it in a file.")
        _run_once(command, arguments, leading, sources, output)
        return
    if reads_stream:
        raise UsageError("a folder for -o, or --scheduler, needs input files, and cannot take standard input.")
    if output is None:
        raise UsageError("with --scheduler, give -o: a place that every worker can write to.")
    note_inputs(source.path for source in sources if source.is_local)
    arguments.files = leading
    if arguments.scheduler:
        arguments.threads = arguments.threads or 1  # a worker runs a shard on each of its own threads
    if command == "vocab":
        _count(sources, output, arguments)
    else:
        _run(CommandJob(command, arguments), sources, output, arguments.scheduler)


def _are_shards(patterns: list[str]) -> bool:
    """Whether the outputs need a folder. Those of local files, or of one file anywhere, go into one file."""
    return any(map(names_shards, patterns)) and (len(patterns) > 1 or not Place.at(patterns[0]).is_file())


def _run_once(
    command: str, arguments: Namespace, leading: list[str], sources: list[Place], output: Place | None
) -> None:
    with ExitStack() as stack:
        copies = {source: stack.enter_context(source.local_copy()) for source in sources}
        arguments.files = [*leading, *copies.values()]
        if output is not None:
            arguments.output = stack.enter_context(_local_output(output, copies.get(output)))
        import_module(f"morphloom.cli.{command}").run(arguments)


@contextmanager
def _local_output(output: Place, copy: str | None = None) -> Iterator[str]:
    """An output that is also an input is written over that input's `copy`, where the guard sees it."""
    if output.is_local:
        yield output.path
        return
    with output.local_draft() as draft:
        yield copy or draft
        output.take(copy or draft, output.parent)


def _run(job: CommandJob, sources: list[Place], folder: Place, scheduler: str | None) -> list[shards.Shard]:
    planned = shards.plan(sources, folder, job.digest())
    due = [shard for shard in planned if not shards.is_finished(shard)]
    finished: Iterator[None] = map(partial(shards.run_shard, job), due)
    if scheduler and due:
        from morphloom.text.shards.dask import run_on_cluster

        finished = run_on_cluster(job, due, scheduler)
    with Progress("", len(due), unit="shard") as progress:
        for _ in finished:
            progress.advance()
    shards.remove_drafts(due)
    print(f"morphloom: {len(due)} shards written, {len(planned) - len(due)} already finished", file=sys.stderr)
    return planned


def _count(sources: list[Place], output: Place, arguments: Namespace) -> None:
    """Each shard's counts wait beside the output until all are there."""
    from morphloom.text.word_counts import write_counts

    if output in sources:
        raise UsageError(f"{output} is both an input and an output, and would be lost. Name another output.")
    folder, min_count = output._replace(path=f"{output.path}.shards"), arguments.min_count
    arguments.min_count = 1
    job, counts = CommandJob("vocab", arguments), Counter[str]()
    if output.is_local:
        check_output(output.path)
    counted = _run(job, sources, folder, arguments.scheduler)
    for shard in counted:
        with shard.target.local_copy() as path:
            fields = read_text(path).split()
        counts.update(dict(zip(fields[::2], map(int, fields[1::2]), strict=True)))
    with _local_output(output) as path:
        write_counts(counts, path, min_count)
    shards.remove_outputs(counted)
