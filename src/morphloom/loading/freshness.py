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
    # Reading the archive and its lexicons would slow every start, so the files that were last found right are noted.
    noted = b""
    with suppress(OSError), open(path + CHECKED_SUFFIX, "rb") as stream:
        noted = stream.read()
    with suppress(OSError, ArchiveError):
        checked = _stamp(path)
        archive = Archive.open(path, is_ours=True, is_whole=noted.startswith(checked))
        checked += b"".join(map(_stamp, source_paths(archive, folder) if folder else ()))
        if checked == noted:
            return archive
        if folder is None or is_fresh(archive, folder):
            with suppress(OSError), open_output(path + CHECKED_SUFFIX) as note:
                note.write(checked)
            return archive
    return None


def _stamp(path: str) -> bytes:
    facts = os.stat(path)
    return b"%d %d %d %d\n" % (facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)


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
