"""Makes a built-in language's archive from its seed, with no compiler. setup.py runs this module for each."""

import os
import sys
from pathlib import Path

from morphloom.archive.reader import Archive
from morphloom.files import open_output
from morphloom.loading.freshness import is_fresh
from morphloom.locations import GRAMMARS
from morphloom.packs.layout import laid_out_again


def from_seed(seed: str, folder: str) -> bytes | None:
    """None if there is no seed, or if the pack in `folder` has been edited since it was made."""
    if not os.path.exists(seed):
        return None
    archive = Archive.open(seed, is_ours=True)
    return laid_out_again(archive) if is_fresh(archive, folder) else None


def _ship(seed: str, target: str) -> None:
    name = Path(seed).stem
    if data := from_seed(seed, os.path.join(GRAMMARS, name)):
        Path(target).parent.mkdir(exist_ok=True)
        with open_output(target) as stream:
            stream.write(data)
    else:
        print(f"warning: {name} has been edited, so its first use will compile it. Run `make seeds`.", file=sys.stderr)


if __name__ == "__main__":
    _ship(*sys.argv[1:])
