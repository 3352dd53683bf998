"""`--column` and `--field` against `str.split` and Python's `json`."""

import json
import random
import re
from itertools import product

import pytest

from morphloom.errors import MorphloomError, UsageError
from morphloom.kernel.text.utf8 import is_utf8
from morphloom.text.blocks import Block
from morphloom.text.selection import Selection

PIECES = [
    *'aaab  "\\/{}[],:u\n\t\r\b\f\0\x1f\x7f\x80ä\u07ff\u0800ক\u2028\ud7ff\ue000\uffff😀\U0010ffff',
    "plain words ",
    "কখ গ ",
]
DAMAGE = [*'"\\{}[],:-+.eE01 \t\0un', "", "", "\\u", "\\u12g4", "null", "NaN", "-Infinity", "tru", "ä"]


def block(text, first_line=1):
    return Block(text if isinstance(text, bytes) else text.encode(), "in", first_line, False)


def change(text):
    return text.replace("a", '\1"é\t😀')


def changed(texts):
    return change(texts.text()).encode()


def random_text(chance):
    return "".join(chance.choices(PIECES, k=chance.choice([0, 1, 3, 9, 60])))


def random_value(chance, depth=3):
    match chance.randrange(5 if depth else 3):
        case 0:
            return random_text(chance)
        case 1:
            return chance.choice([None, True, False, float("inf"), -float("inf"), float("nan")])
        case 2:
            return chance.choice([0, -7, 120, 0.5, -1.25e-30, 1e300])
        case 3:
            return [random_value(chance, depth - 1) for _ in range(chance.randrange(4))]
    return {random_text(chance): random_value(chance, depth - 1) for _ in range(chance.randrange(4))}


def spelt(chance, value):
    separators = chance.choice([(",", ":"), (", ", ": "), (" ,\t", "\t: ")])
    return json.dumps(value, ensure_ascii=chance.random() < 0.5, separators=separators)


def random_surroundings(chance, path):
    """A line's text before and after the value at `path`."""
    value = "@"
    for key in reversed(path):
        members = [(f"x{random_text(chance)}", random_value(chance)) for _ in range(chance.randrange(4))]
        members.insert(chance.randint(0, len(members)), (key, value))
        value = dict(members)
    return spelt(chance, value).split('"@"')


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("path", [["text"], ["t", "dä"], ["a.b", "c", '"']])
def test_fields_are_read_and_written_as_json_does(path, end):
    chance, selection = random.Random(1), Selection(field=".".join(path))
    for _ in range(100):
        old_lines, new_lines, texts = [], [], []
        for _ in range(chance.randint(2, 5)):
            before, after = random_surroundings(chance, path)
            text = random_text(chance) if chance.random() < 0.9 else None
            old = new = spelt(chance, text)
            if text and change(text) != text:
                new = json.dumps(change(text), ensure_ascii=old.isascii() and "\\u" in old)
            blank = [""] * (chance.random() < 0.1)
            old_lines += [*blank, before + old + after]
            new_lines += [*blank, before + new + after]
            texts += [*blank, (text or "").replace("\n", " ")]
        bom, last = chance.choice(["", "\ufeff"]), chance.choice(["", end])
        given = block(bom + end.join(old_lines) + last)
        assert selection.rewrite(given, changed).decode() == bom + end.join(new_lines) + last
        assert selection.extract(given).text().split("\n") == [*texts, ""]


def test_a_member_is_refused_where_json_refuses_it():
    chance, selection, verdicts = random.Random(2), Selection(field="text"), []
    for _ in range(5000):
        value = spelt(chance, [random_value(chance)])
        at = chance.randrange(1, len(value))
        value = value[:at] + chance.choice(DAMAGE) + value[at + chance.randrange(2) : -1] + "]"
        line = chance.choice(['{"x": [%s], "text": "a"}', '{"text": "a", "y": {}, "x": [%s]}']) % value
        try:
            json.loads(line)
        except ValueError:
            with pytest.raises(MorphloomError, match="in, line 7: "):
                selection.extract(block(line, 7))
            verdicts.append(False)
        else:
            assert selection.extract(block(line, 7)).data == b"a\n"
            verdicts.append(True)
    assert 1000 < sum(verdicts) < 4000


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("column", [1, 2, 3])
def test_columns_are_those_of_split(column, end):
    chance, selection = random.Random(3), Selection(column=column)
    for _ in range(100):
        rows = [[re.sub("[\t\r\n]", "", random_text(chance)) for _ in range(chance.randint(3, 4))] for _ in range(4)]
        last = chance.choice(["", end])
        given = block(end.join(map("\t".join, rows)) + last)
        assert selection.extract(given).text().split("\n") == [*(row[column - 1] for row in rows), ""]
        for row in rows:
            row[column - 1] = change(row[column - 1]).replace("\t", " ")
        assert selection.rewrite(given, changed).decode() == end.join(map("\t".join, rows)) + last


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ('{"t": {"de": "inner"}, "t.de": "dotted"}', "dotted"),
        ('{"t": {"de": "first"}, "t": {"de": "second"}}', "first"),
        ('{"t": null}', ""),
        (r'{"\u0074": {"de": "\u00C4\/\uD83D\uDE00"}, "x": "\ud800"}', "Ä/😀"),
        (" \ufeff\r", ""),
    ],
)
def test_which_text_a_name_means(line, text):
    assert Selection(field="t.de").extract(block(line)).text() == text + "\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[1]", "this is not a JSON object with fields"),
        ('{"t": "a"} {"t": "b"}', "more follows the first JSON object"),
        ('{"t": "a', "this is not valid JSON (Unterminated string"),
        ('{"t": 1}', "the field t is not a string. Name a field that holds text."),
        ('{"t": {"de": "a"}}', "holds text, such as t.de."),
        ('{"id": 1, "m": {"x": 1, "y": 2}, "e": {}}', "there is no field t. Choose from: e, id, m.x, m.y."),
        (r'{"t": "\ud83d "}', "half a surrogate pair"),
        (r'{"t": "\ude00\ud83d"}', "half a surrogate pair"),
        pytest.param('{"x": ' + "[" * 10**6, "nested too deeply", id="deep"),
        (b'{"t": "a", "x": "\xff"}', "byte 0xFF is not valid UTF-8"),
    ],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(MorphloomError, match=f"in, line 12: .*{re.escape(cause)}"):
        Selection(field="t").extract(block(b'{"t": "a"}\n\n' + block(line).data, 10))


def test_a_name_cannot_lead_in_without_limit():
    with pytest.raises(MorphloomError, match="nested too deeply"):
        Selection(field="a." * 10**5 + "a").extract(block('{"a": ' * 10**5))


@pytest.mark.parametrize("result", [b"", b"a\n", b"a\nb\nc\n"])
def test_a_result_must_have_a_line_for_each_line(result):
    with pytest.raises(UsageError, match="not a line for each line"):
        Selection(column=1).rewrite(block("a\nb\n"), lambda _: result)


def test_half_a_character_in_a_result_is_replaced():
    assert Selection(field="t").rewrite(block(r'{"t": "\u00e4"}'), lambda _: b"\xc3\n") == rb'{"t": "\ufffd"}'


def test_utf8_is_what_python_decodes():
    edges = b"\x00\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5"
    chance = random.Random(4)
    for size in range(5):
        for sequence in product(edges, repeat=size):
            data = b"a" * chance.choice([0, 0, 1, 2, 30, 1023, 1025]) + bytes(sequence) + b"a" * chance.choice([0, 40])
            assert is_utf8(data) == (data.decode(errors="ignore").encode() == data), data
