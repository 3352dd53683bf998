"""What an archive holds."""

import os
from typing import Any

from morphloom.archive.layout import VOCABULARY_PREFIX
from morphloom.archive.manifest import Manifest
from morphloom.archive.reader import Archive, map_file, reporting_damage
from morphloom.files import PathLike
from morphloom.fst.openfst import FstBinary, parse_fst
from morphloom.kernel import Graph
from morphloom.language.vocabularies import Vocabularies
from morphloom.loading.grammars import compile
from morphloom.loading.rules import is_single_fst


def info(source: PathLike) -> dict[str, Any]:
    """Describes a language, a pack folder, a grammar, an archive or an FST, as `morphloom info --json` does.

    The entry `format` is None if another tool wrote the file.
    """
    if is_single_fst(source):
        name, data = os.fspath(source), map_file(source)
        with reporting_damage(name):
            return _facts(name, len(data), Manifest(), {os.path.basename(name): parse_fst(data)})
    archive = compile(source).archive
    with reporting_damage(archive.name):
        names = list(archive.pack.vocabularies) if archive.manifest.pack else []
        keys = [key for key in archive.keys() if not (names and key.startswith(VOCABULARY_PREFIX))]  # noqa: SIM118
        facts = _facts(archive.name, len(archive.data), archive.manifest, {key: archive.fst(key) for key in keys})
        if archive.manifest.pack and archive.name == os.fspath(source) and os.path.isfile(source):
            stored = Archive.open(source)  # what runs may be a copy that this version has laid out
            facts |= _file_facts(len(stored.data), stored.manifest)
        if names:
            vocabularies = Vocabularies(archive)
            facts["vocabularies"] = {name: len(vocabularies[name]) for name in names}
        return facts


def _facts(name: str, size: int, manifest: Manifest, rules: dict[str, FstBinary]) -> dict[str, Any]:
    pack = manifest.pack
    return {
        "archive": name,
        **_file_facts(size, manifest),
        "language": pack and pack.name,
        "presets": {
            preset: {name: {"rule": task.rule, "ranking": task.ranking} for name, task in tasks.items()}
            for preset, tasks in (pack.presets.items() if pack else ())
        },
        "rules": {name: _size(fst) for name, fst in rules.items()},
        "vocabularies": {},
        "inventories": dict(manifest.inventories),
        "notice": pack.notice if pack else "",
    }


def _file_facts(size: int, manifest: Manifest) -> dict[str, Any]:
    return {"bytes": size, "format": manifest.format, "compiled_by": manifest.morphloom}


def _size(fst: FstBinary) -> dict[str, Any]:
    size = {"states": fst.state_count, "fst_type": fst.fst_type, "arc_type": fst.arc_type}
    if fst.fst_type in ("vector", "const") and fst.arc_type in ("standard", "log"):
        size["arcs"] = Graph(fst.body, fst.state_count, fst.start, fst.const_arcs_at).arc_count
    return size
