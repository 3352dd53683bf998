"""Reads text files as blocks of UTF-8 that no word, or no line, straddles."""

import codecs
import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from morphloom.errors import MorphloomError, undecodable
from morphloom.files import STANDARD_STREAM, PathLike, compression, display_name, open_input, refuse_utf16
from morphloom.hints import IO, NamedTuple
from morphloom.kernel import count_newlines
from morphloom.platform import read_at, ready_streams

BLOCK_BYTES = 1 << 19
MAX_UNBROKEN_BYTES = 1 << 28


class Block(NamedTuple):
    """`is_full` is False where the input has paused or ended, so that the output should catch up."""

    data: bytes
    source: str
    first_line: int
    is_full: bool

    def text(self) -> str:
        try:
            return self.data.decode()
        except UnicodeDecodeError as error:
            raise undecodable(self.source, error, self.first_line) from None

    def lines(self) -> list[str]:
        """Only LF and CRLF end a line."""
        return self.text().replace("\r\n", "\n").removesuffix("\n").split("\n")

    def row_end(self) -> str:
        """What ends the rows of a table or of JSON Lines: LF, or CR in a file that has no other line ends."""
        if self.first_line > 1 or b"\r" not in self.data or b"\n" in self.data.rstrip():
            return "\n"
        rows = [row for row in self.data.split(b"\r") if row.strip()]
        # One line with a stray CR may be followed by others. A file's last row gets an LF if another file follows.
        is_whole = not self.data.endswith(b"\n") or all(b"\t" in row or row.endswith((b"}", b"}\n")) for row in rows)
        return "\r" if len(rows) > 1 and is_whole else "\n"

    def check_rows_are_apart(self) -> None:
        """A stray CR in a cell is text. One between two rows of a TSV would hide the second."""
        if b"\r" not in self.data or not re.search(rb"\r[^\r\n]", self.data):
            return
        lines = self.data.split(b"\n")
        fewest = min((line.count(b"\t") for line in lines if b"\t" in line and b"\r" not in line.strip()), default=0)
        for number, line in enumerate(lines, self.first_line):
            if line.count(b"\t") > fewest > 0 and sum(b"\t" in piece for piece in line.split(b"\r")) > 1:
                raise MorphloomError(
                    f"{self.source}, line {number}: some rows end with CR alone, and others with LF. "
                    "Save the file with one kind of line end."
                )


@contextmanager
def naming_bad_bytes(block: Block) -> Iterator[None]:
    """The kernel says only that some text is not UTF-8."""
    try:
        yield
    except UnicodeError:
        block.text()  # names the file, the line and the byte
        raise MorphloomError(
            f"{block.source}, from line {block.first_line}: a result is not UTF-8. "
            "A rule writes part of a character, or the archive is damaged. Mend the rule, or compile it anew."
        ) from None


def total_size(paths: Sequence[PathLike]) -> int | None:
    plain = all(os.path.isfile(path) and not compression(path) for path in paths)
    return sum(map(os.path.getsize, paths)) if paths and plain else None


def read_blocks(
    paths: Sequence[PathLike], encoding: str = "utf-8", *, whole_lines: bool = False, keep_bom: bool = False
) -> Iterator[Block]:
    """With no `paths`, reads standard input. With `whole_lines`, a BOM is dropped, unless `keep_bom` is set."""
    for path in paths:  # a mistyped name should not wait for the files before it
        if path != STANDARD_STREAM:
            os.stat(path)
    for index, path in enumerate(paths or [STANDARD_STREAM], 1):
        with open_input(path) as stream:
            pieces = _read(stream, may_pause=path == STANDARD_STREAM or not os.path.isfile(path))
            if codecs.lookup(encoding).name != "utf-8":
                pieces = _recode(pieces, encoding, display_name(path))
            else:
                pieces = _refusing_utf16(pieces, display_name(path))
            if index < len(paths):
                pieces = _with_last_line_closed(pieces)
            for block in _cut(pieces, display_name(path), whole_lines):
                if whole_lines and not keep_bom and block.first_line == 1:
                    block = block._replace(data=block.data.removeprefix(codecs.BOM_UTF8))
                yield block


def _with_last_line_closed(pieces: Iterator[tuple[bytes, bool]]) -> Iterator[tuple[bytes, bool]]:
    """Or it would run together with the first line of the next file."""
    is_open = False
    for data, is_full in pieces:
        is_open = not data.endswith(b"\n") if data else is_open
        yield data, is_full
    if is_open:
        yield b"\n", False


def _read(stream: IO[bytes], may_pause: bool) -> Iterator[tuple[bytes, bool]]:
    # Once glibc has freed this much in one piece, it stops handing each block's pages back to the system.
    bytes(16 * BLOCK_BYTES)
    while True:
        data = _read_available(stream) if may_pause else stream.read(BLOCK_BYTES + _rest_of_line(stream))
        if not data:
            return
        yield data, len(data) >= BLOCK_BYTES


def _rest_of_line(stream: IO[bytes]) -> int:
    """How far a plain file's line goes on after the next block. A block that ends with it need not be copied."""
    if not isinstance(stream, io.BufferedReader) or not isinstance(stream.raw, io.FileIO):
        return 0
    return read_at(stream.fileno(), 4096, stream.tell() + BLOCK_BYTES).find(b"\n") + 1


def _read_available(stream: IO[bytes]) -> bytes:
    """What a pipe or a terminal has ready, so that a program that waits for each answer gets it."""
    data = bytearray()
    while len(data) < BLOCK_BYTES and (piece := stream.read1(BLOCK_BYTES)):  # type: ignore[attr-defined]
        data += piece
        if not ready_streams([stream], 0.02 if len(data) > 4000 else 0):
            break
    return bytes(data)


def _refusing_utf16(pieces: Iterator[tuple[bytes, bool]], source: str) -> Iterator[tuple[bytes, bool]]:
    for data, is_full in islice(pieces, 1):
        refuse_utf16(data, source, "--encoding")
        yield data, is_full
    yield from pieces


def _recode(pieces: Iterator[tuple[bytes, bool]], encoding: str, source: str) -> Iterator[tuple[bytes, bool]]:
    decoder, line = codecs.getincrementaldecoder(encoding)(), 1
    try:
        for data, is_full in pieces:
            text = decoder.decode(data)
            line += text.count("\n")
            yield text.encode(), is_full
        yield decoder.decode(b"", final=True).encode(), False
    except UnicodeDecodeError as error:
        raise undecodable(source, error, line) from None
    except UnicodeError as error:
        raise MorphloomError(f"{source}: {error}. Name its byte order too, as in --encoding utf-16-le.") from None


def _cut(pieces: Iterator[tuple[bytes, bool]], source: str, whole_lines: bool) -> Iterator[Block]:
    held: list[bytes | memoryview] = []
    held_size, line = 0, 1

    for data, is_full in pieces:
        end = data.rfind(b"\n") + 1
        if not end and not whole_lines and held_size + len(data) >= BLOCK_BYTES:  # a cut may part a tag
            end = max(map(data.rfind, (b" ", b"\t", b"\r"))) + 1
        if end:
            held.append(data if end == len(data) else memoryview(data)[:end])
            yield Block(b"".join(held), source, line, is_full)
            line += count_newlines(data)
            held, held_size = [], 0
        held += [data[end:]] if end < len(data) else []
        held_size += len(data) - end
        if held_size > MAX_UNBROKEN_BYTES:
            unit = "line" if whole_lines else "run of text without white space"
            raise MorphloomError(f"{source}, line {line}: a {unit} is over the limit of 256 MiB. Break it up.")
    if held_size:
        yield Block(b"".join(held), source, line, False)
