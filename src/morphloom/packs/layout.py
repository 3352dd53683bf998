"""Lays out a pack's lookup tables for the kernel, from a form that does not depend on the kernel.

Each archive carries that form, so that a version whose tables differ can lay them out again.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping

import msgspec

from morphloom.archive.manifest import Pack, Vocabulary, VocabularySettings
from morphloom.archive.reader import Archive, reporting_damage
from morphloom.archive.writer import rewritten
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import MAX_TRIE_MEMBERS, TABLES_VERSION
from morphloom.runtime.rule_table import build_rule_table
from morphloom.vocabulary.entries import Entries, build_table
from morphloom.vocabulary.folding_table import build_folding

CONTENTS_TABLE = "contents"
COST_DIGITS = 4


class FoldingRules(msgspec.Struct):
    variants: dict[str, str]
    case: bool
    nfc: bool
    letters: str
    joiners: str


class Contents(msgspec.Struct):
    """Stored as zlib-compressed JSON. A vocabulary is its keys, their costs, and the display forms that differ."""

    foldings: dict[str, FoldingRules]
    vocabularies: dict[str, tuple[list[str], list[float], list[str | None]]]


def folding_tables(foldings: Mapping[str, FoldingRules]) -> dict[str, bytes]:
    tables = {}
    for name, rules in foldings.items():
        tables[f"{name}.characters"], tables[f"{name}.sequences"] = build_folding(**msgspec.structs.asdict(rules))
    return tables


def rule_tables(
    pack: Pack, fsts: Mapping[str, bytes], symbols: Mapping[int, str]
) -> tuple[dict[str, bytes], dict[str, tuple[str, ...]]]:
    """The table of each task's rule, and the marks that each writes."""
    tables, marks = {}, {}
    for name in dict.fromkeys(task.rule for task in pack.all_tasks):
        built = build_rule_table(parse_fst(memoryview(fsts[name])), name, symbols, pack.labels)
        tables[f"rule.{name}"], marks[name] = bytes(built.table), tuple(built.marks)
    return tables, marks


def placed(vocabularies: Mapping[str, VocabularySettings]) -> dict[str, Vocabulary]:
    """Vocabularies share a trie if they name the same one, and it has room."""
    sizes: Counter[str] = Counter()
    result = {}
    for name, settings in vocabularies.items():
        trie = settings.trie
        while sizes[trie] == MAX_TRIE_MEMBERS:
            trie += "+"
        result[name] = settings.narrowed(Vocabulary, trie=trie, member=sizes[trie])
        sizes[trie] += 1
    return result


def trie_tables(pack: Pack, entries: Mapping[str, Entries]) -> dict[str, bytes]:
    members = defaultdict(list)
    for name, vocabulary in pack.vocabularies.items():
        members[vocabulary.trie].append(entries[name])
    return {f"trie.{trie}": build_table(*sharing) for trie, sharing in members.items()}


def contents_table(foldings: dict[str, FoldingRules], entries: Mapping[str, Entries]) -> dict[str, bytes]:
    contents = Contents(foldings, {})
    for name, (keys, costs, displays) in entries.items():
        rounded = {cost: round(cost, COST_DIGITS) for cost in set(costs)}
        differing = [None if display == key else display for key, display in zip(keys, displays, strict=True)]
        contents.vocabularies[name] = keys, list(map(rounded.__getitem__, costs)), differing
    return {CONTENTS_TABLE: zlib.compress(msgspec.json.encode(contents), 3)}


def laid_out_again(archive: Archive) -> bytes:
    """The archive as this version would have written it. Needs no pynini."""
    with reporting_damage(archive.name):
        stored = bytes(archive.table(CONTENTS_TABLE))
        try:
            contents = msgspec.json.decode(zlib.decompress(stored), type=Contents)
        except (zlib.error, msgspec.DecodeError):
            raise ValueError("its vocabularies are unreadable") from None
        entries = {
            name: Entries(keys, costs, [key if own is None else own for key, own in zip(keys, displays, strict=True)])
            for name, (keys, costs, displays) in contents.vocabularies.items()
        }
        pack = archive.pack.replace(vocabularies=placed(archive.pack.vocabularies))
        tables, marks = rule_tables(pack, archive.fsts(), archive.generated_symbols())
        tables |= folding_tables(contents.foldings) | trie_tables(pack, entries) | {CONTENTS_TABLE: stored}
        manifest = archive.manifest.replace(pack=pack, marks=marks, layout=TABLES_VERSION)
        return rewritten(archive, manifest=manifest, tables=tables)
