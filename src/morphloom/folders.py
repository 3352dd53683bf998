"""Writes a set of files into a folder, which loses only what an earlier run wrote there, unchanged since."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from morphloom.errors import MorphloomError, UsageError
from morphloom.files import PathLike, digest_file, foreign_file, open_output, replace_file, require_local
from morphloom.guard import check_output
from morphloom.platform import release_files

Digests = dict[str, list[str]]  # by file. Each has two while it is being replaced, in case the run is killed.


@contextmanager
def temporary_folder(parent: PathLike | None = None, prefix: str | None = None) -> Iterator[str]:
    """A failure to remove it hides neither the work's own error nor its success."""
    with TemporaryDirectory(dir=parent, prefix=prefix, ignore_cleanup_errors=True) as name:
        try:
            yield name
        except BaseException as error:
            release_files(error)
            raise


class OutputFolder:
    """The file `record`, in the folder, lists what was written. Without one, `recognise` names the earlier files."""

    def __init__(self, path: PathLike, record: str, recognise: Callable[[Path], Iterable[str]] = lambda _: ()) -> None:
        require_local(path)
        self.path, self._record = Path(path), Path(path, record)
        if self.path.exists() and not self.path.is_dir():
            raise UsageError(f"{self.path} is a file. Name a folder with -o.")
        if self._record.exists():
            self._written = self._read_record()
        else:
            self._written = {name: [digest_file(self.path / name)] for name in recognise(self.path)}

    def _read_record(self) -> Digests:
        try:
            return {name: list(digests) for name, digests in json.loads(self._record.read_bytes()).items()}
        except (ValueError, TypeError, AttributeError):
            raise MorphloomError(f"{self._record} is damaged. Remove it, or name another folder.") from None

    def _is_own(self, name: str, *further: str) -> bool:
        path, digests = self.path / name, [*self._written.get(name, ()), *further]
        return bool(digests) and path.is_file() and digest_file(path) in digests

    def check(self, name: str, *harmless: str) -> None:
        """Refuses to replace a file, unless it is an earlier run's or has one of the `harmless` digests."""
        check_output(self.path / name)
        if os.path.lexists(self.path / name) and not self._is_own(name, *harmless):
            raise foreign_file(self.path / name)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A hidden folder on the same disk. A run that fails leaves no new folder behind."""
        made = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with temporary_folder(self.path, ".writing-") as name:
                yield Path(name)
        finally:
            with suppress(OSError):
                for folder in made:
                    folder.rmdir()

    def move_in(self, staged: Path, outdated: Iterable[str] = ()) -> None:
        """Moves in all the files of `staged`, or none. Those `outdated` that an earlier run wrote are removed."""
        new = {path.relative_to(staged).as_posix(): [digest_file(path)] for path in staged.rglob("*") if path.is_file()}
        for name, digests in new.items():
            self.check(name, *digests)
        removed = [name for name in outdated if name not in new and self._is_own(name)]
        for name in removed:
            check_output(self.path / name)
        for name in new:
            (self.path / name).parent.mkdir(exist_ok=True)
        self._save(self._written | {name: [*self._written.get(name, ()), *new[name]] for name in new})
        for name in removed:
            (self.path / name).unlink()
        for name in sorted(new):
            replace_file(staged / name, self.path / name)
        self._save({name: digests for name, digests in self._written.items() if name not in removed} | new)

    def _save(self, written: Digests) -> None:
        self._written = written
        with open_output(self._record) as stream:
            stream.write(json.dumps(written, indent=2, sort_keys=True).encode() + b"\n")
