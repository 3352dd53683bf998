"""Lets the kernel, which reads characters, read symbols that take several to write, such as `[Pl]` or `+Pl`."""

import re
import unicodedata
from collections.abc import Mapping

from morphloom.kernel import LineApplier, Model

FIRST_TOKEN = 0x100000  # each such symbol is read as a private-use character
MAX_TOKENS = 60_000
NO_TOKEN = "\U0010fffd"


class TokenApplier:
    """Stands in for a `LineApplier`. `tokens` maps a symbol to its character, and the longest match is taken.

    With `labels` of `byte` the kernel is given a character for each byte, and with `symbol` one for each word.
    """

    def __init__(self, model: Model, tokens: Mapping[str, str], labels: str) -> None:
        self._applier, self._labels = LineApplier(model), labels
        self._tokens = {as_kernel_text(symbol, labels): code for symbol, code in tokens.items()}
        longest_first = sorted(self._tokens, key=len, reverse=True)
        self._pattern = re.compile(
            r" *([^ \r\n]+) *" if labels == "symbol" else f"({'|'.join(map(re.escape, longest_first))})"
        )
        # The kernel tries a refused line again in NFC, which it cannot do for bytes or words.
        self._composes = labels != "utf8" and all(unicodedata.is_normalized("NFC", symbol) for symbol in tokens)

    @property
    def lines_done(self) -> int:
        return self._applier.lines_done

    def _encode(self, text: str) -> str:
        composed = unicodedata.normalize("NFC", text) if self._composes else text
        return self._pattern.sub(
            lambda found: self._tokens.get(found[1], NO_TOKEN), as_kernel_text(composed, self._labels)
        )

    def _decode(self, text: str) -> str:
        if self._labels == "byte":
            return text.encode("latin-1", "replace").decode(errors="replace")
        return re.sub(r" (?=\r?\n|\Z)", "", text) if self._labels == "symbol" else text

    def apply_block(self, text: bytes) -> tuple[bytes, int]:
        output, misses = self._applier.apply_block(self._encode(text.decode()).encode())
        return self._decode(output.decode()).encode(), misses

    def best(self, line: str) -> str | None:
        output = self._applier.best(self._encode(line))
        return output and self._decode(output)

    def best_of_each(self, lines: tuple[str, ...]) -> list[str | None]:
        return list(map(self.best, lines))

    def outputs(self, line: str, count: int) -> list[tuple[str, float]]:
        return [(self._decode(output), cost) for output, cost in self._applier.outputs(self._encode(line), count)]


def as_kernel_text(text: str, labels: str) -> str:
    return text.encode().decode("latin-1") if labels == "byte" else text
