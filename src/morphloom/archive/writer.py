"""Assembles an archive. The same contents always give the same bytes."""

import json
import struct
from collections.abc import Mapping

from morphloom.archive import layout
from morphloom.archive.manifest import Manifest
from morphloom.archive.reader import Archive
from morphloom.archive.records import as_plain
from morphloom.fst.openfst import pack_string, symbol_carrier

LABEL_BYTES = 8  # what follows a symbol in its table


def rewritten(
    archive: Archive,
    *,
    manifest: Manifest | None = None,
    fsts: Mapping[str, bytes] | None = None,
    tables: Mapping[str, bytes] | None = None,
) -> bytes:
    """The archive with some of its parts replaced."""
    return assemble(
        archive.fsts() if fsts is None else fsts,
        archive.generated_symbols(),
        manifest or archive.manifest,
        archive.tables() if tables is None else tables,
    )


def assemble(
    fsts: Mapping[str, bytes],
    generated_symbols: Mapping[int, str],
    manifest: Manifest | None = None,
    tables: Mapping[str, bytes] | None = None,
    arc_type: str = "standard",
) -> bytes:
    """`fsts` holds OpenFst binaries by key, and `tables` the kernel's lookup tables by name."""
    blob, places = bytearray(), {}
    for name, table in sorted((tables or {}).items()):
        blob += bytes(-len(blob) % layout.TABLE_ALIGNMENT)
        places[name] = [len(blob), len(table)]
        blob += table
    description = as_plain((manifest or Manifest()).replace(format=layout.FORMAT_VERSION, tables=places))
    payloads = {
        layout.CHECKSUM_KEY: b"0" * layout.CHECKSUM_DIGITS,
        layout.MANIFEST_KEY: json.dumps(description, separators=(",", ":")).encode(),
    }
    if blob:
        payloads[layout.TABLES_KEY] = bytes(blob)
    entries = dict(fsts)
    if generated_symbols:
        symbols = {0: b"<epsilon>"} | {label: name.encode() for label, name in sorted(generated_symbols.items())}
        entries[layout.SYMBOLS_KEY] = symbol_carrier(b"**Generated symbols", symbols, arc_type)

    data, positions, digits_at = bytearray(layout.FAR_MAGIC), [], 0
    for key in sorted([*payloads, *entries], key=str.encode):
        positions.append(len(data))
        data += pack_string(key.encode())
        if key in entries:
            data += entries[key]
            continue
        # Padding between entries breaks OpenFst's readers, so the table's name takes it.
        payload_at = len(data) + len(symbol_carrier(b"morphloom", {0: b""}, arc_type)) - LABEL_BYTES
        padding = -payload_at % layout.TABLE_ALIGNMENT
        data += symbol_carrier(b"morphloom" + b"_" * padding, {0: payloads[key]}, arc_type)
        if key == layout.CHECKSUM_KEY:
            digits_at = payload_at + padding
    data += struct.pack(f"<{len(positions) + 2}q", len(positions), *positions, len(positions))
    data[digits_at : digits_at + layout.CHECKSUM_DIGITS] = layout.checksum(memoryview(data), digits_at)
    return bytes(data)
