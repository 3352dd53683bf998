"""A pack's vocabularies and folding rules, in a form that does not depend on the kernel.

Each archive carries them, so that any later version can lay its own tables out. docs/architecture.md has the format.
"""

import bz2
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from morphloom.archive.records import Record, as_plain, read
from morphloom.vocabulary.entries import Entries

CONTENTS_TABLE = "contents"
COST_UNITS = 10_000
CAPITALISED = "^"


class FoldingRules(Record):
    variants: Mapping[str, str]
    case: bool
    nfc: bool
    letters: str
    joiners: str


class Contents(NamedTuple):
    foldings: Mapping[str, FoldingRules]
    vocabularies: Mapping[str, Entries]
    common_words: Sequence[str] = ()  # to store answers for, where the vocabularies do not tell them


def encode(contents: Contents) -> bytes:
    vocabularies = {
        name: {
            "keys": _edits(entries.keys),
            "costs": [round(cost * COST_UNITS) for cost in entries.costs],
            "lemmas": list(map(_lemma_edit, entries.keys, entries.lemmas)),
            "classes": entries.classes,
            "tags": entries.tags,
        }
        for name, entries in contents.vocabularies.items()
    }
    stored = {
        "foldings": as_plain(contents.foldings),
        "vocabularies": vocabularies,
        "common_words": _edits(contents.common_words),
    }
    return bz2.compress(json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode())


def decode(data: bytes) -> Contents:
    """Raises ValueError, LookupError or TypeError if `data` is damaged."""
    is_format_1 = not data.startswith(b"BZh")
    try:
        stored = json.loads((zlib if is_format_1 else bz2).decompress(data))
    except (zlib.error, OSError, EOFError):
        raise ValueError("its vocabularies are unreadable") from None
    read_entries = _entries_of_format_1 if is_format_1 else _entries
    return Contents(
        {name: read(FoldingRules, rules) for name, rules in stored["foldings"].items()},
        {name: read_entries(columns) for name, columns in stored["vocabularies"].items()},
        list(_keys(stored.get("common_words", []))),
    )


def _edit(source: str, target: str) -> str:
    """`2:us` drops two characters from the end, and adds `us`."""
    shared = min(len(source), len(target))
    while source[:shared] != target[:shared]:
        shared -= 1
    return f"{len(source) - shared}:{target[shared:]}"


def _edited(source: str, edit: str) -> str:
    dropped, _, ending = edit.partition(":")
    return source[: len(source) - int(dropped)] + ending


def _lemma_edit(key: str, lemma: str) -> str:
    """Only ASCII's capitals are marked, since those of other letters depend on the version of Unicode."""
    if lemma == key:
        return ""
    return CAPITALISED + _edit(key, lemma[0].lower() + lemma[1:]) if "A" <= lemma[:1] <= "Z" else _edit(key, lemma)


def _lemma(key: str, edit: str) -> str:
    if not edit.startswith(CAPITALISED):
        return _edited(key, edit) if edit else key
    lemma = _edited(key, edit.removeprefix(CAPITALISED))
    return lemma[0].upper() + lemma[1:]


def _edits(keys: Sequence[str]) -> list[str]:
    return list(map(_edit, ["", *keys], keys))


def _keys(edits: list[str]) -> Iterator[str]:
    key = ""
    for edit in edits:
        yield (key := _edited(key, edit))


def _entries(columns: Mapping[str, Any]) -> Entries:
    keys = list(_keys(columns["keys"]))
    costs = [units / COST_UNITS for units in columns["costs"]]
    return Entries(keys, costs, list(map(_lemma, keys, columns["lemmas"])), columns["classes"], columns["tags"])


def _entries_of_format_1(columns: Any) -> Entries:
    keys, costs, lemmas = columns
    return Entries(keys, costs, [key if lemma is None else lemma for key, lemma in zip(keys, lemmas, strict=True)])
