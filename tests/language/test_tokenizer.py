import random
import re
import unicodedata

import pytest
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom
from morphloom.kernel import tidy_spaces
from morphloom.language.tokenizer import english_tokenizer


def pack_with(folder, settings, **files):
    return morphloom.load(write_files(folder, TOY_FILES | {"pack.toml": TOY_PACK + settings} | files))


@pytest.mark.parametrize(
    "tokens",
    [
        "র‍্যাপার ।",
        "COVID-19-এর , ইউ’র ;",
        "क्‌ष हिन्दी ।",
        "3,5 % , 10.000 , 12:30 .",
        "https://example.org/a_(b)?c=1&d=2 .",
        "a.b+c@example.co.id ,",
        "buku-buku , ke-3 !",
        "U.S.A. , AT&T ...",
        unicodedata.normalize("NFD", "José , Bücher ."),
        "👨‍👩‍👧 🇩🇪 🇫🇷",
    ],
)
def test_a_pack_without_settings_cuts_only_between_tokens(toy, tokens):
    glued = tokens
    for mark in ",;.!%।🇫":
        glued = glued.replace(f" {mark}", mark)
    assert glued != tokens
    assert toy.tokenize_text(glued) == tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Am 3. Mai, d.h. bzw. Vgl. Dr. Ott.", "Am 3. Mai , d.h. bzw. Vgl. Dr. Ott ."),
        ("Sie ist 25. Er ist 30.", "Sie ist 25 . Er ist 30 ."),
        ("im Jahr 2010. Merkel zahlte 10.000. Gut", "im Jahr 2010 . Merkel zahlte 10.000 . Gut"),
        ("Art. 3 ist von dieser Art. Gut", "Art. 3 ist von dieser Art . Gut"),
        ("„Ein 20-Tonner“, -5 Grad", "„ Ein 20 Tonner “ , -5 Grad"),
        ("Hin-, Rück- und Umweg - ja", "Hin , Rück und Umweg - ja"),
    ],
)
def test_german(text, expected):
    assert morphloom.load("de").tokenize_text(text) == expected


def test_abbreviations_come_from_the_pack(tmp_path):
    language = pack_with(tmp_path, 'lists.abbreviations = ["short.tsv"]\n', **{"short.tsv": "\ufeffঅব.\r\n\r\n"})
    assert language.tokenize("লে. কর্নেল (অব.) এল.") == ["লে.", "কর্নেল", "(", "অব.", ")", "এল", "."]


def test_english(toy):
    assert english_tokenizer(toy.archive).rewrite("Mr. Ott's dog can't.") == "Mr. Ott 's dog ca n't ."


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("tokenizer.joiner = '-'", "Did you mean joiners"),
        ("tokenizer.ordinal_digits = 'two'", "a whole number"),
        ("tokenizer.rule = 'CUT'", "no grammar exports"),
    ],
)
def test_wrong_settings_are_explained(tmp_path, settings, message):
    with pytest.raises(morphloom.MorphloomError, match=message):
        pack_with(tmp_path, settings).tokenize("a")


def test_only_white_space_changes_and_lines_stay(toy):
    generator = random.Random(1)
    alphabet = [*"aB3.,-'@:/&#()ü।কে\u200d\u200c\u0301😀\x00", *" \t\n\r\f\x1e\x1f\x85\xa0\u2028", "www.", "http://"]
    for _ in range(2000):
        text = "".join(generator.choices(alphabet, k=generator.randrange(12)))
        tokenized = toy.tokenize_text(text)
        assert ["".join(line.split()) for line in tokenized.split("\n")] == [
            "".join(line.split()) for line in text.split("\n")
        ]
        assert "  " not in tokenized


@pytest.mark.parametrize("unit", ["a", "a.", "a-", "1.", "a@", "a+", "(", "www.(", "a.a/", "\u200d"])
def test_a_long_run_without_spaces_is_no_trouble(toy, unit):
    assert toy.tokenizer.rewrite(unit * 20_000).replace(" ", "") == unit * 20_000


def test_command_keeps_columns_and_line_ends(run, toy_far):
    done = run("tokenize", toy_far, stdin="\ufeff Haus, \tTür!\r\n\r\nRat.")
    assert done.text == "Haus ,\tTür !\r\n\r\nRat ."


@pytest.mark.parametrize("seed", range(20))
def test_spaces_are_tidied_wherever_they_fall(seed):
    draw = random.Random(seed)
    text = "".join(draw.choices(["word ", "x", " ", "\n", "\t", "\0"], [60, 40, 1, 2, 1, 1], k=2000))
    expected = re.sub(r" ?([\t\n]) ?", r"\1", re.sub(" +", " ", text)).strip(" ")
    assert tidy_spaces(text.encode()).decode() == expected
