"""What is shipped, what the notices credit and what the package declares must agree."""

import os
import re
import subprocess
import sys
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest
from conftest import TOY_FILES, write_files

import morphloom

ROOT = Path(__file__).parents[2].resolve()
GRAMMARS = ROOT / "grammars"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = set(PROJECT["license"].split(" AND "))
NOTICES = sorted(GRAMMARS.rglob("NOTICE"))
IDENTIFIER = re.compile(r"\b(?:CC-BY[A-Z-]*|[AL]?GPL|MPL|ODbL|BSD)-\d[\w.-]*\w")
# wordfreq's own NOTICE makes these a condition of use.
WORDFREQ_CREDITS = ("Robyn Speer", "SUBTLEX", "Brysbaert", "freely available", "OpenSubtitles")
LONGEST_OWN_TABLE = 1000  # rows; a longer one has been taken from somewhere


def prose(text):
    return " ".join(text.replace("#", " ").split())


def header_of(table):
    return prose(" ".join(takewhile(lambda line: line.startswith("#"), table.read_text(encoding="utf-8").split("\n"))))


def is_derived(path):
    if path.suffix != ".tsv":
        return False
    return "Made by scripts/" in header_of(path) or path.read_bytes().count(b"\n") > LONGEST_OWN_TABLE


def nearest_notice(table):
    return next((folder / "NOTICE" for folder in table.parents[:2] if folder / "NOTICE" in NOTICES), None)


@pytest.mark.parametrize("code", sorted(path.parent.name for path in GRAMMARS.glob("*/pack.toml")))
def test_an_archive_carries_the_credits_of_all_its_tables(code):
    manifest = morphloom.load(code).archive.manifest
    notice = prose(manifest.pack.notice)
    tables = list(filter(is_derived, ((GRAMMARS / code / name).resolve() for name in manifest.sources)))
    assert tables
    for table in tables:
        assert set(IDENTIFIER.findall(header_of(table))) <= set(IDENTIFIER.findall(notice)), table
        if beside := nearest_notice(table):
            assert prose(beside.read_text(encoding="utf-8")) in notice, table
    assert [credit for credit in WORDFREQ_CREDITS if credit not in notice] == []


@pytest.mark.parametrize(
    "table", list(filter(is_derived, sorted(GRAMMARS.rglob("*.tsv")))), ids=lambda path: str(path.relative_to(GRAMMARS))
)
def test_a_derived_table_says_where_it_is_from(table):
    header = header_of(table)
    assert "NOTICE" in header
    if "wordfreq" in header:
        assert [credit for credit in WORDFREQ_CREDITS if credit not in header] == []
        assert "CC-BY-SA-4.0" in IDENTIFIER.findall(header)


def test_the_licence_expression_is_that_of_the_code_and_the_data():
    texts = [path.read_text(encoding="utf-8") for path in NOTICES] + list(map(header_of, GRAMMARS.rglob("*.tsv")))
    assert {"Apache-2.0", *IDENTIFIER.findall(" ".join(texts))} == DECLARED


def test_every_licence_text_and_notice_is_shipped_and_named():
    shipped = {path for pattern in PROJECT["license-files"] for path in ROOT.glob(pattern)}
    needed = DECLARED - {"Apache-2.0"} | {"GPL-3.0-only"}  # the LGPL only adds permissions to the GPL
    texts = {"LICENSE", *(f"LICENSES/{name}.txt" for name in needed)}
    assert shipped == {ROOT / "NOTICE", *NOTICES, *(ROOT / name for name in texts)}
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name for name in texts if f"]({name})" not in readme] == []


def test_the_root_notice_credits_wordfreq_and_names_each_licence():
    notice = prose((ROOT / "NOTICE").read_text(encoding="utf-8"))
    assert [credit for credit in WORDFREQ_CREDITS if credit not in notice] == []
    assert set(IDENTIFIER.findall(notice)) == DECLARED - {"Apache-2.0"}


def refusal(script, argument, folder):
    """Runs a copy, so that a script that fails to refuse cannot write over the real tables."""
    for name in (script, "attribution.py"):
        (folder / "scripts/lexicons").mkdir(parents=True, exist_ok=True)
        (folder / "scripts/lexicons" / name).write_bytes((ROOT / "scripts/lexicons" / name).read_bytes())
    search_path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, folder / "scripts/lexicons" / script, argument]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": search_path}, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def test_the_hindi_lexicon_refuses_another_simplemma(tmp_path):
    (tmp_path / "simplemma-2.0.0.dist-info").mkdir()
    (tmp_path / "simplemma-2.0.0.dist-info/METADATA").write_text("Name: simplemma\nVersion: 2.0.0\n")
    assert "needs simplemma 1.2.0, but found 2.0.0" in refusal("indic.py", "hi", tmp_path)


def test_the_malayic_lexicon_refuses_another_dictionary(tmp_path):
    (tmp_path / "id_ID.dic").write_text("1\nbuku\n")
    assert "not that of hunspell-id 2.0" in refusal("malayic.py", tmp_path / "id_ID", tmp_path)


@pytest.mark.parametrize(
    "own_notice",
    ["Mine.\n", "Mine.\n" + prose((GRAMMARS / "common/NOTICE").read_text("utf-8"))],
    ids=["bare", "credited"],
)
def test_a_users_pack_credits_wordfreq_once(tmp_path, toy, own_notice):
    settings = 'notice = ["NOTICE"]\nvocabularies.words.wordfreq = "ms"' + TOY_FILES["pack.toml"]
    pack = write_files(tmp_path, TOY_FILES | {"pack.toml": settings, "NOTICE": own_notice})
    notice = morphloom.info(pack)["notice"]
    assert notice.startswith("Mine.") and notice.count("Robyn Speer") == 1
    assert toy.archive.manifest.pack.notice == ""
