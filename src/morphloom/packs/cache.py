"""Finds a language's archive, compiling its pack into the user's cache when that is missing or stale."""

import os
import threading
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress

from morphloom import __version__
from morphloom.archive.reader import Archive, ArchiveError
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike, open_output
from morphloom.files import digest_file as digest_file

PACK_FILE = "pack.toml"
PACKAGE = os.path.dirname(os.path.dirname(__file__))
GRAMMARS = os.path.join(PACKAGE, "grammars")
CHECKED_SUFFIX = ".checked"
BUILDING_CODE = ("archive", "compiler", "packs", "runtime", "vocabulary")
KERNEL = os.path.join(PACKAGE, "runtime", "kernel")
TABLE_WRITERS = ("runtime/rule_table.py", "vocabulary/folding_table.py", "packs/settings.py")  # beside the kernel

# By place in the cache. Where that cannot be written, a process still builds each pack once.
_unsaved: dict[str, bytes] = {}
_thread_locks: dict[str, threading.Lock] = {}
os.register_at_fork(after_in_child=_thread_locks.clear)


def built_in_packs() -> list[str]:
    return sorted(name for name in os.listdir(GRAMMARS) if os.path.isfile(os.path.join(GRAMMARS, name, PACK_FILE)))


def find_pack(language: PathLike) -> str | None:
    """The pack's folder, or None if `language` is some other file. A built-in name wins over a folder: use `./de`."""
    name = os.fspath(language)
    if isinstance(language, str) and name.lower() in built_in_packs():
        return os.path.realpath(os.path.join(GRAMMARS, name.lower()))
    if os.path.basename(name) == PACK_FILE and os.path.isfile(name):
        return os.path.realpath(os.path.dirname(name))
    if os.path.isdir(name):
        if not os.path.isfile(os.path.join(name, PACK_FILE)):
            raise MorphloomError(f"{name} is not a pack: it has no {PACK_FILE}.")
        return os.path.realpath(name)
    if not os.path.exists(name) and os.sep not in name and "." not in name:
        raise UsageError(
            f"{name} is not a built-in language, a pack folder or a file. {suggest(name, built_in_packs())}"
        )
    return None


def open_archive(language: PathLike) -> Archive:
    """`language` is a built-in name, a pack folder or a FAR."""
    folder = find_pack(language)
    if folder is None:
        return _open_file(language).made_from([language])
    path = _place(folder, _short_name(folder))
    archive = _open_if_fresh(path, folder) or _build(path, folder, lambda: _build_pack(folder))
    return archive.made_from(os.path.join(folder, name) for name in archive.manifest["sources"])


def _open_file(path: PathLike) -> Archive:
    """A pack that another version compiled has its tables laid out again, once."""
    archive = Archive.open(path)
    if archive.manifest.keys().isdisjoint({"pack", "marks"}):
        return archive
    from morphloom.packs.manifest_check import check_manifest

    current = archive
    if archive.manifest.get("layout") != table_layout():
        from hashlib import sha256

        place = _place(path, sha256(archive.data).hexdigest()[:32])
        current = _open_if_fresh(place, None) or _build(place, None, lambda: _lay_out(archive))
        current.name = archive.name
    check_manifest(current)
    return current


def _place(source: PathLike, identity: str) -> str:
    return os.path.join(cache_folder(), f"{os.path.basename(source)[:20]}-{identity}-{code_version()}.far")


def table_layout() -> str:
    """Differs between any two versions whose tables or settings might, and is the same on every machine."""
    kernel = [os.path.join(KERNEL, name) for name in sorted(os.listdir(KERNEL)) if name.endswith((".py", ".pxd"))]
    checksum = 0
    for path in [*kernel, *(os.path.join(PACKAGE, name) for name in TABLE_WRITERS)]:
        with open(path, "rb") as stream:
            checksum = zlib.crc32(stream.read(), checksum)
    return f"{checksum:08x}"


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
    folders, stamps = [os.path.join(PACKAGE, name) for name in BUILDING_CODE], []
    for folder in folders:
        for entry in os.scandir(folder):
            if entry.is_file():
                stamps.append((entry.path, entry.stat().st_size, entry.stat().st_mtime_ns))
            elif entry.name != "__pycache__":
                folders.append(entry.path)
    return _short_name(repr((__version__, sorted(stamps))))


def _short_name(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _open_if_fresh(path: str, folder: str | None) -> Archive | None:
    with suppress(OSError, ArchiveError, KeyError):
        archive = Archive(_unsaved[path], path) if path in _unsaved else Archive.open(path)
        if folder is None:
            return archive
        sources = {os.path.join(folder, name): digest for name, digest in archive.manifest["sources"].items()}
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

    return build_pack(Path(folder))


def _lay_out(archive: Archive) -> bytes:
    from morphloom.packs.tables import laid_out_again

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
