"""Where packs are, and what their files are called."""

import os

from morphloom.errors import MorphloomError, UsageError, suggest
from morphloom.files import PathLike

PACK_FILE = "pack.toml"
GRAMMAR_SUFFIX = ".grm"
PACKAGE = os.path.dirname(os.path.dirname(__file__))
GRAMMARS = os.path.join(PACKAGE, "grammars")


def built_in_packs() -> list[str]:
    return sorted(name for name in os.listdir(GRAMMARS) if os.path.isfile(os.path.join(GRAMMARS, name, PACK_FILE)))


def find_pack(language: PathLike) -> str | None:
    """The pack's folder, or None if `language` is some other file. A built-in name wins over a folder: use `./de`."""
    name = os.fspath(language)
    if isinstance(language, str) and name.lower() in built_in_packs():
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
