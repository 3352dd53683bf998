import os
import shutil
import subprocess
import sys

import pytest

import morphloom
from morphloom.translation.prepare import prepare

TOY_GRAMMAR = """
letter = "a" | "b" | "c" | "h" | "o" | "s" | "t" | "u" | "ü".utf8 | "r" | "[other]";
word = ("" : "[<word>]") letter+ ("" : "[</word>]");
export SPLIT = Optimize[(word ("s" : "[filler]")? "[boundary]")* word];
"""
TOY_PACK = """
name = "Toy"
text.variants = ["variants.tsv"]
vocabularies.words.tables = ["words.tsv"]
slots.word.vocabulary = "words"
weights.filler = 1.0
tasks.segment = { grammar = "toy.grm", rule = "SPLIT" }
tasks.lemmatize = { grammar = "toy.grm", rule = "SPLIT" }
tasks.normalize = { grammar = "toy.grm", rule = "SPLIT", keep_case = true, show.default = "output" }
presets.paper.tasks.segment = { ranking = "mean", min_length = 8 }
"""
TOY_FILES = {
    "toy.grm": TOY_GRAMMAR,
    "pack.toml": TOY_PACK,
    "variants.tsv": "ß\tss\n[0x00AD]\n",
    "words.tsv": "Haus\t900\nBoot\t500\nTür\t400\nRat\t300\nStraße\t200\nCafé\t100\nBoote\tBoot\t50\n",
}


def fail_if_skipped(report):
    """CI installs every peer program and library, so a skip there means that a check has been lost."""
    if os.environ.get("MORPHLOOM_REQUIRE_PEERS") and report.skipped and not hasattr(report, "wasxfail"):
        path, line, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"{path}:{line}: {reason}\nNo test may be skipped while MORPHLOOM_REQUIRE_PEERS is set."
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder


@pytest.fixture(scope="session", autouse=True)
def private_cache(request, tmp_path_factory):
    """Kept between runs where pytest can, since compiling the built-in packs takes longer than the tests."""
    cache = getattr(request.config, "cache", None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MORPHLOOM_CACHE", str(cache.mkdir("packs") if cache else tmp_path_factory.mktemp("packs")))
        yield


@pytest.fixture(scope="session")
def toy_far(tmp_path_factory, private_cache):
    folder = write_files(tmp_path_factory.mktemp("toy"), TOY_FILES)
    if reference := os.environ.get("MORPHLOOM_REFERENCE"):  # an emulated platform has no compiler
        shutil.copy(os.path.join(reference, "toy.far"), folder)
    else:
        morphloom.compile(folder, folder / "toy.far")
    return folder / "toy.far"


@pytest.fixture(scope="session")
def toy(toy_far):
    return morphloom.load(toy_far)


@pytest.fixture(scope="session")
def run():
    """Runs the command as a user would, and checks the exit status and that there is no traceback."""

    def run(*arguments, stdin=b"", status=0, **options):
        command = [sys.executable, "-m", "morphloom", *map(str, arguments)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(command, input=data, capture_output=True, timeout=300, **options)
        done.text, done.errors = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
        assert "Traceback" not in done.errors, done.errors
        assert done.returncode == status, done.errors
        return done

    return run


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def prepared(here, toy_far):
    """Takes each file's text by its option, and gives the lines of the files that were written."""

    def prepared(steps='"tokenize"', language=toy_far, **options):
        for name in ("train", "target", "dev", "test", "test_target", "monolingual"):
            if name in options:
                (here / name).write_bytes(options[name].encode())
                options[name] = here / name
        (here / "recipe.toml").write_text(f"steps = [{steps}]", encoding="utf-8")
        figures = prepare(language, here / "out", **{"recipe": "recipe.toml"} | options)
        texts = [*(here / "out").glob("*.src"), *(here / "out").glob("*.tgt")]
        return {path.name: path.read_bytes().decode().split("\n")[:-1] for path in texts} | {"figures": figures}

    return prepared
