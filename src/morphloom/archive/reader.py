"""Opens an archive, ours or another tool's, and checks it. Nothing in it is ever run as code."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from morphloom.archive import layout
from morphloom.archive.manifest import Manifest, Pack
from morphloom.archive.records import read
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike
from morphloom.fst.openfst import Cursor, FstBinary, parse_fst
from morphloom.guard import note_inputs
from morphloom.hints import Any
from morphloom.platform import file_contents

MOST_DEFLATION = 1100  # times; so a wrong size cannot ask for all of the memory


class ArchiveError(MorphloomError):
    """The file is damaged, too new, or no archive at all."""


def map_file(path: PathLike) -> memoryview:
    note_inputs([path])
    return file_contents(path)


@contextmanager
def reporting_damage(name: str) -> Iterator[None]:
    """Turns whatever malformed contents raise into one error."""
    try:
        yield
    except MorphloomError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        cause = str(error) if type(error) is ValueError else "its manifest does not match its contents"
        raise ArchiveError(f"{name} is damaged: {cause}. Copy it again, or compile it anew.") from None


def _inflated(stored: memoryview, size: int) -> memoryview:
    from zlib_ng import zlib_ng

    try:
        table = zlib_ng.decompress(stored, bufsize=min(size, MOST_DEFLATION * len(stored)) + 1)
    except zlib_ng.error:  # type: ignore[misc]
        raise ValueError("a table is unreadable") from None
    return memoryview(table)


class Archive:
    """`manifest` is empty for another tool's FAR. `sources` are the files that it was read or compiled from."""

    def __init__(self, data: bytes | memoryview, name: str, is_whole: bool = False) -> None:
        """`is_whole` spares the checksum, which reads every page of the file."""
        self.data, self.name = memoryview(data), name
        self.sources: list[str] = []
        if self.data[:8] == layout.LIST_FAR_MAGIC:
            raise ArchiveError(f"{name} is an stlist FAR. Convert it with: farconvert --far_type=sttable")
        if self.data[:8] != layout.FAR_MAGIC:
            raise ArchiveError(f"{name} is damaged, or is not a FAR archive. `morphloom compile` makes one.")
        self.manifest = Manifest()
        self._copies_tables = False
        self._tables: dict[str, memoryview] = {}
        with reporting_damage(name):
            self._entries = self._read_index()
            if layout.CHECKSUM_KEY in self._entries or layout.MANIFEST_KEY in self._entries:
                if not is_whole:
                    self._verify()
                self._read_manifest()

    @classmethod
    def open(cls, path: PathLike, *, is_ours: bool = False, is_whole: bool = False) -> "Archive":
        """Our own files are never changed in place. A user's might be, so its tables are copied as they are needed."""
        archive = cls(map_file(path), os.fspath(path), is_whole)
        archive._copies_tables = not is_ours
        return archive

    def made_from(self, sources: Iterable[PathLike]) -> "Archive":
        """Notes files that no output may replace, also where a cache spared reading them."""
        self.sources = list(map(os.path.abspath, sources))
        note_inputs(self.sources)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Archive, (bytes(self.data), self.name)

    @property
    def pack(self) -> Pack:
        if self.manifest.pack is None:
            raise MorphloomError(f"{self.name} holds rules but no language pack. Run its rules with `apply`.")
        return self.manifest.pack

    def _read_index(self) -> dict[str, tuple[int, int]]:
        (count,) = Cursor(self.data, len(self.data) - 8).unpack("<q")
        index_at = len(self.data) - 8 * (count + 2)
        if count < 0 or index_at < len(layout.FAR_MAGIC):
            raise ValueError("it is cut short, or its index is unreadable")
        repeated_count, *starts = Cursor(self.data, index_at).unpack(f"<{count + 1}q")
        bounds = [*starts, index_at]
        if repeated_count != count or bounds[0] != len(layout.FAR_MAGIC) or bounds != sorted(bounds):
            raise ValueError("it is cut short, or its index is unreadable")
        entries = {}
        for start, end in zip(starts, bounds[1:], strict=True):
            cursor = Cursor(self.data[:end], start)
            key = cursor.text()
            entries[key] = cursor.at, end
        return entries

    def _verify(self) -> None:
        if layout.CHECKSUM_KEY not in self._entries:
            raise ValueError("its checksum is missing")
        digits_at = self._entries[layout.CHECKSUM_KEY][1] - 8 - layout.CHECKSUM_DIGITS
        if self.data[digits_at : digits_at + layout.CHECKSUM_DIGITS] != layout.checksum(self.data, digits_at):
            raise ValueError("its checksum does not match its contents")

    def _read_manifest(self) -> None:
        import json  # a bare FST is read without it

        stored = json.loads(bytes(self._payload(layout.MANIFEST_KEY)))
        if stored["format"] > layout.FORMAT_VERSION:
            raise ArchiveError(
                f"{self.name} is a newer archive (format {stored['format']}) than this morphloom reads "
                f"(format {layout.FORMAT_VERSION}). Upgrade morphloom, or compile the archive with this version."
            )
        self.manifest = read(Manifest, stored, ignores_unknown=True)
        if not self.manifest.is_consistent():
            raise ValueError("its manifest does not describe a pack")

    def _entry(self, key: str) -> FstBinary:
        start, end = self._entries[key]
        return parse_fst(self.data[:end], start)

    def _payload(self, key: str) -> memoryview:
        return (self._entry(key).input_symbols or {})[0]

    def keys(self) -> list[str]:
        """The names of the rules and vocabulary acceptors."""
        prefix = layout.DEFLATED_RULE_PREFIX
        deflated = [name.removeprefix(prefix) for name in self.manifest.tables if name.startswith(prefix)]
        return [key for key in self._entries if not key.startswith("*")] + deflated

    def fst(self, key: str) -> FstBinary:
        with reporting_damage(self.name):
            if key in self._entries and not key.startswith("*"):
                return self._entry(key)
            if (name := f"{layout.DEFLATED_RULE_PREFIX}{key}") in self.manifest.tables:
                return parse_fst(self.table(name))
        raise UsageError(f"{self.name} has no rule {key}. {suggest(key, self.keys())}")

    def is_deflated(self, name: str) -> bool:
        return len(self.manifest.tables[name]) > 2

    def table(self, name: str) -> memoryview:
        if name not in self._tables:
            with reporting_damage(self.name):
                start, size, *full_size = self.manifest.tables[name]
                stored = Cursor(self._payload(layout.TABLES_KEY), start).take(size)
                if full_size:
                    stored = _inflated(stored, *full_size)
                elif self._copies_tables:
                    stored = memoryview(bytes(stored))
                self._tables[name] = stored
        return self._tables[name]

    def fsts(self) -> dict[str, bytes]:
        """The OpenFst binaries of all rules and acceptors."""
        return {key: bytes(self.fst(key).data) for key in self.keys()}

    def tables(self) -> dict[str, bytes]:
        names = [name for name in self.manifest.tables if not name.startswith(layout.DEFLATED_RULE_PREFIX)]
        return {name: bytes(self.table(name)) for name in names}

    def generated_symbols(self) -> dict[int, str]:
        """The names, without brackets, of labels such as `[boundary]`."""
        if layout.SYMBOLS_KEY not in self._entries:
            return {}
        with reporting_damage(self.name):
            symbols = self._entry(layout.SYMBOLS_KEY).input_symbols or {}
        return {label: str(name, "utf-8", "replace") for label, name in symbols.items() if label}
