"""Compiles the built-in languages, and renews each seed in build/seeds/ whose content has changed.

A seed is an archive without the kernel's tables. setup.py lays those out, so that installing needs no compiler.
"""

from argparse import ArgumentParser
from pathlib import Path

from morphloom.archive.reader import Archive
from morphloom.files import open_output
from morphloom.loading.cache import compile_pack
from morphloom.locations import seed_path
from morphloom.packs.contents import CONTENTS_TABLE, decode, encode
from morphloom.packs.folder import built_in_packs, find_pack
from morphloom.packs.layout import without_tables


def fresh_seed(name: str) -> Archive:
    return Archive(without_tables(Archive(compile_pack(find_pack(name)), name)), name)


def differences(seed: Archive, other: Archive) -> list[str]:
    """Names the parts that differ. Bytes are not compared, since they depend on the compression libraries."""
    ours, theirs = _parts(seed), _parts(other)
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _parts(seed: Archive) -> dict[str, object]:
    return {
        "sources": dict(seed.manifest.sources),
        "settings": seed.manifest.replace(morphloom=None, tables={}, sources={}),
        "symbols": seed.generated_symbols(),
        "contents": encode(decode(bytes(seed.table(CONTENTS_TABLE)))),
        **{f"rule {name}": fst for name, fst in seed.fsts().items()},
    }


def renew(path: Path, fresh: Archive) -> list[str]:
    """Returns what has changed. Git keeps every version of a seed, so one that is current is left alone."""
    changes = differences(Archive(path.read_bytes(), str(path)), fresh) if path.exists() else ["everything"]
    if changes:
        with open_output(path) as stream:
            stream.write(fresh.data)
    return changes


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("languages", metavar="LANG", nargs="*", help="default: all")
    names = parser.parse_args().languages or built_in_packs()
    for name in set(names).difference(built_in_packs()):
        parser.error(f"{name} is not a built-in language. Choose from: {', '.join(built_in_packs())}.")
    for name in names:
        changes = renew(Path(seed_path(name)), fresh_seed(name))
        print(f"{name}: renewed {', '.join(changes)}" if changes else f"{name}: current")


if __name__ == "__main__":
    main()
