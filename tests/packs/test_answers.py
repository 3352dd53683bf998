"""The answers that an archive stores are those of the search, and give way to anything that could change them."""

import pytest

import morphloom
from morphloom.archive.layout import ANSWERS_TABLE
from morphloom.archive.reader import Archive
from morphloom.archive.writer import assemble
from morphloom.kernel import Trie
from morphloom.packs.folder import built_in_packs
from morphloom.vocabulary.entries import Entries, build_table


@pytest.mark.parametrize("code", built_in_packs())
def test_stored_answers_are_the_searchs(code):
    stored = morphloom.load(code)
    searching = stored.with_settings({"min_length": stored.tasks["segment"].min_length})
    words = [key.encode("latin-1").decode() for key in Trie(stored.archive.table(ANSWERS_TABLE)).entries()[0]]
    assert len(words) > 10_000
    for task in stored.tasks:
        assert getattr(stored, f"{task}_batch")(words) == getattr(searching, f"{task}_batch")(words)


@pytest.fixture
def lying(toy_far, tmp_path):
    """Its one answer is wrong, which shows when it is used."""
    archive, nothing = Archive.open(toy_far), Entries([], [], [])
    answers = build_table([nothing, Entries(["Boote"], [0.0], ["stored"]), nothing], True)
    tables = archive.tables() | {ANSWERS_TABLE: answers}
    (tmp_path / "lying.far").write_bytes(
        assemble(archive.fsts(), archive.generated_symbols(), archive.manifest, tables)
    )
    return tmp_path / "lying.far"


def test_answers_give_way(lying, tmp_path):
    assert morphloom.load(lying).lemmatize_text("Boote, Bootes") == "stored, Bootes"
    for options in ({"vocab": ["Boot"]}, {"protect": ["Rat"]}, {"settings": {"min_length": 1}}, {"preset": "paper"}):
        assert morphloom.load(lying, **options).lemmatize("Boote") != "stored"
    assert morphloom.load(lying, vocab=["Boot"]).with_preset("default").lemmatize("Boote") != "stored"
    (tmp_path / "gold.tsv").write_text(
        "".join(f"Haus{end}\tHaus|{end}\n" for end in ["boot", "tür", "rat", "haus", "café"])
    )
    morphloom.tune(lying, tmp_path / "gold.tsv").save(tmp_path / "tuned.far")
    assert morphloom.load(tmp_path / "tuned.far").lemmatize("Boote") == "Boot"


def test_the_built_in_archives_stay_small():
    sizes = {code: len(morphloom.load(code).archive.data) for code in built_in_packs()}
    assert sizes["de"] <= 12_000_000 and sum(sizes.values()) <= 35_000_000
