"""What callers really hand over, and what they are told about their mistakes."""

import copy
import random
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

import morphloom
from morphloom import MorphloomError


class Name(str):
    pass


def test_an_analysis_has_the_words_lemma():
    german = morphloom.load("de")
    for word in ["Waschmaschine", "Schulbüchern", "Arbeitszimmers", "Häuser", "himmelblauen"]:
        assert german.analyze(word)[0].lemma == german.analyze(word, 3)[0].lemma == german.lemmatize(word)


def test_subclasses_of_str_are_text(toy, toy_far):
    word = Name("Hausboote")
    assert toy.segment(word) == toy.segment_batch([word])[0] == [part.surface for part in toy.analyze(word)[0].parts]
    assert toy.lemmatize(word) == toy.lemmatize_text(word) == "Hausboot"
    rule = morphloom.load_rule(toy_far, "SPLIT")
    assert rule.apply(word) == rule.apply_batch([word])[0] == rule.nbest(word, 1)[0][0]


@pytest.mark.parametrize("null", [None, float("nan")])
def test_nulls_give_none(toy, toy_far, null):
    assert toy.lemmatize_batch(word for word in ["Boote", null, "Tür"]) == ["Boot", None, "Tür"]
    assert toy.segment_batch([null, "Hausboot"]) == [None, ["Haus", "boot"]]
    assert morphloom.load_rule(toy_far, "SPLIT").apply_batch([null]) == [None]
    for call in (toy.segment, toy.lemmatize, toy.normalize_text, toy.tokenize, toy.tokenize_text, morphloom.join):
        assert call(null) is None
    assert toy.analyze(null) == []


def test_columns_are_batches(toy):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    words = ["Boote", None, "Tür"]
    columns = [pandas.Series(words, dtype=kind) for kind in (object, "string", "category")]
    for column in [*columns, columns[0].to_numpy(), arrow.array(words), arrow.chunked_array([words])]:
        assert toy.lemmatize_batch(column) == ["Boot", None, "Tür"]
    with pytest.raises(MorphloomError, match="one column"):
        toy.lemmatize_batch(pandas.DataFrame({"word": words}))


@pytest.mark.parametrize(("wrong", "message"), [(3, "type int"), (b"Haus", "Decode it"), ("a\ud800", "surrogate")])
def test_a_wrong_item_is_named(toy, wrong, message):
    with pytest.raises(MorphloomError, match=f"item 2 .*{message}"):
        toy.segment_batch(["Haus", None, wrong])
    for call in (toy.segment, toy.lemmatize_text, toy.analyze, toy.tokenize):
        with pytest.raises(MorphloomError, match=message):
            call(wrong)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"settings": {"min_length": "8"}}, "a name and a number"),
        ({"settings": {3: 8}}, "a name and a number"),
        ({"settings": ["min_length"]}, "are a dict"),
        ({"preset": 3}, "no preset 3"),
        ({"preset": ["paper"]}, "no preset"),
    ],
)
def test_a_callers_mistake_is_not_blamed_on_the_archive(toy_far, options, message):
    with pytest.raises(MorphloomError, match=message):
        morphloom.load(toy_far, **options)


def test_settings_cannot_be_changed_in_place(toy):
    with pytest.raises(TypeError):
        toy.tasks["segment"]["min_length"] = 50
    with pytest.raises(TypeError):
        toy.tasks["segment"]["weights"]["filler"] = 50
    assert copy.deepcopy(toy).segment("Hausboot") == ["Haus", "boot"]


def test_many_results_of_an_ambiguous_line(tmp_path):
    (tmp_path / "any.grm").write_text('export ANY = (("a" : "b" <1>) | "a" | "b" | "c" | " ")*;')
    line = "abc ca" * 16
    outputs = morphloom.compile(tmp_path / "any.grm")["ANY"].nbest(line, 1000)
    assert len(set(outputs)) == 1000 and outputs[0] == (line, 0)
    assert [cost for _, cost in outputs] == [line.count("a") - output.count("a") for output, _ in outputs]
    assert [cost for _, cost in outputs] == sorted(cost for _, cost in outputs)


@pytest.mark.parametrize("threads", ["1", "2"])
def test_an_interrupt_stops_a_long_search(tmp_path, threads):
    draw, parts = random.Random(1), ["Haus", "Haus", "Eis", "Haustür-"]
    (tmp_path / "long.txt").write_text("".join("".join(draw.choices(parts, k=120)) + "\n" for _ in range(3000)))
    morphloom.load("de")
    command = [sys.executable, "-m", "morphloom", "segment", "de", "--nbest", "1000", "--threads", threads]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell ignores it in its background jobs
    with subprocess.Popen([*command, tmp_path / "long.txt", "-o", tmp_path / "out"], preexec_fn=heed) as process:
        try:
            while not list(tmp_path.glob(".out*")) and process.poll() is None:
                time.sleep(0.05)
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert process.wait(10) == 130
        finally:
            process.kill()
    assert [path.name for path in tmp_path.iterdir()] == ["long.txt"]
