"""Where packs are, and what their files are called."""

import os

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike
from morphloom.locations import GRAMMARS as GRAMMARS

PACK_FILE = "pack.toml"
GRAMMAR_SUFFIX = ".grm"


def built_in_packs() -> list[str]:
    return sorted(filter(_is_built_in, os.listdir(GRAMMARS)))


def _is_built_in(name: str) -> bool:
    return name.isalnum() and os.path.isfile(os.path.join(GRAMMARS, name, PACK_FILE))


def built_in_name(folder: str) -> str | None:
    """The name of the built-in pack in a folder that `find_pack` gave, or None for a user's pack."""
    parent, name = os.path.split(folder)
    return name if parent == os.path.realpath(GRAMMARS) else None


def find_pack(language: PathLike) -> str | None:
    """The pack's folder, or None if `language` is some other file. A built-in name wins over a folder: use `./de`."""
    name = os.fspath(language)
    if isinstance(language, str) and _is_built_in(name.lower()):
        return os.path.realpath(os.path.join(GRAMMARS, name.lower()))
    if os.path.basename(name) == PACK_FILE and os.path.isfile(name):
        return os.path.realpath(os.path.dirname(name))
    if os.path.isdir(name):
        if not os.path.isfile(os.path.join(name, PACK_FILE)):
            raise MorphloomError(f"{name} is not a pack: it has no {PACK_FILE}.")
        return os.path.realpath(name)
    if not os.path.exists(name) and os.sep not in name and "." not in name:
        raise UsageError(
            f"{name} is not a built-in language, a pack folder or a file. {suggest(name, built_in_packs())}"
        )
    return None
