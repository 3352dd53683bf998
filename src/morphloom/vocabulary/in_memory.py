"""Takes words and counts from Python objects: mappings, pairs, plain words, and the columns of data frames."""

from collections.abc import Iterable, Mapping
from math import inf
from numbers import Number
from typing import Any

from morphloom.errors import UsageError

EXPECTED = "Give a file, words, pairs of a word and its count, or a mapping of words to counts."


def words_and_counts(source: object) -> tuple[list[str], list[float] | None]:
    """The counts are None if no entry has one. Nulls are left out."""
    if isinstance(source, Mapping) and set(map(type, source)) <= {str}:
        return _encodable(list(source)), list(map(_count, source, source.values()))
    words, counts, has_counts = [], [], False
    for index, entry in enumerate(_entries(source)):
        word, *rest = (entry,) if isinstance(entry, str) else _fields(entry)
        if isinstance(word, str) and len(rest) < 2:
            words.append(str.__str__(word))
            counts.append(_count(word, rest[0]) if rest else 1.0)
            has_counts = has_counts or bool(rest)
        elif not _is_null(word):
            raise UsageError(f"entry {index} of the word list is {entry!r:.60}. {EXPECTED}")
    return _encodable(words), counts if has_counts else None


def _entries(source: Any) -> Iterable[Any]:
    entries: Iterable[Any] = source
    if hasattr(source, "itertuples"):  # a data frame would yield the names of its columns
        is_indexed_by_word = source.shape[1] == 1 and any(isinstance(label, str) for label in source.index[:2])
        entries = source.itertuples(index=is_indexed_by_word)
    elif hasattr(source, "iter_rows"):
        entries = source.iter_rows()
    elif hasattr(source, "to_pylist"):
        entries = source.to_pylist()
    elif isinstance(source, Mapping) or (
        hasattr(source, "items") and not any(isinstance(value, str) for value in source)  # pandas' value_counts()
    ):
        entries = source.items()
    elif isinstance(source, bytes | bytearray) or not isinstance(source, Iterable):
        raise UsageError(f"a word list cannot be of type {type(source).__name__}. {EXPECTED}")
    return entries


def _fields(entry: object) -> list[object]:
    if isinstance(entry, Mapping):
        entry = entry.values()
    return (isinstance(entry, Iterable) and not isinstance(entry, bytes) and list(entry)) or [entry]


def _is_null(value: object) -> bool:
    return value is None or (isinstance(value, Number) and value != value) or type(value).__name__ == "NAType"


def _count(word: str, count: Any) -> float:
    try:
        if 0 <= count < inf:
            return float(count)
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise UsageError(f"the count of {word!r} is {count!r:.60}. Counts are numbers from 0 up.")


def _encodable(words: list[str]) -> list[str]:
    try:
        "".join(words).encode()
    except UnicodeEncodeError as error:
        word = next(word for word in words if error.object[error.start] in word)
        raise UsageError(
            f"the listed word {word!r:.60} holds half a surrogate pair. Decode the list's file in its own encoding."
        ) from None
    return words
