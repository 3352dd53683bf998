"""Every platform gives the bytes that Linux on x86-64 gives. docs/platforms.md says how these tests get there."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from reference import CASES

from morphloom.archive.reader import Archive
from morphloom.loading.cache import open_archive
from morphloom.packs.folder import built_in_packs
from morphloom.packs.layout import laid_out_again


def written(*folders):
    subprocess.run([sys.executable, Path(__file__).with_name("reference.py"), *folders], check=True)
    return folders[-1]


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """Without another platform's results, two processes must agree."""
    given = os.environ.get("MORPHLOOM_REFERENCE")
    return Path(given) if given else written(tmp_path_factory.mktemp("reference"))


@pytest.fixture(scope="session")
def answers(reference, tmp_path_factory):
    return written(reference, tmp_path_factory.mktemp("answers"))


@pytest.mark.parametrize(("language", "name"), CASES)
def test_a_command(reference, answers, language, name):
    theirs, ours = ((folder / f"{language}.{name}.out").read_bytes().split(b"\n") for folder in (reference, answers))
    assert len(theirs) > 100 and ours == theirs


@pytest.mark.parametrize("is_piped", [False, True])
def test_threads_share_the_word_cache(run, reference, tmp_path, is_piped):
    lines, answers = ((reference / name).read_bytes().split(b"\n")[:-1] for name in ("de.txt", "de.segment.out"))
    order = random.Random(1).choices(range(len(lines)), k=60_000)  # several blocks
    text = b"".join(lines[index] + b"\r\n" for index in order)
    (tmp_path / "long.txt").write_bytes(text)
    done = run("segment", "de", "-" if is_piped else tmp_path / "long.txt", "--threads", 4, stdin=text * is_piped)
    assert done.stdout.split(b"\r\n") == [*(answers[index] for index in order), b""]


@pytest.mark.parametrize("language", built_in_packs())
def test_tables_are_laid_out_alike(language):
    """A wheel's tables are made on its own platform."""
    archive = open_archive(language)
    theirs, ours = archive.tables(), Archive(laid_out_again(archive), language).tables()
    differing = [name for name in theirs if ours[name] != theirs[name]]
    assert len(theirs) > 1 and differing == []
