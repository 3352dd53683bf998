"""The schema of pack.toml. docs/packs.md explains each key."""

import tomllib
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from morphloom.errors import MorphloomError, suggest
from morphloom.files import read_text
from morphloom.packs.folder import PACK_FILE
from morphloom.packs.schema_errors import setting_error

DEFAULT_PRESET = "default"
SHARED_WITH_TASKS = ("text", "slots", "weights")

Cost = Annotated[float, msgspec.Meta(ge=-1e5, le=1e5)]
Length = Annotated[int, msgspec.Meta(ge=0, le=1000)]
Show = Literal["lemma", "output", "surface", "nothing"]


class Section(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Text(Section):
    variants: list[str] = []
    fold_case: bool = True
    nfc: bool = True
    letters: str = ""
    joiners: str = "-"


class Vocabulary(Section):
    tables: list[str] = []
    wordfreq: str | None = None
    default_count: Annotated[float, msgspec.Meta(gt=0)] = 1.0
    min_count: float = 0.0
    user: Literal["replace", "filter", "extend", "keep", "empty"] = "replace"
    trie: str = "main"


class Unlisted(Section):
    cost: Cost
    per_character: Cost = 0.0


class Slot(Section):
    vocabulary: str
    role: str | None = None
    scale: Cost = 1.0
    bias: Cost = 0.0
    min_length: Length = 1
    unlisted: Unlisted | None = None


class LineEvidence(Section):
    characters: Annotated[str, msgspec.Meta(min_length=1)]
    weights: dict[str, Cost]


class Task(Section):
    grammar: str
    rule: str
    ranking: Literal["sum", "mean"] = "sum"
    min_length: Length = 0
    keep_case: bool = False
    show: dict[str, Show] = {}
    text: Text = msgspec.field(default_factory=Text)
    slots: dict[str, Slot] = {}
    weights: dict[str, Cost] = {}
    in_lines_with: LineEvidence | None = None


class Pack(Section, kw_only=True):
    name: str
    labels: Literal["utf8", "byte"] | None = None
    text: Text = msgspec.field(default_factory=Text)
    vocabularies: dict[str, Vocabulary] = {}
    slots: dict[str, Slot] = {}
    weights: dict[str, Cost] = {}
    tasks: dict[str, Task]
    grammars: list[str] = []
    lists: dict[str, list[str]] = {}
    notice: list[str] = []
    # Each of these is checked by the feature that reads it.
    tokenizer: dict[str, Any] = {}
    redundancy: dict[str, Any] = {}
    spelling: dict[str, Any] = {}
    backoff: dict[str, Any] = {}
    recipes: dict[str, Any] = {}
    inventories: dict[str, Any] = {}
    tuning: dict[str, Any] = {}


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MorphloomError(f"{path} is not valid TOML: {error}.") from None


def read_settings(find: Callable[[str], Path]) -> dict[str, Any]:
    """The pack's settings with every default filled in, and under `presets` each preset's tasks in full.

    `find` gives the path of one of the pack's files.
    """
    path = find(PACK_FILE)
    own = _read_toml(path)
    included = _convert(own.pop("include", []), list[str], f"{path}, include")
    written = reduce(merged, [*map(_read_toml, map(find, included)), own])
    presets = _convert(written.pop("presets", {}), dict[str, dict[str, Any]], f"{path}, presets")
    settings = _resolve(written, str(path))
    settings["presets"] = {DEFAULT_PRESET: settings.pop("tasks")}
    for name, changes in presets.items():
        if fixed := set(changes) - {"tasks", *SHARED_WITH_TASKS}:
            raise MorphloomError(f"{path}: preset {name} sets {min(fixed)}. Move that out of the preset.")
        settings["presets"][name] = _resolve(merged(written, changes), f"{path}, preset {name}")["tasks"]
    del settings["slots"], settings["weights"]
    return settings


def with_defaults(stored: dict[str, Any]) -> dict[str, Any]:
    """An archive's settings, with the default of each key that was added after it was compiled."""

    def filled(section: dict[str, Any], schema: type[Section]) -> dict[str, Any]:
        defaults = {
            field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            for field in msgspec.structs.fields(schema)
            if not field.required and field.name != "text"  # which a build turns into tables
        }
        return {**msgspec.to_builtins(defaults), **section}

    def each_filled(sections: dict[str, Any], schema: type[Section]) -> dict[str, Any]:
        return {name: filled(section, schema) for name, section in sections.items()}

    pack = filled(stored, Pack)
    pack["vocabularies"] = each_filled(pack["vocabularies"], Vocabulary)
    pack["presets"] = {name: each_filled(tasks, Task) for name, tasks in pack["presets"].items()}
    for tasks in pack["presets"].values():
        for task in tasks.values():
            task["slots"] = each_filled(task["slots"], Slot)
    return pack


def _convert(value: Any, schema: Any, place: str) -> Any:
    try:
        return msgspec.to_builtins(msgspec.convert(value, schema))
    except msgspec.ValidationError as error:
        raise setting_error(value, schema, place, error) from None


def _resolve(written: dict[str, Any], place: str) -> dict[str, Any]:
    shared = {key: written[key] for key in SHARED_WITH_TASKS if key in written}
    tasks = _convert(written.get("tasks", {}), dict[str, dict[str, Any]], f"{place}, tasks")
    if not tasks:
        raise MorphloomError(f"{place} has no task. Add [tasks.segment], with a grammar and a rule.")
    settings: dict[str, Any] = _convert(
        written | {"tasks": {name: merged(shared, task) for name, task in tasks.items()}}, Pack, place
    )
    for task in settings["tasks"].values():
        for name in (task["in_lines_with"] or {}).get("weights", ()):
            if name not in task["weights"]:
                raise MorphloomError(
                    f"{place}: in_lines_with changes the weight {name}, which its task lacks. "
                    + suggest(name, task["weights"])
                )
        for name, slot in task["slots"].items():
            if slot["vocabulary"] not in settings["vocabularies"]:
                raise MorphloomError(
                    f"{place}: slot {name} uses the vocabulary {slot['vocabulary']}, which is not defined. "
                    + suggest(slot["vocabulary"], settings["vocabularies"])
                )
    return settings
