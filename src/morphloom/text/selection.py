"""Confines a command to one column of TSV or one field of JSON Lines. All else passes byte for byte."""

import re
from collections.abc import Callable
from functools import partial
from json.encoder import encode_basestring, encode_basestring_ascii

from morphloom.errors import MorphloomError, UsageError
from morphloom.kernel import count_newlines
from morphloom.text.blocks import Block
from morphloom.text.records import Record, split_at_column, split_at_field


class Selection:
    def __init__(self, *, column: int | None = None, field: str | None = None) -> None:
        """`column` counts from 1."""
        if (column is None) == (field is None):
            raise UsageError("choose either a column or a field.")
        self._field = field
        self._split = partial(split_at_column, column or 0) if field is None else partial(split_at_field, field)

    def extract(self, block: Block) -> Block:
        """The selected text alone, a line for each line."""
        texts = [(text or "").replace("\n", " ").removeprefix("\ufeff") for *_, text in self._rows(block)]
        return block._replace(data=self._encoded(texts, block))

    def rewrite(self, block: Block, work: Callable[[Block], bytes]) -> bytes:
        rows = self._rows(block)
        texts = [row[3] for row in rows if row[3] is not None]
        given = self._encoded(texts, block)
        lines = work(block._replace(data=given)).decode(errors="replace").split("\n")
        if len(lines) != count_newlines(given) + 1:
            raise UsageError("this output is not a line for each line, so it cannot go back into a column or a field.")
        at, end = 0, block.row_end()
        written: list[str] = []
        spell = self._as_cell if self._field is None else self._as_string
        for before, old, after, text in rows:
            if text is not None:
                start, at = at, at + 1 if len(lines) == len(texts) + 1 else at + 1 + text.count("\n")
                new = lines[start] if at == start + 1 else "\n".join(lines[start:at])
                old = old if new == text else spell(new, old)
            written += before, old, after, end
        return "".join(written if block.data.endswith(end.encode()) else written[:-1]).encode()

    @staticmethod
    def _as_cell(text: str, old: str) -> str:
        return text.replace("\t", " ")

    @staticmethod
    def _as_string(text: str, old: str) -> str:
        return (encode_basestring_ascii if old.isascii() and "\\u" in old else encode_basestring)(text)

    def _encoded(self, texts: list[str], block: Block) -> bytes:
        try:
            return "\n".join([*texts, ""]).encode()
        except UnicodeEncodeError:
            rows = enumerate(self._rows(block), block.first_line)
            line = next(number for number, row in rows if re.search("[\ud800-\udfff]", row[3] or ""))
            raise MorphloomError(
                f"{block.source}, line {line}: the field holds half a surrogate pair. Remove it."
            ) from None

    def _rows(self, block: Block) -> list[Record]:
        split, end = self._split, block.row_end()
        if self._field is None:
            block.check_rows_are_apart()
        text = block.text()
        closing = text[len(text.rstrip("\r\n")) :] if end == "\r" and text.endswith("\n") else ""
        rows: list[Record] = []
        try:
            for line in text.removesuffix(closing or end).split(end):
                rows.append(split(line) if line.strip(" \r\ufeff") else (line, "", "", None))
        except (ValueError, RecursionError) as error:
            raise MorphloomError(f"{block.source}, line {block.first_line + len(rows)}: {error}") from None
        before, old, after, last = rows[-1]
        rows[-1] = before, old, after + closing, last
        return rows
