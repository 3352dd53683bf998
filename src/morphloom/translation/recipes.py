"""Finds a recipe, and adapts it to the options of `prepare`."""

import os
import tomllib
from collections.abc import Collection

import msgspec

from morphloom.archive.manifest import DEFAULT_PRESET
from morphloom.archive.reader import Archive
from morphloom.archive.records import as_plain
from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike, read_text
from morphloom.packs.recipes import STEP_NAMES, Hybrid, Normalize, Recipe, checked_order, read_recipe


def find_recipe(archive: Archive, name: PathLike) -> Recipe:
    """One of the pack's recipes, or a TOML file with `steps`. A pack with none gets its tasks in the usual order."""
    pack = archive.pack
    usual = [
        "tokenize",
        *(task for task in ("normalize", "segment") if task in pack.presets[DEFAULT_PRESET]),
        "unknown",
    ]
    recipes = {"default": {"steps": usual}, "baseline": {"steps": ["tokenize"]}} | as_plain(pack.recipes)
    if name in recipes:
        return read_recipe(recipes[name], str(name), f"recipe {name} of the {pack.name} pack")
    path = os.fspath(name)
    if not (path.endswith(".toml") or os.path.isfile(path)):
        raise UsageError(f"{path} is neither a recipe of the {pack.name} pack nor a file. {suggest(path, recipes)}")
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise MorphloomError(f"{path} is not valid TOML: {error}.") from None
    if isinstance(copied := written.get("recipes"), dict) and copied:  # an edited copy of a pack's recipes.toml
        written = copied.get("default", next(iter(copied.values())))
    return read_recipe(written, os.path.basename(path), path)


def adapted(
    recipe: Recipe, *, skip: Collection[str], hybrid: bool, only_old_spelling: bool, lowercase: bool, escape: bool
) -> Recipe:
    """The recipe as the command's options change it."""
    for name in skip:
        if name not in STEP_NAMES:
            raise UsageError(f"there is no step {name} to skip. {suggest(name, STEP_NAMES)}")
    steps = [step for step in recipe.steps if step.name not in skip]
    if hybrid and not any(isinstance(step, Hybrid) for step in steps):
        steps.append(Hybrid())
    if only_old_spelling:
        if not any(isinstance(step, Normalize) for step in steps):
            raise UsageError(f"recipe {recipe.name} has no normalize step, so it converts no spelling.")
        steps = [msgspec.structs.replace(s, documents="old") if isinstance(s, Normalize) else s for s in steps]
    return checked_order(
        Recipe(steps, recipe.name, bool(recipe.lowercase or lowercase), bool(recipe.escape or escape)), recipe.name
    )
