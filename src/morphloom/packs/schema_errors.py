"""Says which key of pack.toml does not fit its schema, and how to mend it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from morphloom.errors import MorphloomError, suggest
from morphloom.files import read_text

Keys = tuple[str, ...]
KINDS: dict[type, tuple[Any, str]] = {
    inspect.StrType: (str, "text in quotes"),
    inspect.BoolType: (bool, "true or false"),
    inspect.IntType: (int, "a whole number"),
    inspect.FloatType: (int | float, "a number"),
    inspect.ListType: (list, 'a list, as in ["a.tsv"]'),
    inspect.DictType: (dict, "a table"),
    inspect.StructType: (dict, "a table"),
}


class SettingError(MorphloomError):
    def __init__(self, place: str, problem: str, keys: Keys) -> None:
        super().__init__(place, problem, keys)
        self.place, self.problem, self.keys = place, problem, keys

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}"

    def located(self, files: Iterable[Path]) -> MorphloomError:
        """The same fault with its line, if one line of `files` fits best."""
        found = [(depth, f"{path}:{line}") for path in files for depth, line in _mentions(path, self.keys)]
        best = [place for depth, place in found if depth == max(found)[0]]
        return MorphloomError(f"{best[0]}: {self.problem}") if len(best) == 1 else self


def setting_error(value: Any, schema: Any, place: str, error: msgspec.ValidationError) -> SettingError:
    """msgspec's own message hides the names of slots and tasks, and suggests nothing."""
    keys, problem = next(_faults(value, inspect.type_info(schema), ()), ((), f"{error}."))
    return SettingError(place, problem, keys)


def _faults(value: Any, schema: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    name = ".".join(keys) or "it"
    if isinstance(schema, inspect.UnionType):  # TOML cannot write the None
        schema = next(kind for kind in schema.types if not isinstance(kind, inspect.NoneType))
    allowed, wording = KINDS.get(type(schema), (object, ""))
    if not isinstance(value, allowed) or (isinstance(value, bool) and allowed not in (bool, object)):
        yield keys, f"{name} must be {wording}, not {value!r}."
    elif isinstance(schema, inspect.StructType):
        fields = {field.name: field for field in schema.fields}
        for key in value:
            if key not in fields:
                yield (*keys, key), f"there is no key {'.'.join((*keys, key))}. {suggest(key, fields)}"
        for key, field in fields.items():
            if key in value:
                yield from _faults(value[key], field.type, (*keys, key))
            elif field.required:
                yield keys, f"{'.'.join(keys) or 'the pack'} has no {key}. Add `{key} = …`."
    elif isinstance(schema, inspect.DictType):
        for key, item in value.items():
            yield from _faults(item, schema.value_type, (*keys, key))
    elif isinstance(schema, inspect.ListType):
        for item in value:
            yield from _faults(item, schema.item_type, keys)
    elif isinstance(schema, inspect.LiteralType) and value not in schema.values:
        yield keys, f"{name} cannot be {value!r}. {suggest(str(value), map(str, schema.values))}"
    elif isinstance(schema, inspect.IntType | inspect.FloatType):
        if schema.gt is not None and not value > schema.gt:
            yield keys, f"{name} must be above {schema.gt:g}, not {value}."
        if schema.ge is not None and schema.le is not None and not schema.ge <= value <= schema.le:
            yield keys, f"{name} must be from {schema.ge:g} to {schema.le:g}, not {value}."


def _mentions(path: Path, keys: Keys) -> Iterator[tuple[int, int]]:
    """The lines that name the last of `keys`, each with how many of `keys` it and its table's header name."""
    header: set[str] = set()
    for number, line in enumerate(read_text(path).split("\n"), 1):
        code = line.partition("#")[0].strip()
        names = set(re.findall(r"[\w-]+(?=\s*[.=\]])", code))
        header = names if code.startswith("[") else header
        if keys and keys[-1] in names:
            yield len((header | names).intersection(keys)), number
