"""The syntax tree of a grammar file."""

import io
import pickle
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from morphloom.compiler.diagnostics import Place as Place


class Text(NamedTuple):
    """A path or an option: `'left'`, or a bare `utf8`."""

    place: Place
    value: str


class String(NamedTuple):
    """An acceptor. `mode` gives `byte`, `utf8` or a symbol table; None means `byte`."""

    place: Place
    value: str
    mode: "Expression | None"


class Name(NamedTuple):
    place: Place
    name: str


class Call(NamedTuple):
    place: Place
    name: str
    arguments: "list[Expression]"


class Operation(NamedTuple):
    """`operator` is `:`, `|`, `@`, `-` or, for concatenation, empty. A chain is one node, however long."""

    place: Place
    operator: str
    operands: "list[Expression]"


class Repeat(NamedTuple):
    """An upper bound of 0 means none, as in Thrax."""

    place: Place
    operand: "Expression"
    lower: int
    upper: int


class Weighted(NamedTuple):
    place: Place
    operand: "Expression"
    weight: float


Expression: TypeAlias = Text | String | Name | Call | Operation | Repeat | Weighted


class Assignment(NamedTuple):
    place: Place
    name: str
    value: Expression
    exported: bool


class Return(NamedTuple):
    place: Place
    value: Expression


class Function(NamedTuple):
    place: Place
    name: str
    parameters: list[str]
    body: list[Assignment | Return]


class Import(NamedTuple):
    place: Place
    path: str
    alias: str


class File(NamedTuple):
    imports: list[Import]
    functions: list[Function]
    rules: list[Assignment]


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        nodes = Text, String, Name, Call, Operation, Repeat, Weighted, Assignment, Return, Function, Import, File
        return {kind.__name__: kind for kind in (*nodes, Place, type(Path()))}[name]


def load(pickled: bytes) -> File:
    """Makes nodes and nothing else, so that a file in the cache can never run code."""
    file: File = _Unpickler(io.BytesIO(pickled)).load()
    return file
