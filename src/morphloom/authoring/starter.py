"""Writes a small working pack, to be changed into one for a new language."""

import json
from pathlib import Path

from morphloom.errors import MorphloomError
from morphloom.files import PathLike, open_output, read_text, require_local
from morphloom.packs.folder import GRAMMARS

STARTER = Path(GRAMMARS, "common", "starter")


def new_pack(folder: PathLike) -> list[Path]:
    """Writes a starter pack into a new or empty folder, and returns its files. The folder's name names the language."""
    require_local(folder)
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise MorphloomError(f"{folder} exists, and is not an empty folder. Choose another name.")
    name = folder.resolve().name.encode(errors="replace").decode()
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for template in sorted(STARTER.iterdir()):
        text = read_text(template).replace('"Starter"', json.dumps(name, ensure_ascii=False))
        written.append(folder / template.name)
        with open_output(written[-1]) as stream:
            stream.write(text.encode())
    return written
