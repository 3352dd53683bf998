"""Finds the line of pack.toml, or of a file that it includes, that a fault is about."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from morphloom.archive.records import Keys
from morphloom.errors import MorphloomError
from morphloom.files import read_text


class SettingError(MorphloomError):
    def __init__(self, place: str, problem: str, keys: Keys) -> None:
        super().__init__(place, problem, keys)
        self.place, self.problem, self.keys = place, problem, keys

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"

    def located(self, files: Iterable[Path]) -> MorphloomError:
        """The same fault with its line, if one line of `files` fits best."""
        found = [(depth, f"{path}:{line}") for path in files for depth, line in _mentions(path, self.keys)]
        best = [place for depth, place in found if depth == max(found)[0]]
        return MorphloomError(f"{best[0]}: {self.problem}") if len(best) == 1 else self


def _mentions(path: Path, keys: Keys) -> Iterator[tuple[int, int]]:
    """The lines that name the last of `keys`, each with how many of `keys` it and its table's header name."""
    header: set[str] = set()
    for number, line in enumerate(read_text(path).split("\n"), 1):
        code = line.partition("#")[0].strip()
        names = set(re.findall(r"[\w-]+(?=\s*[.=\]])", code))
        header = names if code.startswith("[") else header
        if keys and keys[-1] in names:
            yield len((header | names).intersection(keys)), number
