"""A vocabulary gives back exactly the entries that it was built from."""

import random
import unicodedata

import pynini
import pytest

from morphloom.archive.manifest import Task
from morphloom.archive.records import read
from morphloom.fst.openfst import parse_fst
from morphloom.kernel import Folding, Model, Trie, build_trie
from morphloom.packs.contents import Contents, decode, encode
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.bindings import bind_marks
from morphloom.runtime.rule_table import build_rule_table
from morphloom.vocabulary.entries import Entries
from morphloom.vocabulary.folding_table import build_folding


def random_entries(draw, as_bytes):
    def text(shortest):
        return "".join(draw.choices("abäрক😀", k=draw.randint(shortest, 5)))

    rows = set()
    for _ in range(draw.choice([0, 1, 8, 300])):
        key = text(1)
        lemma = draw.choice([key, key.title(), key[1:], key[:-1] + text(0), text(0) + key, text(0)])
        cost = draw.randint(-20_000, 300_000) / 10_000
        spelt = key.encode().decode("latin-1") if as_bytes else key
        rows.add((spelt, cost, lemma, draw.choice(["", "strong", "weak"]), draw.choice(["", "NOUN|Case=Dat"])))
    return sorted(rows)


def as_columns(rows):
    keys, costs, lemmas, classes, tags = ([row[column] for row in rows] for column in range(5))
    return Entries(keys, costs, lemmas, classes if any(classes) else [], tags if any(tags) else [])


def as_rows(columns):
    blanks = [""] * len(columns[0])
    return sorted(zip(*(column or blanks for column in columns), strict=True))


@pytest.mark.parametrize("as_bytes", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_members_keep_their_own_entries(seed, as_bytes):
    draw = random.Random(seed)
    members = [random_entries(draw, as_bytes) for _ in range(3)]
    members.append(members[0][::2])  # these are stored once for both
    table = Trie(build_trie(list(map(as_columns, members)), as_bytes))
    for index, rows in enumerate(members):
        trie = table.member(index)
        assert as_rows(trie.entries()) == rows and len(trie) == len(rows)
        for key, _, lemma, *_ in draw.sample(members[0] + members[1], min(20, len(members[0]))):
            assert sorted(trie.get(key)) == sorted((own, cost, *rest) for k, cost, own, *rest in rows if k == key)
            assert sorted(trie.forms_of(lemma)) == [(k, cost, *rest) for k, cost, own, *rest in rows if own == lemma]
        assert as_rows(decode(encode(Contents({}, {"v": as_columns(rows)}))).vocabularies["v"]) == rows


def test_words_share_their_endings_and_their_edits():
    stems = [f"{a}{b}{c}" for a in "bdfgk" for b in "aeiou" for c in "lmnrs"]
    rows = sorted(
        (stem + "heit" + ending, 1.0, stem.title() + "heit", "", "") for stem in stems for ending in ("", "en")
    )
    assert len(build_trie([as_columns(rows)])) < 5 * len(rows)


def test_each_entry_of_a_form_is_a_reading():
    marks = {0xF0000: "<word>", 0xF0001: "</word>"}
    rule = pynini.cross("", "[0xF0000]") + pynini.union(*"aegs").plus + pynini.cross("", "[0xF0001]")
    built = build_rule_table(parse_fst(memoryview(rule.optimize().write_to_string())), "rule", marks, "utf8")
    trie = Trie(build_trie([as_columns([("sage", 2.0, "Sage", "", "NOUN"), ("sage", 1.0, "sagen", "", "VERB")])]))
    task = read(Task, {"grammar": "", "rule": "", "folding": "", "slots": {"word": {"vocabulary": "words"}}})
    analyzer = Analyzer(Model(built.table, bind_marks(built.marks, task, {"words": trie}), folding()), built.marks)
    assert [(one.lemma, one.cost) for one in analyzer.analyze("sage", 5)] == [("sagen", 1), ("Sage", 2)]


def folding():
    characters, sequences = build_folding({}, case=True, nfc=True, letters="", joiners="-")
    return Folding(characters, Trie(sequences))


def test_hangul_is_composed_as_unicode_does():
    draw = random.Random(0)
    letters = [*map(chr, [0x1100, 0x1112, 0x1113, 0x1161, 0x1175, 0x1176, 0x11A7, 0x11A8, 0x11C2]), *"가각힣a"]
    words = ["".join(draw.choices(letters, k=draw.randint(1, 6))) for _ in range(3000)]
    assert folding().fold_all(words) == [unicodedata.normalize("NFC", word) for word in words]
