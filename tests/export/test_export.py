"""Each export is loaded by its target's own program, which must give morphloom's answers."""

import random
import shutil
import subprocess
from glob import glob

import pynini
import pytest
from conftest import TOY_FILES, write_files
from pynini.lib import rewrite

import morphloom
from morphloom import MorphloomError, export_language

PROGRAMS = {
    "openfst": "fstcompose",
    "thrax": "thraxrewrite-tester",
    "hfst": "hfst-optimized-lookup",
    "foma": "flookup",
    "lttoolbox": "lt-comp",
    "lucene": "java",
}
FST_TARGETS = [target for target in PROGRAMS if target != "lucene"]
ECHO_GRAMMAR = """
letter = "a" | "i" | "u" | "b" | "k" | "l" | "m" | "n" | "r" | "s" | "t" | "e" | "h";
func Slot[open, text, close] { return ("" : open) text ("" : close); }
prefix = "me" ("n" : "N") ("" : "[prefix]") "[boundary]";
root = Slot["[<root>]", letter+, "[</root>]"] | prefix Slot["[<root>]", ("" : "t") letter+, "[</root>]"];
link = "[boundary]-" ("" : "[link]") "[boundary]";
copy = "[boundary]-" ("" : "[hyphen]") "[boundary]" Slot["[<copy>]", letter+, "[</copy>]"] ("" : "[repeat]");
export WORD = Optimize[root (copy | link root)?];
"""
ECHO_PACK = """
name = "Echo"
vocabularies.roots.tables = ["roots.tsv"]
slots.root = { vocabulary = "roots", unlisted = { cost = 30 } }
tasks.lemmatize = { grammar = "e.grm", rule = "WORD", show = { default = "nothing", root = "lemma", link = "surface" } }
"""


def require(target):
    if not shutil.which(PROGRAMS[target]):
        pytest.skip(f"{PROGRAMS[target]} is not installed")
    if target == "lucene" and not glob("/usr/share/java/lucene-core-8*.jar"):
        pytest.skip("liblucene8-java is not installed")


def random_words(count):
    chance, parts = random.Random(8), ["haus", "boot", "boote", "tür", "rat", "rats", "straße", "strasse", "café", "x"]
    cases = [str.lower, str.capitalize, str.capitalize, str.upper]
    return [chance.choice(cases)("".join(chance.choices(parts, k=chance.randint(1, 3)))) for _ in range(count)]


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    files = {"e.grm": ECHO_GRAMMAR, "pack.toml": ECHO_PACK, "roots.tsv": "rumah\t9\nsakit\t7\ntulis\t5\nbuku\t3\n"}
    return morphloom.load(write_files(tmp_path_factory.mktemp("echo"), files))


@pytest.mark.parametrize("target", FST_TARGETS)
@pytest.mark.parametrize(
    "options",
    [{"task": "segment"}, {"parts": "lemma", "marker": "+"}, {"task": "lemmatize"}, {"task": "normalize"}],
    ids=str,
)
def test_random_words_agree(toy, tmp_path, target, options):
    require(target)
    agreement = export_language(toy, target, tmp_path, **options).verify([*random_words(300), "tu\u0308rrat"])
    assert agreement.listed > 100
    assert agreement.differences == []


@pytest.mark.parametrize("target", FST_TARGETS)
def test_reduplication_agrees(echo, tmp_path, target):
    require(target)
    words = ["buku-buku", "Rumah-rumah", "rumah-sakit", "menulis-tulis", "menulis-buku", "sakit-SAKIT"]
    assert echo.lemmatize_batch(words) == ["buku", "rumah", "rumah-sakit", "tulis", "tulis-buku", "sakit"]
    export = export_language(echo, target, tmp_path)
    assert export.verify(words) == (6, 6, [])
    assert any("only listed roots" in limit for limit in export.limits)
    [unlisted] = export.verify(["lalat-lalat"]).differences
    assert (unlisted.ours, unlisted.listed) == ("lalat", False)


@pytest.mark.parametrize("target", ["openfst", "thrax"])
def test_byte_labels(toy, tmp_path, target):
    require(target)
    assert export_language(toy, target, tmp_path, labels="byte").verify(random_words(100)).differences == []


def test_a_pack_with_byte_labels(tmp_path):
    require("openfst")
    pack = write_files(tmp_path / "bytes", TOY_FILES | {"toy.grm": TOY_FILES["toy.grm"].replace(".utf8", "")})
    words = ["Haustür", "TÜRRAT", "ratsboote"]
    assert export_language(pack, "openfst", tmp_path, task="lemmatize").verify(words) == (3, 3, [])


@pytest.mark.parametrize("target", FST_TARGETS)
def test_the_printed_command_loads_the_export(run, toy_far, tmp_path, target):
    require(target)
    printed = run("export", toy_far, "--to", target, "-o", "my out", cwd=tmp_path).text
    script = printed.partition("load it with:\n")[2].replace("WORD", "Haustür")
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert "Haus@@ tür" in done.stdout.replace("\\", "")
    assert "Toy pack" in (tmp_path / "my out" / "toy.NOTICE").read_text()


def test_protected_and_short_words_stay_whole(toy_far, tmp_path):
    language = morphloom.load(toy_far, protect=["Hausboot"], preset="paper")
    export = export_language(language, "openfst", tmp_path)
    rule = morphloom.load_rule(export.files[0])
    assert rule.apply_batch(["HAUSBOOT", "Haustür", "Boothaus"]) == ["HAUSBOOT", "Haustür", "Boot@@ haus"]
    assert any("mean" in limit for limit in export.limits)


def test_thrax_and_pynini_load_the_far(toy_far, tmp_path):
    export_language(toy_far, "thrax", tmp_path)
    assert (
        rewrite.top_rewrite("Haustür", pynini.Far(str(tmp_path / "toy.far"))["SEGMENT"], "utf8", "utf8") == "Haus@@ tür"
    )
    if not shutil.which("thraxcompiler"):
        pytest.skip("thraxcompiler is not installed")
    write_files(tmp_path, {"use.grm": "export USED = LoadFstFromFar['toy.far', 'SEGMENT'];"})
    subprocess.run(["thraxcompiler", "--input_grammar=use.grm", "--output_far=use.far"], cwd=tmp_path, check=True)
    assert morphloom.load_rule(tmp_path / "use.far").apply("Haustür") == "Haus@@ tür"


def test_kaldifst(toy_far, tmp_path):
    kaldifst = pytest.importorskip("kaldifst")
    path = export_language(toy_far, "openfst", tmp_path, labels="byte").files[0]
    assert kaldifst.TextNormalizer(str(path))("Haustür") == "Haus@@ tür"


def test_rustfst(toy_far, tmp_path):
    rustfst = pytest.importorskip("rustfst")
    path = export_language(toy_far, "openfst", tmp_path).files[0]
    pynini.accep("Haustür", token_type="utf8").write(str(tmp_path / "word.fst"))
    best = rustfst.VectorFst.read(tmp_path / "word.fst").compose(rustfst.VectorFst.read(path)).shortest_path()
    best.write(tmp_path / "best.fst")
    assert pynini.Fst.read(str(tmp_path / "best.fst")).string("utf8") == "Haus@@ tür"


def test_lucene_decompounds(toy, tmp_path):
    require("lucene")
    export = export_language(toy, "lucene", tmp_path, words=["Ratshaus", "Haustür"])
    assert {"haus", "rats", "tür"} <= set(export.files[0].read_text().split())
    assert export.verify(["RATSBOOT", "Bootetür", "Haus", "xyz"]) == (4, 3, [])


def test_lucene_overrides_the_words_that_it_was_given(run, toy_far, tmp_path):
    require("lucene")
    write_files(tmp_path, {"own.txt": "Hausboote\n", "check.txt": "Boote\nboote\nBOOTE\nHausboote\nTürboote\n"})
    options = ["--task", "lemmatize", "--words", "own.txt", "--verify", "check.txt"]
    done = run("export", toy_far, "--to", "lucene", "-o", ".", *options, cwd=tmp_path, status=1)
    assert "4 of 5" in done.text
    assert "Türboote: morphloom gives Türboot; the target gives Türboote" in done.text
    assert "Hausboote => Hausboot\n" in (tmp_path / "toy.elasticsearch.txt").read_text()


def test_verify_notices_a_wrong_file(toy, tmp_path):
    require("openfst")
    export = export_language(toy, "openfst", tmp_path)
    pynini.cross("Hausboot", "Hau@@ sboot").write(str(export.files[0]))
    agreement = export.verify(["Hausboot", "Bootrat"])
    assert not agreement.passed
    assert [difference.theirs for difference in agreement.differences] == [["Hau@@ sboot"], []]


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("hfts", {}, "hfst"),
        ("hfst", {"labels": "byte"}, "openfst and thrax"),
        ("hfst", {"words": ["a"]}, "only lucene"),
        ("hfst", {"task": "stem"}, "no task stem"),
        ("hfst", {"task": "lemmatize", "parts": "lemma"}, "only segment"),
        ("lucene", {"parts": "lemma"}, "not lemmas"),
    ],
)
def test_wrong_calls_write_nothing(toy, tmp_path, target, options, message):
    with pytest.raises(MorphloomError, match=message):
        export_language(toy, target, tmp_path, **options)
    assert not list(tmp_path.iterdir())


def test_a_missing_program_is_named(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MorphloomError, match="needs foma"):
        export_language(toy, "foma", tmp_path).verify(["Haus"])


def test_a_built_in_pack(tmp_path):
    require("hfst")
    words = ["लड़कियों", "किताबें", "करता", "घरों", "\u200dअच्\u200dछी"]
    assert export_language("hi", "hfst", tmp_path, task="lemmatize").verify(words) == (5, 5, [])
    assert len((tmp_path / "hi.NOTICE").read_text()) > 200
