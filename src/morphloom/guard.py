"""Keeps a run from writing over a file that it reads. Files are told apart by inode, so links and spellings agree.

The functions that open files report here. Outside `guarded`, nothing is remembered.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from morphloom.errors import UsageError
from morphloom.hints import NamedTuple
from morphloom.platform import file_identity

File = str | os.PathLike[str] | int  # a path or a descriptor
Identity = tuple[int, int | str]


class _Run(NamedTuple):
    read: dict[Identity, File]
    being_written: list[tuple[Identity, File]]


_run: ContextVar[_Run | None] = ContextVar("run", default=None)
_text_in_place: ContextVar[Identity | None] = ContextVar("text_in_place", default=None)


def _identity(file: File) -> Identity | None:
    """None for a terminal, a pipe or a missing file, which have nothing to lose."""
    try:
        facts = os.stat(file)
    except (OSError, ValueError):
        return None
    return file_identity(file, facts) if stat.S_ISREG(facts.st_mode) else None


@contextmanager
def guarded(inputs: Iterable[File] = (), *, alone: bool = False) -> Iterator[None]:
    """One run, which reads `inputs` and whatever it opens. Within another run it is part of that, unless `alone`."""
    token = _run.set((None if alone else _run.get()) or _Run({}, []))
    try:
        note_inputs(inputs)
        yield
    finally:
        _run.reset(token)


def note_inputs(files: Iterable[File]) -> None:
    if run := _run.get():
        for file in files:
            if identity := check_input(file):
                run.read[identity] = file


def check_input(file: File) -> Identity | None:
    """Refuses a file that the run is writing."""
    run, identity = _run.get(), _identity(file)
    for written, output in run.being_written if run else ():
        if written == identity:
            raise _refusal(file, output)
    return identity


def check_output(file: File) -> Identity | None:
    """Refuses a file that the run has read."""
    run, identity = _run.get(), _identity(file)
    # The inode of a file that is gone may have been given to another.
    if run and identity and identity in run.read and _identity(run.read[identity]) == identity:
        raise _refusal(run.read[identity], file)
    return identity


@contextmanager
def writing(file: File) -> Iterator[None]:
    run, identity = _run.get(), check_output(file)
    if not run or not identity or (identity == _text_in_place.get() and not isinstance(file, int)):
        yield
        return
    run.being_written.append((identity, file))
    try:
        yield
    finally:
        run.being_written.remove((identity, file))


@contextmanager
def in_place(texts: Iterable[File]) -> Iterator[None]:
    """The output is `texts` rewritten. It may replace a lone text, unless that was also read as something else."""
    token = _text_in_place.set(_lone_text(texts))
    try:
        yield
    finally:
        _text_in_place.reset(token)


def is_in_place(texts: Iterable[File], output: File) -> bool:
    return (text := _lone_text(texts)) is not None and text == _identity(output)


def _lone_text(texts: Iterable[File]) -> Identity | None:
    """No text, like `-`, is standard input."""
    first, *others = [*texts] or ["-"]
    return None if others else _identity(0 if first == "-" else first)


def _refusal(read: File, written: File) -> UsageError:
    name = "standard input" if isinstance(read, int) else os.fspath(read)
    if isinstance(written, int):
        return UsageError(f"{name} is both an input and where the output is sent. Send the output to another file.")
    alias = "" if os.fspath(written) == name else f" ({os.fspath(written)})"
    return UsageError(f"{name} is both an input and an output{alias}, and would be lost. Name another output.")
