"""Confines a command to one column of TSV or one field of JSON Lines. All else passes byte for byte."""

from collections.abc import Callable

from morphloom.errors import MorphloomError, UsageError
from morphloom.kernel.text.rows import Cells, RefusedLineError, Rows, has_lone_cr
from morphloom.kernel.text.utf8 import is_utf8
from morphloom.text.blocks import Block


class Selection:
    def __init__(self, *, column: int | None = None, field: str | None = None) -> None:
        """`column` counts from 1."""
        if (column is None) == (field is None):
            raise UsageError("choose either a column or a field.")
        self._column, self._field = column or 0, field

    def extract(self, block: Block) -> Block:
        """The selected text alone, a line for each line."""
        return block._replace(data=self._rows(block).text_of_each_line())

    def rewrite(self, block: Block, work: Callable[[Block], bytes]) -> bytes:
        rows = self._rows(block)
        texts = work(block._replace(data=rows.texts()))
        if not is_utf8(texts):
            texts = texts.decode(errors="replace").encode()
        written = rows.with_texts(texts.replace(b"\t", b" ") if self._field is None else texts)
        if written is None:
            raise UsageError("this output is not a line for each line, so it cannot go back into a column or a field.")
        return written

    def _rows(self, block: Block) -> Rows:
        if self._field is None and has_lone_cr(block.data):
            block.check_rows_are_apart()
        if not is_utf8(block.data):
            block.text()  # names the line and the byte
        return self._cells(block) if self._field is None else self._fields(block, self._field)

    def _cells(self, block: Block) -> Rows:
        cells = Cells(self._column)
        try:
            cells.read(block.data, block.row_end() == "\r")
        except RefusedLineError as refusal:
            _, index, line, _ = refusal.args
            count = line.count(b"\t") + 1
            problem = f"there is no column {self._column}, only {count}. Columns are separated by tabs."
            raise _error(block, index, problem) from None
        return cells

    @staticmethod
    def _fields(block: Block, field: str) -> Rows:
        from morphloom.kernel.text.fields import Fields

        fields = Fields(field.encode(errors="surrogatepass"))
        try:
            fields.read(block.data, block.row_end() == "\r")
        except RefusedLineError as refusal:
            from morphloom.text.field_faults import describe_fault

            fault, index, line, at = refusal.args
            raise _error(block, index, describe_fault(fault, line, at, field, fields.passed)) from None
        if (halved := fields.first_with_half_pair()) is not None:
            raise _error(block, halved, "the field holds half a surrogate pair. Remove it.")
        return fields


def _error(block: Block, index: int, problem: str) -> MorphloomError:
    return MorphloomError(f"{block.source}, line {block.first_line + index}: {problem}")
