"""The built-in languages come compiled: their seeds are current, and their archives are found with no build."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import seeds
from conftest import TOY_FILES, TOY_PACK, write_files

import morphloom
from morphloom import extras
from morphloom.archive.reader import Archive
from morphloom.loading.cache import compile_pack
from morphloom.locations import HOME, PACKAGE, seed_path
from morphloom.packs.folder import built_in_packs
from morphloom.packs.layout import without_tables

HAUS, AUTO = "Haus@@ boot Autobus", "Hausboot Auto@@ bus"
EDIT = {"words.tsv": "Auto\nBus\n"}


def seed_of(folder):
    return Archive(without_tables(Archive(compile_pack(str(folder)), "toy")), "toy")


@pytest.mark.parametrize("name", built_in_packs())
def test_a_seed_is_current(name):
    assert seeds.differences(Archive.open(seed_path(name)), seeds.fresh_seed(name)) == [], "run `make seeds`"


def test_every_seed_has_its_language():
    assert sorted(path.stem for path in Path(seed_path("de")).parent.iterdir()) == built_in_packs()


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        ({}, []),
        (EDIT, ["contents", "sources"]),
        ({"pack.toml": TOY_PACK.replace("1.0", "2.0")}, ["settings", "sources"]),
        ({"toy.grm": TOY_FILES["toy.grm"].replace('"r"', '"r" | "x"')}, ["rule SPLIT", "sources"]),
    ],
)
def test_a_seed_is_renewed_only_if_its_content_changes(tmp_path, edit, changes):
    folder, path = write_files(tmp_path / "toy", TOY_FILES), tmp_path / "toy.far"
    seeds.renew(path, seed_of(folder))
    before = path.stat().st_ino
    assert seeds.renew(path, seed_of(write_files(folder, edit))) == changes
    assert (path.stat().st_ino != before) == bool(changes)


class Copy:
    """The package, as a checkout or as a wheel leaves it, with the toy for its one built-in language."""

    def __init__(self, root, is_installed):
        self.package, self.cache = root / "src/morphloom", root / "cache"
        shutil.copytree(PACKAGE, self.package, ignore=shutil.ignore_patterns("archives", "grammars"))
        self.pack = write_files((self.package if is_installed else root) / "grammars/toy", TOY_FILES)
        self.archive, seed = self.package / "archives/toy.far", root / "build/seeds/toy.far"
        for path in (self.archive, seed):
            path.parent.mkdir(parents=True)
        seeds.renew(seed, seed_of(self.pack))
        self.lay_out = lambda: self.python("-m", "morphloom.loading.seeds", seed, self.archive)
        self.lay_out()

    def python(self, *arguments):
        environment = os.environ | {"PYTHONPATH": str(self.package.parent), "MORPHLOOM_CACHE": str(self.cache)}
        command = [sys.executable, "-B", *arguments]
        return subprocess.run(command, input="Hausboot Autobus", env=environment, capture_output=True, text=True)

    def segment(self, *arguments, absent=extras.COMPILE_EXTRA):
        program = f"import sys; sys.modules.update({dict.fromkeys(absent)}); import morphloom.__main__"
        done = self.python("-c", program, "segment", *(arguments or ["toy"]))
        return done.stdout + done.stderr


@pytest.fixture
def installed(tmp_path):
    return Copy(tmp_path, is_installed=True)


@pytest.fixture
def checkout(tmp_path):
    return Copy(tmp_path, is_installed=False)


def test_an_installed_language_needs_no_sources_and_writes_nothing(installed):
    files = set(installed.package.rglob("*"))
    assert installed.segment(installed.pack) == HAUS
    assert set(installed.package.rglob("*")) == files
    shutil.rmtree(installed.pack)
    unneeded = ["filelock", "platformdirs", "morphloom.loading.freshness", *extras.COMPILE_EXTRA]
    assert installed.segment("TOY", absent=unneeded) == HAUS
    assert not installed.cache.exists()


def test_an_output_cannot_replace_a_shipped_archive(installed):
    other = Path(shutil.copy(installed.archive, installed.archive.with_name("other.far")))
    data = other.read_bytes()
    for path in (installed.archive, other):
        assert "would be lost" in installed.segment("toy", "-o", path)
        saving = installed.python("-c", f"import morphloom; morphloom.compile('toy', {str(path)!r})")
        assert "would be lost" in saving.stderr and path.read_bytes() == data


def test_a_checkout_compiles_only_what_is_edited(checkout):
    assert checkout.segment() == HAUS and not checkout.cache.exists()
    write_files(checkout.pack, EDIT)
    assert "morphloom[compile]" in checkout.segment()
    assert checkout.segment(absent=()) == AUTO
    write_files(checkout.pack, TOY_FILES)
    assert checkout.segment() == HAUS


def test_windows_line_ends_are_no_edit(checkout):
    for path in checkout.pack.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert checkout.segment() == HAUS


def test_a_checkout_mends_a_damaged_archive_from_its_seed(checkout):
    checkout.archive.write_bytes(b"damaged")
    assert checkout.segment() == HAUS


def test_a_stale_seed_is_not_shipped(installed):
    installed.archive.unlink()
    write_files(installed.pack, EDIT)
    assert "make seeds" in installed.lay_out().stderr and not installed.archive.exists()
    assert installed.segment(absent=()) == AUTO


@pytest.mark.parametrize(
    "call",
    [
        lambda folder, far: morphloom.load(folder),
        lambda folder, far: morphloom.compile(folder / "toy.grm"),
        lambda folder, far: morphloom.load_fst(far, "SPLIT"),
    ],
)
def test_a_call_without_the_extra_says_how_to_install_it(tmp_path, toy_far, monkeypatch, call):
    monkeypatch.setitem(sys.modules, "pynini", None)
    with pytest.raises(morphloom.MorphloomError, match=r'pip install "morphloom\[compile\]"') as caught:
        call(write_files(tmp_path, TOY_FILES), toy_far)
    assert isinstance(caught.value, ImportError)


@pytest.mark.parametrize("platform", ["linux-x86_64", "linux-aarch64", "macosx-11.0-arm64", "win-amd64"])
def test_conda_forge_is_named_where_pynini_has_no_wheel(monkeypatch, platform):
    monkeypatch.setitem(sys.modules, "pynini", None)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    assert ("conda-forge" in extras.how_to_install("lark")) == (platform != "linux-x86_64")


def test_the_message_knows_what_the_extra_brings():
    project = tomllib.loads(Path(HOME, "pyproject.toml").read_text(encoding="utf-8"))["project"]
    brought = {requirement.partition(">")[0] for requirement in project["optional-dependencies"]["compile"]}
    assert brought | {"pywrapfst"} == set(extras.COMPILE_EXTRA)
    assert not brought & {requirement.partition(">")[0] for requirement in project["dependencies"]}


@pytest.mark.parametrize(
    ("command", "status"),
    [("test de", 0), ("tokenize de --english", 0), ("export de --to foma -o out", 1), ("draw de Haus -o a.svg", 1)],
)
def test_a_command_does_what_it_can_without_the_extra(here, command, status):
    program = f"import sys; sys.modules.update({dict.fromkeys(extras.COMPILE_EXTRA)}); import morphloom.__main__"
    done = subprocess.run([sys.executable, "-c", program, *command.split()], input=b"", capture_output=True)
    assert (done.returncode, b"morphloom[compile]" in done.stderr) == (status, bool(status)), done.stderr
