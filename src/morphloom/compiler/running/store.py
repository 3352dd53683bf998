"""Keeps the results of steps on disk. It only saves time, so none of its failures is an error."""

import hashlib
import json
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from morphloom.files import open_output

CAPACITY = 1 << 30  # bytes
SECONDS_BETWEEN_SWEEPS = 600
CHECKSUM_BYTES = 4


class Store:
    """An entry is a JSON value and some bytes. Those of another `version` of the code are never found."""

    def __init__(self, folder: Path, version: str) -> None:
        self.folder, self.version = folder, version

    def get(self, key: str) -> tuple[Any, bytes] | None:
        try:
            entry = self._path(key).read_bytes()
        except OSError:
            return None
        if not entry[CHECKSUM_BYTES:] or entry[:CHECKSUM_BYTES] != _checksum(memoryview(entry)[CHECKSUM_BYTES:]):
            return None
        with suppress(OSError):
            os.utime(self._path(key))
        end = entry.index(b"\n", CHECKSUM_BYTES)
        return json.loads(entry[CHECKSUM_BYTES:end]), entry[end + 1 :]

    def put(self, key: str, value: Any, data: bytes = b"") -> None:
        if len(data) > CAPACITY // 8:
            return
        body = b"%b\n%b" % (json.dumps(value).encode(), data)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with open_output(self._path(key)) as stream:
                stream.writelines((_checksum(body), body))

    def sweep(self) -> None:
        """Drops the entries that were used least recently, down to the capacity."""
        stamp = self.folder / "swept"
        with suppress(OSError):
            if stamp.exists() and time.time() - stamp.stat().st_mtime < SECONDS_BETWEEN_SWEEPS:
                return
            stamp.touch()
            room = CAPACITY
            for entry in sorted(os.scandir(self.folder), key=lambda entry: -entry.stat().st_mtime):
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry)

    def _path(self, key: str) -> Path:
        return self.folder / hashlib.blake2b(f"{self.version} {key}".encode(), digest_size=16).hexdigest()


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(CHECKSUM_BYTES)
