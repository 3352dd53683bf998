"""Finds a language's archive: the one that was shipped, or else the one in the user's cache, made if need be.

Every run passes through here, so what a shipped archive does not need is imported where it is used.
"""

import os
from collections.abc import Callable

from morphloom import __version__
from morphloom.archive.reader import Archive
from morphloom.files import PathLike
from morphloom.hints import TYPE_CHECKING
from morphloom.kernel import TABLES_VERSION
from morphloom.loading.shipped import open_shipped
from morphloom.locations import PACKAGE, seed_path
from morphloom.platform import cache_folder

if TYPE_CHECKING:
    from morphloom.compiler.running.store import Store

BUILDING_CODE = ("archive", "compiler", "fst", "kernel", "packs", "runtime", "vocabulary")


def open_archive(language: PathLike) -> Archive:
    """`language` is a built-in name, a pack folder or a FAR."""
    if isinstance(language, str) and (archive := open_shipped(language.lower())):
        return archive
    from morphloom.packs.folder import find_pack

    folder = find_pack(language)
    return _open_file(language) if folder is None else _open_pack(folder)


def _open_pack(folder: str) -> Archive:
    from morphloom.loading.freshness import source_paths
    from morphloom.packs.folder import built_in_name

    name = built_in_name(folder)
    if name and (archive := open_shipped(name, is_trusted=False)):
        return archive
    seed = seed_path(name) if name and os.path.exists(seed_path(name)) else None
    version = _short_name(f"{code_version()} {seed and os.stat(seed).st_mtime_ns}")
    archive = _cached(_place(folder, _short_name(folder), version), folder, lambda: _build_pack(folder, seed))
    return archive.made_from(source_paths(archive, folder))


def _open_file(path: PathLike) -> Archive:
    """A pack that another version compiled has its tables laid out again, once."""
    archive = Archive.open(path)
    if archive.manifest.pack is None or archive.manifest.layout == TABLES_VERSION:
        return archive.made_from([path])
    from hashlib import sha256

    place = _place(path, sha256(archive.data).hexdigest()[:32], code_version())
    current = _cached(place, None, lambda: _lay_out(archive))
    current.name = archive.name
    return current.made_from([path])


def _cached(path: str, folder: str | None, make: Callable[[], bytes]) -> Archive:
    from morphloom.loading.freshness import open_if_fresh

    if archive := open_if_fresh(path, folder):
        return archive
    from morphloom.loading.building import build_once

    return build_once(path, folder, make)


def _place(source: PathLike, identity: str, version: str) -> str:
    return os.path.join(cache_folder(), f"{os.path.basename(source)[:20]}-{identity}-{version}.far")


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
    import zlib

    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def _build_pack(folder: str, seed: str | None) -> bytes:
    from morphloom.loading.seeds import from_seed

    return (seed and from_seed(seed, folder)) or compile_pack(folder)


def compile_pack(folder: str) -> bytes:
    """Compiles the pack from its sources, whatever archives there are."""
    from pathlib import Path

    from morphloom.extras import require

    require("pynini", "lark", "wordfreq")
    from morphloom.packs.builder import build_pack

    return build_pack(Path(folder), rule_store())


def _lay_out(archive: Archive) -> bytes:
    from morphloom.packs.layout import laid_out_again

    return laid_out_again(archive)
