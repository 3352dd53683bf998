"""Says what a syntax error probably is, and where it really lies."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

import lark
from lark import Token

STRAYS = {
    "\"'": "this quote is never closed.",
    "<": "this weight is never closed. Write it as <1.5>.",
    "“”„‘’": "this is a typographic quote. Write \" around a string and ' around a path or an option.",
    "&": "Thrax has no intersection. For acceptors, a @ b does the same.",
    "~!^": 'Thrax has no complement. Subtract from an alphabet instead: letter - "a".',
    "/%": "a comment begins with #.",
}
KEYWORDS = ("as", "byte", "export", "func", "import", "return", "utf8")
REPEATS = ("*", "+", "?", "{")
ENDS = {"SEMICOLON", "RPAR", "RSQB"}  # what may follow an expression
CLOSERS = {"(": ")", "[": "]", "{": "}"}
# The first of these that could have come next describes what is missing.
WANTED = {
    "SEMICOLON": "an operator or ;",
    "RPAR": "an operator or )",
    "COUNT": "a count, as in x{2} or x{2,5} (two or more is x{2} x*)",
    "STRING": 'a "string", a name or (',
    "TEXT": "a path in single quotes, as in import 'rules.grm' as rules;",
    "BYTE": "byte, utf8 or a symbol table",
    "NAME": "a name",
    "EQUAL": "=",
    "AS": "as",
    "LSQB": "[",
    "LBRACE": "{",
    "RBRACE": "}",
    "RSQB": "a comma or ]",
}

Explanation = tuple[int, int, str]  # line, column and message


def explain(error: lark.UnexpectedInput, tokens: Iterator[Token]) -> Explanation:
    is_at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
    before: list[Token] = []
    with suppress(lark.UnexpectedCharacters):
        before += takewhile(lambda token: is_at_end or token.start_pos != error.pos_in_stream, tokens)
    if isinstance(error, lark.UnexpectedToken):
        line, column, message = _unexpected(error.token, before, error.accepts)
    else:
        character = getattr(error, "char", " ")
        general = f"{character!r} (U+{ord(character):04X}) can stand only in a string or a comment."
        line, column = error.line, error.column
        message = next((remedy for strays, remedy in STRAYS.items() if character in strays), general)
    if runaway := next((token for token in before if token.type in ("STRING", "TEXT") and "\n" in token), None):
        message += f" Does the string in line {runaway.line} lack its closing quote?"
    return line, column, message


def _unexpected(found: Token, before: list[Token], accepted: set[str]) -> Explanation:
    last = before[-1] if before else found
    begins_statement = found.type in ("$END", "EXPORT", "FUNC", "IMPORT", "RETURN", "RBRACE")
    if found == "=" and accepted & ENDS and last.type == "NAME" and before[-2] != "=":
        return _unfinished(before[:-1])  # the next rule's name was taken for an operand
    if begins_statement and accepted & ENDS:
        return _unfinished(before)
    if found == ";" and (opening := _innermost_open(before)) and opening != "{" and accepted & {"RPAR", "RSQB"}:
        return _unfinished(before)
    if found.type == "NAME" and found.line != last.line and "SEMICOLON" in accepted:
        return _unfinished(before)
    if last.type == "WEIGHT" and found not in (")", "]", ","):
        return _at(last, 'a weight ends an expression. Use brackets, as in ("a" <1>) | "b".')
    if found.type == "$END":
        if (opening := _innermost_open(before)) == "{" and "RBRACE" in accepted:
            return _unclosed(opening or last)
        return _at(last, f"the file ends here, but it still needs {_wanted(accepted)}")
    return _at(found, _misplaced(found, last, accepted) or f"found {found[:30]} but expected {_wanted(accepted)}")


def _misplaced(found: Token, last: Token, accepted: set[str]) -> str | None:
    if found == ":" and accepted & ENDS:
        return 'a second : needs brackets, as in ("a" : "b") | ("c" : "d").'
    if found in REPEATS and last in (*REPEATS, "}") and accepted & ENDS:
        return 'a second repetition needs brackets, as in ("a"+)?.'
    if found == "import" and "EXPORT" in accepted:
        return "imports come first. Move this above the rules and functions."
    if found == "return" and "EXPORT" in accepted:
        return "return belongs in a function. To publish a rule, export it."
    if found == "func" and "EXPORT" in accepted:
        return "functions do not nest. Close the one above with }."
    if found in KEYWORDS and "NAME" in accepted and not (found.type in ("EXPORT", "FUNC") and "STRING" in accepted):
        return f"{found} is a keyword, and cannot be a name. Choose another."
    if found == ";" and last in (";", "}") and "EXPORT" in accepted:
        return "this ; ends nothing. Remove it."
    return None


def _wanted(accepted: set[str]) -> str:
    return next((words for kind, words in WANTED.items() if kind in accepted), "something else")


def _unfinished(tokens: list[Token]) -> Explanation:
    if (opening := _innermost_open(tokens)) and opening != "{":
        return _unclosed(opening)
    return tokens[-1].end_line or 1, tokens[-1].end_column or 1, "a ; is missing here."


def _innermost_open(tokens: list[Token]) -> Token | None:
    stack = []
    for token in tokens:
        if token in CLOSERS:
            stack.append(token)
        elif token in CLOSERS.values():
            stack.pop()
    return stack[-1] if stack else None


def _unclosed(opening: Token) -> Explanation:
    return _at(opening, f"this {opening} is never closed. Add its {CLOSERS[opening]}.")


def _at(token: Token, message: str) -> Explanation:
    return token.line or 1, token.column or 1, message
