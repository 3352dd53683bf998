"""Imports point one way, as docs/architecture.md lists them, and running an archive needs nothing that builds one."""

import ast
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import morphloom

PACKAGE = Path(morphloom.__file__).parent
# A package imports only from the lines below its own.
LAYERS = [
    {"cli"},
    {"export", "translation", "integrations", "authoring"},
    {"text"},
    {"loading"},
    {"packs"},
    {"language", "compiler"},
    {"runtime", "vocabulary"},
    {"archive", "kernel"},
    {"fst"},
    {"tables"},
    {"errors", "extras", "files", "folders", "guard", "hints", "locations", "platform", "progress"},
]
MOST_FILES = 16  # in one folder


def imported_by(path):
    """Also inside functions and under TYPE_CHECKING. `a.b` stands for a module or for a name in one."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".pxd":
        yield from re.findall(r"^from (\S+) cimport", text, re.MULTILINE)
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module.removeprefix('cython.cimports.')}.{alias.name}" for alias in node.names)


def import_graph(package):
    """The modules that each module imports. The package's own `__init__` only lists the public names."""
    paths = [path for path in package.rglob("*") if path.suffix in (".py", ".pxd") and "grammars" not in path.parts]
    names = {
        path: ".".join(path.relative_to(package).with_suffix("").parts).removesuffix(".__init__") for path in paths
    }
    graph = {name: set() for name in names.values() if not name.startswith("__")}
    for path, name in names.items():
        for imported in imported_by(path) if name in graph else ():
            inner = imported.removeprefix(f"{package.name}.")
            if inner != imported:
                graph[name].update([one for one in (inner, inner.rpartition(".")[0]) if one in graph][:1])
    return graph


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]


def test_no_files_import_each_other():
    assert not circle_in(import_graph(PACKAGE))


@pytest.mark.parametrize("back", ["def f():\n    from toy.a import x", "if TYPE_CHECKING:\n    from toy import a"])
def test_a_hidden_circle_is_found(tmp_path, back):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/a.py").write_text("import toy.b")
    (tmp_path / "toy/b.py").write_text(back)
    assert set(circle_in(import_graph(tmp_path / "toy"))) == {"a", "b"}


def test_imports_point_one_way():
    height = {package: -place for place, layer in enumerate(LAYERS) for package in layer}
    wrong = []
    for name, imports in import_graph(PACKAGE).items():
        for imported in imports:
            own, other = name.partition(".")[0], imported.partition(".")[0]
            is_within = own == other or height[own] == height[other] == min(height.values())
            if not is_within and (height[other] >= height[own] or own == "kernel"):
                wrong.append(f"{name} imports {imported}")
    assert not wrong


def test_folders_stay_small():
    folders = [path.parent for path in PACKAGE.rglob("__init__.py") if path.parent.name != "cli"]
    assert not [folder for folder in folders if len(list(folder.glob("*.py"))) > MOST_FILES]


def test_an_archive_runs_without_the_packages_that_build_one(toy_far):
    absent = dict.fromkeys(["pynini", "pywrapfst", "lark", "wordfreq", "regex", "msgspec"])
    program = f"import sys; sys.modules.update({absent}); from morphloom.cli import main; main()"
    for arguments in (
        ["segment"],
        ["lemmatize"],
        ["normalize"],
        ["vocab"],
        ["apply", "SPLIT"],
        ["info"],
        ["explain", "Hausboot"],
        ["draw", "SPLIT"],
    ):
        command = [sys.executable, "-c", program, arguments[0], toy_far]
        done = subprocess.run([*command, *arguments[1:]], input="Hausboot\n", capture_output=True, encoding="utf-8")
        assert done.stdout and not done.stderr, done.stderr
