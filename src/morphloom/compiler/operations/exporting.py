"""Gives an FST the form that it has in an archive."""

from typing import Any

import pynini
from pynini import Fst

from morphloom.compiler.operations.context import Context
from morphloom.compiler.operations.inspection import has
from morphloom.fst.openfst import symbol_carrier

MONGOLIAN_VOWEL_SEPARATOR = 0x180E  # Thrax still counts it as a space


def export(context: Context, fst: Fst, generated: dict[str, int] | None = None, *modes: Any) -> Fst:
    """With --save_symbols, `modes` says which table each tape gets. A loaded FST has no mode, and keeps its own."""
    result = fst.copy()
    if has(result, pynini.ACYCLIC):
        result.topsort()
    for mode, attach in zip(modes, (result.set_input_symbols, result.set_output_symbols), strict=False):
        if mode is not None:
            carrier = Fst.read_from_string(symbol_carrier(*_table(mode, generated or {})))
            attach(carrier.input_symbols())
    return result


def _table(mode: Any, generated: dict[str, int]) -> tuple[bytes, dict[int, bytes]]:
    """The same names as in Thrax, which refuses to combine FSTs whose tables differ."""
    if mode == "byte":
        name = "**Byte symbols"
        symbols = {label: chr(label) if 32 < label < 127 else f"0x{label:02x}" for label in range(256)}
    elif mode == "utf8":
        name = "**UTF8 symbols"
        symbols = {label: f"0x{label:04x}" if _is_invisible(label) else chr(label) for label in range(0x10000)}
    else:
        own = {label: symbol.encode(errors="surrogateescape") for symbol, label in mode[1].items()}
        return mode[0].encode(errors="surrogateescape"), own or {0: b"<epsilon>"}
    symbols |= {0: "<epsilon>"} | {label: symbol for symbol, label in generated.items()}
    return name.encode(), {label: symbol.encode(errors="surrogatepass") for label, symbol in symbols.items()}


def _is_invisible(label: int) -> bool:
    return label < 32 or 127 <= label < 160 or chr(label).isspace() or label == MONGOLIAN_VOWEL_SEPARATOR
