"""Makes an archive and saves it in the cache: once, however many threads and processes ask for it."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from filelock import FileLock

from morphloom.archive.reader import Archive
from morphloom.files import open_output
from morphloom.loading.freshness import is_fresh, open_if_fresh
from morphloom.platform import after_fork_in_child

# By place in the cache. Where that cannot be written, a process still builds each pack once.
_unsaved: dict[str, bytes] = {}
_thread_locks: dict[str, threading.Lock] = {}
after_fork_in_child(_thread_locks.clear)


def build_once(path: str, folder: str | None, make: Callable[[], bytes]) -> Archive:
    """`make` gives the archive that belongs at `path`. `folder` holds its sources, if it has any."""
    stem = Path(path.rpartition("-")[0])
    with _thread_locks.setdefault(path, threading.Lock()), ExitStack() as stack:
        # The cache only saves time, so one that cannot be written is no reason to fail.
        with suppress(OSError):
            stem.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{stem}.lock"))
        if archive := _in_memory(path, folder) or open_if_fresh(path, folder):  # another built it while this waited
            return archive
        data = _unsaved[path] = make()
        with suppress(OSError):
            _remove_older(stem)
            with open_output(path) as stream:
                stream.write(data)
            del _unsaved[path]
    return Archive(data, path)


def _in_memory(path: str, folder: str | None) -> Archive | None:
    if path not in _unsaved:
        return None
    archive = Archive(_unsaved[path], path)
    return archive if folder is None or is_fresh(archive, folder) else None


def _remove_older(stem: Path) -> None:
    for older in stem.parent.iterdir():
        if older.name.lstrip(".").startswith(stem.name) and older.suffix != ".lock":
            with suppress(OSError):  # Windows keeps a file that another process has mapped
                older.unlink()
