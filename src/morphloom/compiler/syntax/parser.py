"""Parses a grammar file into its syntax tree. The nodes are made as lark reduces, so nothing here recurses."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import lark
from lark import Token

from morphloom.compiler.diagnostics import Place, error_at
from morphloom.compiler.syntax import tree as syntax
from morphloom.compiler.syntax.strings import parse_weight
from morphloom.compiler.syntax.syntax_errors import explain

REPEATS = {"*": (0, 0), "+": (1, 0), "?": (0, 1)}
MOST_REPEATS = 1_000_000

_path: ContextVar[Path] = ContextVar("path")  # threads share the parser


def parse(source: str, path: Path) -> syntax.File:
    _path.set(path)
    try:
        file: Any = _parser().parse(source)
    except lark.UnexpectedInput as error:
        line, column, message = explain(error, _parser().lex(source))
        raise error_at(Place(path, line, column), message) from None
    return syntax.File(*file)


@cache
def _parser() -> lark.Lark:
    grammar = Path(__file__).with_name("thrax.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, start="file", parser="lalr", lexer="basic", transformer=_Nodes())


def _place(token: Token) -> Place:
    return Place(_path.get(), token.line or 1, token.column or 1)


def _unquote(token: Token) -> str:
    """Thrax drops a backslash here only before the quote character."""
    quote, inside = token[0], token[1:-1]
    return "\\\\".join([piece.replace("\\" + quote, quote) for piece in inside.split("\\\\")])


def _new_name(token: Token) -> str:
    if "." in token:
        raise error_at(_place(token), "a dot reaches into an import, and cannot be part of a new name. Use _.")
    return str(token)


def _operation(operator: str) -> Callable[[Any, list[syntax.Expression]], syntax.Operation]:
    return lambda _, operands: syntax.Operation(operands[0].place, operator, operands)


class _Nodes(lark.Transformer[Token, Any]):
    """A method for each rule of thrax.lark."""

    cross, union, compose, difference, concat = map(_operation, (":", "|", "@", "-", ""))

    def file(self, nodes: list[Any]) -> list[list[Any]]:
        kinds = syntax.Import, syntax.Function, syntax.Assignment
        return [[node for node in nodes if isinstance(node, kind)] for kind in kinds]

    def import_(self, parts: list[Token]) -> syntax.Import:
        path, alias = parts
        return syntax.Import(_place(path), _unquote(path), _new_name(alias))

    def function(self, parts: list[Any]) -> syntax.Function:
        name, parameters, *body = parts
        return syntax.Function(_place(name), _new_name(name), parameters, body)

    def parameters(self, names: list[Token]) -> list[str]:
        return list(map(_new_name, names))

    def rule(self, parts: list[Any]) -> syntax.Assignment:
        name, value = parts
        return syntax.Assignment(_place(name), _new_name(name), value, exported=False)

    def export(self, parts: list[Any]) -> syntax.Assignment:
        return self.rule(parts)._replace(exported=True)

    def return_(self, parts: list[syntax.Expression]) -> syntax.Return:
        return syntax.Return(parts[0].place, parts[0])

    def weighted(self, parts: list[Any]) -> syntax.Weighted:
        operand, weight = parts
        if isinstance(operand, syntax.Weighted):
            raise error_at(_place(weight), "this expression has a weight already. Write their sum.")
        try:
            return syntax.Weighted(operand.place, operand, parse_weight(weight[1:-1]))
        except ValueError as error:
            raise error_at(_place(weight), str(error)) from None

    def repeated(self, parts: list[Any]) -> syntax.Repeat:
        operand, sign = parts
        return syntax.Repeat(operand.place, operand, *REPEATS[sign])

    def counted(self, parts: list[Any]) -> syntax.Repeat:
        operand, *counts = parts
        lower, upper = float(counts[0]), float(counts[-1])
        if max(lower, upper) > MOST_REPEATS:
            raise error_at(_place(counts[0]), f"a count can be {MOST_REPEATS:,} at most. Use * or + instead.")
        if upper < lower:
            raise error_at(_place(counts[0]), f"the smaller count comes first: {{{counts[1]},{counts[0]}}}.")
        return syntax.Repeat(operand.place, operand, int(lower), int(upper))

    def string(self, parts: list[Any]) -> syntax.String:
        return syntax.String(_place(parts[0]), _unquote(parts[0]), parts[1] if len(parts) > 1 else None)

    def text(self, parts: list[Token]) -> syntax.Text:
        return syntax.Text(_place(parts[0]), _unquote(parts[0]))

    def mode(self, parts: list[Token]) -> syntax.Text:
        return syntax.Text(_place(parts[0]), str(parts[0]))

    def name(self, parts: list[Token]) -> syntax.Name:
        return syntax.Name(_place(parts[0]), str(parts[0]))

    def call(self, parts: list[Any]) -> syntax.Call:
        return syntax.Call(_place(parts[0]), str(parts[0]), parts[1:])
