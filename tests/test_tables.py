"""Pack tables, corpora and tagged files as people save them, and word lists as programs hold them."""

import csv
import io
import pickle
import random
import select
import subprocess
import sys

import pytest

import morphloom
from morphloom import MorphloomError
from morphloom.authoring.scoring.gold import read_gold
from morphloom.authoring.starter import new_pack
from morphloom.packs.lexicons import read_table
from morphloom.tables import read_pack_table
from morphloom.text import blocks
from morphloom.translation.reading.reading import Layout, read_pairs
from morphloom.vocabulary.word_list import load_word_list

COUNTED = (["Haus", "Tür"], [2, 1])
PAIRS = [("Haustür", "door"), ("Ja, gut.", "Yes, good.")]


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="table.tsv"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return saved


def pairs_in(path, **layout):
    batches = read_pairs(path, None, Layout(**layout), "utf-8")
    return [(a.decode(), b.decode()) for pairs in batches for a, b in zip(pairs.sources, pairs.targets, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "carry\t2,000\nwalk\t4.0E+01\n",
        "carry\t2,000.0\nwalk\t40 # often\n",
        "carry,2000\nwalk,40\n",
        "sep=;\ncarry;2 000;\nwalk;40,0;\n;;\n",
        '"carry"\t"2000"\n"walk"\t"40"\n',
        "carry 2000\nwalk\t40\n",
        "   2000 carry\n     40 walk\n",
        "My roots\n\nCount,Word\n2000,carry\n40,walk\n",
        "```\nlemma\tform\tcount\tnotes\n\tcarry\t2000\tx\nwalk\twalk\t40\n\tTotal\t2040\n```\n",
        "c[0x61]rry\t2000\rwalk\t40",
    ],
)
def test_a_vocabulary_table(saved, text):
    assert read_table(saved(text)) == [("carry", "carry", 2000), ("walk", "walk", 40)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("carry\t2,000\n", "line 1: the count 2,000"),
        ("carry\t5\nwalk\t-5\n", "line 2"),
        ("carry\t5\nwalk\tNaN\n", "line 2"),
        ("carry\t5\nwent,go\n", "line 2.*tab"),
        ("carry\t5\nwalk\t#DIV/0!\n", "line 2"),
        ("form,lemma\n,go\n", "line 2: form is empty"),
        ("went go\nsang sing\n", "tab"),
        ("bake, carry, walk\n", "row of its own"),
    ],
)
def test_a_doubtful_vocabulary_table_is_refused(saved, text, cause):
    with pytest.raises(MorphloomError, match=cause):
        read_table(saved(text))


def test_punctuation_may_be_an_entry_of_a_pack_table(saved):
    assert [cells for _, cells in read_pack_table(saved('NN\n$,\n;\n"\nC#\n'))] == [
        ["NN"],
        ["$,"],
        [";"],
        ['"'],
        ["C#"],
    ]


def test_forms_are_looked_up_as_wordfreq_spells_them():
    from wordfreq import word_frequency

    from morphloom.packs.lexicons import _frequencies, _wordfreq_key

    for form, language in [("İstanbul", "tr"), ("IŞIK", "tr"), ("كِتَاب", "ar"), ("Straße", "de")]:
        found = _frequencies(language)[_wordfreq_key(form, language)]
        assert found == pytest.approx(word_frequency(form, language), rel=0.01)


def test_a_new_pack_with_counts_from_a_spreadsheet(tmp_path):
    new_pack(tmp_path / "pack")
    (tmp_path / "pack/roots.tsv").write_text("carry\t2,000\nwalk\t4.0E+01\n")
    assert morphloom.load(tmp_path / "pack").lemmatize_text("carried walked") == "carry walk"


@pytest.mark.parametrize(
    "text", ["Koenig,Baer,Jaeger\nKrueger\n", "1;Koenig;Baer\n2;Jaeger;Krueger\n", "Koenig\tBaer, Jaeger\nKrueger\t7\n"]
)
def test_every_cell_of_a_protect_list_counts(saved, text):
    assert load_word_list(saved(text), every_cell=True).words == ["Koenig", "Baer", "Jaeger", "Krueger"]


@pytest.mark.parametrize("name", ["de.dic", "words.txt"])
def test_a_hunspell_dictionary(saved, name):
    text = "4\n\tA licence\nHaus/S\nTür/12,3\tpo:noun\nkm\\/h\nBuch po:noun\n"
    assert load_word_list(saved(text, name)).words == ["Haus", "Tür", "km/h", "Buch"]


@pytest.mark.parametrize(
    "text",
    [
        "word,rank,count\nHaus,1,2\nTür,2,1\n",
        'Haus;2;"a note\nof 2 lines"\nTür;1;\n',
        "Haus\t2\rTür\t1\r",
        'Haus\t2\t"a\nb"\nTür\t1\n',
    ],
)
def test_the_right_column_is_the_count(saved, text):
    assert load_word_list(saved(text)) == COUNTED


def test_a_bad_count_below_a_header_is_no_heading(saved):
    with pytest.raises(MorphloomError, match="line 2"):
        load_word_list(saved("word\tcount\nHaus\tabout 12\nTür\t3\nBoot\t1\n"))


def test_words_and_counts_from_python():
    class Word(str):
        pass

    for source in ([("Haus", 2), (None, 4), ["Tür", 1]], {Word("Haus"): 2, "Tür": 1}, io.StringIO("Haus 2\nTür 1\n")):
        assert load_word_list(source) == COUNTED
    words = load_word_list(iter([Word("Haus"), None, float("nan"), "Tür"])).words
    assert words == ["Haus", "Tür"] and {type(word) for word in words} == {str}


def test_words_and_counts_from_data_frames():
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    words = ["Haus", None, "Haus", "Tür"]
    counts = pandas.Series(words).value_counts()
    for source in (counts, counts.reset_index(), counts.to_frame(), arrow.array(words).value_counts()):
        assert load_word_list(source) == COUNTED
    for source in (pandas.Series(words, dtype="string"), pandas.DataFrame({"a": words}), arrow.array(words)):
        assert load_word_list(source).words == ["Haus", "Tür"]


@pytest.mark.parametrize(
    ("vocab", "cause"),
    [
        (["Haus", "T\udcfcr"], "surrogate"),
        ({"T\udcfcr": 1}, "surrogate"),
        (["Haus", 3], "entry 1"),
        ([b"Haus"], "entry 0"),
        ({"Haus": "many"}, "count of 'Haus'"),
        (7, "type int"),
    ],
)
def test_a_callers_mistake_is_named(toy_far, vocab, cause):
    with pytest.raises(MorphloomError, match=cause):
        morphloom.load(toy_far, vocab=vocab)


@pytest.mark.parametrize("header", ["lemma,word", "Lemma,Inflected form", "Stem,Wort"])
def test_a_gold_file_with_the_lemma_first(saved, header):
    gold = read_gold(saved(f"{header}\nHaus,Häuser\n"), "lemmatize")
    assert (gold.answers, gold.kinds) == ({"Häuser": ["Haus"]}, {})


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "Report\t\n\t\nde\ten\nHaustür\tdoor\nJa, gut.\tYes, good.\n"),
        ("a.tsv", "Report\n\nHaustür\tdoor\nJa, gut.\tYes, good.\n"),
        ("a.txt", "Haustür\tdoor\rJa, gut.\tYes, good.\r"),
        ("a.csv", 'de,en\r\nHaustür,door\r\n"Ja,\ngut.","Yes, good."\r\n'),
        ("a.CSV", "sep=;\nReport;\n;\nSource;Target\nHaustür;door\nJa, gut.;Yes, good.\n"),
    ],
)
def test_a_parallel_table(saved, name, text):
    assert pairs_in(saved(text, name)) == PAIRS


@pytest.mark.parametrize("separator", ",;")
def test_what_a_csv_library_writes_is_read_back(saved, monkeypatch, separator):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 256)
    generator, stream = random.Random(1), io.StringIO()
    rows = [tuple("x" + "".join(generator.choices('ab ,;"\n', k=6)) for _ in "st") for _ in range(200)]
    csv.writer(stream, delimiter=separator).writerows(rows)
    expected = [tuple(cell.replace("\n", " ") for cell in row) for row in rows]
    assert pairs_in(saved(stream.getvalue(), "a.csv")) == expected


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_nested_fields_with_any_line_end(run, toy_far, saved, end):
    rows = f'{{"t": {{"de": "Haustür", "en": "door"}}}}{end}{{"t.de": "Ja, gut.", "t": {{"en": "Yes, good."}}}}{end}'
    assert pairs_in(saved(rows + end, "a.jsonl"), fields=("t.de", "t.en")) == PAIRS
    assert run("segment", toy_far, "--field", "t.de", stdin=rows).text == rows.replace("Haustür", "Haus@@ tür")
    assert "t.de" in run("segment", toy_far, "--field", "de", stdin=rows, status=1).errors


@pytest.mark.parametrize("last", ["", "\r", "\n", "\r\n"])
def test_rows_that_end_with_cr(run, toy_far, last):
    rows = f"1\tHaustür\tx\r2\tHaustür\ty{last}"
    assert run("segment", toy_far, "--column", 2, stdin=rows).text == rows.replace("Haustür", "Haus@@ tür")


def test_a_stray_cr_in_a_cell_is_text(run, toy_far):
    rows = "1\tHaustür\rHaustür\tx\n2\tHaustür\ty\n"
    assert run("segment", toy_far, "--column", 2, stdin=rows).text == rows.replace("Haustür", "Haus@@ tür")


@pytest.mark.parametrize(
    ("text", "layout", "cause"),
    [
        ('{"a": "x", "b": "y"}{"a": "x", "b": "y"}\n', {"fields": ("a", "b")}, "line 1: more follows"),
        ('{"a": "x", "b": "y"}\n{"a": "x", "b": "y"}\r{"a": "x"}\n', {"fields": ("a", "b")}, "line 2: more follows"),
        ("a\tb\nc\td\re\tf\n", {"columns": (1, 2)}, "line 2: some rows end with CR"),
    ],
)
def test_no_record_is_passed_over(saved, text, layout, cause):
    with pytest.raises(MorphloomError, match=cause):
        pairs_in(saved(text), **layout)


def test_a_title_above_tagged_columns(saved):
    rows = "Häusern\tNN\tHaus\tN.Reg.Dat.Pl.Neut\n.\t$.\t.\tSYM.Pun.Sent\n" * 2
    assert list(morphloom.Reducer("de").reduce_file(saved(f"Report\n\nWord\tPOS\tLemma\n{rows}"))) == ["Haus+s ."] * 2


def test_a_reducer_can_be_pickled():
    copy = pickle.loads(pickle.dumps(morphloom.Reducer("de", "nouns")))
    assert copy.classes == ("nouns",)
    assert copy.reduce([("Häusern", "NN", "Haus", "N.Reg.Dat.Pl.Neut")]) == ["Haus+s"]


@pytest.mark.parametrize(
    ("options", "sentence", "answer"),
    [
        (["--format", "columns"], "Häusern\tNN\tHaus\tN.Reg.Dat.Pl.Neut\n\n", "Haus+s\n"),
        ([], "Häusern\tNN\tHaus\tN.Reg.Dat.Pl.Neut\n.\t$.\t.\tSYM.Pun.Sent\n", "Haus+s .\n"),
        (["--format", "conllu"], "1\tHäuser\tHaus\tNOUN\tNN\tNumber=Plur\t_\t_\t_\t_\n\n", "Haus+s\n"),
    ],
)
def test_reduce_answers_each_sentence_from_a_pipe(options, sentence, answer):
    morphloom.load("de")
    command = [sys.executable, "-m", "morphloom", "reduce", "de", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for _ in range(3):
            process.stdin.write(sentence.encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().decode() == answer
