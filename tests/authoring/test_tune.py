import json
import random
import tomllib
from copy import deepcopy
from functools import reduce
from itertools import permutations
from operator import getitem
from pathlib import Path

import pytest
import tomlkit
from conftest import TOY_FILES, write_files

import morphloom
from morphloom.authoring.scoring.gold import read_gold
from morphloom.authoring.tuning.line_search import maximize
from morphloom.authoring.tuning.tuning import _held_back_words, tune
from morphloom.errors import UsageError
from morphloom.language.overrides import numeric_settings
from morphloom.packs.schema import read_settings

GRAMMARS = Path(__file__).parents[2] / "grammars"
NOUNS = ["haus", "boot", "tür", "rat", "café"]
SOLID = [f"{first}{second}\t{first}|{second}" for first, second in permutations(NOUNS, 2)]
# As shipped the pack splits nothing, since an unlisted word is cheaper than two listed ones.
TIMID = TOY_FILES | {"pack.toml": "slots.word.unlisted.cost = 25.0\n" + TOY_FILES["pack.toml"]}


@pytest.fixture(scope="module")
def timid(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("timid"), TIMID | {"gold.tsv": "\n".join(SOLID)})


def test_the_tuned_archive_scores_as_reported(timid, tmp_path, run):
    report = json.loads(run("tune", timid, timid / "gold.tsv", "-o", tmp_path / "tuned.far", "--json").text)
    assert report["files"][0]["fitted"] == {"words": 16, "before": 0.0, "after": 1.0}
    assert report["files"][0]["held_back"] == {"words": 4, "before": 0.0, "after": 1.0}
    assert run("segment", tmp_path / "tuned.far", stdin="Hausboot").text == "Haus@@ boot"
    assert morphloom.load(tmp_path / "tuned.far").tasks["lemmatize"] == morphloom.load(timid).tasks["lemmatize"]


def test_the_printed_options_give_the_tuned_result(timid, run):
    options = run("tune", timid, timid / "gold.tsv").text.splitlines()[-1].split()[1:]
    assert run("segment", timid, *options, stdin="Hausboot").text == "Haus@@ boot"


def test_an_included_toml_overrides_the_pack_and_no_other_preset(timid, tmp_path):
    pack = write_files(tmp_path, TIMID | {"pack.toml": 'include = ["weights.toml"]\n' + TIMID["pack.toml"]})
    tune(morphloom.load(timid), timid / "gold.tsv").save(pack / "weights.toml")
    assert morphloom.load(pack).segment("Hausboot") == ["Haus", "boot"]
    assert morphloom.load(pack, preset="paper").tasks == morphloom.load(timid, preset="paper").tasks


def test_held_back_words_have_no_say(timid, tmp_path):
    language, gold = morphloom.load(timid), tmp_path / "gold.tsv"
    outcomes = set()
    for spoilt in range(5):  # one row alone asks for a split
        gold.write_text("\n".join(row if at == spoilt else f"x{at}\tx{at}" for at, row in enumerate(SOLID[:5])))
        tuning = tune(language, gold, held_back=0.5, seed=spoilt)
        is_held_back = tuning.reports[0].held_back.before < 1
        assert bool(tuning.changed["segment"]) != is_held_back
        outcomes.add(is_held_back)
    assert outcomes == {True, False}


def test_only_and_fixed_choose_the_numbers(timid):
    language, gold = morphloom.load(timid), timid / "gold.tsv"
    assert list(tune(language, gold, only=["*.bias"]).changed["segment"]) == ["slots.word.bias"]
    assert tune(language, gold, fixed=["slots.*"]).changed["segment"].keys() <= {"weights.filler"}
    with pytest.raises(UsageError, match="slots.word.bias"):
        tune(language, gold, only=["slots.word.bais"])


def test_lemmas_are_tuned_too(timid, tmp_path):
    gold = write_files(tmp_path, {"lemmas.tsv": "".join(f"{noun}boote\t{noun}boot\n" for noun in NOUNS)}) / "lemmas.tsv"
    (report,) = tune(morphloom.load(timid), gold).reports
    assert (report.task, report.held_back.before, report.held_back.after) == ("lemmatize", 0, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [(["-o", "x.txt"], ".far"), (["-o", "pack.toml"], "include"), (["--held-back", "20"], "0.2")],
)
def test_wrong_calls_say_how_to_mend_them(timid, run, options, message):
    assert message in run("tune", timid, timid / "gold.tsv", *options, status=2).errors


@pytest.mark.parametrize("seed", range(20))
def test_the_search_never_ends_below_its_start_or_out_of_range(seed):
    def rugged(point):
        return random.Random(f"{seed}{point}").randrange(100)

    start = {"bias": 0.0, "scale": 1.0, "min_length": 2}
    found = maximize(rugged, start, [{key: 1} for key in start], seed)
    assert rugged(found) >= rugged(start)
    assert found["scale"] >= 0 and found["min_length"] in range(1000)


def test_save_spares_the_gold_files(timid, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"gold.toml": "\n".join(SOLID)}))
    tuning = tune(timid, "gold.toml")
    monkeypatch.chdir(timid)
    with pytest.raises(UsageError, match="both an input"):
        tuning.save(tmp_path / "gold.toml")
    assert (tmp_path / "gold.toml").read_text() == "\n".join(SOLID)


def test_a_fit_that_does_worse_on_held_back_words_is_dropped(timid, tmp_path, run):
    gold = write_files(tmp_path, {"gold.tsv": "\n".join(SOLID)}) / "gold.tsv"
    unseen = _held_back_words([read_gold(gold, None, "utf-8")], 0.2, 0)
    gold.write_text("\n".join(row.replace("|", "") if row.split()[0] in unseen else row for row in SOLID))
    report = run("tune", timid, gold, "-o", tmp_path / "tuned.far").text
    assert "stay as they were" in report and "100.00% → 0.00% of 4 words" in report and "--set" not in report
    assert morphloom.load(tmp_path / "tuned.far").tasks == morphloom.load(timid).tasks


def test_the_archive_holds_the_preset_and_the_report_names_the_word_lists(timid, tmp_path, run):
    keep, far = write_files(tmp_path, {"keep.txt": "Rathaus\n"}) / "keep.txt", tmp_path / "tuned.far"
    call = "tune", timid, timid / "gold.tsv", "--preset", "paper", "--protect", keep
    assert f"use the result: --protect {keep}\n" in run(*call, "-o", far).text
    assert morphloom.load(far).tasks == morphloom.load(far, preset="paper").tasks
    assert morphloom.load(far).tasks["segment"]["ranking"] == "mean"
    assert json.loads(run(*call, "--json").text)["repeat"] == ["--protect", str(keep), "--preset", "paper"]


@pytest.mark.parametrize("output", ["pack.toml", "weights.toml"])
def test_a_second_run_keeps_the_first_ones_numbers_and_the_comments(timid, tmp_path, run, output):
    settings = '# mine\ninclude = ["weights.toml"]\n' + TIMID["pack.toml"]
    pack = write_files(tmp_path, TIMID | {"pack.toml": settings, "weights.toml": "# mine\n"})
    call = "tune", pack, timid / "gold.tsv", "-o", pack / output, "--json"
    first = json.loads(run(*call, "--only", "*.bias").text)["changed"]["segment"]
    run(*call, "--only", "weights.filler", "--set", "weights.filler=0.125")
    before, after = (numeric_settings(morphloom.load(folder).tasks["segment"]) for folder in (timid, pack))
    assert first and after == before | first | {"weights.filler": 0.125}
    text = (pack / output).read_text()
    assert text.startswith("# mine\n") and "scale" not in text


def test_a_file_that_the_pack_does_not_include_holds_the_latest_fit(timid, tmp_path):
    file = tmp_path / "weights.toml"
    file.write_text("[presets.default.tasks.segment]\nweights.filler = 77.0\n")
    tuning = tune(timid, timid / "gold.tsv", only=["*.bias"])
    tuning.save(file)
    written = numeric_settings(tomllib.loads(file.read_text())["presets"]["default"]["tasks"]["segment"])
    assert written == {name: tuning.settings["segment"][name] for name in ("weights.filler", "slots.word.bias")}


@pytest.mark.parametrize("file", sorted(GRAMMARS.glob("*/pack.toml")), ids=lambda file: file.parent.name)
def test_editing_any_number_of_a_pack_takes_effect(file, tmp_path):
    def settings_with(document):
        (tmp_path / "pack.toml").write_text(tomlkit.dumps(document))
        return read_settings(lambda name: (tmp_path if name == "pack.toml" else file.parent) / name)

    written = tomllib.loads(file.read_text())
    untouched = settings_with(written)
    for name in numeric_settings(written):
        *sections, key = name.split(".")
        table = reduce(getitem, sections, changed := deepcopy(written))
        table[key] += 1
        settings = settings_with(changed)
        assert settings != untouched, name
        if sections[:1] == ["tasks"]:
            assert settings.presets["default"] != untouched.presets["default"], name
