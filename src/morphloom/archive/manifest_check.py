"""Checks the manifest of an archive from outside, once, so that the code that reads it need not.

A right checksum shows only that the file is as it was written. This needs nothing beyond the standard library.
"""

from collections.abc import Mapping
from typing import Any

from morphloom.archive.reader import Archive, reporting_damage

LARGEST_NUMBER = 1e18

# A shape is a type; a tuple of choices; `[shape]`; `{str: shape}`; or the keys that a table must have.
SLOT = {
    "vocabulary": str,
    "role": (str, None),
    "scale": float,
    "bias": float,
    "min_length": int,
    "unlisted": (None, {"cost": float, "per_character": float}),
}
TASK = {
    "rule": str,
    "folding": str,
    "ranking": str,
    "min_length": int,
    "keep_case": bool,
    "show": {str: str},
    "slots": {str: SLOT},
    "weights": {str: float},
}
PACK = {
    "name": str,
    "labels": str,
    "folding": str,
    "notice": str,
    "lists": {str: [[str]]},
    "vocabularies": {str: {"user": str, "trie": str, "member": int}},
    "presets": {str: {str: TASK}},
    **dict.fromkeys(("tokenizer", "redundancy", "spelling", "backoff", "recipes", "tuning"), dict),
}


def check_manifest(archive: Archive) -> None:
    manifest = archive.manifest
    with reporting_damage(archive.name):
        if not _fits(manifest, {"pack": PACK, "marks": {str: [str]}}) or not _names_resolve(manifest):
            raise ValueError("its manifest does not describe a pack")


def _names_resolve(manifest: Mapping[str, Any]) -> bool:
    pack, tables = manifest["pack"], manifest["tables"]
    tasks = [task for preset in pack["presets"].values() for task in preset.values()]
    return (
        all([pack["presets"]["default"], *pack["presets"].values()])
        and all(row and all(row) for rows in pack["lists"].values() for row in rows)
        and all(f"{holder['folding']}.characters" in tables for holder in (pack, *tasks))
        and all(task["rule"] in manifest["marks"] for task in tasks)
        and all(slot["vocabulary"] in pack["vocabularies"] for task in tasks for slot in task["slots"].values())
    )


def _fits(value: Any, shape: Any) -> bool:
    if shape is str:
        return isinstance(value, str) and value.encode(errors="ignore").decode() == value
    if shape in (int, float):
        return type(value) in (int, shape) and abs(value) < LARGEST_NUMBER
    if isinstance(shape, tuple):
        return any(_fits(value, choice) for choice in shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return value is None if shape is None else isinstance(value, shape)
    if str in shape:
        return isinstance(value, dict) and all(_fits(key, str) and _fits(value[key], shape[str]) for key in value)
    return isinstance(value, dict) and all(key in value and _fits(value[key], shape[key]) for key in shape)
