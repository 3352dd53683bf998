import pynini
import pytest
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom
from morphloom.errors import MorphloomError

PRELUDE = """letter = "a" | "b" | "c";
open = "" : "[<w>]";
close = "" : "[</w>]";
word = open letter+ close;
"""
SETTINGS = """name = "Checked"
vocabularies.words.tables = ["words.tsv"]
weights.filler = 1.0

[slots.w]
vocabulary = "words"

[tasks.segment]
grammar = "g.grm"
rule = "R"
"""


def pack(folder, rule="word", settings=SETTINGS, more=""):
    files = {"g.grm": f"{PRELUDE}export R = {rule};\n{more}", "pack.toml": settings, "words.tsv": "abc\ncab\n"}
    return write_files(folder, files)


@pytest.mark.parametrize(
    ("rule", "place", "message"),
    [
        ('word | ("b" open "c")', "2:14", r'never closes \[<w>\].* "bc" : "b\[<w>\]c"'),
        ('word ("b" close)?', "3:15", "where no slot is open"),
        ("open word close", "2:14", "do not nest"),
        ('open letter ("" : "[</v>]")', "5:31", r"closes \[<w>\] with \[</v>\]"),
        ('open "a[boundary]b" close', "5:19", r"\[boundary\] inside"),
        ('(word ("" : "[boundary]"))* word', "5:25", "on the output alone"),
        ('(word "[boundary]")* word ("[boundary]" : "")', "5:1", "on the input alone"),
        ('("" : "[<ww>]") letter ("" : "[</ww>]")', "5:19", r"Add \[slots.ww\].*Did you mean w\?"),
        ('"[<v>]" letter close', "5:13", "which no text holds"),
        ('word @ "z"', r"5:\d+", "accepts no|nothing|empty"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_place(tmp_path, rule, place, message):
    with pytest.raises(MorphloomError, match=f"g.grm:{place}: .*({message})"):
        morphloom.load(pack(tmp_path, rule))


def test_tapes_may_be_out_of_step(tmp_path, caplog):
    rule = 'word ("[boundary]" : "") ("" : "[boundary]") ("ccc" : "") open ("" : "abc") close'
    assert morphloom.load(pack(tmp_path, rule)).segment("cabccc", "lemma") == ["cab", "abc"]
    assert not caplog.text


def test_delayed_output_is_a_warning(tmp_path, caplog):
    rule = '(open letter{3} close "a") | (("" : "[<v>]") letter{3} ("" : "[</v>]") "b")'
    settings = SETTINGS + '[slots.v]\nvocabulary = "words"'
    morphloom.load(pack(tmp_path / "prompt", f"Optimize[{rule}]", settings))
    assert not caplog.text
    assert morphloom.load(pack(tmp_path / "late", f"Determinize[RmEpsilon[{rule}]]", settings)).analyze("abca")
    assert "delays its output" in caplog.text


def test_a_capital_that_no_folded_word_has_is_a_warning(tmp_path, caplog):
    morphloom.load(pack(tmp_path / "both", 'word ("s" | "S")'))
    morphloom.load(pack(tmp_path / "unfolded", 'word "SA"', "text.fold_case = false\n" + SETTINGS))
    assert not caplog.text
    morphloom.load(pack(tmp_path / "capital", 'word "SA"'))
    assert "reads the capital S" in caplog.text and '"aSA"' in caplog.text


def test_checking_examples_warns_once(tmp_path, run):
    folder = pack(tmp_path, more='export NONE = "a" @ "b";  #= apply NONE: a -> (none)')
    assert run("test", folder).errors.count("warning") == 1


def test_a_misspelt_weight_is_a_warning(tmp_path, run):
    errors = run("segment", pack(tmp_path, 'word ("b" : "[filer]")?')).errors
    assert "g.grm:5:25" in errors and "Did you mean [filler]?" in errors


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("vocabulary =", "vocabluary =", r"pack.toml:6: there is no key slots.w.vocabluary. Did you mean vocabulary\?"),
        ('["words.tsv"]', '"words.tsv"', "pack.toml:2: vocabularies.words.tables must be a list"),
        ('rule = "R"', 'rule = "R"\nranking = "maen"', r"pack.toml:11: .*Did you mean mean\?"),
        ('rule = "R"', 'rule = "R"\nmin_length = -1', "pack.toml:11: .* from 0 to 1000"),
        ('rule = "R"', "", "pack.toml:8: tasks.segment has no rule"),
        ("1.0", '"1.0"', "pack.toml:3: weights.filler must be a number"),
        ('"words.tsv"', '"word.tsv"', r"Did you mean words.tsv\?"),
        ('rule = "R"', 'rule = "word"', "Write `export`"),
    ],
)
def test_a_faulty_setting_is_named(tmp_path, right, wrong, message):
    with pytest.raises(MorphloomError, match=message):
        morphloom.load(pack(tmp_path, settings=SETTINGS.replace(right, wrong)))


def test_inventories_count_distinct_strings(tmp_path, run):
    more = 'export ENDINGS = letter{1,3} | ("ab" : "x") | ("d" <2>);'
    folder = pack(tmp_path, settings=SETTINGS + '[inventories]\nsuffixes = "ENDINGS"', more=more)
    assert f"\nsuffixes: {3 + 9 + 27 + 1}\n" in run("info", folder).text


@pytest.mark.parametrize(("rule", "message"), [("R", "endless"), ("RR", r"Did you mean R\?")])
def test_a_faulty_inventory_is_refused(tmp_path, rule, message):
    with pytest.raises(MorphloomError, match=message):
        morphloom.load(pack(tmp_path, settings=SETTINGS + f'[inventories]\nwords = "{rule}"'))


@pytest.mark.parametrize("arc_type", ["standard", "log", "log64"])
def test_info_reads_other_tools_files(tmp_path, run, arc_type):
    fst = pynini.accep("abc", arc_type=arc_type)
    fst.write(tmp_path / "one.fst")
    with pynini.Far(tmp_path / "all.far", "w", arc_type=arc_type) as far:
        far["WORD"] = fst
    assert "rule one.fst: 4 states" in run("info", tmp_path / "one.fst").text
    assert morphloom.info(tmp_path / "all.far")["rules"]["WORD"]["arc_type"] == arc_type


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("tokenizer.joiner = '-'", r"pack.toml:\d+: there is no key tokenizer.joiner. Did you mean joiners"),
        ("tokenizer.rule = 'SPILT'", "no grammar exports.*Did you mean SPLIT"),
        ("backoff.relative = false", "Did you mean relatives"),
        ("backoff.costs.clitic = 'one'", "must be a number"),
        ("backoff.task = 'segmnt'", "Did you mean segment"),
        ("backoff.unknown_only.paper = 'defualt'", "Did you mean default"),
        ("spelling.old = 'daß'", "must be a list"),
        ("redundancy.default = ['nouns']", "class nouns"),
        ("tuning.fix = []", "Did you mean fixed"),
        ("recipes.mine.steps = ['tokenise']", "Did you mean tokenize"),
        ("recipes.mine.steps = [{ step = 'segment', marks = '+' }]", "unknown field `marks`"),
        ("recipes.mine.steps = [{ step = 'segment', preset = 'papre' }]", "Did you mean paper"),
    ],
)
def test_every_section_is_checked_when_a_pack_is_built(tmp_path, setting, message):
    with pytest.raises(morphloom.MorphloomError, match=message):
        morphloom.compile(write_files(tmp_path, TOY_FILES | {"pack.toml": f"{TOY_PACK}{setting}\n"}))
