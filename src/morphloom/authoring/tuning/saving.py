"""Writes tuned numbers: into a copy of the archive, or into one of the pack's TOML files."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from morphloom.archive.manifest import DEFAULT_PRESET
from morphloom.archive.writer import rewritten
from morphloom.authoring.tuning.toml_editing import check_editable, edited
from morphloom.errors import UsageError
from morphloom.files import PathLike, open_output
from morphloom.guard import check_output, guarded
from morphloom.language.language import Language
from morphloom.language.overrides import overridden

Settings = Mapping[str, Mapping[str, float]]


def check_target(language: Language, path: PathLike, gold_files: Sequence[str]) -> None:
    """Refuses a file that saving would spoil. A TOML file is edited and not replaced, so it may be the pack's own."""
    name = os.fspath(path)
    if not name.endswith((".far", ".toml")):
        raise UsageError(f"{name} must end in .far, for a tuned archive, or in .toml, for a pack's settings.")
    with guarded(gold_files, alone=name.endswith(".toml")):
        check_output(path)
    if name.endswith(".toml"):
        check_editable(language, Path(path))


def save_settings(language: Language, settings: Settings, path: PathLike, gold_files: Sequence[str]) -> None:
    """`settings` holds numbers by task and dotted name. An archive has the tuned preset as its default too."""
    check_target(language, path, gold_files)
    if os.fspath(path).endswith(".toml"):
        text = edited(language, settings, Path(path))
        with guarded(alone=True), open_output(path) as stream:
            stream.write(text.encode())
        return
    data = _archive(language, settings)
    with guarded(language.archive.sources), open_output(path) as stream:
        stream.write(data)


def _archive(language: Language, settings: Settings) -> bytes:
    archive, tasks = language.archive, dict(language.tasks)
    for name, numbers in settings.items():
        tasks |= overridden({name: tasks[name]}, numbers)
    pack = archive.pack.replace(presets={**archive.pack.presets, DEFAULT_PRESET: tasks, language.preset: tasks})
    return rewritten(archive, pack=pack)
