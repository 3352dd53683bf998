"""The prepared folder, its figures and the commands."""

import gzip
import json
import random
from collections import Counter

import pytest

from morphloom.errors import MorphloomError, UsageError
from morphloom.translation.prepare import prepare, stats
from morphloom.translation.treatment import load_treatment

WORDS = ["Haus", "haus", "Boot", "Boote", "Hausboot", "Haustür", "Ratsboote", "Tür,", "Café", "Straße.", "x|y", "a@@"]


def sentences(seed, count):
    rng = random.Random(seed)
    return "".join(" ".join(rng.choices(WORDS, range(1, 13), k=rng.randint(1, 4))) + "\n" for _ in range(count))


@pytest.mark.parametrize("seed", range(4))
def test_figures_match_the_files_and_later_text_matches_the_test_text(prepared, here, seed):
    steps = '"tokenize", {step = "segment", max_count = 2}, "singletons", "unknown"'
    test = sentences(seed + 50, 20)
    files = prepared(
        steps, train=sentences(seed, 12), test=test, lowercase=seed % 2, hybrid=seed > 1, keep_overlap=True
    )
    train, held_out = (Counter(" ".join(files[f"{part}.src"]).split()) for part in ("train", "test"))
    last, unknown = files["figures"]["steps"][-1], [word for word in held_out.elements() if word not in train]
    assert last["train"]["sentences"] == len(files["train.src"])
    assert (last["train"]["running_words"], last["train"]["vocabulary"]) == (train.total(), len(train))
    assert last["train"]["singletons"] == list(train.values()).count(1)
    assert (last["test"]["unknown_tokens"], last["test"]["unknown_types"]) == (len(unknown), len(set(unknown)))
    assert files["figures"]["growth"]["test"]["after"][-1]["unknown_token_rate"] == last["test"]["unknown_token_rate"]
    assert dict(line.split("\t") for line in (here / "out/vocab.tsv").read_text("utf-8").splitlines()) == {
        word: str(count) for word, count in train.items()
    }
    assert load_treatment(here / "out").treat(test).splitlines() == files["test.src"]


def test_unknown_rate_against_training_size(prepared):
    train = "".join(f"s{number}\tt{number}\n" for number in range(60))
    curve = prepared(train=train, test="s5 s15 s15 s55\n")["figures"]["growth"]["test"]["before"]
    assert [(point["sentences"], point["unknown_token_rate"]) for point in curve] == [
        (10, 75),
        (20, 25),
        (50, 25),
        (60, 0),
    ]


def test_no_file_of_the_users_is_overwritten(here, toy_far):
    (here / "train.src").write_text("a\n")
    (here / "other").write_text("b\n")
    with pytest.raises(UsageError, match="both an input and an output"):
        prepare(toy_far, here, train="train.src")
    with pytest.raises(MorphloomError, match="would be overwritten"):
        prepare(toy_far, here, train="other")
    assert (here / "train.src").read_text() == "a\n"


def test_the_commands(here, run, toy_far):
    (here / "test.tsv.gz").write_bytes(gzip.compress(b"Hausboote\tx\n"))
    options = ["--train", "-", "--test", "test.tsv.gz"]
    table = run("prepare", toy_far, *options, "-o", "out", "--compress", "gz", stdin="Haus Boot.\ty\n").text
    assert "Unknown test tokens: 1 after tokenize, 0 at the end (100.0% fewer)." in table
    assert gzip.decompress((here / "out/test.src.gz").read_bytes()) == b"Haus Boot\n"
    assert run("prepare", "out", stdin="Hausboote\n\nBoote.").text == "Haus Boot\n\nBoot .\n"
    assert run("prepare", "out", stdin="Boote.\tBoats.\n").text == "Boot .\tBoats.\n"
    assert run("prepare", "out", "--field", "de", stdin='{"de": "Boote."}').text == '{"de": "Boot ."}\n'
    assert "frozen" in run("prepare", "out", "--lowercase", status=2).errors
    assert json.loads(run("stats", toy_far, *options, "--format", "json", stdin="Haus Boot.\ty\n").text) == stats("out")
