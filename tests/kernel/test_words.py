"""What a word is, and the text that passes unchanged because it is none."""

import html
import json
import random
import unicodedata

import pytest
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom

# The toy pack splits `Hausboot` and lemmatises `Boote`.
VERBATIM = [
    "https://example.org/Hausboot_(Boote)?a=Boote&b=1",
    "www.Hausboot.org",
    "Hausboot@example.org",
    "mailto:Hausboot@example.org",
    "Hausboot.de",
    "Hausboot.PDF",
    "Boote-Hausboot.tar.gz",
    "/srv/Hausboot",
    "~/Hausboot/Boote/",
    "../Hausboot",
    "srv/hausboot/boote",
    "C:\\Boote\\Hausboot",
    "\\\\server\\Hausboot",
    "hausboot_boote",
    "@Hausboot",
    "#Hausboot",
    "${Hausboot}",
    "${ Hausboot }",
    "$Hausboot",
    "{Hausboot}",
    "{{ Hausboot | Boote }}",
    "{% if Hausboot %}",
    "%(Hausboot)s",
    "%HAUSBOOT%",
    "Hausboot&nbsp;Boote",
    'class="Hausboot"',
    "<Hausboot>",
    "</Hausboot>",
    '<a title="ein Hausboot mehr" href=Boote>',
    "<!-- ein Hausboot mehr -->",
    "`ein Hausboot mehr`",
    "Hausboot=3",
    "2021-03-04",
    "2021-03-04T10:00:00Z",
    "4-Hausboot-2021",
]


@pytest.mark.parametrize("verbatim", VERBATIM)
def test_verbatim_text_passes_every_command(toy, verbatim):
    text = f"Hausboot ({verbatim}), Boote {verbatim}"
    assert toy.segment_text(text) == f"Haus@@ boot ({verbatim}), Boote {verbatim}"
    assert toy.lemmatize_text(text) == f"Hausboot ({verbatim}), Boot {verbatim}"
    assert toy.tokenize_text(text) == f"Hausboot ( {verbatim} ) , Boote {verbatim}"
    assert toy.segment(verbatim) == [verbatim]
    assert [text[start:end] for start, end in toy.analyzer("segment").word_spans(text)] == ["Hausboot", "Boote"]


@pytest.mark.parametrize("output_format", ["tsv", "jsonl", "moses-lattice"])
def test_listings_pass_over_verbatim_text(run, toy_far, output_format):
    listed = run("segment", toy_far, "--format", output_format, stdin=" ".join(VERBATIM) + " Haustür\n").text
    if output_format == "jsonl":
        assert [word["word"] for word in json.loads(listed)["words"]] == ["Haustür"]
    else:
        assert listed.count("\n") == 1 and listed.count("Haus|tür" if output_format == "tsv" else "@@") == 1


@pytest.mark.parametrize(
    "pattern",
    [
        "{}/{}",
        "{}.{}",
        "{}...{}",
        "*{}* _{}_",
        "{}:{}",
        "{},{}",
        "a<b und {}>{}",
        '{{"a":"{}","b":"{}"}}',
        "<b>{}</b>{}",
    ],
)
def test_words_beside_signs_are_still_words(toy, pattern):
    assert toy.lemmatize_text(pattern.format("Boote", "Boote")) == pattern.format("Boot", "Boot")


@pytest.mark.parametrize("invisible", "\u00ad\u200c\u200d\u2060")
def test_invisible_characters_do_not_change_an_analysis(invisible):
    german, draw = morphloom.load("de"), random.Random(1)
    for word in ["Bundesregierung", "etabliert", "Arbeitszimmern", "Schulbücher", "Xylobratzen"] * 5:
        typeset = "".join(letter + invisible * (draw.random() < 0.4) for letter in word[:-1]) + word[-1]
        assert german.lemmatize_text(f"({typeset})") == f"({german.lemmatize(word)})"
        assert german.segment(typeset, "lemma") == german.segment(word, "lemma")
        assert "".join(german.segment(typeset)) == typeset
        assert german.normalize(typeset) == typeset


def test_a_respelling_keeps_soft_hyphens_and_special_hyphens():
    assert morphloom.load("de").normalize_text("Fluß\u00adufer\u2011Weg") == "Fluss\u00adufer\u2011Weg"


def test_typeset_hyphens_are_hyphens():
    assert morphloom.load("id").lemmatize_text("buku\u2011buku buku\u2010buku buku-buku") == "buku buku buku"


def test_a_pack_can_make_a_joiner_a_letter(tmp_path):
    files = TOY_FILES | {"pack.toml": TOY_PACK.replace("text.variants", 'text.letters = "\\u200c"\ntext.variants')}
    assert morphloom.load(write_files(tmp_path, files)).segment("Haus\u200cboot") == ["Haus\u200cboot"]


def test_segmenting_any_text_can_be_undone(toy):
    draw = random.Random(2)
    pieces = [*"<>{}$%&@#/\\._-=\"' \n:;(),1", "Hausboot", "@@ ", "\u00ad", "a", "{{", "<a ", "www.", "é"]
    for _ in range(5000):
        text = "".join(draw.choices(pieces, k=draw.randrange(14)))
        assert morphloom.join(toy.segment_text(text)) == text
        assert "".join(toy.tokenize(text)) == "".join(text.split())


@pytest.mark.parametrize("unit", ["<", "<a ", "{{", "${", "a/", 'a="', "/(", "&a", "1-", "%(", "."])
def test_a_long_run_of_signs_is_no_trouble(toy, unit):
    assert morphloom.join(toy.segment_text(unit * 300_000)) == unit * 300_000


def test_a_line_that_shows_a_character_is_changed_less(tmp_path):
    grammar = 'export SPELL = ("f" | "r" | "t" | "[other]" | ("ue" : "ü".utf8 "[umlaut]") | "u" | "e")*;'
    pack = """name = "Umlauts"
        [tasks.normalize]
        grammar = "spell.grm"
        rule = "SPELL"
        keep_case = true
        weights.umlaut = -1
        in_lines_with = { characters = "ö", weights.umlaut = 1 }"""
    language = morphloom.load(write_files(tmp_path, {"pack.toml": pack, "spell.grm": grammar}))
    for sign in ("ö", unicodedata.normalize("NFD", "ö")):
        assert language.normalize_text(f"fuer\nfuer {sign}\r\nTuer") == f"für\nfuer {sign}\r\nTür"


@pytest.mark.parametrize("output_format", ["moses-lattice", "cdec-lattice"])
def test_a_blank_line_has_a_lattice(run, toy_far, output_format):
    lines = run("segment", toy_far, "--format", output_format, stdin="a\n\n \nb\n").text.splitlines()
    assert len(lines) == 4 and all(line.startswith("((('") and "*EPS*" not in line for line in lines)


def test_prepare_passes_verbatim_text_and_still_escapes_it(tmp_path):
    line = 'Buecher <a title="Meine Schulbuecher hier"> buecher.de {{ Schulbuecher }} 2021-03-04 16./17.'
    (tmp_path / "train.tsv").write_text(f"{line}\t<a b='c d'>\n")
    for options in ({}, {"escape": True}):
        folder = tmp_path / f"prepared{len(options)}"
        morphloom.prepare("de", train=tmp_path / "train.tsv", output=folder, **options)
        source, target = ((folder / name).read_text() for name in ("train.src", "train.tgt"))
        assert html.unescape(source) == line.replace("Buecher", "Bücher", 1).replace("./17.", ". / 17 .") + "\n"
        assert ("<" in source + target) != bool(options)
        assert morphloom.load_treatment(folder).treat(line + "\n") == source


def test_vocab_counts_words_alone(toy, tmp_path):
    (tmp_path / "text").write_text('Haus <a b="c Boot d">Ha\u00adus /srv/Boot {{ Boot }}')
    assert morphloom.count_words(toy, tmp_path / "text") == {"Haus": 2}
