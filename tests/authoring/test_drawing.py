from xml.etree import ElementTree

import pynini
import pytest
import pywrapfst

import morphloom
from morphloom.authoring.drawing import draw_rule, draw_word
from morphloom.authoring.explanation import explain
from morphloom.packs.folder import built_in_packs


def texts_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", built_in_packs())
def test_every_built_in_task_can_be_explained_and_drawn(name):
    language = morphloom.load(name)
    word = "test"
    for task in language.tasks:
        assert str(explain(language, word, task=task)).startswith(f"{word} → ")
    assert word in "".join(texts_of(draw_word(language, word, format="svg")))


def test_a_lattice_has_each_part(toy):
    assert {"Rats", "Rat (word)", "haus", "4", "8"} <= set(texts_of(draw_word(toy, "Ratshaus", format="svg")))


def test_text_stays_text(toy):
    word = 'a"];\\N&lt;<b>\\'
    assert word in texts_of(draw_word(toy, word, format="svg"))


@pytest.mark.parametrize("fst_type", ["vector", "const"])
def test_a_rule_is_drawn_with_its_labels_and_weights(tmp_path, fst_type):
    fst = pynini.accep("alone")
    for label in b"bcx":
        fst.add_arc(0, pynini.Arc(label, label, 0, 1))
    fst.add_arc(0, pynini.Arc(ord('"'), ord("&"), 1.5, 1))
    pywrapfst.convert(fst, fst_type).write(tmp_path / "r.fst")
    texts = texts_of(draw_rule(tmp_path / "r.fst", format="svg"))
    assert ["a–c", "x", '":&/1.5'] in [text.split() for text in texts]
    assert "the first 2 of 6 states" in draw_rule(tmp_path / "r.fst", max_states=2)


def test_draw_tells_a_rule_from_a_word(toy_far, run, tmp_path):
    assert "[boundary]" in run("draw", toy_far, "SPLIT").text
    assert "Did you mean SPLIT?" in run("draw", toy_far, "SPILT", status=2).errors
    run("draw", toy_far, "Hausboot", "-o", tmp_path / "w.svg")
    assert "Boot (word)" in texts_of((tmp_path / "w.svg").read_text())
    assert ".svg" in run("draw", toy_far, "SPLIT", "-o", tmp_path / "w.png", status=2).errors
