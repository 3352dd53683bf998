"""Tells whether an archive was compiled from a pack's files as they are."""

import os
from contextlib import suppress

from morphloom.archive.reader import Archive, ArchiveError
from morphloom.files import open_output

CHECKED_SUFFIX = ".checked"


def source_paths(archive: Archive, folder: str) -> list[str]:
    return [os.path.join(folder, name) for name in archive.manifest.sources]


def open_if_fresh(path: str, folder: str | None) -> Archive | None:
    """None if our archive at `path` is missing, damaged or stale. Without a `folder`, it cannot be stale."""
    with suppress(OSError, ArchiveError):
        archive = Archive.open(path, is_ours=True)
        if folder is None:
            return archive
        # Hashing megabytes of lexicon would slow every start, so the files that were last found right are noted.
        stats = map(os.stat, source_paths(archive, folder))
        stamps = [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
        checked = repr((dict(archive.manifest.sources), stamps)).encode(errors="replace")
        with suppress(OSError), open(path + CHECKED_SUFFIX, "rb") as stream:
            if stream.read() == checked:
                return archive
        if is_fresh(archive, folder):
            with suppress(OSError), open_output(path + CHECKED_SUFFIX) as note:
                note.write(checked)
            return archive
    return None


def is_fresh(archive: Archive, folder: str) -> bool:
    """Reads every file that the archive was compiled from."""
    try:
        return all(map(_has_digest, source_paths(archive, folder), archive.manifest.sources.values()))
    except OSError:
        return False


def _has_digest(path: str, digest: str) -> bool:
    """A file that has only been given Windows' line ends compiles as before."""
    from hashlib import sha256  # slow to import

    with open(path, "rb") as stream:
        data = stream.read()
    return sha256(data).hexdigest() == digest or sha256(data.replace(b"\r\n", b"\n")).hexdigest() == digest
