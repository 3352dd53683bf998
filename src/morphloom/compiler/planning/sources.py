"""Finds and reads the files of a build, and remembers enough to tell later whether any has changed."""

import hashlib
import os
from pathlib import Path

from morphloom.compiler.diagnostics import GrammarError, Place, decode_source, error_at
from morphloom.errors import suggest


class Sources:
    def __init__(self, indir: Path | None) -> None:
        self.indir = indir
        self.home = Path()  # the folder of the grammar that was asked for
        self.digests: dict[str, str | None] = {}  # None where a file was sought in vain

    def paths(self) -> list[Path]:
        return [Path(path) for path, digest in self.digests.items() if digest]

    def search(self, name: str, place: Place) -> Path | None:
        for folder in self._folders(place):
            if os.path.isfile(folder / name):
                return folder / name
            self.digests[str(folder / name)] = None
        return None

    def find(self, name: str, place: Place) -> Path:
        if path := self.search(name, place):
            return path
        folders = " or ".join(dict.fromkeys(map(os.path.abspath, self._folders(place))))
        raise error_at(place, f"there is no file {name} in {folders}. {self._remedy(name, place)}")

    def read_bytes(self, path: Path) -> bytes:
        try:
            data = path.read_bytes()
        except OSError as error:
            raise GrammarError(f"{path}: {error.strerror}.") from None
        self.digests[str(path)] = _digest(data)
        return data

    def read_text(self, path: Path) -> str:
        data = self.read_bytes(path)
        if b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise GrammarError(f"{path} is UTF-16, or is not text at all. Save it as UTF-8.")
        return decode_source(data)

    def _folders(self, place: Place) -> list[Path]:
        return [folder for folder in (self.indir, place.path.parent, self.home) if folder is not None]

    def _remedy(self, name: str, place: Place) -> str:
        for folder in place.path.resolve().parents:
            if self.indir is not None and os.path.isfile(folder / name):
                return f"Did you mean --indir {folder}?"
        wanted = place.path.parent / name
        siblings = os.listdir(wanted.parent) if os.path.isdir(wanted.parent) else []
        alike = [sibling for sibling in siblings if sibling.endswith(wanted.suffix) and sibling != place.path.name]
        return suggest(wanted.name, alike) if alike else "Check its name."


def are_unchanged(digests: dict[str, str | None]) -> bool:
    try:
        return all(
            _digest(Path(path).read_bytes()) == digest if digest else not os.path.isfile(path)
            for path, digest in digests.items()
        )
    except OSError:
        return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
