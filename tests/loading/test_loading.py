import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom


def test_an_edited_pack_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(tmp_path / "cache"))
    folder = write_files(tmp_path / "toy", TOY_FILES)
    assert morphloom.load(folder).segment("Autobus") == ["Autobus"]
    write_files(folder, {"words.tsv": "Auto\nBus\n"})
    assert morphloom.load(folder).segment("Autobus") == ["Auto", "bus"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("slots.word.", "slots.wort.", r"slot \[<word>\], which is not bound"),
        ('vocabulary = "words"', 'vocabulary = "word"', "Did you mean words"),
        ('rule = "SPLIT" }', 'rule = "SPILT" }', "Did you mean SPLIT"),
        ("weights.filler", "wieghts.filler", "Did you mean weights"),
    ],
)
def test_faults_in_pack_toml(tmp_path, monkeypatch, old, new, message):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(tmp_path / "cache"))
    with pytest.raises(morphloom.MorphloomError, match=message):
        morphloom.load(write_files(tmp_path / "toy", TOY_FILES | {"pack.toml": TOY_PACK.replace(old, new)}))


def test_options_survive_pickling(toy_far):
    toy = morphloom.load(toy_far, vocab={"auto": 2, "bus": 1}, protect=["BUSAUTO"], settings={"min_length": 7})
    assert pickle.loads(pickle.dumps(toy)).segment_text("Autobus Busauto Busbus") == "Auto@@ bus Busauto Busbus"


def test_threads_share_one_language(toy):
    words = ["Hausboot", "Ratshaus", "nichts"] * 3000
    expected = [["Haus", "boot"], ["Rats", "haus"], ["nichts"]] * 3000
    with ThreadPoolExecutor(8) as pool:
        assert all(found == expected for found in pool.map(toy.segment_batch, [words] * 16))
