"""A large table is built in its own way, and must have the paths that pynini's string_map gives."""

import math
import random
from collections import defaultdict

import pynini
import pytest
from conftest import write_files

import morphloom
from morphloom.archive.layout import FIRST_GENERATED_LABEL
from morphloom.compiler.build import compile_grammars
from morphloom.compiler.operations.dictionary import Pair, dictionary
from morphloom.compiler.operations.inspection import has
from morphloom.compiler.syntax import tables
from morphloom.compiler.syntax.strings import spell

LABELS = [1, 1, 1, 2, 2, 2, 3, 300, 0, FIRST_GENERATED_LABEL]


def random_pairs(chance, is_acceptor):
    def string():
        return tuple(chance.choices(LABELS, k=chance.randrange(6)))

    for _ in range(chance.choice([0, 1, 2, 5, 20, 200])):
        read = string()
        written = read if is_acceptor else chance.choice([read, string(), read[: chance.randrange(5)] + string()])
        yield Pair(read, written, chance.choice([0.0, 0.0, 0.0, 0.1, -2.5]))


def relation(fst):
    """The weights of each sequence of arcs' labels. In a pack, it matters where on the input a label is written."""
    found, paths = defaultdict(list), pynini.connect(fst).paths()
    while not paths.done():
        found[tuple(filter(any, zip(paths.ilabels(), paths.olabels(), strict=True)))].append(float(paths.weight()))
        paths.next()
    return found


def forms_and_lemmas(count):
    chance = random.Random(count)
    stems = sorted({"".join(chance.choices("abdeghiklmnrstuä", k=chance.randint(4, 9))) for _ in range(count // 4)})
    return [(stem + ending, stem + "en") for stem in stems for ending in ("te", "test", "tet", "ten")]


def text_of(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("arc_type", ["standard", "log", "log64"])
@pytest.mark.parametrize("is_acceptor", [False, True])
def test_random_tables_have_the_paths_of_string_map(arc_type, is_acceptor):
    for seed in range(150):
        pairs = list(random_pairs(random.Random(seed), is_acceptor))
        rows = [(spell(read), spell(written), str(weight)) for read, written, weight in pairs]
        fst = dictionary(pairs, arc_type)
        ours, theirs = relation(fst), relation(pynini.string_map(rows, arc_type))
        assert ours.keys() == theirs.keys(), seed
        assert all(ours[pair] == pytest.approx(theirs[pair], abs=1e-4) for pair in ours), seed
        assert fst.verify(), seed  # which checks the properties that it claims
        assert has(pynini.encode(fst, pynini.EncodeMapper(arc_type, encode_labels=True)), pynini.I_DETERMINISTIC)
        assert has(fst, pynini.ACCEPTOR) or not is_acceptor


def test_a_row_of_infinite_weight_is_no_row():
    assert dictionary([Pair((1,), (2,), math.inf)], "standard").num_states() == 0


def test_rows_may_nest_deeply():
    pairs = [Pair((1,) * length, (2,) * length, 0.0) for length in range(1500)]
    assert dictionary(pairs, "standard").num_states() == 1500


def test_forms_share_their_endings_and_optimize_has_nothing_to_do(tmp_path):
    rows = forms_and_lemmas(4000)
    grammar = "export A = StringFile['t.tsv']; export B = Optimize[A]; export C = Optimize[A | A];"
    fsts = compile_grammars([write_files(tmp_path, {"g.grm": grammar, "t.tsv": text_of(rows)}) / "g.grm"]).fsts
    table, optimized = (pynini.Fst.read_from_string(fsts[name]) for name in "AC")
    assert fsts["A"] == fsts["B"]
    assert table.num_states() == optimized.num_states() == pynini.string_map(rows).optimize().num_states()
    assert relation(table) == relation(pynini.string_map(rows))


def test_a_faulty_row_is_named(tmp_path):
    rows = [*forms_and_lemmas(2000)[:1500], ("a", "b", "cheap")]
    write_files(tmp_path, {"g.grm": "export A = Optimize[StringFile['t.tsv']];", "t.tsv": text_of(rows)})
    with pytest.raises(morphloom.MorphloomError, match=r"t\.tsv:1501:.*'cheap' is not a weight"):
        morphloom.compile(tmp_path / "g.grm")


PACK = {
    "g.grm": """
        stem = StringFile['stems.tsv', utf8, utf8];
        word = ("" : "[<word>]") stem ("" : "[</word>]");
        export WORD = Optimize[word "[boundary]" word | word | StringFile['cut.tsv', utf8, utf8] "x"];""",
    "pack.toml": """
        name = "Tables"
        vocabularies.words.tables = ["words.tsv"]
        weights.ending = 1.0
        slots.word.vocabulary = "words"
        tasks.segment = { grammar = "g.grm", rule = "WORD" }
        tasks.normalize = { grammar = "g.grm", rule = "WORD", keep_case = true, show.default = "output" }""",
}


def test_a_pack_gives_the_same_answers_either_way(tmp_path, monkeypatch, caplog):
    rows = forms_and_lemmas(1200)
    files = PACK | {
        "stems.tsv": text_of(rows),
        "cut.tsv": text_of((form, lemma + "[ending]") for form, lemma in rows),
        "words.tsv": text_of((lemma, str(count)) for count, (_, lemma) in enumerate(rows[::8], 1)),
    }
    words = [rows[at][0].title() + end for at in range(0, len(rows), 3) for end in ("", "x", rows[8][0].upper())]
    answers = []
    for size in (tables.LARGE_TABLE, len(rows) + 1):
        monkeypatch.setattr(tables, "LARGE_TABLE", size)
        far = tmp_path / f"{size}.far"
        morphloom.compile(write_files(tmp_path / str(size), files), far)
        language = morphloom.load(far)
        answers.append([(language.analyze(word, 3), language.normalize(word)) for word in words])
    assert answers[0] == answers[1] and not caplog.records
    assert sum(len(analyses[0].parts) == 2 for analyses, _ in answers[0] if analyses) > len(words) / 10
