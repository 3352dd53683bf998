"""Finds one cell in a line of TSV, or one field in a line of JSON Lines. A bad line raises ValueError."""

import json
import re

from morphloom.errors import suggest

_SPACE = r"[ \t\r]*"
_OBJECT_START = re.compile(rf"\ufeff?{_SPACE}\{{{_SPACE}")
_COLON = re.compile(f"{_SPACE}:{_SPACE}")
_COMMA = re.compile(f"{_SPACE},{_SPACE}")
_decode_value = json.JSONDecoder().raw_decode

# What stands before the text, the text as the file has it, what follows, and the text or None if the line has none.
Record = tuple[str, str, str, str | None]


def split_at_column(column: int, line: str) -> Record:
    cells = line.removesuffix("\r").split("\t", column)
    if len(cells) < column:
        raise ValueError(f"there is no column {column}, only {len(cells)}. Columns are separated by tabs.")
    index = column - 1
    start, text = index and index + sum(map(len, cells[:index])), cells[index]
    return line[:start], text, line[start + len(text) :], text


def split_at_field(field: str, line: str) -> Record:
    """Dots in `field` lead into nested objects, unless a key has them itself."""
    keys: list[str] = []
    try:
        record = _find_member(field, line, 0, "", keys)
        # Only a brace after the field can begin a second object.
        if record and "{" in record[2] and line[_decode_value(line, line.index("{"))[1] :].strip():
            raise ValueError("more follows the first JSON object. Put each object on a line of its own.")
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON ({error.msg}). Each line must be one object.") from None
    if record:
        return record
    if not keys:
        raise ValueError("this is not a JSON object with fields. Each line must be one object.")
    raise ValueError(f"there is no field {field}. {suggest(field, keys)}")


def _find_member(field: str, line: str, start: int, parents: str, keys: list[str]) -> Record | None:
    """Walks the members itself, since writing the object anew would change the spelling of the others."""
    found = _OBJECT_START.match(line, start)
    inner: Record | None = None
    while found and line.startswith('"', found.end()):
        key, at = _decode_value(line, found.end())
        if not (colon := _COLON.match(line, at)):
            break
        value, at = _decode_value(line, colon.end())
        if (key := parents + key) == field:
            if value is not None and not isinstance(value, str):
                example = f", such as {key}.{next(iter(value))}" if value and isinstance(value, dict) else ""
                raise ValueError(f"the field {key} is not a string. Name a field that holds text{example}.")
            return line[: colon.end()], line[colon.end() : at], line[at:], value
        if not isinstance(value, dict):
            keys.append(key)
            if value is None and field.startswith(f"{key}."):
                inner = line[:at], "", line[at:], None
        elif field.startswith(f"{key}."):
            inner = inner or _find_member(field, line, colon.end(), f"{key}.", keys)
        else:
            keys += [f"{key}.{name}" for name in value] or [key]
        found = _COMMA.match(line, at)
    return inner
