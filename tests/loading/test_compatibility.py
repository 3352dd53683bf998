"""Every later version must open what an earlier one wrote, and give the answers that the earlier one gave.

data/format-1.far.xz is conftest's toy pack as version 0.1.0 compiled it. Each data/made-by-*.tar.xz holds archives, a
prepared folder and answers, from data/make_fixture.py. Never make any of them again.
"""

import json
import lzma
import pickle
import shlex
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import morphloom
from morphloom.archive.reader import Archive
from morphloom.archive.records import as_plain
from morphloom.archive.writer import assemble
from morphloom.loading import cache
from morphloom.packs import layout as tables
from morphloom.packs.folder import built_in_packs

FIXTURE = Path(__file__).parent / "data" / "format-1.far.xz"
TEXT = "Ratstür HAUSBOOTE Strassenx Straßerat Cafe\u0301tür"


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.setenv("MORPHLOOM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "old.far").write_bytes(lzma.decompress(FIXTURE.read_bytes()))
    return tmp_path / "old.far"


def unpack(version, folder):
    with tarfile.open(FIXTURE.with_name(f"made-by-{version}.tar.xz")) as packed:
        packed.extractall(folder, filter="data")


def of_another_layout(archive, path, **changes):
    """Every table but the contents is zeroed, so that nothing can work by luck."""
    zeroed = {name: bytes(len(table)) for name, table in archive.tables().items()}
    zeroed[tables.CONTENTS_TABLE] = changes.get("contents", bytes(archive.table(tables.CONTENTS_TABLE)))
    fsts = archive.fsts()
    path.write_bytes(assemble(fsts, archive.generated_symbols(), archive.manifest.replace(layout="other"), zeroed))
    return path


@pytest.mark.parametrize("tables_are_unusable", [False, True])
def test_the_format_1_fixture_opens_whole(old, tables_are_unusable):
    if tables_are_unusable:
        of_another_layout(Archive.open(old), old)
    written_as = 2 if tables_are_unusable else 1
    toy = morphloom.load(old)
    assert toy.segment_text(TEXT) == "Rats@@ tür HAUS@@ BOOTE Strassenx Straße@@ rat Cafe\u0301@@ tür"
    assert toy.segment("Strasseboote", "lemma") == ["Straße", "Boot"]
    assert toy.analyze("Ratstür")[0].cost == pytest.approx(30.7513, abs=1e-9)
    assert (toy.lemmatize("Boote"), toy.normalize("RATSTÜR")) == ("Boot", "RATTÜR")
    assert toy.tokenize("Haus, Boot") == ["Haus", ",", "Boot"]
    assert morphloom.load(old, preset="paper").segment("Rathaus") == ["Rathaus"]
    assert morphloom.load(old, vocab=["Auto", "Bus"]).segment("Autobus") == ["Auto", "bus"]
    assert morphloom.load_rule(old, "vocabulary.words").apply("haus") == "haus"
    facts = morphloom.info(old)
    assert (facts["archive"], facts["vocabularies"]) == (str(old), {"words": 7})
    assert (facts["bytes"], facts["format"], facts["compiled_by"]) == (old.stat().st_size, written_as, "0.1.0")


def test_a_format_1_archive_is_saved_with_rules_that_other_tools_see(old, tmp_path):
    import pynini  # the emulated platforms, which lack it, run other tests of this file

    grammar = morphloom.compile(old, tmp_path / "new.far")
    seen = [key for key, _ in pynini.Far(str(tmp_path / "new.far")) if not key.startswith("*")]
    assert sorted(seen) == sorted(grammar) and "SPLIT" in seen


@pytest.mark.parametrize(("version", "archive_format"), [("0.1.0", 1), ("0.2.0", 2)])
@pytest.mark.parametrize("subject", ["toy.far", "bytes.far", "tuned.far", "rules.far", "prepared"])
def test_what_a_version_made_gives_its_answers(here, run, version, archive_format, subject):
    unpack(version, here)
    assert Archive.open(here / "toy.far").manifest.format == archive_format
    answers = json.loads((here / "answers.json").read_text(encoding="utf-8"))
    expected = {command: answer for command, answer in answers.items() if shlex.split(command)[1] == subject}
    assert expected and {command: run(*shlex.split(command)).text for command in expected} == expected


def test_a_folder_protects_the_words_of_an_entry_only_if_its_version_did(here):
    unpack("0.1.0-protected", here)
    (expected,) = json.loads((here / "answers.json").read_text(encoding="utf-8")).values()
    text, treatment = (here / "names.txt").read_text(encoding="utf-8"), morphloom.load_treatment("protected")
    assert treatment.treat(text) == pickle.loads(pickle.dumps(treatment)).treat(text) == expected
    assert treatment.treat("Ratstür") != "Ratstür"
    recipe = here / "protected" / "frozen" / "recipe.json"
    recipe.write_bytes(recipe.read_bytes().replace(b'"0.1.0"', b'"0.2.0"'))
    assert morphloom.load_treatment("protected").treat("Ratstür") == "Ratstür"


@pytest.mark.parametrize("name", ["toy.far", "bytes.far", "tuned.far"])
def test_format_2_needs_none_of_its_kernels_tables(here, run, name):
    unpack("0.2.0", here)
    command = f"segment {name} text.txt --nbest 3 --parts lemma"
    of_another_layout(Archive.open(name), here / "other.far")
    answers = json.loads((here / "answers.json").read_text(encoding="utf-8"))
    assert run(*command.replace(name, "other.far").split()).text == answers[command]


def test_tables_are_laid_out_again_exactly_and_only_once(toy_far, old, monkeypatch):
    compiled = Archive.open(toy_far)
    again = cache.open_archive(of_another_layout(compiled, old))
    assert again.tables() == compiled.tables()
    monkeypatch.delattr(tables, "laid_out_again")
    assert cache.open_archive(old).data == again.data
    assert cache.open_archive(toy_far).data == compiled.data


def test_an_old_archive_needs_no_pynini(old):
    program = "import sys; sys.modules['pynini'] = sys.modules['pywrapfst'] = None; import morphloom.__main__"
    command = [sys.executable, "-c", program, "segment", of_another_layout(Archive.open(old), old)]
    assert subprocess.run(command, input=b"Hausboot", capture_output=True).stdout == b"Haus@@ boot"


def test_a_setting_that_an_old_archive_lacks_has_its_default(old):
    archive = Archive.open(old)
    pack = as_plain(archive.pack) | {"tuning": {"misspelt": 1}}
    del pack["tokenizer"], pack["presets"]["default"]["segment"]["ranking"]
    archive.manifest = archive.manifest.replace(pack=pack)
    toy = morphloom.load(of_another_layout(archive, old))
    assert toy.tasks["segment"]["ranking"] == "sum" and toy.tokenize("a,") == ["a", ","]


def test_unreadable_contents_are_named_as_damage(old):
    with pytest.raises(morphloom.MorphloomError, match=r"old\.far is damaged"):
        morphloom.load(of_another_layout(Archive.open(old), old, contents=b"x"))


@pytest.mark.parametrize(
    "change", [{"presets": 1}, {"presets": {"default": {}}}, {"lists": {"abbreviations": [[]]}}, {"name": "\ud800"}]
)
def test_a_wrong_manifest_under_a_right_checksum_is_named_as_damage(toy_far, old, change):
    archive = Archive.open(toy_far)
    own = archive.tables()
    old.write_bytes(assemble({}, {}, archive.manifest.replace(pack=as_plain(archive.pack) | change), own))
    with pytest.raises(morphloom.MorphloomError, match=r"old\.far is damaged"):
        morphloom.load(old)


@pytest.mark.parametrize("language", built_in_packs())
def test_a_built_in_pack_passes_the_manifest_check(language):
    assert morphloom.load(cache.open_archive(language).name).tasks == morphloom.load(language).tasks
