"""Writes tuned numbers: into a copy of the archive, or as a TOML file for the pack to include."""

import json
import os
import re
from collections.abc import Mapping

from morphloom.archive.writer import assemble
from morphloom.errors import UsageError
from morphloom.files import PathLike, open_output
from morphloom.guard import guarded
from morphloom.language.language import Language
from morphloom.language.overrides import overridden
from morphloom.packs.schema import DEFAULT_PRESET

Settings = Mapping[str, Mapping[str, float]]
TOML_HEADER = "# Written by `morphloom tune`. While pack.toml includes this file, these numbers override its own.\n"


def check_target(path: PathLike) -> None:
    name = os.fspath(path)
    if not name.endswith((".far", ".toml")):
        raise UsageError(f"{name} must end in .far, for a tuned archive, or in .toml, for a pack to include.")
    if os.path.basename(name) == "pack.toml":
        raise UsageError(f"{name} would lose all but its numbers. Write weights.toml, and add that to its `include`.")


def save_settings(language: Language, settings: Settings, path: PathLike) -> None:
    """`settings` holds numbers by task and dotted name. An archive has the tuned preset as its default too."""
    check_target(path)
    data = _archive(language, settings) if os.fspath(path).endswith(".far") else _toml(language, settings).encode()
    with guarded(language.archive.sources), open_output(path) as stream:
        stream.write(data)


def _archive(language: Language, settings: Settings) -> bytes:
    archive, tasks = language.archive, {name: dict(task) for name, task in language.tasks.items()}
    for name, numbers in settings.items():
        tasks |= overridden({name: tasks[name]}, numbers)
    pack = archive.manifest["pack"]
    presets = pack["presets"] | {DEFAULT_PRESET: tasks, language.preset: tasks}
    manifest = {**archive.manifest, "pack": pack | {"presets": presets}}
    fsts = {key: bytes(archive.fst(key).data) for key in archive.keys()}  # noqa: SIM118
    tables = {name: bytes(archive.table(name)) for name in archive.manifest["tables"]}
    return assemble(fsts, archive.generated_symbols(), manifest, tables)


def _toml(language: Language, settings: Settings) -> str:
    """Under a preset's name, even the default's, since that overrides pack.toml and reaches no other preset."""
    lines = [TOML_HEADER]
    for task, numbers in settings.items():
        lines.append(f"\n[presets.{_key(language.preset)}.tasks.{_key(task)}]\n")
        lines += [f"{'.'.join(map(_key, name.split('.')))} = {value}\n" for name, value in numbers.items()]
    return "".join(lines)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)
