"""A missing peer is a skip with a reason, and a failure where CI requires the peers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import write_files

SKIPPING = {
    "test_module.py": "import pytest\npytest.importorskip('absent_for_a_module')\n",
    "test_functions.py": """
import pytest

@pytest.fixture
def program(): pytest.skip("absent for a fixture")
def test_fixture(program): pass
def test_library(): pytest.importorskip("absent_for_a_test")
@pytest.mark.skipif(True, reason="absent for a mark")
def test_mark(): pass
@pytest.mark.xfail
def test_known_fault(): assert False
def test_sound(): pass
""",
}


@pytest.mark.parametrize(
    ("required", "status", "summary"),
    [("", 0, "1 passed, 4 skipped, 1 xfailed in"), ("1", 1, "1 failed, 1 passed, 1 xfailed, 3 errors in")],
)
def test_every_kind_of_skip(tmp_path, required, status, summary):
    shutil.copy(Path(__file__).with_name("conftest.py"), write_files(tmp_path, SKIPPING))
    command = [sys.executable, "-m", "pytest", "-q", "-ra", "--continue-on-collection-errors"]
    environment = os.environ | {"MORPHLOOM_REQUIRE_PEERS": required}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == status and summary in done.stdout, done.stdout
    for reason in ("absent_for_a_module", "absent for a fixture", "absent_for_a_test", "absent for a mark"):
        assert reason in done.stdout
