"""Lays out a pack's lookup tables for the kernel, from its rules and its contents. Needs no pynini."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from morphloom.archive.layout import ANSWERS_TABLE
from morphloom.archive.manifest import DEFAULT_PRESET, Manifest, Pack, Vocabulary, VocabularySettings
from morphloom.archive.reader import Archive, reporting_damage
from morphloom.archive.writer import assemble
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import MAX_TRIE_MEMBERS, TABLES_VERSION
from morphloom.packs.answers import answers_table
from morphloom.packs.contents import CONTENTS_TABLE, Contents, FoldingRules, decode, encode
from morphloom.runtime.rule_table import build_rule_table
from morphloom.vocabulary.entries import build_table
from morphloom.vocabulary.folding_table import build_folding

EVERYDAY_TASKS = ("segment", "lemmatize")
LARGEST_PLAIN_RULE = 1_250_000  # bytes. A rule's table deflates to a tenth, and inflates at a millisecond a megabyte.


def laid_out(manifest: Manifest, fsts: Mapping[str, bytes], symbols: Mapping[int, str], contents: Contents) -> bytes:
    """The archive that runs. Its rules are deflated, so `rewritten` must unpack them for other tools."""
    assert manifest.pack is not None
    pack = manifest.pack.replace(vocabularies=placed(manifest.pack.vocabularies))
    tables, marks = _rule_tables(pack, fsts, symbols)
    tables |= _folding_tables(contents.foldings) | _trie_tables(pack, contents)
    manifest = manifest.replace(pack=pack, marks=marks, layout=TABLES_VERSION)
    tables[ANSWERS_TABLE] = answers_table(Archive(assemble({}, symbols, manifest, tables), pack.name), contents)
    deflated = {*fsts, *_seldom_used(pack, tables)}
    return assemble(fsts, symbols, manifest, tables | {CONTENTS_TABLE: encode(contents)}, deflated=deflated)


def laid_out_again(archive: Archive) -> bytes:
    """The archive as this version would have written it."""
    with reporting_damage(archive.name):
        contents = decode(bytes(archive.table(CONTENTS_TABLE)))
        return laid_out(archive.manifest, archive.fsts(), archive.generated_symbols(), contents)


def without_tables(archive: Archive) -> bytes:
    """The least from which `laid_out_again` can make the archive."""
    fsts, contents = archive.fsts(), {CONTENTS_TABLE: bytes(archive.table(CONTENTS_TABLE))}
    return assemble(fsts, archive.generated_symbols(), archive.manifest.replace(layout=None), contents, deflated=fsts)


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


def _folding_tables(foldings: Mapping[str, FoldingRules]) -> dict[str, bytes]:
    tables = {}
    for name, rules in foldings.items():
        tables[f"{name}.characters"], tables[f"{name}.sequences"] = build_folding(**rules.fields())
    return tables


def _rule_tables(
    pack: Pack, fsts: Mapping[str, bytes], symbols: Mapping[int, str]
) -> tuple[dict[str, bytes], dict[str, tuple[str, ...]]]:
    """The table of each task's rule, and the marks that each writes."""
    tables, marks = {}, {}
    for name in dict.fromkeys(task.rule for task in pack.all_tasks):
        built = build_rule_table(parse_fst(memoryview(fsts[name])), name, symbols, pack.labels)
        tables[f"rule.{name}"], marks[name] = bytes(built.table), tuple(built.marks)
    return tables, marks


def _trie_tables(pack: Pack, contents: Contents) -> dict[str, bytes]:
    members = defaultdict(list)
    for name, vocabulary in pack.vocabularies.items():
        members[vocabulary.trie].append(contents.vocabularies[name])
    return {f"trie.{trie}": build_table(sharing, pack.reads_bytes) for trie, sharing in members.items()}


def _seldom_used(pack: Pack, tables: Mapping[str, bytes]) -> set[str]:
    """The tables that are worth deflating. The others are used where they lie in the file."""
    tasks = [task for name, task in pack.presets[DEFAULT_PRESET].items() if name in EVERYDAY_TASKS]
    rules = {name for task in tasks if len(tables[name := f"rule.{task.rule}"]) <= LARGEST_PLAIN_RULE}
    tries = {f"trie.{pack.vocabularies[slot.vocabulary].trie}" for task in tasks for slot in task.slots.values()}
    return {name for name in tables if name.startswith(("rule.", "trie."))} - rules - tries
