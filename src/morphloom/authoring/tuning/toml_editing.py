"""Puts tuned numbers into a TOML file, and leaves its comments and other settings as they are."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from morphloom.archive.manifest import DEFAULT_PRESET
from morphloom.errors import UsageError
from morphloom.files import read_text
from morphloom.language.language import Language
from morphloom.language.overrides import numeric_settings
from morphloom.packs.folder import PACK_FILE

HEADER = "# Written by `morphloom tune`. While pack.toml includes this file, these numbers override its own.\n"


def check_editable(language: Language, path: Path) -> None:
    _read(path)
    if path.name == PACK_FILE and path.resolve() not in _settings_files(language):
        raise UsageError(
            f"{path} is not the file that {language.name} was loaded from. "
            "Tune that pack's folder, or write weights.toml and add that to its `include`."
        )


def edited(language: Language, settings: Mapping[str, Mapping[str, float]], path: Path) -> str:
    """The file's text with the numbers that differ from the pack's, and with those that it held brought up to date."""
    document, files = _read(path), _settings_files(language)
    expected = document.unwrap()
    held = numeric_settings(expected)
    in_pack = {name for file in files for name in numeric_settings(_read(file).unwrap())}
    # An archive may have been tuned before, so it does not tell which numbers its pack has.
    untuned = language.archive.pack.presets[language.preset] if files else {}
    edits_tasks = path.name == PACK_FILE and language.preset == DEFAULT_PRESET
    for task, numbers in settings.items():
        before = numeric_settings(untuned.get(task, {}))
        for name, value in numbers.items():
            in_task = ["tasks", task, *name.split(".")]
            # Under a preset's name, even the default's, a number overrides the task's and reaches no other preset.
            in_preset = ["presets", language.preset, *in_task]
            dotted = ".".join(in_preset)
            if held.get(dotted, before.get(name)) != value:
                keys = in_task if edits_tasks and dotted not in in_pack else in_preset
                _put(document, keys, value)
                _put(expected, keys, value)
    return _checked(document.as_string(), expected, path)


def _settings_files(language: Language) -> list[Path]:
    return [path.resolve() for path in map(Path, language.archive.sources) if path.suffix == ".toml"]


def _read(path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(read_text(path) if path.exists() else HEADER)
    except TOMLKitError as error:
        raise UsageError(f"{path} is not valid TOML: {error}. Mend it, or name another output.") from None


def _put(table: Any, keys: list[str], value: float, inline: bool = False) -> None:
    """A slot's new tables are `inline`, the only kind that can stand among dotted keys."""
    first, *rest = keys
    if not rest:
        table[first] = value
    elif first in table:
        _put(table[first], rest, value, inline or first == "slots")
    else:
        section = tomlkit.inline_table() if inline else {}
        _put(section, rest, value, inline or first == "slots")
        table[first] = section


def _checked(text: str, expected: dict[str, Any], path: Path) -> str:
    """tomlkit may misplace a table that it adds among dotted keys, which would spoil the user's file."""
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(text) == expected:
            return text
    raise UsageError(f"the numbers do not fit into the layout of {path}, which is unchanged. Name a new .toml file.")
