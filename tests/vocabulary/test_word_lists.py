"""Vocabulary, protect and gold files as people make them."""

import pytest

import morphloom
from morphloom import MorphloomError
from morphloom.authoring.scoring.gold import read_gold
from morphloom.vocabulary.word_list import load_word_list

LAYOUTS = [
    "Haus\t12\nTür\t3\n",
    "\ufeffHaus\t12\r\n\r\nTu\u0308r\t3",
    "word,count\nHaus,12\nTür,3\n",
    'My words\n\n"Wort";"Anzahl"\n"Haus";"12"\n"Tür";"3"\n;\n',
    "Haus 12\nTür   3\n",
    "Haus, 12\nTür, 3\n",
    "     99 \n     12 Haus\n      3 Tür\n",
    "12\tHaus\n3\tTür\n",
    "Haus\t\t12.0\tnoun\nTür\t\t3e0\tnoun\n",
    "1\tHaus\t12\n2\tTür\t3\n",
    ",word,count\n0,Haus,12\n1,Tür,3\n",
    "# counted in May\nHaus\tNN\t12\nTür\tNN\t3\n",
    "Haus\t12\nTür\t3\nTotal\t15\n",
]
WORDS_ALONE = [
    "Haus\n\n Tür \nBoot\n",
    "Haus, Tür, Boot\n",
    "Haus,\nTür,\nBoot\n",
    "Haus Tür\nBoot\n",
    "Words to keep\n\nHaus\nTür\nBoot\n",
    '"Haus";a house\n"Tür";a door\n"Boot";\n',
]
GOLD = [
    "Häuser\tHaus\nTüren\tTür\n",
    "\ufeffHa\u0308user Haus\r\n\r\nTüren   Tür",
    'My lemmas, checked\n\n"Word","Lemma"\n"Häuser","Haus"\n"Türen","Tür"\n,\n',
    "Test set\nKata;Lemma\nHäuser;Haus\nTüren;Tür\n",
    "lemma,word\nHaus,Häuser\nTür,Türen\n",
    ",form,lemma\n0,Häuser,Haus\n1,Türen,Tür\n",
]


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "words.txt").write_bytes(text.encode(encoding))
        return tmp_path / "words.txt"

    return saved


@pytest.mark.parametrize("text", LAYOUTS)
def test_layouts(saved, text):
    assert load_word_list(saved(text)) == (["Haus", "Tür"], [12, 3])


@pytest.mark.parametrize("text", WORDS_ALONE)
def test_words_alone(saved, text):
    assert load_word_list(saved(text)) == (["Haus", "Tür", "Boot"], [1, 1, 1])


@pytest.mark.parametrize("layout", ["{0}\t{1}\n", "{0} {1}\n", "{1:7} {0}\n"])
def test_punctuation_and_numbers_may_be_words(saved, layout):
    words, counts = [",", "der", '"', "2019", ";", '"Haus', "3,5", "die", "das"], [9, 8, 7, 7, 5, 4, 3, 2, 1]
    assert load_word_list(saved("".join(map(layout.format, words, counts)))) == (words, counts)


def test_ranks_are_not_counts(saved):
    assert (
        load_word_list(saved("".join(f"{word}\t{rank}\n" for rank, word in enumerate("abcdefghij")))).counts == [1] * 10
    )


@pytest.mark.parametrize(("other", "counts"), [("2.000.000", [1234, 2e6]), ("0.5", [1.234, 0.5])])
def test_another_count_shows_what_a_point_means(saved, other, counts):
    assert load_word_list(saved(f"a;1.234\nb;{other}\n")).counts == counts


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\t1\nb\t-2\n", "line 2"),
        ("a\t1\nb\tmany\n", "line 2"),
        ("a\tNaN\nb\t1\n", "line 1"),
        ("a\t1.234\n", "thousands"),
        ('a,"1,200"\n', "thousands"),
        ("\n", "no words"),
        ("12\n3\n", "no words"),
        ('{"Haus": 12, "Tür": 3}', "JSON"),
        ('["Haus", "Tür"]\n', "JSON"),
        ("Das ist ein ganzer Satz.\n", "running text"),
    ],
)
def test_faults_are_named(saved, text, message):
    with pytest.raises(MorphloomError, match=message):
        load_word_list(saved(text))


def test_duplicates_and_cases_pool_their_counts(toy_far, saved):
    mixed = morphloom.load(toy_far, vocab=saved("haus\t2\nHaus\t5\nTür\t3\nHAUS\t1\nHaus\t4\n"))
    assert mixed.analyze("Haustür") == morphloom.load(toy_far, vocab={"Haus": 12, "Tür": 3}).analyze("Haustür")
    assert mixed.segment("Haustür", "lemma") == ["Haus", "Tür"]


def test_a_protected_name_may_have_several_words(toy_far, saved):
    for protect in (saved("Altes RATHAUS\n"), ["Altes RATHAUS"]):
        assert morphloom.load(toy_far, protect=protect).segment_text("Rathaus Haustür") == "Rathaus Haus@@ tür"


def test_the_advice_on_a_list_in_another_encoding_works(run, toy_far, saved):
    command = ["segment", toy_far, "--vocab", saved("Tür\nBus\n", "cp1252")]
    assert "--vocab-encoding" in run(*command, status=1).errors
    assert run(*command, "--vocab-encoding", "cp1252", stdin="Bustür").text == "Bus@@ tür"


@pytest.mark.parametrize("text", GOLD)
def test_gold_layouts(saved, text):
    assert read_gold(saved(text), "lemmatize").answers == {"Häuser": ["Haus"], "Türen": ["Tür"]}


@pytest.mark.parametrize("row", [("Wort", "Wort"), ("Lemmata", "Lemma"), ("Form", "Form")])
def test_a_gold_row_is_not_taken_for_a_header(saved, row):
    assert read_gold(saved("\t".join(row)), "lemmatize").answers == {row[0]: [row[1]]}


def test_utf16_without_a_bom_is_not_taken_for_utf8(toy_far, tmp_path):
    (tmp_path / "words.txt").write_text("Haus\nBoot\n", encoding="utf-16-le")
    with pytest.raises(morphloom.MorphloomError, match="--vocab-encoding utf-16-le"):
        morphloom.load(toy_far, protect=tmp_path / "words.txt")
