"""Typed, read-only records, and the one check that turns TOML or JSON into them.

Every run reads a manifest, and importing dataclasses or msgspec would each add a tenth or more to a short one.
"""

from collections.abc import Mapping
from types import MappingProxyType, UnionType

from morphloom.errors import suggest
from morphloom.hints import Any, ClassVar, Self, TypeVar, dataclass_transform

Kind = TypeVar("Kind")
AnyRecord = TypeVar("AnyRecord", bound="Record")
Keys = tuple[str, ...]
Limit = tuple[str, ...] | tuple[float, float]  # the choices, or the least and the most

EMPTY: Mapping[str, Any] = MappingProxyType({})
LARGEST_NUMBER = 1e18
WORDING = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    tuple: 'a list, as in ["a", "b"]',
}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Its annotations are its fields. `limits` restricts the texts or numbers in or beneath a field."""

    _kinds: ClassVar[dict[str, Any]] = {}
    _limits: ClassVar[dict[str, Limit]] = {}

    def __init_subclass__(cls, limits: Mapping[str, Limit] = EMPTY) -> None:
        cls._kinds, cls._limits = cls._kinds | cls.__annotations__, {**cls._limits, **limits}

    def __init__(self, **values: object) -> None:
        self.__dict__.update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError(f"{type(self).__name__} is read-only. `with_settings` gives a language with other numbers.")

    def __getitem__(self, name: str) -> Any:
        return self.fields()[name]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and as_plain(other) == as_plain(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({as_plain(self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return read, (type(self), as_plain(self))

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._kinds}

    def replace(self, **changes: object) -> Self:
        return type(self)(**self.__dict__ | changes)

    def narrowed(self, kind: type[AnyRecord], **changes: object) -> AnyRecord:
        """A `kind` with the fields that it shares with this record, and the `changes`."""
        return kind(**{name: value for name, value in self.fields().items() if name in kind._kinds} | changes)


class RecordError(ValueError):
    """`keys` lead to the value that is wrong."""

    def __init__(self, keys: Keys, problem: str) -> None:
        super().__init__(keys, problem)
        self.keys, self.problem = keys, problem


def as_plain(value: object) -> Any:
    """A copy in dicts and lists, for JSON or to be changed and read again."""
    if isinstance(value, Record | Mapping):
        return {key: as_plain(item) for key, item in (value.fields() if isinstance(value, Record) else value).items()}
    return list(map(as_plain, value)) if isinstance(value, tuple | list) else value


def read(kind: type[Kind], value: object, *, keys: Keys = (), ignores_unknown: bool = False) -> Kind:
    """`value` as a `kind`, with defaults filled in. Raises RecordError."""
    result: Kind = _read(kind, value, keys, None, ignores_unknown)
    return result


def _read(kind: Any, value: Any, keys: Keys, limit: Any, lenient: bool) -> Any:
    if type(kind) is UnionType:
        return _read(type(value) if type(value) in kind.__args__ else kind.__args__[0], value, keys, limit, lenient)
    if kind is type(value) or (kind is float and type(value) is int):
        _check_limit(value, keys, limit)
        return float(value) if kind is float else value
    if kind is object:
        return value
    container = getattr(kind, "__origin__", kind)
    if container is tuple and type(value) is list:
        return tuple([_read(kind.__args__[0], item, keys, limit, lenient) for item in value])
    if container in WORDING or type(value) is not dict:
        wording = WORDING.get(container, "a table")
        raise RecordError(keys, f"{_name(keys)} must be {wording}, not {repr(value)[:80]}.")
    if container is Mapping:
        item_kind = kind.__args__[1]
        return MappingProxyType(
            {
                _check_limit(key, keys): _read(item_kind, item, (*keys, key), limit, lenient)
                for key, item in value.items()
            }
        )
    return _read_record(kind, value, keys, lenient)


def _read_record(kind: type[Record], value: dict[str, object], keys: Keys, lenient: bool) -> Record:
    kinds, limits, fields = kind._kinds, kind._limits, {}
    for key, item in value.items():
        if key in kinds:
            fields[key] = _read(kinds[key], item, (*keys, key), limits.get(key), lenient)
        elif not lenient:
            raise RecordError((*keys, key), f"there is no key {_name((*keys, key))}. {suggest(key, kinds)}")
    for key in kinds:
        if key not in fields and not hasattr(kind, key):
            raise RecordError(keys, f"{_name(keys)} has no {key}. Add `{key} = …`.")
    return kind(**fields)


def _check_limit(value: Any, keys: Keys, limit: Any = None) -> Any:
    if type(value) is str:
        if limit and value not in limit:
            raise RecordError(keys, f"{_name(keys)} cannot be {value!r}. {suggest(value, limit)}")
        if not value.isascii() and value.encode(errors="ignore").decode() != value:
            raise RecordError(keys, f"{_name(keys)} holds half a surrogate pair.")
    elif value is not None:
        least, most = limit or (-LARGEST_NUMBER, LARGEST_NUMBER)
        if not least <= value <= most:
            raise RecordError(keys, f"{_name(keys)} must be from {least:g} to {most:g}, not {value}.")
    return value


def _name(keys: Keys) -> str:
    return ".".join(keys) or "the pack"
