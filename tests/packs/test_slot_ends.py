"""A slot that is named once must compile to what a pair of brackets does."""

import shutil
from pathlib import Path

import pynini
import pytest
from conftest import write_files

import morphloom
from morphloom.compiler.build import compile_grammars
from morphloom.packs.folder import GRAMMARS
from morphloom.packs.slot_ends import name_slot_ends

HEAD = """import 'symbols.grm' as symbols;
letter = "a" | "b";
func Once[slot, content, end] { return symbols.InSlot[slot, content]; }
func Pair[slot, content, end] { return symbols.Slot[slot, content, end]; }
"""
NOUN, VERB = 'F["[<noun>]", letter+, "[</noun>]"]', 'F["[<verb>]", letter+, "[</verb>]"]'
PACK = """name = "Toy"
vocabularies.nouns.tables = ["nouns.tsv"]
vocabularies.verbs.tables = ["verbs.tsv"]
slots.noun.vocabulary = "nouns"
slots.verb.vocabulary = "verbs"
tasks.segment = { grammar = "g.grm", rule = "WORD" }
"""


def pack_with(folder, rules):
    write_files(folder, {"g.grm": HEAD + rules, "pack.toml": PACK, "nouns.tsv": "aa\n", "verbs.tsv": "bb\n"})
    for name in ("symbols.grm", "latin.tsv"):
        shutil.copy(Path(GRAMMARS, "common", name), folder)
    return folder


@pytest.mark.parametrize(
    "rule",
    [
        f"{NOUN} | {VERB}",
        f'({NOUN} | ({VERB} <2>)) ("[boundary]" ({NOUN} | {VERB}))*',
        f'{NOUN} "a" | {VERB} "b" | Pair["[<noun>]", "ab", "[</noun>]"]',
        f"Invert[{NOUN} | {VERB}]",
        f"Project[{NOUN} {VERB}, 'output']",
    ],
)
def test_naming_once_gives_the_same_paths_in_no_more_states(tmp_path, rule):
    rules = "".join(f"export {way} = Optimize[{rule.replace('F[', way.title() + '[')}];" for way in ("once", "pair"))
    fsts = name_slot_ends(compile_grammars([pack_with(tmp_path, rules) / "g.grm"])).fsts
    encoder = pynini.EncodeMapper(encode_labels=True, encode_weights=True)
    once, pair = (pynini.Fst.read_from_string(fsts[way]).encode(encoder) for way in ("once", "pair"))
    assert once.num_states() <= pair.num_states()
    assert pynini.equivalent(pynini.determinize(once), pair)


def test_slots_that_share_their_states_keep_their_vocabularies(tmp_path):
    rule = f'export WORD = Optimize[({NOUN} | {VERB}) "[boundary]" {VERB}];'.replace("F[", "Once[")
    language = morphloom.load(pack_with(tmp_path, rule))
    assert language.segment_text("aabb bbbb bbaa") == "aa@@ bb bb@@ bb bbaa"


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('symbols.InSlot["[noun]", letter+]', "ends a slot where none is open.*angle brackets"),
        ('symbols.InSlot["[<noun>]", symbols.InSlot["[<verb>]", letter]]', "Slots do not nest"),
        ('symbols.InSlot["[<nuon>]", letter+]', "Did you mean noun"),
    ],
)
def test_a_faulty_slot_is_explained(tmp_path, rule, message):
    with pytest.raises(morphloom.MorphloomError, match=message):
        morphloom.load(pack_with(tmp_path, f"export WORD = {rule};"))
