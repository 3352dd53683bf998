"""The decoders' formats, read back by parsers that follow their descriptions."""

import html
import json
import math
import random
import re

import pytest

from morphloom.text.formats.choose import format_writer

TOKENS = ["Hausboot", "Ratshaustür", "it's", 'a"b', "C:\\new", "a|b", "*EPS*", "&", "(Hausboot)", "[x]", "boot" * 30]
ARC = r"\('((?:[^'\\]|\\.)*)',([-+.e0-9]+),([0-9]+)\),"


def paths(line):
    """Each path's words and scores. Words take single quotes only, and a backslash protects the next character."""
    assert re.fullmatch(rf"\((?:\((?:{ARC})+\),)+\)", line) and line.startswith("((('")
    nodes = [re.findall(ARC, node[0]) for node in re.finditer(rf"\((?:{ARC})+\),", line[1:-1])]

    def onward(at):
        assert at <= len(nodes)
        if at == len(nodes):
            yield [], []
            return
        for word, score, distance in nodes[at]:
            assert 1 <= int(distance) <= 20
            for words, scores in onward(at + int(distance)):
                yield [re.sub(r"\\(.)", r"\1", word), *words], [float(score), *scores]

    return list(onward(0))


@pytest.mark.parametrize("decoder", ["moses", "cdec"])
def test_every_path_spells_the_sentence_and_probabilities_add_up(toy, decoder):
    draw, writer = random.Random(0), format_writer(toy, f"{decoder}-lattice")
    for _ in range(60):
        tokens = draw.choices(TOKENS, k=draw.randint(1, 4))
        found = paths(writer.rewrite(" ".join(tokens)).removesuffix("\n"))
        sentences = [html.unescape(" ".join(words)) for words, _ in found]
        assert " ".join(tokens) in sentences
        assert {sentence.replace("@@ ", "") for sentence in sentences} == {" ".join(tokens)}
        assert ("Hausboot" in tokens) <= any("Haus@@ boot" in sentence for sentence in sentences)
        shares = [math.prod(scores) if decoder == "moses" else math.exp(sum(scores)) for _, scores in found]
        assert sum(shares) == pytest.approx(1, abs=1e-4)
        assert not any(word == "*EPS*" or (decoder == "moses" and "|" in word) for words, _ in found for word in words)


def test_confusion_networks_back_off_to_lemmas(run, toy_far):
    done = run("segment", toy_far, "--format", "confusion", stdin="Boote a|b\n\nHaus\n")
    assert done.text == "Boote 0.5 Boot 0.5\na&#124;b 1\n\n*EPS* 1\n\nHaus 1\n\n"


def test_json_lines_hold_any_text(toy):
    lines = ['"Hausboot" \\ \x01 \u2028 😀 Tür', "", "www.hausboot.de"]
    written = format_writer(toy, "jsonl").rewrite("\r\n".join(lines)).splitlines()
    objects = list(map(json.loads, written))
    assert [found["text"] for found in objects] == lines
    assert [lines[0][slice(*word["span"])] for word in objects[0]["words"]] == ["Hausboot", "Tür"]


def test_only_the_column_changes(run, toy_far):
    table = "\ufeffHausboot\tHausboot @@ x\tHausboot\r\n\r\nRathaus\tRathaus"
    split = run("segment", toy_far, "--column", 2, stdin=table).text
    assert split == "\ufeffHausboot\tHaus@@ boot @@@ @ x\tHausboot\r\n\r\nRathaus\tRat@@ haus"
    assert run("join", "--column", 2, stdin=split).text == table
    assert run("vocab", toy_far, "--column", 1, stdin=table).text == "Hausboot\t1\nRathaus\t1\n"
    assert "line 3: there is no column 3" in run("segment", toy_far, "--column", 3, stdin=table, status=1).errors


def test_only_the_field_changes(run, toy_far):
    rows = '{"id": 1.50, "of": {"text": "Hausboot"}, "text": "Haust\\u00fcr\\nRathaus"}\n{"text":null}\n'
    split = run("segment", toy_far, "--field", "text", stdin=rows).text
    assert split == rows.replace("Haust\\u00fcr\\nRathaus", "Haus@@ t\\u00fcr\\nRat@@ haus")
    assert run("join", "--field", "text", stdin=split).text == rows
    assert "Did you mean text?" in run("segment", toy_far, "--field", "txt", stdin=rows, status=1).errors


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("output_format", ["tsv", "jsonl"])
def test_a_bad_byte_is_found_in_an_address_that_is_not_listed(run, toy_far, output_format, threads):
    text = b"Haus\nhttp://a.b/c/\xff Haus\n"
    done = run("segment", toy_far, "--format", output_format, "--threads", threads, stdin=text, status=1)
    assert "line 2: byte 0xFF" in done.errors
