"""What the labels of another tool's FST stand for, as its symbol tables tell."""

import re
from collections.abc import Iterable, Mapping

from morphloom.errors import MorphloomError

SymbolTable = Mapping[int, str]
EPSILON_NAMES = ("@0@", "@_EPSILON_SYMBOL_@", "<eps>", "<epsilon>", "<>", "ε")
WILDCARDS = ("@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@")
_ESCAPED = {"<space>": " ", "<SPACE>": " ", "@_SPACE_@": " ", "@_TAB_@": "\t", "@_COLON_@": ":"}


def spell_labels(labels: Iterable[int], table: SymbolTable, name: str) -> dict[int, str]:
    """The text of each label. One that is missing from the result is a byte or a code point as it stands."""
    letters = [(label, symbol) for label, symbol in table.items() if len(symbol) == 1 and label]
    by_code = bool(letters) and all(ord(symbol) == label for label, symbol in letters)
    texts = {}
    for label in labels:
        symbol = table.get(label)
        if by_code and (symbol is None or (label < 256 and _names_a_code(symbol, label))):
            continue
        if symbol is None:
            raise MorphloomError(f"{name} has the label {label}, which its symbol table lacks. Give the right table.")
        if re.fullmatch(r"@[PNRDCUE]\.[^@]+@", symbol):
            raise MorphloomError(
                f"{name} has flag diacritics, such as {symbol}. "
                "Remove them first, with hfst-eliminate-flags or foma's `eliminate flags`."
            )
        texts[label] = _ESCAPED.get(symbol, symbol)
    return texts


def _names_a_code(symbol: str, label: int) -> bool:
    """Tables of bytes name the invisible ones as `<0xC3>` or `<LF>`."""
    return bool(
        re.fullmatch(r"<0x[0-9A-Fa-f]+>" if label > 127 else "<.+>" if label <= 32 or label == 127 else "", symbol)
    )


def lists_words(texts: Iterable[str]) -> bool:
    """Whether an FST's symbols are whole words, which stand between spaces, rather than letters and tags."""
    symbols = list(texts)
    return 2 * sum(len(symbol) > 1 and symbol.isalpha() for symbol in symbols) > len(symbols) and " " not in symbols
