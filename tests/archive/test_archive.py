import random
import shutil
import subprocess

import pynini
import pytest

import morphloom
from morphloom.archive import layout
from morphloom.archive.reader import Archive, ArchiveError
from morphloom.archive.writer import assemble
from morphloom.language.language import Language


def test_pynini_reads_rules_and_vocabularies(toy_far):
    far = pynini.Far(str(toy_far))
    assert far["SPLIT"].num_states() > 0
    assert "strasse" in far["vocabulary.words"].paths(output_token_type="utf8").ostrings()


@pytest.mark.skipif(not shutil.which("farinfo"), reason="needs farinfo")
def test_farinfo_reads_it(toy_far):
    report = subprocess.run(["farinfo", toy_far], capture_output=True, text=True, check=True).stdout
    assert dict(line.rsplit(None, 1) for line in report.splitlines())["# of FSTs"] == "6"


def test_every_flipped_byte_and_every_cut_is_noticed():
    data = assemble({"RULE": pynini.accep("a").write_to_string()}, {0xF0000: "tag"}, None, {"table": b"x" * 70})
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]):
            with pytest.raises(ArchiveError, match="damaged"):
                Archive(damaged, "test.far")


def test_a_newer_archive_is_named_as_such(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(layout, "FORMAT_VERSION", 99)
        data = assemble({}, {})
    with pytest.raises(ArchiveError, match="newer archive"):
        Archive(data, "test.far")


def test_wrong_tables_under_a_right_checksum_do_no_harm(toy_far):
    archive, draw = Archive.open(toy_far), random.Random(0)
    tables = archive.tables()
    answered = 0
    for _ in range(400):
        name = draw.choice(["rule.SPLIT", "trie.main", "folding.0.sequences"])
        table = bytearray(tables[name])
        for _ in range(draw.randint(1, 60)):
            table[draw.randrange(len(table))] = draw.choice([0, 1, 2, 64, 128, 255, draw.randrange(256)])
        damaged = Archive(assemble({}, {}, archive.manifest, tables | {name: bytes(table)}), "test.far")
        try:
            language = Language(damaged, None, None, "default", {})
            for word in ["Ratshaustür", "Straße", "Tu\u0308r", "x"]:
                language.analyze(word, n=3)
                assert "".join(language.segment(word)) == word
            answered += 1
        except morphloom.MorphloomError as error:
            assert "damaged" in str(error)
    assert answered > 100
