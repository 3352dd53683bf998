"""Finds the archives of the built-in languages, which setup.py lays out when the package is built."""

import os

from morphloom.archive.reader import Archive
from morphloom.guard import note_inputs
from morphloom.kernel import TABLES_VERSION
from morphloom.locations import ARCHIVE_SUFFIX, ARCHIVES, GRAMMARS, IS_INSTALLED


def open_shipped(name: str, *, is_trusted: bool = IS_INSTALLED) -> Archive | None:
    """None if no such archive was shipped, or if it is not trusted and its pack has been edited."""
    try:
        paths = {entry.name: entry.path for entry in os.scandir(ARCHIVES) if entry.name.endswith(ARCHIVE_SUFFIX)}
    except FileNotFoundError:
        return None
    if (path := paths.get(name + ARCHIVE_SUFFIX)) is None:
        return None
    folder = os.path.join(GRAMMARS, name)
    archive = Archive.open(path, is_ours=True, is_whole=True) if is_trusted else _open_if_unedited(path, folder)
    if archive is None or archive.manifest.layout != TABLES_VERSION:
        return None
    # No output may replace any of the archives, since only installing again would bring it back.
    archive.sources = [*paths.values(), *(os.path.join(folder, source) for source in archive.manifest.sources)]
    note_inputs(paths.values() if is_trusted else archive.sources)
    return archive


def _open_if_unedited(path: str, folder: str) -> Archive | None:
    from morphloom.loading.freshness import is_fresh, open_if_fresh

    if not IS_INSTALLED:
        return open_if_fresh(path, folder)
    archive = Archive.open(path, is_ours=True)  # an installed package is never written to, even with a note
    return archive if is_fresh(archive, folder) else None
