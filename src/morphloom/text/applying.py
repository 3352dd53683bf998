"""Applies one rule to each line of a corpus."""

import threading

from morphloom.errors import MorphloomError
from morphloom.runtime.rule import LineLimitError, Rule
from morphloom.text.blocks import Block


class Applier:
    """Call it on blocks of whole lines. `misses` counts the lines that had no output."""

    def __init__(self, rule: Rule, n: int | None = None) -> None:
        self._rule, self._n = rule, n
        self._lock = threading.Lock()
        self.misses = 0

    def __call__(self, block: Block) -> bytes:
        try:
            output, misses = self._rule.apply_lines(block.data) if self._n is None else self._rows(block, self._n)
        except LineLimitError as error:
            raise MorphloomError(f"{block.source}, line {block.first_line + error.line}: {error}") from None
        with self._lock:
            self.misses += misses
        return output

    def _rows(self, block: Block, n: int) -> tuple[bytes, int]:
        """Rows of input, output and cost. A line with no output has one row, with those two empty."""
        rows, misses = [], 0
        for index, line in enumerate(block.lines()):
            try:
                outputs = self._rule.nbest(line, n)
            except LineLimitError as error:
                raise LineLimitError(error.is_too_long, index) from None
            rows += [f"{line}\t{output}\t{cost:.10g}\n" for output, cost in outputs] or [f"{line}\t\t\n"]
            misses += bool(line) and not outputs
        return "".join(rows).encode(), misses
