import os
import pickle

import pynini
import pytest

import morphloom


@pytest.fixture
def grammar(tmp_path):
    path = tmp_path / "plural.grm"
    path.write_text(
        'export BYTES = ("tür" : "türen") | (("tür" : "tore") <2>);\nexport POINTS = "tür".utf8 ("" : "en[Pl]");\n'
    )
    return path


def test_lines_keep_their_ends_and_misses_are_counted(run, grammar):
    run("compile", grammar)
    done = run("apply", grammar.with_suffix(".far"), "BYTES", stdin="\ufefftür\r\nhaus\ntu\u0308r")
    assert done.text == "türen\r\n\ntüren"
    assert "1 line had no output" in done.errors


def test_nbest_and_inverse(run, grammar):
    assert run("apply", grammar, "BYTES", "--nbest", 3, stdin="tür\n").text == "tür\ttüren\t0\ntür\ttore\t2\n"
    assert run("apply", grammar, "BYTES", "--inverse", stdin="tore\n").text == "tür\n"


def test_python(grammar):
    rule = pickle.loads(pickle.dumps(morphloom.compile(grammar)["POINTS"]))
    assert rule.apply_batch(["tür", "tor"]) == ["türen[Pl]", None]


def test_a_long_line_through_a_rewrite_rule(run, tmp_path):
    pynini.cdrewrite(pynini.cross("a", "b"), "", "c", pynini.union(*"abc ").star).write(str(tmp_path / "rule.fst"))
    assert run("apply", tmp_path / "rule.fst", stdin="aac " * 100_000).text == "abc " * 100_000
    assert "line 2" in run("apply", tmp_path / "rule.fst", stdin="a\n" + "b" * 70_000_000, status=1).errors


def test_a_negative_epsilon_cycle_ends():
    fst = pynini.accep("a") + (pynini.cross("", "x") + pynini.accep("", weight=-1)).star
    assert morphloom.Rule(fst.write_to_string()).apply("a").startswith("ax")


def test_a_line_that_is_tried_again_in_nfc_is_copied_from_live_memory(run, tmp_path):
    pynini.accep("türen", token_type="utf8").write(str(tmp_path / "copy.fst"))
    overwriting_what_is_freed = os.environ | {"PYTHONMALLOC": "debug"}
    done = run("apply", tmp_path / "copy.fst", stdin="tu\u0308ren\n", env=overwriting_what_is_freed)
    assert done.text == "türen\n"
