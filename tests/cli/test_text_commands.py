import gzip
import json
import random
import subprocess
import sys
import unicodedata

import pytest
from conftest import TOY_FILES, TOY_GRAMMAR, write_files

import morphloom

AWKWARD = ["Hausboot", "HAUSTÜR", "Ratshaus", "@@", "@", " ", " ", "\n", "\r\n", "\0", "-", "😀", "\ufeff", "u\u0308"]
AWKWARD += ["[boundary]", "haus[98]oot", "C:\\new", "\U000f0000", "ß", "\t", "+", "»"]


@pytest.mark.parametrize("marker", ["@@", "+", "»»", "@+@"])
def test_join_undoes_segment(toy, marker):
    draw = random.Random(0)
    for _ in range(2000):
        text = "".join(draw.choices(AWKWARD, k=draw.randint(0, 12)))
        assert morphloom.join(toy.segment_text(text, marker=marker), marker) == text


def test_a_literal_marker_is_escaped(run, toy_far):
    assert run("segment", toy_far, stdin="Hausboot @@ x").text == "Haus@@ boot @@@ @ x"
    assert run("join", stdin="Haus@@ boot @@@ @ x").text == "Hausboot @@ x"


def test_any_thread_count_gives_the_same_bytes(run, toy, toy_far, tmp_path):
    text = "".join(random.Random(1).choices(AWKWARD, k=700_000))
    (tmp_path / "in.txt").write_bytes(text.encode())
    expected = toy.segment_text(text).encode()
    for threads in (1, 2, 5):
        assert run("segment", toy_far, tmp_path / "in.txt", "--threads", threads).stdout == expected
    assert run("join", stdin=expected).stdout == text.encode()


def test_addresses_stay_whole(toy):
    text = "www.hausboot.de https://x.de/hausboot hausboot@rat.de @hausboot"
    assert toy.segment_text(text) == text


def test_folding_keeps_the_source(toy):
    decomposed = unicodedata.normalize("NFD", "Türhaus")
    assert toy.segment(decomposed) == [decomposed[:4], "haus"]
    assert toy.segment("CAFÉHAUS") == ["CAFÉ", "HAUS"]
    assert toy.segment("Hausboote", parts="lemma") == ["Haus", "Boot"]
    assert toy.lemmatize("HAUSBOOTE") == "Hausboot"
    assert toy.normalize("RatsHaus") == "RatHaus"
    assert [part.span for part in toy.analyze(decomposed)[0].parts] == [(0, 4), (4, 8)]


def test_no_cut_falls_inside_a_folded_character(toy_far):
    toy = morphloom.load(toy_far, vocab=["bas", "sau"])
    assert toy.segment("bassau") == ["bas", "sau"]
    assert toy.segment("baßau") == ["baßau"]


def test_a_very_ambiguous_word(toy_far):
    for preset, first in [("default", "aaaa"), ("paper", "aaaa")]:
        toy = morphloom.load(toy_far, vocab=["a", "aa", "aaa", "aaaa"], preset=preset)
        assert toy.segment("a" * 200) == [first] * 50
        assert len(toy.analyze("a" * 200, n=10)) == 10


def test_a_huge_token_passes_through(run, toy_far):
    token = "haus" * 300_000
    assert run("segment", toy_far, stdin=f"{token} hausboot").text == f"{token} haus@@ boot"


def test_undecodable_text_names_file_line_and_remedy(run, toy_far, tmp_path):
    source, output = tmp_path / "old.txt", tmp_path / "out.txt"
    source.write_bytes(b"Haus\n" * 200_000 + "Haustür\n".encode("latin-1"))
    output.write_text("precious")
    errors = run("segment", toy_far, source, "-o", output, status=1).errors
    assert "old.txt, line 200001" in errors and "--encoding" in errors
    assert output.read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == [source, output]
    assert run("segment", toy_far, source, "--encoding", "latin-1").text.endswith("Haus@@ tür\n")


def test_compressed_files(run, toy_far, tmp_path):
    (tmp_path / "in.gz").write_bytes(gzip.compress(b"Hausboot\n"))
    run("segment", toy_far, tmp_path / "in.gz", "-o", tmp_path / "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"Haus@@ boot\n"


def test_each_line_is_answered_before_the_next_is_sent(toy_far):
    command = [sys.executable, "-m", "morphloom", "segment", str(toy_far)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for _ in range(2):
            process.stdin.write(b"Hausboot\n")
            assert process.stdout.readline() == b"Haus@@ boot\n"


def test_analyses_as_tsv_and_json_lines(run, toy_far):
    assert run("segment", toy_far, "--format", "tsv", stdin="Ratshaus!").text.startswith(
        "Ratshaus\tRats|haus\tRat|Haus\t"
    )
    (word,) = json.loads(run("segment", toy_far, "--format", "jsonl", stdin="»Ratshaus«\n").text)["words"]
    assert word["span"] == [1, 9]
    assert [part["lemma"] for part in word["analyses"][0]["parts"]] == ["Rat", "Haus"]


def test_vocab_feeds_segment(run, toy_far, tmp_path):
    run("vocab", toy_far, "-o", tmp_path / "counts.tsv", stdin="Auto, Bus und Auto.\n")
    assert (tmp_path / "counts.tsv").read_text() == "Auto\t2\nBus\t1\nund\t1\n"
    done = run("segment", toy_far, "--vocab", tmp_path / "counts.tsv", stdin="Autobus Hausboot")
    assert done.text == "Auto@@ bus Hausboot"


def test_evaluate(run, toy_far):
    gold = "word\tparts\nHausboot\tHaus|boot\nHaustür\tHaustür\nRathaus\tRathaus\nRathaus\tRat|haus\n"
    score = json.loads(run("evaluate", toy_far, "-", "--json", "--errors", stdin=gold).text)
    assert (score["words"], score["correct"], score["mistakes"]) == (3, 2, [["Haustür", "Haus|tür", ["Haustür"]]])


def test_wrong_calls_exit_with_2(run, toy_far):
    assert "Did you mean segment?" in run("segmnt", status=2).errors
    assert "Did you mean paper?" in run("segment", toy_far, "--preset", "papr", status=2).errors
    assert "Did you mean de?" in run("segment", "deu", status=2).errors


def test_nbest_settles_for_fewer_when_countless_paths_read_alike(tmp_path):
    grammar = TOY_GRAMMAR.replace("* word]", '* word ("" : "[filler]")*]')
    assert grammar != TOY_GRAMMAR
    toy = morphloom.load(write_files(tmp_path, TOY_FILES | {"toy.grm": grammar}))
    assert toy.analyze("Ratstür", 2)[:1] == toy.analyze("Ratstür") != []


@pytest.mark.parametrize("seed", range(20))
def test_chunks_of_any_length_are_told_apart(toy, seed):
    draw = random.Random(seed)
    words = ["".join(draw.choices(["haus", "boot", "ä", "x"], k=draw.randint(1, 14))) for _ in range(40)]
    words += [word[:-1] + "y" for word in words]
    pieces = [(draw.choice(words), draw.choice([" ", "  ", "\n", "\t\0", " " * 70])) for _ in range(400)]
    text = "".join(word + space for word, space in pieces)
    expected = "".join("@@ ".join(toy.segment(word)) + space for word, space in pieces)
    assert toy.segment_text(text) == expected
    assert toy.segment_text(text.rstrip(" \n\t\0")) == expected.rstrip(" \n\t\0")
