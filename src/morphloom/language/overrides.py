"""Changes single settings of a task when it is loaded, with no recompilation."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from morphloom.errors import UsageError, suggest

MAX_MAGNITUDE = 100_000


def numeric_settings(settings: Mapping[str, Any], prefix: str = "") -> dict[str, float]:
    """The numbers among a task's settings, by dotted name: `min_length`, `slots.head.bias`, `weights.filler`."""
    found: dict[str, float] = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            found |= numeric_settings(value, f"{prefix}{key}.")
        elif type(value) in (int, float):
            found[prefix + key] = value
    return found


def overridden(tasks: dict[str, dict[str, Any]], changes: Mapping[str, float]) -> dict[str, dict[str, Any]]:
    """Applies each change to every task that has the setting. `slots.*.min_length` changes every slot."""
    from fnmatch import filter as matching
    from numbers import Real

    tasks = deepcopy(tasks)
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
            is_length = isinstance(known[name][dotted], int)
            if not abs(value) <= MAX_MAGNITUDE or (is_length and (value < 0 or value % 1)):
                kind = "a whole number from 0" if is_length else f"a number from -{MAX_MAGNITUDE}"
                raise UsageError(f"{dotted} must be {kind} to {MAX_MAGNITUDE}, not {value}.")
            *sections, key = dotted.split(".")
            holder = tasks[name]
            for section in sections:
                holder = holder[section]
            holder[key] = int(value) if is_length else float(value)
    return tasks
