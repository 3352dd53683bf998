"""The public names: each is documented, and type checkers see the same ones as programs do."""

import ast
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import morphloom

api_page = SimpleNamespace(**runpy.run_path(str(Path(__file__).parent.parent / "scripts" / "api_page.py")))


def test_the_page_is_current():
    assert api_page.PAGE.read_text(encoding="utf-8") == api_page.page(), "Run: python scripts/api_page.py"


def test_every_public_name_has_a_docstring():
    assert not [entry.name for name in morphloom.__all__ for entry in api_page.entries_of(name) if not entry.docstring]


def test_type_checkers_see_the_names_that_programs_get():
    tree = ast.parse(Path(morphloom.__file__).read_text(encoding="utf-8"))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    declared = {alias.asname: node.module for node in imports for alias in node.names if alias.asname}
    assert declared == {name: getattr(morphloom, name).__module__ for name in morphloom.__all__}


def test_importing_morphloom_loads_none_of_its_modules():
    program = "import sys, morphloom; print([name for name in sys.modules if name.startswith('morphloom.')])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
