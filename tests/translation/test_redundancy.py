import random
import sys

import pytest

import morphloom

ALL = "articles,adjectives,pronouns,nouns,verbs"
ROWS = [
    ("Die", "ART", "d", "ART.Def.Nom.Pl.Neut"),
    ("Kinder", "NN", "Kind", "N.Reg.Nom.Pl.Neut"),
    ("meines", "PPOSAT", "mein", "PRO.Poss.Attr.-3.Gen.Sg.Masc"),
    ("alten", "ADJA", "alt", "ADJA.Pos.Gen.Sg.Masc"),
    ("Freundes", "NN", "Freund", "N.Reg.Gen.Sg.Masc"),
    ("sangen", "VVFIN", "singen", "VFIN.Full.3.Pl.Past.Ind"),
    (",", "$,", ",", "SYM.Pun.Comma"),
    ("ja", "PTKANT", "ja", "PART.Ans"),
    (".", "$.", ".", "SYM.Pun.Sent"),
]
REDUCED = "Die Kind+s mein+en alt+en Freund sangen , ja ."
CONLLU = """# text = Sie lasen im alten Buch.
1	Sie	sie	PRON	PPER	Case=Nom|Number=Plur|PronType=Prs	_	_	_	_
2	lasen	lesen	VERB	_	Number=Plur|Person=3|Tense=Past	_	_	_	_
2.1	lasen	lesen	VERB	_	_	_	_	_	_
3-4	im	_	_	_	_	_	_	_	_
3	in	in	ADP	APPR	_	_	_	_	_
4	dem	der	DET	ART	Case=Dat|Number=Sing	_	_	_	_
5	alten	alt	ADJ	JJ	Case=Dat|Degree=Pos|Number=Sing	_	_	_	_
6	Buch	Buch	NOUN	NN	Case=Dat|Number=Sing	_	_	_	_

1-2	Im	_	_	_	_	_	_	_	_
1	In	in	ADP	APPR	_	_	_	_	_
2	dem	der	DET	ART	Case=Dat|Number=Sing	_	_	_	_
3	ihrem	ihr	DET	PPOSAT	Case=Dat|Number=Sing|Number[psor]=Plur	_	_	_	_
"""


def table(rows, between="\t", end="\n"):
    return "".join(between.join(row) + end for row in rows)


@pytest.fixture(scope="module")
def de():
    return morphloom.load("de")


@pytest.fixture
def reduced(de, tmp_path):
    def reduced(text, classes=None, **options):
        (tmp_path / "tagged").write_bytes(text.encode())
        return list(morphloom.Reducer(de, classes).reduce_file(tmp_path / "tagged", **options))

    return reduced


@pytest.fixture(scope="module")
def with_spacy():
    pytest.importorskip("de_core_news_sm")


def test_each_class_changes_its_own_words_whatever_the_others_do(de):
    changes = {"articles": "d+s", "nouns": "Kind+s Freund", "pronouns": "mein+en", "adjectives": "alt+en"}
    changes["verbs"] = "singen+past"
    generator = random.Random(1)
    for size in [0, 1, 1, 2, 2, 3, 4, 5]:
        classes = generator.sample(sorted(changes), size)
        changed = set(morphloom.Reducer(de, classes).reduce(ROWS)) - {row[0] for row in ROWS}
        assert changed == {token for name in classes for token in changes[name].split()}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Xen NN <unknown> N.Reg.Nom.Pl.*", "Xen"),
        ("3. ADJA @card@ ADJA.Pos.Nom.Sg.Masc", "3."),
        ("Stiften NN Stift|Stifte N.Reg.Dat.Pl.Masc", "Stift+s"),
        ("Hauses NN Haus N.Reg.*.-.-3", "Haus"),
        ("Häuser NN Haus", "Häuser"),
        ("Annas NE Anna N.Name.Gen.Sg.Fem", "Annas"),
        ("ältere ADJA alt ADJA.Comp.Nom.Sg.Fem", "ältere"),
        ("schönere ADJA schön", "schönere"),
        ("schöne ADJA schön", "schön"),
        ("uns PPER wir PRO.Pers.Subst.1.Acc.Pl.*", "uns"),
        ("liest VVFIN lesen VFIN.Full.3.Sg.Pres.Ind", "liest"),
        ("liest VVFIN lesen VFIN.Full.2.Sg.Pres.Ind", "lesen+pres"),
        ("konnten VMFIN können VFIN.Mod.3.Pl.Past.Ind", "konnten"),
        ("Dilemmas NN Dilemma N.Reg.Nom.Pl.Neut", "Dilemma+s"),
    ],
)
def test_one_token(de, row, expected):
    assert morphloom.Reducer(de, ALL).reduce([row.split()]) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        table(ROWS * 3),
        "\ufeff" + table(ROWS * 3, end="\r\n"),
        table(ROWS * 3, end="\r"),
        table(ROWS * 3, " "),
        table(ROWS * 3, ";"),
        table([[f'"{cell}"' for cell in row] for row in ROWS * 3], ","),
        table([("Input", "POS", "Lemma", "Analysis"), *ROWS * 3]),
        table([(form, tag, lemma, form, features) for form, tag, lemma, features in ROWS * 3]),
        table([(form, features, lemma) for form, _, lemma, features in ROWS * 3]),
        table([(form, features) for form, _, _, features in ROWS * 3]),
        (table(ROWS) + "\n\n") * 3,
        "# tagged in May\n" + table(ROWS * 3),
        '<text id="a b">\n' + f"<s>\n{table(ROWS)}</s>\n" * 2 + f"<s>\n{table(ROWS)}",
    ],
    ids=[
        "tabs",
        "crlf",
        "cr",
        "spaces",
        "semicolons",
        "csv",
        "header",
        "pasted",
        "rft",
        "no lemmas",
        "blank",
        "#",
        "vrt",
    ],
)
def test_columns_as_people_save_them(reduced, text):
    assert reduced(text) == [REDUCED] * 3


def test_marked_sentences_are_not_cut_again(reduced):
    assert reduced(f"<s>\n{table(ROWS * 2)}</s>\n<s>\n</s>\n") == [f"{REDUCED} {REDUCED}", ""]


def test_a_stray_blank_line_does_not_join_the_other_sentences(reduced):
    assert reduced(table(ROWS) + "\n" + table(ROWS * 9)) == [REDUCED] * 10


def test_conllu(reduced):
    assert reduced(CONLLU, ALL) == ["Sie lesen+past im alt Buch", "Im ihr"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(ROWS) + "Ende\n", "line 10: expected a token"),
        (table(row[::-1] for row in ROWS), "no tokens in its first column"),
        (CONLLU + "4\tBuch\n", "line 15: expected CoNLL-U"),
    ],
)
def test_a_broken_file_is_explained(reduced, text, message):
    with pytest.raises(morphloom.MorphloomError, match=message):
        reduced(text)


def test_command(run, toy_far):
    done = run("reduce", "de", "--classes", "articles,verbs", stdin=table(ROWS))
    assert done.text == "d+s Kinder meines alten Freundes singen+past , ja .\n"
    assert "Did you mean nouns" in run("reduce", "de", "--classes", "noun", status=2).errors
    assert "no rules for lexical redundancy" in run("reduce", toy_far, status=2).errors


def test_raw_text_keeps_its_lines_and_words(reduced, with_spacy):
    assert reduced("Wir sehen die alten Häuser.\r\n\r\nDie EU\n") == ["Wir sehen die alt+s Haus+s .", "", "Die EU"]
    assert reduced("Der DAX fällt\n") == ["Der DAX fällt"]


def test_a_column_of_raw_text(run, with_spacy):
    done = run("reduce", "de", "--column", "2", stdin="alte Häuser\tWir sehen die Häuser.\n")
    assert done.text == "alte Häuser\tWir sehen die Haus+s .\n"


def test_raw_text_without_spacy_says_what_to_install(reduced, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(morphloom.MorphloomError, match="spacy download de_core_news_sm"):
        reduced("Wir sehen die Häuser.\n")


def test_a_lemma_in_the_old_spelling_follows_the_form(run):
    rows = "Flüssen\tNN\tFluß\tN.Reg.Dat.Pl.Masc\n\nMeßgeräten\tNN\tMeßgerät\tN.Reg.Dat.Pl.Neut\n"
    assert run("reduce", "de", stdin=rows).text == "Fluss+s\nMeßgerät+s\n"


def test_raw_text_is_reduced_in_place(run, tmp_path, with_spacy):
    (path := tmp_path / "text").write_text("Wir sehen die Häuser.\n")
    run("reduce", "de", path, "-o", path)
    assert path.read_text() == "Wir sehen die Haus+s .\n"


def test_a_tagged_file_is_not_reduced_in_place(run, tmp_path):
    (path := tmp_path / "tagged").write_text(row := "Häusern\tNN\tHaus\tN.Reg.Dat.Pl.Neut\n")
    assert "both an input" in run("reduce", "de", path, "-o", path, status=2).errors
    assert path.read_text() == row
