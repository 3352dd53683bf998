"""Paths, replaced files, shards and the cache behave alike on every platform. Nothing here needs the compiler."""

import json
import lzma
import os
import sys
from pathlib import Path

import pytest
from xopen import xopen

import morphloom
from morphloom.files import open_output
from morphloom.loading.cache import open_archive

OLD_ARCHIVE = Path(__file__).parents[1] / "loading/data/format-1.far.xz"
TEXT, SPLIT = "Schulbücher im Arbeitszimmer\r\n".encode(), "Schul@@ bücher im Arbeits@@ zimmer\r\n".encode()
IS_WINDOWS = sys.platform == "win32"


@pytest.fixture
def here(tmp_path, monkeypatch):
    folder = tmp_path / "Bücher किताब 😀"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def shards(here):
    (here / "in/später").mkdir(parents=True)
    for name in ("in/a.txt", "in/später/b.txt", "in/.hidden.txt"):
        (here / name).write_bytes(TEXT)


def files_in(folder):
    found = [path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file()]
    return {path.as_posix(): Path(folder, path).read_bytes() for path in found if not path.parts[0].startswith(".")}


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2", ".xz", ".zst"])
def test_a_text_is_rewritten_in_place(run, here, suffix):
    path = here / f"ü [1].txt{suffix}"
    with xopen(path, "wb", threads=0) as stream:
        stream.write(TEXT * 20_000)
    run("segment", "de", path.name, "-o", path)
    with xopen(path, "rb", threads=0) as stream:
        assert stream.read() == SPLIT * 20_000
    assert os.listdir() == [path.name]


def test_utf16_as_powershell_saves_it(run, here):
    (here / "in.txt").write_bytes(TEXT.decode().encode("utf-16"))
    assert run("segment", "de", "in.txt", "--encoding", "utf-16").stdout == SPLIT


def test_another_name_of_an_input_is_no_output(run, here):
    (here / "words.txt").write_bytes(b"Haus\r\nBoot\r\n")
    os.link("words.txt", "link.txt")
    for name in ["link.txt", here / ".." / here.name / "words.txt", *["WORDS.TXT"] * IS_WINDOWS]:
        assert "would be lost" in run("segment", "de", "--vocab", "words.txt", "-o", name, status=2).errors
    assert run("segment", "de", "--vocab", "words.txt", stdin="Hausboot").text == "Haus@@ boot"


def test_an_output_that_is_open_elsewhere_is_replaced_or_named(run, here):
    (here / "out.txt").write_bytes(b"old")
    with open("out.txt", "rb"):
        done = run("segment", "de", "-o", "out.txt", stdin=TEXT, status=int(IS_WINDOWS))
    assert ("out.txt: it is read-only, or open in a program" in done.errors) == IS_WINDOWS
    assert os.listdir() == ["out.txt"] and (here / "out.txt").read_bytes() == (b"old" if IS_WINDOWS else SPLIT)


def test_a_loaded_archive_can_be_replaced_and_removed(run, here):
    (here / "own.far").write_bytes(open_archive("id").data)
    loaded = morphloom.load("own.far")
    with open_output("own.far") as stream:  # as `compile -o` does
        stream.write(open_archive("hi").data)
    assert run("lemmatize", "own.far", stdin="किताबें").text == "किताब"
    os.remove("own.far")
    assert loaded.lemmatize("dikurangi") == "kurang"


@pytest.mark.parametrize("source", ["in", f"in{os.sep}", os.path.join("in", "**", "*.txt"), "{here}/in", "{url}/in"])
def test_shards_keep_their_names_and_are_done_once(run, here, shards, source):
    source = source.format(here=here, url=f"file://{here.as_posix()}")
    assert "2 shards written" in run("segment", "de", source, "-o", f"out{os.sep}").errors
    assert files_in("out") == {"a.txt": SPLIT, "später/b.txt": SPLIT}
    assert "2 already finished" in run("segment", "de", source, "-o", here / "out").errors


def test_shards_into_one_output(run, shards):
    assert run("segment", "de", os.path.join("in", "*.txt")).stdout == SPLIT
    assert "Schulbücher\t2\n" in run("vocab", "de", "in").text
    run("segment", "de", os.path.join("in", "a.txt"), "-o", f"new{os.sep}")
    assert files_in("new") == {"a.txt": SPLIT}


def test_shards_are_not_written_among_their_inputs(run, shards):
    for folder in ["in", *["IN"] * IS_WINDOWS]:
        assert "holds input shards" in run("segment", "de", "in", "-o", folder, status=2).errors


def test_a_glob_is_expanded_where_the_shell_leaves_it(run, here):
    for name in ("a[1].txt", "b[1].txt"):
        (here / name).write_bytes(TEXT)
    names = ["?[1].*"] if IS_WINDOWS else ["a[1].txt", "b[1].txt"]
    run("prepare", "de", "--train", *names, "-o", "out")
    assert (here / "out/train.src").read_bytes().count(b"\n") == 2


def test_a_format_1_archive_is_laid_out_into_the_cache(run, here, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(here / "cache"))
    (here / "alt.far").write_bytes(lzma.decompress(OLD_ARCHIVE.read_bytes()))
    assert run("segment", "alt.far", stdin="Ratstür").text == "Rats@@ tür"
    (cached,) = (here / "cache").glob("*.far")
    whole, loaded = cached.read_bytes(), morphloom.load("alt.far")
    with open_output(cached) as stream:  # while this process has it loaded
        stream.write(whole[:-100])
    assert run("segment", "alt.far", stdin="Hausboot").text == "Haus@@ boot"
    assert cached.read_bytes() == whole and loaded.segment("Ratstür") == ["Rats", "tür"]


def test_the_cache_follows_the_platform(monkeypatch):
    from morphloom.platform import cache_folder

    monkeypatch.delenv("MORPHLOOM_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    usual = {"win32": "AppData/Local/morphloom/Cache", "darwin": "Library/Caches/morphloom"}
    assert Path(cache_folder()) == Path.home() / usual.get(sys.platform, ".cache/morphloom")


@pytest.mark.parametrize(("last_line", "cause"), [(b"", "Ask for fewer"), (b"\xff\tx\n", "UTF-8")])
def test_a_failed_preparation_names_its_cause_and_leaves_nothing(run, here, last_line, cause):
    (here / "train.tsv").write_bytes(b"Arbeit ist gut.\tWork is good.\n" + last_line)
    assert cause in run("prepare", "de", "--train", "train.tsv", "--test-size", 5, "-o", "out", status=1).errors
    assert os.listdir() == ["train.tsv"]


def test_a_corpus_is_prepared_again_and_treats_later_text(run, here):
    (here / "train.tsv").write_bytes("\ufeffArbeit ist gut.\tWork is good.\r\nDas Zimmer.\tThe room.\r\n".encode())
    (here / "test.tsv").write_bytes(b"Das Arbeitszimmer.\tThe study.\r\n")
    for _ in range(2):
        run("prepare", "de", "--train", "train.tsv", "--test", "test.tsv", "-o", here / "für später")
    written = files_in("für später")
    assert written["train.tgt"] == b"Work is good .\nThe room .\n"
    assert b"Arbeit Zimmer ." in written["test.src"]
    assert not [name for name, data in written.items() if b"\r\n" in data and not name.endswith(".far")]
    assert run("prepare", "für später", stdin="Das Arbeitszimmer.\n").stdout == written["test.src"]
    assert json.loads(run("stats", "für später", "--format", "json").text)
