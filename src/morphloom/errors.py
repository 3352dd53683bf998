"""The errors that users see. Each says what is wrong, where, and how to mend it."""

from collections.abc import Iterable


class MorphloomError(Exception):
    """Raised for bad input or a failed check. The command line prints its message and exits with status 1."""


class UsageError(MorphloomError, ValueError):
    """Raised for a wrong call, such as one with an unknown preset. The command line exits with status 2."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the closest of `known`, or lists them."""
    from difflib import get_close_matches

    choices = sorted(known)
    by_lower = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(name.lower(), by_lower, n=1):
        return f"Did you mean {by_lower[close[0]]}?"
    if not choices:
        return "There are none."
    return f"Choose from: {', '.join(choices[:20])}{', …' * (len(choices) > 20)}."


def undecodable(
    source: str, error: UnicodeDecodeError, first_line: int = 1, option: str | None = "--encoding"
) -> MorphloomError:
    line = first_line + error.object[: error.start].decode(error.encoding, "replace").count("\n")
    naming = f", or name its encoding with {option} (latin-1, cp1252, utf-16, …)" if option else ""
    return MorphloomError(
        f"{source}, line {line}: byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}. "
        f"Save the file as UTF-8 text{naming}."
    )
