import random

import pytest
from conftest import TOY_FILES, write_files

import morphloom
from morphloom.authoring.explanation import explain
from morphloom.authoring.starter import new_pack
from morphloom.errors import UsageError


@pytest.mark.parametrize("preset", [None, "paper"])
def test_named_charges_account_for_the_whole_cost(toy_far, preset):
    chance = random.Random(1)
    language = morphloom.load(toy_far, preset=preset, settings={"slots.word.scale": 0.7, "slots.word.bias": -2})
    for _ in range(20):
        word = "".join(chance.choices(["haus", "boot", "rats", "türs", "straße"], k=3)) + "boote"
        best = explain(language, word).candidates[0]
        assert {charge.source for charge in best.charges} <= {"slots.word", "weights.filler"}
        total = best.analysis.cost * (4 if preset else 1)
        assert sum(charge.cost for charge in best.charges) == pytest.approx(total, abs=0.001)


def test_a_weight_in_the_grammar_is_charged_to_the_rule(tmp_path):
    grammar = TOY_FILES["toy.grm"].replace('"[filler]")', '"[filler]" <2.5>)')
    language = morphloom.load(write_files(tmp_path, TOY_FILES | {"toy.grm": grammar}))
    charge = explain(language, "Ratshaus").candidates[0].charges[-1]
    assert (charge.source, charge.cost) == ("rule", pytest.approx(2.5, abs=0.001))


def test_verdicts(toy_far):
    language = morphloom.load(toy_far, vocab={"ab": 1, "abc": 1, "ca": 1, "a": 1, "b": 1})
    verdicts = [candidate.verdict for candidate in explain(language, "abca").candidates]
    assert verdicts == ["the best", "tied, and lost for being cut earlier", "lost by 1.61"]
    assert "It ranks 3" in explain(language, "abca", 1, expect="a|b|ca").notes[0]


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        ("Hausdach", {}, "dach is not in the vocabulary words"),
        ("Rathaus", {"settings": {"slots.word.min_length": 4}}, "rat is shorter than slots.word.min_length, 4"),
        ("Rathaus", {"preset": "paper"}, "shorter than min_length, 8"),
        ("Rathaus", {"protect": ["Rathaus"]}, "it is protected"),
        ("a" * 1001, {}, "more than 1,000"),
    ],
)
def test_why_a_word_has_no_analysis(toy_far, word, options, message):
    assert message in str(explain(morphloom.load(toy_far, **options), word))


def test_a_letter_that_only_a_suffix_names_is_pointed_out(tmp_path):
    new_pack(tmp_path)
    write_files(tmp_path, {"suffixes.tsv": "ä\n", "roots.tsv": "päivä\n"})
    assert "No slot can read ä" in str(explain(morphloom.load(tmp_path), "päivä"))


def test_an_expected_answer_is_accounted_for(toy):
    (failure,) = explain(toy, "Hausboot", expect="Hau|sboot").failures
    assert [reason.split()[0] for reason in failure.reasons] == ["hau", "sboot"]
    assert "not among" in explain(toy, "Hausboot", expect="Boot|Haus").notes[0]


@pytest.mark.parametrize("word", ["", "two words", "\udcff"])
def test_explain_takes_one_word(toy, word):
    with pytest.raises(UsageError):
        explain(toy, word)
