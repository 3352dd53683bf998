"""Puts together, for another platform, the package that its wheel would hold."""

import ast
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from setuptools import Extension
from targets import Target

from morphloom.loading.cache import open_archive
from morphloom.packs.folder import built_in_packs

SOURCE = Path("src/morphloom")


def _setting(name: str) -> Any:
    """A constant of setup.py, which cannot be imported."""
    statements = ast.parse(Path("setup.py").read_text(encoding="utf-8")).body
    values = {ast.unparse(one.targets[0]): one.value for one in statements if isinstance(one, ast.Assign)}
    return ast.literal_eval(values[name])


def compile_kernel(target: Target, optimisation: str) -> Path:
    """Returns a folder that mirrors the package's. A module is compiled again only if its C or the flags changed."""
    modules = [
        Extension(".".join(path.relative_to("src").with_suffix("").parts), [str(path)])
        for path in sorted(SOURCE.glob("kernel/*/[a-z]*.py"))
    ]
    translated = cythonize(
        modules,
        build_dir=str(target.folder.parent / "c"),
        include_path=["src"],
        compiler_directives=_setting("DIRECTIVES"),
        quiet=True,
    )
    compiled, flags = target.folder / "modules", [*_setting("GCC_FLAGS"), f"-O{optimisation}"]
    for module in translated:
        source = Path(module.sources[0])
        output = compiled.joinpath(*module.name.split(".")[1:]).with_suffix(target.module_suffix)
        stamp, digest = output.with_suffix(".digest"), sha256(source.read_bytes() + repr(flags).encode()).hexdigest()
        if not stamp.exists() or stamp.read_text() != digest:
            output.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run([*target.compiler(source), *flags, "-o", str(output)], check=True)
            stamp.write_text(digest)
    return compiled


def assemble_package(target: Target, compiled: Path) -> None:
    package = target.site / "morphloom"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(SOURCE, package, ignore=shutil.ignore_patterns("*.so", "__pycache__", "archives", "grammars"))
    shutil.copytree(compiled, package, ignore=shutil.ignore_patterns("*.digest"), dirs_exist_ok=True)
    shutil.copytree("grammars", package / "grammars")
    (package / "archives").mkdir()
    for name in built_in_packs():
        (package / "archives" / f"{name}.far").write_bytes(open_archive(name).data)
