"""Turns Thrax's strings into labels. Everything here raises ValueError for malformed text."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from morphloom.archive.layout import FIRST_GENERATED_LABEL

MODES = ("byte", "utf8")
RESERVED_LABELS = {"<epsilon>": 0, "BOS": 0xF8FE, "EOS": 0xF8FF}
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "[": "[", "]": "]"}
ESCAPE = re.compile(r"\\(.)", re.DOTALL)
SYNTAX = re.compile(r"[\\\[\]]")
PIECE = re.compile(r"(?P<text>(?:[^\\\[\]]++|\\.?)++)|\[(?P<symbol>(?:[^\\\[\]]++|\\.)*+)\]|(?P<stray>.)", re.DOTALL)
NUMBER = re.compile(r"(?P<minus>-?)(?:0[xX](?P<hex>[0-9a-fA-F]{1,8})|(?P<octal>0[0-7]{0,11})|[1-9][0-9]{0,9})")
UNDECODED = re.compile("[\udc80-\udcff]")
LARGEST_LABEL = 2**31 - 1
NO_LABEL = -1
LARGEST_WEIGHT = 3.4e38

Labels: TypeAlias = tuple[int, ...]


class SymbolTable(NamedTuple):
    name: str
    labels: dict[str, int]


Mode: TypeAlias = str | SymbolTable


class GeneratedSymbols(dict[str, int]):
    """One table for each build, since pynini's is shared by the whole process and can never be reset."""

    def __missing__(self, name: str) -> int:
        self[name] = FIRST_GENERATED_LABEL + len(self)
        return self[name]


def to_labels(text: str, mode: Mode, generate: Callable[[str], int]) -> Labels:
    if isinstance(mode, SymbolTable):
        return tuple(_look_up(symbol, mode) for symbol in text.split(" ")) if text else ()
    if not SYNTAX.search(text):
        return tuple(_literal(text, mode))
    labels: list[int] = []
    for piece in PIECE.finditer(text):
        if piece["stray"]:
            raise ValueError(f"this string has an unbalanced bracket. Write \\{piece[0]} for the character itself.")
        if piece["text"]:
            labels += _literal(_unescape(piece["text"]), mode)
        elif number := NUMBER.fullmatch(piece["symbol"]):
            labels.append(_number(number))
        else:
            labels += (_symbol(name, generate) for name in _unescape(piece["symbol"]).split(" "))
    return tuple(labels)


def spell(labels: Labels) -> str:
    """As pynini reads labels, with no use of its generated symbols."""
    return "".join([f"[{label}]" for label in labels])


def parse_weight(text: str) -> float:
    try:
        weight = float.fromhex(text) if "x" in text.lower() else float(text)
    except (ValueError, OverflowError):
        weight = math.nan
    if not weight > -LARGEST_WEIGHT:
        raise ValueError(f"{text[:30]!r} is not a weight. Write a number with a decimal point, such as 1.5 or -2.")
    return weight if weight < LARGEST_WEIGHT else math.inf


def _unescape(text: str) -> str:
    return ESCAPE.sub(lambda escape: ESCAPES.get(escape[1], escape[0]), text) if "\\" in text else text


def _literal(text: str, mode: str) -> bytes | list[int]:
    if mode == "byte":
        return text.encode(errors="surrogateescape")
    _require_unicode(text)
    return list(map(ord, text))


def _require_unicode(text: str) -> None:
    if byte := UNDECODED.search(text):
        raise ValueError(f"byte 0x{ord(byte[0]) & 0xFF:02X} is not valid UTF-8. Save the file as UTF-8.")


def _number(number: re.Match[str]) -> int:
    label = int(number[0], 16 if number["hex"] else 8 if number["octal"] else 10)
    if abs(label) > LARGEST_LABEL:
        raise ValueError(f"[{number[0]}] is past the largest label, {LARGEST_LABEL}. For a symbol, add a letter.")
    if label == NO_LABEL:
        raise ValueError(f"OpenFst keeps [{number[0]}] for itself. For a symbol, add a letter.")
    return label


def _symbol(name: str, generate: Callable[[str], int]) -> int:
    if len(name) == 1 and name.isascii():
        return ord(name)
    _require_unicode(name)
    return RESERVED_LABELS[name] if name in RESERVED_LABELS else generate(name)


def _look_up(symbol: str, table: SymbolTable) -> int:
    if symbol in table.labels:
        return table.labels[symbol]
    from morphloom.errors import suggest

    remedy = suggest(symbol, table.labels) if symbol else "Put exactly one space between symbols."
    raise ValueError(f"{symbol!r} is not in the symbol table {table.name}. {remedy}")
