"""A pre-tokenizer for `tokenizers`, and a function for `datasets.map`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate, pairwise
from typing import Any

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.loading.languages import as_language
from morphloom.runtime.arguments import as_batch, check_text

TEXT_TASKS = ("segment", "lemmatize", "normalize", "tokenize")
CHUNK = re.compile(r"[^\s▁]+")  # Metaspace writes ▁ for a space
# ByteLevel writes each byte as one character: itself if that is printable, else the next from U+0100 on.
UNPRINTABLE = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
BYTE_OF_CHARACTER = {0x100 + index: byte for index, byte in enumerate(UNPRINTABLE)}
BYTE_LEVEL_SPACE = "Ġ"


class _Cutter:
    """Reads the pieces that touch as one text, since an earlier cut may have fallen inside a word."""

    def __init__(self, language: Language) -> None:
        self.language = language
        language.analyzer("segment")

    def pre_tokenize(self, pretokenized: Any) -> None:
        text, starts, reached, has_grown = "", [], 0, False
        for piece, (start, end), tokens in pretokenized.get_splits("original", "char"):
            text += " " * (start > reached)
            starts.append(len(text))
            text += piece if tokens is None else " "  # an added token is no part of a word
            reached, has_grown = end, has_grown or len(piece) > end - start
        decoded = _from_byte_level(text) if has_grown or BYTE_LEVEL_SPACE in text else None
        cuts = self._cuts(text, len) if decoded is None else self._cuts(decoded, lambda part: len(part.encode()))

        def cut(index: int, piece: Any) -> list[Any]:
            """Slices of the library's own string, which keep their offsets into the original text."""
            first, last = starts[index], starts[index] + len(str(piece))
            inner = cuts[bisect_right(cuts, first) : bisect_left(cuts, last)]
            return [piece[start - first : end - first] for start, end in pairwise([first, *inner, last])]

        pretokenized.split(cut)

    def _cuts(self, text: str, size: Callable[[str], int]) -> list[int]:
        cuts: list[int] = []
        offset = reached = 0
        for chunk in CHUNK.finditer(text):
            sizes = map(size, self.language.segment(chunk[0]))
            _, *inner, offset = accumulate(sizes, initial=offset + size(text[reached : chunk.start()]))
            cuts += dict.fromkeys(inner)
            reached = chunk.end()
        return cuts


def _from_byte_level(text: str) -> str | None:
    try:
        return text.translate(BYTE_OF_CHARACTER).encode("latin-1").decode()
    except UnicodeError:
        return None


def pre_tokenizer(language: Language | PathLike, before: Any = None) -> Any:
    """Cuts at the boundaries of words' parts, once `before` has cut the text. That defaults to white space."""
    from tokenizers import pre_tokenizers

    if not hasattr(pre_tokenizers.PreTokenizer, "custom"):
        raise MorphloomError(
            "tokenizers 1.0 and later take no custom pre-tokenizer. Install 'tokenizers<1', "
            'or segment the text first and cut it with pre_tokenizers.Split("@@ ", "removed").'
        )
    cutter = pre_tokenizers.PreTokenizer.custom(_Cutter(as_language(language)))
    return pre_tokenizers.Sequence([before or pre_tokenizers.WhitespaceSplit(), cutter])


class TextMapper:
    """Rewrites one column, for `dataset.map`, batched or not. The result replaces it, or goes into `output`."""

    def __init__(
        self, language: Language | PathLike, task: str, column: str = "text", output: str | None = None, **options: str
    ) -> None:
        """`options` are those of the task's `_text` method, such as `parts` and `marker`."""
        if task not in TEXT_TASKS:
            raise UsageError(f"there is no task {task}. {suggest(task, TEXT_TASKS)}")
        self.language, self.task, self.options = as_language(language), task, options
        self.column, self.output = column, output or column
        self._rewrite("")  # refuses a wrong task or option here, not in a worker

    def _rewrite(self, value: Any) -> Any:
        """A text, a null, or a list of either, such as a batch or a row's sentences."""
        if hasattr(value, "__iter__") and not isinstance(value, str | bytes | Mapping):
            return list(map(self._rewrite, as_batch(value)))
        check_text(value, f"a value of the column {self.column}")
        return getattr(self.language, f"{self.task}_text")(value, **self.options) if isinstance(value, str) else None

    def __call__(self, rows: Any) -> Any:
        """`rows` is a mapping or, by the dataset's format, an Arrow table or a pandas frame."""
        is_arrow = hasattr(rows, "column_names")
        columns = rows.column_names if is_arrow else list(rows.keys())
        if self.column not in columns:
            raise UsageError(f"the dataset has no column {self.column}. {suggest(self.column, columns)}")
        result = self._rewrite(rows[self.column])
        if isinstance(rows, Mapping):
            return {self.output: result}
        # What is returned for a table replaces it, so it must keep the other columns.
        if not is_arrow:
            return rows.assign(**{self.output: type(rows[self.column])(result, rows.index, rows[self.column].dtype)})
        texts = rows.from_pydict({self.column: result}, rows.select([self.column]).schema)[self.column]
        if self.output in columns:
            return rows.set_column(columns.index(self.output), self.output, texts)
        return rows.append_column(self.output, texts)
