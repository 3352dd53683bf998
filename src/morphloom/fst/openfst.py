"""The header and symbol tables of an OpenFst binary. The kernel reads the states."""

import struct
from collections.abc import Mapping

from morphloom.hints import Any, NamedTuple

FST_MAGIC = struct.pack("<i", 2125659606)
SYMBOLS_MAGIC = struct.pack("<i", 2125658996)
HAS_INPUT_SYMBOLS, HAS_OUTPUT_SYMBOLS, IS_ALIGNED = 1, 2, 4
EXPANDED_AND_MUTABLE = 3
CONST_STATE_BYTES = 20
CONST_ALIGNMENT = 16

Symbols = dict[int, memoryview]


class Cursor:
    """Reads OpenFst's little-endian fields. Raises ValueError at the end of the data."""

    def __init__(self, data: memoryview, at: int = 0) -> None:
        self.data, self.at = data, at

    def take(self, size: int) -> memoryview:
        if size < 0 or not 0 <= self.at <= len(self.data) - size:
            raise ValueError("it is cut short")
        self.at += size
        return self.data[self.at - size : self.at]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def string(self) -> memoryview:
        return self.take(self.unpack("<i")[0])

    def text(self) -> str:
        return str(self.string(), "utf-8", "replace")

    def symbols(self) -> Symbols:
        if self.take(4) != SYMBOLS_MAGIC:
            raise ValueError("a symbol table is unreadable")
        self.string()
        _, count = self.unpack("<qq")
        pairs = ((self.string(), self.unpack("<q")[0]) for _ in range(count))
        return {label: symbol for symbol, label in pairs}


class FstBinary(NamedTuple):
    data: memoryview
    fst_type: str
    arc_type: str
    start: int
    state_count: int
    input_symbols: Symbols | None
    output_symbols: Symbols | None
    body: memoryview
    const_arcs_at: int | None


def parse_fst(data: memoryview, start: int = 0) -> FstBinary:
    """The FST that fills `data` from `start` on."""
    cursor = Cursor(data, start)
    if cursor.take(4) != FST_MAGIC:
        raise ValueError("it is not an OpenFst binary")
    fst_type, arc_type = cursor.text(), cursor.text()
    version, flags, _, start_state, state_count, _ = cursor.unpack("<iiQqqq")
    input_symbols = cursor.symbols() if flags & HAS_INPUT_SYMBOLS else None
    output_symbols = cursor.symbols() if flags & HAS_OUTPUT_SYMBOLS else None
    alone, const_arcs_at = data[start:], None
    if fst_type == "const":
        const_arcs_at = state_count * CONST_STATE_BYTES
        if version == 1 or flags & IS_ALIGNED:
            header = data[start : cursor.at]
            cursor.at += -cursor.at % CONST_ALIGNMENT
            if start % CONST_ALIGNMENT:  # padding counts from the start of the file, so an FST on its own needs other
                alone = memoryview(b"".join([header, bytes(-len(header) % CONST_ALIGNMENT), data[cursor.at :]]))
            const_arcs_at += -const_arcs_at % CONST_ALIGNMENT
    return FstBinary(
        alone,
        fst_type,
        arc_type,
        start_state,
        state_count,
        input_symbols,
        output_symbols,
        data[cursor.at :],
        const_arcs_at,
    )


def pack_string(data: bytes) -> bytes:
    return struct.pack("<i", len(data)) + data


def symbol_carrier(table_name: bytes, symbols: Mapping[int, bytes], arc_type: str = "standard") -> bytes:
    """An FST with no states, whose input symbol table holds `symbols`."""
    header = struct.pack("<iiQqqq", 2, HAS_INPUT_SYMBOLS, EXPANDED_AND_MUTABLE, -1, 0, 0)
    fields = [FST_MAGIC, pack_string(b"vector"), pack_string(arc_type.encode()), header]
    fields += [SYMBOLS_MAGIC, pack_string(table_name), struct.pack("<qq", max(symbols) + 1, len(symbols))]
    for label, symbol in symbols.items():
        fields += [pack_string(symbol), struct.pack("<q", label)]
    return b"".join(fields)
