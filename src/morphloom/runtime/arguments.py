"""Checks on what callers hand to the runtime."""

from collections.abc import Callable, Iterable
from operator import index

from morphloom.errors import UsageError
from morphloom.hints import Any, TypeVar

Result = TypeVar("Result")

MAX_NBEST = 1000
# What the kernel raises for a null, another type or half a surrogate pair. Catching these costs good input nothing.
NOT_TEXT = (TypeError, UnicodeEncodeError)
NULL_TYPES = ("NoneType", "NAType", "NaTType", "MaskedConstant")  # pandas and NumPy need not be imported


class NotTextError(UsageError, TypeError):
    """Something other than a string or a null was given as text."""


def checked_count(n: int) -> int:
    if not (hasattr(n, "__index__") and 1 <= index(n) <= MAX_NBEST):
        raise UsageError(f"the number of results must be a whole number from 1 to {MAX_NBEST}, not {n!r}.")
    return index(n)


def is_null(value: object) -> bool:
    """None, NaN, or what pandas and NumPy have in their place."""
    name = type(value).__name__
    return name in NULL_TYPES or (name.startswith("float") and value != value)


def check_text(value: object, name: str = "the text") -> None:
    if not isinstance(value, str):
        if not is_null(value):
            remedy = "Decode it first." if isinstance(value, bytes) else "Give a str, or None."
            raise NotTextError(f"{name} is of the type {type(value).__name__}: {repr(value)[:60]}. {remedy}") from None
    elif not value.isascii() and value.encode(errors="ignore").decode() != value:
        raise UsageError(f"{name} holds half a surrogate pair: {value[:60]!r}. Decode it as it was encoded.") from None


def require_null(value: object, error: Exception) -> Result:  # type: ignore[type-var]
    """For a value that raised `error`: a null has the result None, and anything else is explained."""
    check_text(value)
    if isinstance(value, str):
        raise error
    return None  # type: ignore[return-value]


def as_batch(texts: Iterable[str]) -> tuple[str, ...]:
    """Takes any iterable, and a column of NumPy, pandas, polars or Arrow."""
    if isinstance(texts, str | bytes):
        raise UsageError("a batch is a list of strings. For one string, call the method without `_batch`.")
    if hasattr(texts, "columns") or not hasattr(texts, "__iter__"):
        raise NotTextError(f"a batch is a list or one column of strings, not of the type {type(texts).__name__}.")
    for method in ("to_pylist", "tolist"):  # Arrow would give scalars of its own, and the others are quicker so
        if hasattr(texts, method):
            return tuple(getattr(texts, method)())
    return tuple(texts)


def map_batch(work: Callable[[tuple[str, ...]], list[Result]], texts: Iterable[str]) -> list[Result]:
    """`work` on a batch, whose nulls give None. It must raise one of NOT_TEXT for them."""
    batch = as_batch(texts)
    try:
        return work(batch)
    except NOT_TEXT:
        for place, text in enumerate(batch):
            check_text(text, f"item {place} of the batch")
    results: Any = iter(work(tuple(text for text in batch if isinstance(text, str))))
    return [next(results) if isinstance(text, str) else None for text in batch]
