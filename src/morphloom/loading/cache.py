"""Finds a language's archive, compiling its pack into the user's cache when that is missing or stale."""

import os
import threading
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from morphloom import __version__
from morphloom.archive.reader import Archive, ArchiveError
from morphloom.errors import MorphloomError
from morphloom.files import PathLike, digest_file, open_output
from morphloom.kernel import TABLES_VERSION
from morphloom.packs.folder import PACKAGE, find_pack

if TYPE_CHECKING:
    from morphloom.compiler.running.store import Store

CHECKED_SUFFIX = ".checked"
BUILDING_CODE = ("archive", "compiler", "fst", "kernel", "packs", "runtime", "vocabulary")

# By place in the cache. Where that cannot be written, a process still builds each pack once.
_unsaved: dict[str, bytes] = {}
_thread_locks: dict[str, threading.Lock] = {}
os.register_at_fork(after_in_child=_thread_locks.clear)


def open_archive(language: PathLike) -> Archive:
    """`language` is a built-in name, a pack folder or a FAR."""
    folder = find_pack(language)
    if folder is None:
        return _open_file(language).made_from([language])
    path = _place(folder, _short_name(folder))
    archive = _open_if_fresh(path, folder) or _build(path, folder, lambda: _build_pack(folder))
    return archive.made_from(os.path.join(folder, name) for name in archive.manifest.sources)


def _open_file(path: PathLike) -> Archive:
    """A pack that another version compiled has its tables laid out again, once."""
    archive = Archive.open(path)
    if archive.manifest.pack is None or archive.manifest.layout == TABLES_VERSION:
        return archive
    from hashlib import sha256

    place = _place(path, sha256(archive.data).hexdigest()[:32])
    current = _open_if_fresh(place, None) or _build(place, None, lambda: _lay_out(archive))
    current.name = archive.name
    return current


def _place(source: PathLike, identity: str) -> str:
    return os.path.join(cache_folder(), f"{os.path.basename(source)[:20]}-{identity}-{code_version()}.far")


def cache_folder() -> str:
    if chosen := os.environ.get("MORPHLOOM_CACHE"):
        return chosen
    from xdg_base_dirs import xdg_cache_home  # platformdirs would add a tenth to a short run

    try:
        return str(xdg_cache_home() / "morphloom")
    except RuntimeError:
        raise MorphloomError("this user has no home folder to hold the cache. Name one in MORPHLOOM_CACHE.") from None


def code_version() -> str:
    """Changes whenever an upgrade or an edit could change what a build gives."""
    folders, stamps = (
        [os.path.join(PACKAGE, name) for name in BUILDING_CODE],
        [("", 0, os.stat(os.path.join(PACKAGE, "tables.py")).st_mtime_ns)],
    )
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.is_file():
                stamps.append((entry.path, entry.stat().st_size, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return _short_name(repr((__version__, sorted(stamps))))


def rule_store() -> "Store":
    """Where compiled rules are kept between builds."""
    from pathlib import Path

    from morphloom.compiler.running.store import Store

    return Store(Path(cache_folder(), "rules"), code_version())


def _short_name(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _open_if_fresh(path: str, folder: str | None) -> Archive | None:
    with suppress(OSError, ArchiveError):
        archive = Archive(_unsaved[path], path) if path in _unsaved else Archive.open(path, is_ours=True)
        if folder is None:
            return archive
        sources = {os.path.join(folder, name): digest for name, digest in archive.manifest.sources.items()}
        # Hashing megabytes of lexicon would slow every start, so the files that were last found right are noted.
        stamps = [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in map(os.stat, sources)]
        checked = repr((sources, stamps)).encode(errors="replace")
        with suppress(OSError), open(path + CHECKED_SUFFIX, "rb") as stream:
            if stream.read() == checked:
                return archive
        if all(digest_file(source) == digest for source, digest in sources.items()):
            with suppress(OSError), open_output(path + CHECKED_SUFFIX) as note:
                note.write(checked)
            return archive
    return None


def _build_pack(folder: str) -> bytes:
    from pathlib import Path

    from morphloom.packs.builder import build_pack

    return build_pack(Path(folder), rule_store())


def _lay_out(archive: Archive) -> bytes:
    from morphloom.packs.layout import laid_out_again

    return laid_out_again(archive)


def _build(path: str, folder: str | None, make: Callable[[], bytes]) -> Archive:
    from pathlib import Path

    from filelock import FileLock

    stem = Path(path.rpartition("-")[0])
    with _thread_locks.setdefault(path, threading.Lock()), ExitStack() as stack:
        # The cache only saves time, so one that cannot be written is no reason to fail.
        with suppress(OSError):
            stem.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{stem}.lock"))
        if archive := _open_if_fresh(path, folder):  # built by another process while this one waited
            return archive
        data = _unsaved[path] = make()
        with suppress(OSError):
            for older in stem.parent.iterdir():
                if older.name.lstrip(".").startswith(stem.name) and older.suffix != ".lock":
                    older.unlink()
            with open_output(path) as stream:
                stream.write(data)
            del _unsaved[path]
    return Archive(data, path)
