"""A batch of sentence pairs, and the lines that it is made of."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from morphloom.errors import MorphloomError
from morphloom.kernel import has_controls
from morphloom.text.blocks import Block

# Only LF ends a line here. Other programs would also end one at some of these.
CONTROLS = bytes(code for code in range(32) if code not in b"\t\n")
CONTROLS_TO_SPACES = bytes.maketrans(CONTROLS, b" " * len(CONTROLS))


class Pairs(NamedTuple):
    """Lines of UTF-8 with no control characters. `targets` is None for text with no translation."""

    sources: list[bytes]
    targets: list[bytes] | None
    is_old_spelling: bool = False

    def where(self, kept: Sequence[object]) -> "Pairs":
        if all(kept):
            return self
        targets = None if self.targets is None else list(compress(self.targets, kept))
        return Pairs(list(compress(self.sources, kept)), targets, self.is_old_spelling)

    def part(self, start: int, end: int | None) -> "Pairs":
        targets = None if self.targets is None else self.targets[start:end]
        return Pairs(self.sources[start:end], targets, self.is_old_spelling)


def text_of(lines: list[bytes]) -> bytes:
    return b"\n".join([*lines, b""])


def lines_of(text: bytes) -> list[bytes]:
    return text.split(b"\n")[:-1]


def cleaned(block: Block) -> bytes:
    if not block.data.isascii():
        block.text()  # names the line of a bad byte
    data = block.data if block.row_end() == "\n" else block.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in data and 3 * data.count(0) > len(data):
        raise MorphloomError(f"{block.source} is full of NUL bytes. If it is UTF-16, say so with --encoding utf-16.")
    if has_controls(data):
        data = data.replace(b"\r\n", b"\n").translate(CONTROLS_TO_SPACES)
    return data + b"\n" * (not data.endswith(b"\n"))


def plain_lines(block: Block) -> list[bytes]:
    return lines_of(cleaned(block).replace(b"\t", b" "))
