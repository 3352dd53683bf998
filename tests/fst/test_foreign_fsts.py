"""`apply` and `Rule` on what other tools write, and the hand-over to and from pynini."""

import gzip
import pickle
import random
import shutil
import subprocess

import pynini
import pytest
import pywrapfst
from conftest import write_files
from pynini.lib import rewrite

import morphloom
from morphloom import MorphloomError, Rule, load_rule

PLURALS = "0\t1\tt\tt\n1\t2\tü\tü\n2\t3\tr\tr\n3\t4\te\t@0@\t0.5\n4\t5\tn\t+Pl\n3\n5\t1\n"


def shell(command, folder):
    for program in (step.split()[0] for step in command.split(" | ")):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    subprocess.run(command, shell=True, cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize("token_type", ["byte", "utf8"])
@pytest.mark.parametrize("fst_type", ["vector", "const"])
def test_pynini_files(tmp_path, token_type, fst_type):
    with pynini.default_token_type(token_type):
        fst = pynini.string_map([("türen", "tür"), ("বইটি", "বই"), ("a b", "c d")])
    pywrapfst.convert(fst, fst_type).write(str(tmp_path / "rule.fst"))
    assert load_rule(tmp_path / "rule.fst").apply_batch(["türen", "বইটি", "a b", "x"]) == ["tür", "বই", "c d", None]
    assert load_rule(tmp_path / "rule.fst", inverse=True).apply("বই") == "বইটি"


@pytest.mark.parametrize("keep", ["--keep_isymbols --keep_osymbols", ""])
def test_openfst_symbol_tables_attached_or_beside(run, tmp_path, keep):
    table = "".join(f"{name} {label}\n" for label, name in enumerate(["@0@", *"türen", "+Pl"]))
    write_files(tmp_path, {"a.txt": PLURALS, "syms": table})
    shell(f"fstcompile --isymbols=syms --osymbols=syms {keep} a.txt a.fst", tmp_path)
    tables = [] if keep else ["--isymbols", "syms", "--osymbols", "syms"]
    assert run("apply", "a.fst", *tables, stdin="türen\ntür\n", cwd=tmp_path).text == "tür+Pl\ntür\n"
    assert run("apply", "a.fst", *tables, "--inverse", stdin="tür+Pl\n", cwd=tmp_path).text == "türen\n"


def test_symbols_that_are_words(tmp_path):
    write_files(tmp_path, {"a.att": "0 0 the der\n0 0 dog Hund 1\n0 0 dog Köter 2\n0 0 a ein\n0\n"})
    assert load_rule(tmp_path / "a.att").nbest("the dog", 3) == [("der Hund", 1), ("der Köter", 2)]
    assert load_rule(tmp_path / "a.att").apply_lines(b"a dog\r\nthe cat\n") == (b"ein Hund\r\n\n", 1)


@pytest.mark.parametrize(
    "text", [PLURALS, "\ufeff" + PLURALS.replace("\n", "\r\n\r\n"), PLURALS.replace("\t", " ").replace("@0@", "<eps>")]
)
def test_att_as_people_save_it(tmp_path, text):
    (tmp_path / "a.att").write_bytes(text.encode())
    (tmp_path / "a.att.gz").write_bytes(gzip.compress(text.encode()))
    for name in ("a.att", "a.att.gz"):
        assert load_rule(tmp_path / name).nbest("türen", 2) == [("tür+Pl", 1.5)]


@pytest.mark.parametrize(
    "command",
    [
        "foma -q -e 'regex a -> \"+X\" || _ \" \" b;' -e 'write att a.att' -s",
        'echo \'a -> "+X" || _ " " b\' | hfst-regexp2fst | hfst-fst2txt > a.att',
    ],
)
def test_wildcards_and_spaces_of_foma_and_hfst(tmp_path, command):
    shell(command, tmp_path)
    assert load_rule(tmp_path / "a.att").apply_batch(["ça b a c", "zz"]) == ["ç+X b a c", "zz"]


def test_att_of_lttoolbox(tmp_path):
    entry = '<e><p><l>a<b/>cats</l><r>a<b/>cat<s n="pl"/></r></p></e>'
    dictionary = (
        f'<dictionary><sdefs><sdef n="pl"/></sdefs><section id="m" type="standard">{entry}</section></dictionary>'
    )
    write_files(tmp_path, {"a.dix": dictionary})
    shell("lt-comp lr a.dix a.bin && lt-print a.bin > a.att", tmp_path)
    assert load_rule(tmp_path / "a.att").apply("a cats") == "a cat<pl>"
    with pytest.raises(MorphloomError, match="lt-print"):
        load_rule(tmp_path / "a.bin")


def test_several_transducers_in_a_file_are_united(tmp_path):
    write_files(tmp_path, {"a.att": "0\t0\ta\tb\n0\n--\n0\t1\tc\td\n1\n"})
    assert load_rule(tmp_path / "a.att").apply_batch(["aa", "c", "ac"]) == ["bb", "d", None]


def test_random_fsts_give_the_same_as_text_and_as_pynini(tmp_path):
    chance = random.Random(8)
    for _ in range(30):
        words = ["".join(chance.choices("abü ", k=chance.randint(1, 4))) for _ in range(12)]
        costs = chance.sample(range(50), 12)
        rows = [(word, chance.choice(words), str(cost)) for word, cost in zip(words, costs, strict=True)]
        fst = pynini.string_map(rows, input_token_type="utf8", output_token_type="utf8")
        (tmp_path / "a.att").write_text(fst.print())
        expected = [rewrite.top_rewrite(word, fst, "utf8", "utf8") for word in words]
        assert Rule(fst).apply_batch(words) == load_rule(tmp_path / "a.att").apply_batch(words) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0\t1\ta\tb\nend\n", "line 2"),
        ("0\t1\ta\tb\tcheap\n1\n", "line 1"),
        ("0\t1\t@P.CASE.NOM@\t@P.CASE.NOM@\n1\n", "flag diacritics"),
        ("", "empty"),
    ],
)
def test_faulty_att_is_explained(tmp_path, text, message):
    with pytest.raises(MorphloomError, match=message):
        load_rule(write_files(tmp_path, {"a.att": text}) / "a.att")


def test_inverse_reads_generated_symbols(run, tmp_path):
    write_files(tmp_path, {"a.grm": 'export A = "tür" ("en" : "[Pl]")?;'})
    assert run("apply", tmp_path / "a.grm", "A", "--inverse", stdin="tür[Pl]\ntür\n").text == "türen\ntür\n"


def test_inverse_generates_from_a_packs_analysis(run, toy_far):
    analysis = run("apply", toy_far, "SPLIT", stdin="ratstür\n").text
    assert "[boundary]" in analysis
    assert run("apply", toy_far, "SPLIT", "--inverse", stdin=analysis).text == "ratstür\n"


def test_a_batch_gives_what_single_calls_give():
    rule, chance = (
        Rule(pynini.string_map([("a", "b"), ("x", ""), ("n", "\n"), ("\n", "c"), ("\r", "d")]).star),
        random.Random(8),
    )
    for _ in range(300):
        letters = chance.sample("aaxzn\n\r", 3)
        texts = ["".join(chance.choices(letters, k=chance.randint(0, 3))) for _ in range(chance.randint(0, 4))]
        assert rule.apply_batch(texts) == list(map(rule.apply, texts))
    assert rule.apply_batch(["a", "z"] * 5000) == ["b", None] * 5000


def test_a_pynini_fst_in_memory():
    rule = pickle.loads(pickle.dumps(Rule(pynini.cross("cats", "cat[Plural]"))))
    assert rule.apply_batch(["cats", "dogs"]) == ["cat[Plural]", None]
    with pytest.raises(MorphloomError, match="load_rule"):
        Rule("cats.fst")


def test_an_archives_rules_and_vocabularies_as_pynini_fsts(toy_far):
    words, rule = morphloom.load_fst(toy_far, "vocabulary.words"), morphloom.load_fst(toy_far, "SPLIT")
    assert {"haus", "tür", "strasse"} <= set(words.paths(input_token_type="utf8", output_token_type="utf8").istrings())
    assert rewrite.matches("rat[boundary]haus", "[<word>]rat[</word>][boundary][<word>]haus[</word>]", rule)


@pytest.mark.parametrize(
    ("text", "word", "answer"),
    [
        ("0\t1\tε\te\t0.000000\n1\t0.000000\n", "ε", "e"),  # HFST
        ("0\t1\tε\te\n1\t2\tν\tn\n2\n", "εν", "en"),  # foma
        ("0\t1\tν\tε\t0.000000\t\n1\t2\tb\tc\t0.000000\t\n2\t0.000000\n", "νb", "c"),  # lt-print
        ("0\t1\ta\tε\n1\t2\tb\tc\n2\n", "ab", "c"),  # fstprint
        ("0\t1\tε\t<>\n1\t2\t<>\t<N>\n2\n", "ε", "<N>"),  # SFST
    ],
)
def test_each_toolkits_epsilon(run, tmp_path, text, word, answer):
    (tmp_path / "a.att").write_text(text, encoding="utf-8")
    assert run("apply", tmp_path / "a.att", stdin=f"{word}\n").text == f"{answer}\n"


@pytest.mark.skipif(not shutil.which("farcreate"), reason="needs OpenFst's tools")
def test_aligned_const_fsts_in_an_aligned_far(tmp_path):
    names = ["A" * length for length in range(1, 18)]
    for name in names:
        pynini.cross("cat", name).write(str(tmp_path / "vector"))
        subprocess.run(["fstconvert", "--fst_type=const", "--fst_align", "vector", name], cwd=tmp_path, check=True)
    subprocess.run(["farcreate", "--fst_align", *names, "all.far"], cwd=tmp_path, check=True)
    for name in names:
        assert morphloom.load_rule(tmp_path / "all.far", name).nbest("cat", 1)[0][0] == name
        assert ("cat" @ morphloom.load_fst(tmp_path / "all.far", name)).string() == name
