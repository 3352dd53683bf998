"""An output never replaces what the run reads, and a folder loses only what an earlier run wrote there."""

import gzip
import os
import shutil
import subprocess
import sys

import pytest
from conftest import TOY_FILES, write_files

import morphloom
from morphloom import MorphloomError
from morphloom.text.blocks import total_size

FILES = {
    "a.txt": "Hausboot\n",
    "b.txt": "Rathaus\n",
    "v.tsv": "Haus\t5\nBoot\t3\n",
    "pairs.tsv": "Hausboot Rat\thouse boat\nRathaus\ttown hall\n",
    "held.tsv": "Boote\tboats\n",
    "gold.toml": "Hausboot\tHaus|boot\n",
    "recipe.toml": 'steps = ["tokenize"]\n',
    "g.grm": "export A = StringFile['table.tsv'];\n",
    "table.tsv": "a\tb\n",
    **{f"pack/{name}": text for name, text in TOY_FILES.items()},
}


@pytest.fixture
def here(tmp_path, toy_far, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    shutil.copy(toy_far, "toy.far")
    os.symlink("v.tsv", "soft.tsv")
    os.link("v.tsv", "hard.tsv")
    return tmp_path


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def shell(line):
    command = f'morphloom() {{ "$0" -m morphloom "$@"; }}; {line}'
    return subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True, timeout=120, input="")


@pytest.mark.parametrize(
    "line",
    [
        "stats toy.far --train pairs.tsv -o pairs.tsv",
        "stats toy.far --train pairs.tsv --recipe recipe.toml -o recipe.toml",
        "vocab toy.far a.txt -o ./pack/../a.txt",
        "vocab toy.far -o a.txt < a.txt",
        "vocab toy.far '*.txt' -o a.txt",
        "segment toy.far a.txt --vocab v.tsv -o soft.tsv",
        "segment toy.far a.txt --protect hard.tsv -o v.tsv",
        "segment toy.far a.txt --vocab a.txt -o a.txt",
        "segment toy.far a.txt -o toy.far",
        "segment toy.far a.txt b.txt -o b.txt",
        "segment toy.far a.txt --format tsv -o a.txt",
        "segment toy.far b.txt a.txt >> a.txt",
        "segment toy.far < a.txt >> a.txt",
        "segment toy.far a.txt -o /dev/stdout >> a.txt",
        "segment pack a.txt -o pack/words.tsv",
        "lemmatize toy.far a.txt --unknown-to v.tsv -o v.tsv",
        "compile g.grm -o table.tsv",
        "compile pack -o pack/pack.toml",
        "apply g.grm A a.txt -o table.tsv",
        "draw toy.far Hausboot --vocab a.txt -o a.txt",
        "tune toy.far gold.toml -o gold.toml",
        "evaluate toy.far gold.toml >> gold.toml",
    ],
)
def test_an_input_is_never_an_output(here, line):
    before = snapshot(here)
    done = shell(f"morphloom {line}")
    assert (done.returncode, "is both an input and" in done.stderr) == (2, True), done.stderr
    assert snapshot(here) == before


def test_python_is_guarded_too(here):
    before = snapshot(here)
    for source, output in [("g.grm", "table.tsv"), ("g.grm", "g.grm"), ("pack", "pack/words.tsv")]:
        with pytest.raises(MorphloomError, match="both an input"):
            morphloom.compile(source, output)
    assert snapshot(here) == before


def test_text_in_place_and_appending(here):
    done = shell(
        "morphloom segment toy.far a.txt -o a.txt && morphloom segment toy.far -o b.txt < b.txt && "
        "echo first > log && morphloom join a.txt -o /dev/stdout >> log"
    )
    assert done.returncode == 0, done.stderr
    texts = [(here / name).read_text() for name in ("a.txt", "b.txt", "log")]
    assert texts == ["Haus@@ boot\n", "Rat@@ haus\n", "first\nHausboot\n"]
    assert "would lose the lines" in shell("morphloom apply g.grm A log -o log").stderr


def test_a_slash_names_a_folder(here, run):
    run("segment", "toy.far", "a.txt", "b.txt", "-o", "out/")
    assert (here / "out/b.txt").read_text() == "Rat@@ haus\n"
    for command in ("vocab", "stats"):
        assert "names a folder" in run(command, "toy.far", "a.txt", "-o", "new/", status=2).errors
    assert not (here / "new").exists()


def test_compression_in_any_letter_case(here, run):
    (here / "A.GZ").write_bytes(gzip.compress(b"Hausboot\n"))
    run("segment", "toy.far", "A.GZ", "-o", "B.Gz")
    assert gzip.decompress((here / "B.Gz").read_bytes()) == b"Haus@@ boot\n"
    assert (total_size(["A.GZ"]), total_size(["a.txt"])) == (None, 9)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["Rat\n", "भारत एक देश है\n"])
def test_utf16_without_a_bom_is_refused_until_it_is_named(toy_far, run, text, encoding):
    assert f"--encoding {encoding}" in run("segment", toy_far, stdin=text.encode(encoding), status=1).errors
    assert run("segment", toy_far, "--encoding", encoding, stdin=text.encode(encoding)).text == text


def test_nuls_between_words_are_text(toy_far, run):
    assert run("segment", toy_far, stdin="Rat\0Hausboot\0Rat\0").text == "Rat\0Haus@@ boot\0Rat\0"


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize("options", [{}, {"hybrid": True, "compress": "gz", "escape": True}])
def test_prepare_replaces_only_its_own_files(here, has_record, options):
    ending = ".gz" * bool(options)

    def prepare(**more):
        morphloom.prepare("toy.far", "p", train="pairs.tsv", **options, **more)
        if not has_record:
            (here / "p/frozen/written.json").unlink()

    prepare(dev="held.tsv")
    write_files(here / "p", {"test.src": "mine\n", "train.src.xz": "mine\n"})
    (here / "p/vocab.tsv").chmod(0o600)
    prepare()
    assert not list(here.glob("p/dev.*"))
    assert (here / "p/test.src").read_text() == (here / "p/train.src.xz").read_text() == "mine\n"
    assert (here / "p/vocab.tsv").stat().st_mode & 0o777 == 0o600
    (here / f"p/train.tgt{ending}").write_bytes((gzip.compress if ending else bytes)(b"edited\n"))
    before = snapshot(here)
    with pytest.raises(MorphloomError, match=r"train\.tgt.* would be overwritten"):
        prepare()
    assert snapshot(here) == before


def test_prepare_keeps_an_earlier_output_that_it_reads(here):
    morphloom.prepare("toy.far", "p", train="pairs.tsv", test="held.tsv")
    for options in ({"vocab": "p/vocab.tsv"}, {"monolingual": "p/test.src"}):
        with pytest.raises(MorphloomError, match="both an input"):
            morphloom.prepare("toy.far", "p", train="pairs.tsv", **options)


def test_prepare_pairs_the_files_of_globs(here):
    write_files(here, {f"c/{n}.{side}": f"{side} {n}\n" for n in range(8) for side in ("de", "en")})
    morphloom.prepare(morphloom.load("toy.far"), "p", train=here.glob("c/*.de"), target=here.glob("c/*.en"))
    assert (here / "p/train.src").read_text().split()[1::2] == (here / "p/train.tgt").read_text().split()[1::2]
    assert morphloom.stats("toy.far", train=here.glob("c/*.de"))["steps"][0]["train"]["sentences"] == 8


def test_prepare_keeps_a_loaded_languages_word_lists(here):
    write_files(here, {"keep.csv": "Rathaus,Hausboot\n"})
    for language, options in [
        (morphloom.load("toy.far", protect="keep.csv"), {}),
        ("toy.far", {"protect": "keep.csv"}),
    ]:
        morphloom.prepare(language, "p", train="pairs.tsv", **options)
        assert (here / "p/train.src").read_text() == "Hausboot Rat\nRathaus\n"
    with pytest.raises(MorphloomError, match="a recipe chooses"):
        morphloom.stats(morphloom.load("toy.far", preset="paper"), train="pairs.tsv")


def test_the_report_is_the_same_without_lxml(here, run):
    pytest.importorskip("lxml")
    command = "stats", "toy.far", "pairs.tsv", "--test", "held.tsv", "--format", "html"
    assert run(*command).text == run(*command, env=os.environ | {"NO_LXML": "1"}).text


def test_export_replaces_only_its_own_files(here):
    morphloom.export_language("toy.far", "hfst", "out")
    morphloom.export_language("toy.far", "foma", "out")
    write_files(here, {"out/toy.osyms": "mine\n"})
    before = snapshot(here)
    with pytest.raises(MorphloomError, match=r"toy\.osyms would be overwritten"):
        morphloom.export_language("toy.far", "openfst", "out")
    assert snapshot(here) == before


def test_compile_replaces_only_archives_in_a_folder(here, run):
    for _ in range(2):
        run("compile", "g.grm", "-o", "out/")
    write_files(here, {"out/g.far": "mine\n"})
    assert "would be overwritten" in run("compile", "g.grm", "-o", "out/", status=1).errors
