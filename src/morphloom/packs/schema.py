"""Reads pack.toml and the files that it includes, and checks every key. docs/packs.md explains them."""

import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from morphloom.archive.manifest import (
    COST,
    DEFAULT_PRESET,
    Backoff,
    PackSettings,
    Slot,
    TaskSettings,
    VocabularySettings,
)
from morphloom.archive.records import EMPTY, Keys, Record, RecordError, as_plain, read
from morphloom.errors import MorphloomError, suggest
from morphloom.files import read_text
from morphloom.packs import recipes
from morphloom.packs.folder import PACK_FILE
from morphloom.packs.schema_errors import SettingError

Kind = TypeVar("Kind")
Table = dict[str, Any]

SHARED_WITH_TASKS = ("text", "slots", "weights")


class Text(Record):
    variants: tuple[str, ...] = ()
    fold_case: bool = True
    nfc: bool = True
    letters: str = ""
    joiners: str = "-"


class WrittenTask(TaskSettings):
    text: Text = Text()


class WrittenPack(PackSettings, limits={"weights": COST}):
    """`lists` and `notice` name files."""

    tasks: Mapping[str, WrittenTask]
    text: Text = Text()
    vocabularies: Mapping[str, VocabularySettings] = EMPTY
    slots: Mapping[str, Slot] = EMPTY
    weights: Mapping[str, float] = EMPTY
    lists: Mapping[str, tuple[str, ...]] = EMPTY
    notice: tuple[str, ...] = ()


class _Structure(Record):
    """The keys that say how the others are put together."""

    include: tuple[str, ...] = ()
    presets: Mapping[str, Mapping[str, object]] = EMPTY
    tasks: Mapping[str, Mapping[str, object]] = EMPTY


class Written(NamedTuple):
    """`presets` holds each preset's tasks in full."""

    pack: WrittenPack
    presets: dict[str, Mapping[str, WrittenTask]]

    @property
    def tasks(self) -> list[WrittenTask]:
        return [task for preset in self.presets.values() for task in preset.values()]


class _Reference(NamedTuple):
    """A setting that names something else."""

    keys: Keys
    what: str
    name: str
    known: Collection[str]


def read_settings(find: Callable[[str], Path]) -> Written:
    """`find` gives the path of one of the pack's files."""
    path = find(PACK_FILE)
    own, place = _read_toml(path), str(path)
    included = _checked(_Structure, {"include": own.pop("include", [])}, place).include
    table = reduce(_merged, [*map(_read_toml, map(find, included)), own])
    presets = _checked(_Structure, {"presets": table.pop("presets", {})}, place).presets
    pack = _resolve(table, place)
    written = Written(pack, {DEFAULT_PRESET: pack.tasks})
    for name, changes in presets.items():
        if fixed := set(changes) - {"tasks", *SHARED_WITH_TASKS}:
            raise MorphloomError(f"{path}: preset {name} sets {min(fixed)}. Move that out of the preset.")
        written.presets[name] = _resolve(_merged(table, dict(changes)), f"{path}, preset {name}").tasks
    _require_known(_references_of_sections(written, place), place)
    return written


def check_rule_names(pack: WrittenPack, exported: Collection[str], place: str) -> None:
    named: dict[Keys, str] = {("redundancy", "classes", name): rule for name, rule in pack.redundancy.classes.items()}
    for keys, rule in ({("tokenizer", "rule"): pack.tokenizer.rule} | named).items():
        if rule and rule not in exported:
            remedy = f"Add its file to `grammars`. {suggest(rule, exported)}"
            raise SettingError(place, f"{'.'.join(keys)} names {rule}, which no grammar exports. {remedy}", keys)


def _merged(base: Table, changes: Table) -> Table:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = _merged(base[key], value) if both_tables else value
    return result


def _read_toml(path: Path) -> Table:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MorphloomError(f"{path} is not valid TOML: {error}.") from None


def _checked(kind: type[Kind], table: Table, place: str) -> Kind:
    try:
        return read(kind, table)
    except RecordError as error:
        raise SettingError(place, error.problem, error.keys) from None


def _resolve(table: Table, place: str) -> WrittenPack:
    """Gives each task the settings that it shares with the pack."""
    shared = {key: table[key] for key in SHARED_WITH_TASKS if key in table}
    tasks = _checked(_Structure, {"tasks": table.get("tasks", {})}, place).tasks
    if not tasks:
        raise MorphloomError(f"{place} has no task. Add [tasks.segment], with a grammar and a rule.")
    merged = {name: _merged(shared, dict(task)) for name, task in tasks.items()}
    # The tasks come last, so that a fault in what they share is reported where it is written.
    pack = _checked(WrittenPack, {key: table[key] for key in table if key != "tasks"} | {"tasks": merged}, place)
    _require_known(_references_of_tasks(pack), place)
    return pack


def _references_of_tasks(pack: WrittenPack) -> Iterator[_Reference]:
    for task in pack.tasks.values():
        for name, slot in task.slots.items():
            yield _Reference(("slots", name, "vocabulary"), "vocabulary", slot.vocabulary, pack.vocabularies)
        for name in task.in_lines_with.weights if task.in_lines_with else ():
            yield _Reference(("in_lines_with", "weights"), "weight", name, task.weights)


def _references_of_sections(written: Written, place: str) -> Iterator[_Reference]:
    pack = written.pack
    if pack.backoff.task != Backoff.task:
        yield _Reference(("backoff", "task"), "task", pack.backoff.task, pack.tasks)
    for preset in [*pack.backoff.unknown_only, *pack.backoff.unknown_only.values()]:
        yield _Reference(("backoff", "unknown_only"), "preset", preset, written.presets)
    for name in pack.redundancy.default:
        yield _Reference(("redundancy", "default"), "class", name, pack.redundancy.classes)
    for name, recipe in pack.recipes.items():
        for step in recipes.read_recipe(as_plain(recipe), name, f"{place}, recipe {name}").steps:
            if isinstance(step, recipes.Task):
                yield _Reference(("recipes", name, "preset"), "preset", step.preset, written.presets)


def _require_known(references: Iterator[_Reference], place: str) -> None:
    for keys, what, name, known in references:
        if name not in known:
            problem = f"{'.'.join(keys)} names the {what} {name}, which is not defined. {suggest(name, known)}"
            raise SettingError(place, problem, keys)
