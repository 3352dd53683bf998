"""Changes single settings of a task when it is loaded, with no recompilation."""

from collections.abc import Mapping
from fnmatch import filter as matching
from functools import reduce
from numbers import Real
from operator import getitem
from types import MappingProxyType

from morphloom.archive.manifest import MAX_MAGNITUDE, Task
from morphloom.archive.records import Record, as_plain, read
from morphloom.errors import UsageError, suggest


def numeric_settings(settings: Record | Mapping[str, object], prefix: str = "") -> dict[str, float]:
    """The numbers among a task's settings, by dotted name: `min_length`, `slots.head.bias`, `weights.filler`."""
    found: dict[str, float] = {}
    for key, value in (settings.fields() if isinstance(settings, Record) else settings).items():
        if isinstance(value, Record | Mapping):
            found |= numeric_settings(value, f"{prefix}{key}.")
        elif isinstance(value, int | float) and not isinstance(value, bool):
            found[prefix + key] = value
    return found


def overridden(tasks: Mapping[str, Task], changes: Mapping[str, float]) -> Mapping[str, Task]:
    """Applies each change to every task that has the setting. `slots.*.min_length` changes every slot."""
    plain = as_plain(tasks)
    known = {name: numeric_settings(task) for name, task in tasks.items()}
    for pattern, value in changes.items():
        if not isinstance(pattern, str) or not isinstance(value, Real) or isinstance(value, bool):
            raise UsageError(
                f'a setting is a name and a number, as in {{"min_length": 8}}, not {pattern!r}: {value!r}.'
            )
        places = [(name, key) for name in tasks for key in matching(known[name], pattern)]
        if not places:
            raise UsageError(f"there is no setting {pattern}. {suggest(pattern, set().union(*known.values()))}")
        for name, dotted in places:
            *sections, key = dotted.split(".")
            reduce(getitem, sections, plain[name])[key] = _checked(dotted, value, type(known[name][dotted]))
    return MappingProxyType({name: read(Task, task) for name, task in plain.items()})


def _checked(name: str, value: float, kind: type[float]) -> float:
    if not abs(value) <= MAX_MAGNITUDE or (kind is int and (value < 0 or value % 1)):
        wanted = "a whole number from 0" if kind is int else f"a number from -{MAX_MAGNITUDE}"
        raise UsageError(f"{name} must be {wanted} to {MAX_MAGNITUDE}, not {value}.")
    return kind(value)
