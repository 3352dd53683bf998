"""Writes docs/api.md from the signatures and docstrings of the public names. Run it after changing either."""

import ast
import inspect
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import morphloom

PAGE = Path(__file__).parent.parent / "docs" / "api.md"
WIDTH = 100
INTRODUCTION = """# API reference

This page lists what `import morphloom` offers. [Python](python.md) shows the common tasks with examples, and
[Integrations](integrations.md) covers `morphloom.integrations`.

In the signatures, `PathLike` is a string or a path, and `WordSource` is a [word list](formats.md#word-lists).

<!-- Made from the docstrings by scripts/api_page.py. Edit those, and run it again. -->"""
# Each section shows the public names of these modules or packages, in this order.
SECTIONS = {
    "Analysing words and text": [
        "loading.languages",
        "language.language",
        "runtime.analysis",
        "runtime.split_marks",
        "text",
        "language",
    ],
    "Compiling and applying rules": ["loading.grammars", "runtime", "loading"],
    "Writing and tuning a pack": ["authoring"],
    "Preparing a translation corpus": ["translation"],
    "Exporting": ["export"],
    "Errors": ["errors"],
}
# Users get the other classes from a function, so their constructors are not shown.
MADE_BY_USERS = {"Reducer", "Rule"}
# These have no underscore because other modules of morphloom call them.
INTERNAL = {
    "Backoff.rewriter",
    "Language.analyzer",
    "Language.archive",
    "Treatment.fit",
    "Treatment.frozen_files",
    "Treatment.rewriter",
    "Treatment.training_counts",
    "Treatment.versions",
}

Definition = ast.FunctionDef | ast.ClassDef


class Entry(NamedTuple):
    name: str
    signature: str
    docstring: str


def definition_of(name: str) -> Definition:
    """Read from the source, which has annotations and docstrings as they were written, in any version of Python."""
    spec = find_spec(getattr(morphloom, name).__module__)
    assert spec and spec.origin
    body = ast.parse(Path(spec.origin).read_text(encoding="utf-8")).body
    return [node for node in body if isinstance(node, Definition) and node.name == name][-1]


def signature_of(name: str, function: ast.FunctionDef, module: object) -> str:
    returns = f" -> {ast.unparse(function.returns)}" if function.returns and function.name != "__init__" else ""
    if any(ast.unparse(decorator).endswith("property") for decorator in function.decorator_list):
        return name + returns.replace(" ->", ":")
    listed = re.sub(r"^self(, )?", "", ast.unparse(function.args))
    # A default is shown by its value, since users cannot see the constant.
    listed = re.sub(r"=([A-Z_]+)\b", lambda constant: f"={getattr(module, constant[1])!r}", listed)
    parameters = [one.replace("=", " = ", 1) for one in re.split(r", (?=\*|\w+:)", listed)]
    line = f"{name}({', '.join(parameters)}){returns}"
    return (
        line
        if len(line) <= WIDTH
        else "\n    ".join([f"{name}(", *(f"{one}," for one in parameters)]) + f"\n){returns}"
    )


def entries_of(name: str) -> Iterator[Entry]:
    """The function, or the class and then its public methods and properties."""
    node, module = definition_of(name), inspect.getmodule(getattr(morphloom, name))
    docstring = ast.get_docstring(node) or ""
    if isinstance(node, ast.FunctionDef):
        yield Entry(name, signature_of(name, node, module), docstring)
        return
    fields = [f"    {ast.unparse(field)}" for field in node.body if isinstance(field, ast.AnnAssign)]
    bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
    yield Entry(name, "\n".join([f"class {name}{bases}{':' * bool(fields)}", *fields]), docstring)
    # Of a method's overloads, the last is the one that runs.
    for method in {one.name: one for one in node.body if isinstance(one, ast.FunctionDef)}.values():
        is_constructor = method.name == "__init__" and name in MADE_BY_USERS
        shown = name if is_constructor else f"{name}.{method.name}"
        if is_constructor or not (method.name.startswith("_") or shown in INTERNAL):
            yield Entry(shown, signature_of(shown, method, module), ast.get_docstring(method) or "")


def page() -> str:
    homes = {name: getattr(morphloom, name).__module__ + "." for name in morphloom.__all__}
    blocks = [INTRODUCTION]
    for title, modules in SECTIONS.items():
        blocks.append(f"## {title}")
        for module in modules:
            names = [name for name, home in homes.items() if home.startswith(f"morphloom.{module}.")]
            # A function comes before the classes that it returns.
            for name in sorted(names, key=lambda name: (homes[name], name[0].isupper(), name)):
                del homes[name]
                blocks.append(f"### {name}")
                for entry in entries_of(name):
                    blocks.append(f"```python\n{entry.signature}\n```\n\n{entry.docstring}".rstrip())
    if homes:
        raise SystemExit(f"SECTIONS has no place for {', '.join(homes)}. Add the module to one of them.")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
