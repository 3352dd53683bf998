"""Cross-builds morphloom, and runs the runtime's tests on an emulated platform.

It needs a checkout after `make install`, on Debian for x86-64 with micromamba. It installs the emulator and the
compiler with apt if they are missing, and keeps all else in .scratch/platforms. Further arguments go to pytest.
"""

import argparse
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

from cross_build import assemble_package, compile_kernel
from targets import TARGETS

import morphloom

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = ROOT / ".scratch/platforms"
# These need neither the compiler nor a POSIX shell.
TESTS = [
    "tests/platforms",
    "tests/loading/test_compatibility.py::test_what_a_version_made_gives_its_answers",
    "tests/text/test_formats.py",
    "tests/text/test_word_counts.py",
    "tests/translation/test_later_csv.py",
    "tests/translation/test_prepare.py",
    "tests/translation/test_reading.py",
    "tests/translation/test_steps.py",
    "tests/vocabulary/test_word_lists.py",
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("platform", choices=TARGETS)
    parser.add_argument("--optimise", choices="0123", default="1", help="the C compiler's level; a wheel has 3")
    arguments, for_pytest = parser.parse_known_args()
    os.chdir(ROOT)
    target = TARGETS[arguments.platform](SCRATCH)
    target.install([*tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"], "pytest"])
    assemble_package(target, compile_kernel(target, arguments.optimise))

    reference = target.folder / "reference"
    subprocess.run([sys.executable, "tests/platforms/reference.py", reference], check=True)
    shared = runpy.run_path("tests/conftest.py")
    morphloom.compile(shared["write_files"](reference / "toy", shared["TOY_FILES"]), reference / "toy.far")

    # Without the host's settings for Python, the target has its own encodings and keeps its bytecode.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "MORPHLOOM"))}
    environment |= {"PYTHONPATH": target.spelling(target.site), "MORPHLOOM_REFERENCE": target.spelling(reference)}
    chosen = [] if any(argument.startswith("tests") for argument in for_pytest) else TESTS
    command = [*target.python(), "-m", "pytest", "-p", "no:cacheprovider", *chosen, *for_pytest]
    # Under wine, Python cannot start on a standard stream that is a plain file of the host.
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, env=environment | target.environment(), stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as tests:
        assert tests.stdout
        while output := os.read(tests.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), output)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
