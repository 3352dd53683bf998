"""The mark that `segment` puts after each part but the last, and `join` takes out."""

import re

from morphloom.errors import UsageError
from morphloom.runtime.arguments import require_null

DEFAULT_MARKER = "@@"


def separator(marker: str) -> str:
    """What stands between two parts: the marker and a space."""
    marker = marker.removesuffix(" ") if isinstance(marker, str) else marker
    if not isinstance(marker, str) or not marker.isprintable() or " " in marker or len(marker) > 32:
        raise UsageError(f"a marker is at most 32 visible characters, such as @@ or +, not {marker!r}.")
    return marker + " "


def joinable_separator(marker: str) -> str:
    if separator(marker) == " ":
        raise UsageError("text that was split with an empty marker cannot be joined.")
    return separator(marker)


def join(text: str, marker: str = DEFAULT_MARKER) -> str:
    """Takes out the marks that `segment_text` put in, and so returns the original text exactly."""
    try:
        return re.sub(re.escape(joinable_separator(marker)), "", text)  # str.replace is slow on what ends in a space
    except TypeError as error:
        return require_null(text, error)
