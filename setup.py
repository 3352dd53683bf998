"""Compiles the kernel. Everything else about the package is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SCRATCH = ".scratch"  # build/ is for compiled archives
KERNEL = Path("src/morphloom/kernel")

modules = [
    Extension(
        f"morphloom.kernel.{path.parent.name}.{path.stem}",
        [str(path)],
        extra_compile_args=["-O3", "-g0", "-fwrapv", "-fno-tree-slp-vectorize"],
    )
    for path in sorted(KERNEL.glob("*/[a-z]*.py"))
]
directives = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "infer_types": True,
    "auto_pickle": False,
}
setup(
    ext_modules=cythonize(modules, build_dir=SCRATCH, include_path=["src"], compiler_directives=directives),
    options={"build": {"build_base": SCRATCH}, "build_ext": {"parallel": os.cpu_count()}},
)
