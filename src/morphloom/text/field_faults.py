"""Words the error for a line of JSON Lines that the kernel has refused."""

import json
from collections.abc import Iterator

from morphloom.errors import suggest

_TOO_DEEP = "this JSON is nested too deeply. Keep it under 1,000 levels."
_decode = json.JSONDecoder(parse_int=str.isdigit).raw_decode  # `int` refuses very long numbers


def describe_fault(fault: str, line: bytes, at: int, field: str, passed: list[tuple[bytes, int, int]]) -> str:
    """`at` is the offset of the value at fault, and `passed` is as `Fields` gives it."""
    if fault == "second object":
        return "more follows the first JSON object. Put each object on a line of its own."
    try:
        if fault == "no field":
            if keys := list(_keys(line, passed)):
                return f"there is no field {field}. {suggest(field, keys)}"
            return "this is not a JSON object with fields. Each line must be one object."
        value, _ = _decode(line[at:].decode())
    except json.JSONDecodeError as error:
        return f"this is not valid JSON ({error.msg}). Each line must be one object."
    except RecursionError:
        return _TOO_DEEP
    if fault == "not a string":
        example = f", such as {field}.{next(iter(value))}" if value and isinstance(value, dict) else ""
        return f"the field {field} is not a string. Name a field that holds text{example}."
    return _TOO_DEEP  # the only valid JSON that the kernel refuses


def _keys(line: bytes, passed: list[tuple[bytes, int, int]]) -> Iterator[str]:
    ends = [key_at for _, key_at, _ in passed[1:]] + [len(line)]
    for (parents, key_at, value_at), end in zip(passed, ends, strict=False):
        key = parents.decode(errors="surrogatepass") + _decode(line[key_at:value_at].decode())[0]
        names = _decode(line[value_at:end].decode())[0] if line.startswith(b"{", value_at) else ()
        yield from [f"{key}.{name}" for name in names] or [key]
