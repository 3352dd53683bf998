"""Files and folders anywhere that fsspec reaches."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from fsspec.core import url_to_fs
from fsspec.implementations.local import LocalFileSystem

from morphloom.errors import MorphloomError
from morphloom.files import is_url, replace_file
from morphloom.folders import temporary_folder
from morphloom.guard import note_inputs
from morphloom.platform import with_slashes

VERSION_FIELDS = ("mtime", "ETag", "etag", "md5Hash", "crc32c", "CRC")  # of fsspec's `info`, by file system
CHUNK_BYTES = 1 << 20


@contextmanager
def _reaching(name: str) -> Iterator[None]:
    try:
        yield
    except MorphloomError:
        raise
    except Exception as error:  # each file system has exceptions of its own
        cause = "there is no such file" if isinstance(error, FileNotFoundError) else str(error) or type(error).__name__
        raise MorphloomError(f"{name} cannot be opened: {cause.rstrip('.')}.") from None


class Place(NamedTuple):
    """It holds its file system, because a path does not name the host or the zip file that it is in."""

    system: Any
    path: str

    @classmethod
    def at(cls, url: str) -> "Place":
        if not is_url(url):
            return cls(LocalFileSystem(), with_slashes(os.path.abspath(url)))
        if "::" in url:  # the file that holds this one
            note_inputs([url.rpartition("::")[2].removeprefix("file://")])
        with _reaching(url):
            return cls(*url_to_fs(url))

    def __str__(self) -> str:
        return self.path if self.is_local else str(self.system.unstrip_protocol(self.path))

    def __truediv__(self, name: str) -> "Place":
        return Place(self.system, posixpath.join(self.path, name))

    @property
    def parent(self) -> "Place":
        return Place(self.system, posixpath.dirname(self.path))

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    @property
    def is_on_web(self) -> bool:
        return self.path.startswith(("http://", "https://"))

    @property
    def bare_path(self) -> str:
        """Without a query, so that it ends as the file's name does."""
        return "/".join(urlsplit(self.path)[1:3]).replace("//", "/") if self.is_on_web else self.path

    @property
    def name_in_folders(self) -> str:
        """Fit to stand beneath another folder, as the colon of a drive is not."""
        drive, rest = os.path.splitdrive(self.path)
        return drive.replace(":", "").upper() + rest if self.is_local else self.bare_path

    def holds(self, other: "Place") -> bool:
        spelt = os.path.normcase if self.is_local else str  # Windows ignores letter case
        return bool(self.system == other.system) and spelt(other.path).startswith(spelt(self.path + "/"))

    def _ask(self, method: str, *arguments: Any, **options: Any) -> Any:
        with _reaching(str(self)):
            self.system.invalidate_cache()
            return getattr(self.system, method)(self.path, *arguments, **options)

    def exists(self) -> bool:
        return bool(self._ask("exists"))

    def is_file(self) -> bool:
        return not self.path.endswith("/") and bool(self._ask("isfile"))

    def is_folder(self) -> bool:
        return bool(self._ask("isdir"))

    def files(self) -> list["Place"]:
        """This file, or those in this folder or glob, sorted and without the hidden ones."""
        if self.is_file() or (self.is_local and self.exists() and not self.is_folder()):  # or a pipe
            return [self]
        if "*" not in self.path and self.is_folder():
            root, found = self.path.rstrip("/"), self._ask("find")
        else:
            root = posixpath.dirname(self.path.split("*")[0])
            found = [name for name in self._ask("glob") if Place(self.system, name).is_file()]
        return [Place(self.system, name) for name in sorted(found) if "/." not in "/" + name.removeprefix(root)]

    def read(self) -> bytes:
        return bytes(self._ask("cat_file"))

    def digest(self) -> str:
        digest = sha256()
        streamed = {"block_size": 0} if self.is_on_web else {}  # not every server gives ranges
        with _reaching(str(self)), self._ask("open", "rb", **streamed) as stream:
            while chunk := stream.read(CHUNK_BYTES):
                digest.update(chunk)
        return digest.hexdigest()

    def version(self) -> str:
        """Changes when the file does. Where the file system keeps no such fact, the file is read."""
        info = self._ask("info")
        facts = [info[field] for field in VERSION_FIELDS if info.get(field)]
        return repr((info["size"], facts)) if facts else self.digest()

    def remove(self, *, recursive: bool = False) -> None:
        if self.exists():
            self._ask("rm", recursive=True) if recursive else self._ask("rm_file")

    def remove_if_empty(self) -> None:
        if self.exists() and not self._ask("find"):
            self.remove(recursive=True)

    def make_folder(self) -> None:
        self._ask("makedirs", exist_ok=True)

    @contextmanager
    def local_copy(self) -> Iterator[str]:
        if self.is_local:
            yield self.path
            return
        with self.local_draft() as copy:
            self._ask("get_file", copy)
            yield copy

    @contextmanager
    def local_draft(self) -> Iterator[str]:
        """A temporary path with this file's name."""
        with temporary_folder() as folder:
            yield os.path.join(folder, posixpath.basename(self.bare_path))

    def take(self, draft: str, drafts: "Place") -> None:
        """Becomes the local file `draft`, all at once. An upload waits in the folder `drafts` until it is whole."""
        self.parent.make_folder()
        if self.is_local:
            replace_file(draft, self.path)
            return
        hidden = drafts / f".{os.urandom(8).hex()}.tmp"
        with _reaching(str(self)):
            self.system.put_file(draft, hidden.path)
            self.system.mv(hidden.path, self.path)


def find_files(patterns: Iterable[str]) -> list[Place]:
    """The files in folders and globs, each once."""
    found: list[Place] = []
    for pattern in patterns:
        if not (files := Place.at(pattern).files()):
            raise MorphloomError(f"{pattern} names no files. Check the path.")
        found += files
    return list(dict.fromkeys(found))
