"""Compiles the kernel, and lays out the built-in languages with it. All else about the package is in pyproject.toml.

A cross build cannot run the kernel that it makes. There, set MORPHLOOM_ARCHIVES to a folder of ready archives, such
as src/morphloom/archives after `make install`.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Command, Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

SCRATCH = ".scratch"  # build/ is for compiled archives
KERNEL = Path("src/morphloom/kernel")
GRAMMARS = Path("grammars")
SEEDS = Path("build/seeds")
CORES = min(os.cpu_count() or 1, 16)

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "infer_types": True,
    "auto_pickle": False,
}
MSVC_FLAGS = ["/O2", "/utf-8"]
# clang and MinGW take these too. Fused multiply-adds would round costs differently on ARM.
GCC_FLAGS = ["-O3", "-g0", "-fwrapv", "-ffp-contract=off", "-fno-tree-slp-vectorize"]
STRIP = "-Wl,-x" if sys.platform == "darwin" else "-s"


class BuildKernel(build_ext):
    def run(self) -> None:
        """Cython runs here, so that reading the metadata or making an sdist does not wait for it."""
        translated = cythonize(
            self.extensions, nthreads=CORES, build_dir=SCRATCH, include_path=["src"], compiler_directives=DIRECTIVES
        )
        sources = {module.name: module.sources for module in translated}
        for module in self.extensions:
            module.sources = sources[module.name]
        # Profilers and sanitisers need the functions' names.
        self.strips = not self.inplace and "-fsanitize" not in os.environ.get("CFLAGS", "")
        super().run()

    def build_extensions(self) -> None:
        is_msvc = self.compiler.compiler_type == "msvc"
        if is_msvc and not self.compiler.initialized:
            self.compiler.initialize(self.plat_name)  # the threads would each try to
        for module in self.extensions:
            module.extra_compile_args = MSVC_FLAGS if is_msvc else GCC_FLAGS
            module.extra_link_args = [STRIP] if self.strips and not is_msvc else []
        super().build_extensions()


class BuildLanguages(Command):
    """Gives the package its grammars/ and its archives/. An editable install reads the grammars where they are."""

    def initialize_options(self) -> None:
        self.build_lib, self.editable_mode = None, False

    def finalize_options(self) -> None:
        self.set_undefined_options("build_py", ("build_lib", "build_lib"))

    def run(self) -> None:
        package = Path("src" if self.editable_mode else self.build_lib, "morphloom").absolute()
        if not self.editable_mode:
            shutil.rmtree(package / "grammars", ignore_errors=True)
            shutil.copytree(GRAMMARS, package / "grammars")
        ready = _ready_archives()
        shutil.rmtree(package / "archives", ignore_errors=True)
        (package / "archives").mkdir(exist_ok=True)
        for name, data in ready.items():
            (package / "archives" / name).write_bytes(data)
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(lambda seed: _lay_out(seed, package), [] if ready else _seeds()))

    def get_source_files(self) -> list[str]:
        return [path.as_posix() for path in [*_seeds(), *GRAMMARS.rglob("*")] if path.is_file()]


def _seeds() -> list[Path]:
    return sorted(SEEDS.glob("*.far"))


def _ready_archives() -> dict[str, bytes]:
    folder = os.environ.get("MORPHLOOM_ARCHIVES")
    return {seed.name: Path(folder, seed.name).read_bytes() for seed in _seeds()} if folder else {}


def _lay_out(seed: Path, package: Path) -> None:
    """Runs the package that has just been built, and not one that is installed."""
    # PYTHONPATH would not do: pip's isolation takes out of it any folder that is installed as editable already.
    program = (
        f"import runpy, sys; sys.path.insert(0, {str(package.parent)!r}); "
        "runpy.run_module('morphloom.loading.seeds', run_name='__main__')"
    )
    subprocess.run([sys.executable, "-B", "-c", program, seed, package / "archives" / seed.name], check=True)


class Build(build):
    sub_commands = [*build.sub_commands, ("build_languages", None)]


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=[
            Extension(f"morphloom.kernel.{path.parent.name}.{path.stem}", [path.as_posix()])
            for path in sorted(KERNEL.glob("*/[a-z]*.py"))
        ],
        cmdclass={"build": Build, "build_ext": BuildKernel, "build_languages": BuildLanguages},
        options={"build": {"build_base": SCRATCH}, "build_ext": {"parallel": CORES}},
    )
