"""Assembles an archive. The same contents always give the same bytes."""

import json
import struct
import zlib
from collections.abc import Collection, Mapping

from morphloom.archive import layout
from morphloom.archive.manifest import Manifest, Pack
from morphloom.archive.reader import Archive
from morphloom.archive.records import as_plain
from morphloom.fst.openfst import pack_string, symbol_carrier

LABEL_BYTES = 8  # what follows a symbol in its table


def rewritten(archive: Archive, *, pack: Pack | None = None, more_fsts: Mapping[str, bytes] | None = None) -> bytes:
    """The archive with each rule in an entry of its own, where other tools find it, and perhaps other settings."""
    manifest, tables = archive.manifest, archive.tables()
    if pack is not None:
        manifest = manifest.replace(pack=pack)
        tables.pop(layout.ANSWERS_TABLE, None)  # they hold for the old settings only
    deflated = [name for name in tables if archive.is_deflated(name)]
    return assemble(
        {**archive.fsts(), **(more_fsts or {})}, archive.generated_symbols(), manifest, tables, deflated=deflated
    )


def assemble(
    fsts: Mapping[str, bytes],
    generated_symbols: Mapping[int, str],
    manifest: Manifest | None = None,
    tables: Mapping[str, bytes] | None = None,
    arc_type: str = "standard",
    deflated: Collection[str] = (),
) -> bytes:
    """`fsts` holds OpenFst binaries by key, and `tables` the kernel's by name. `deflated` names some of either."""
    entries = {key: fst for key, fst in fsts.items() if key not in deflated}
    hidden = {layout.DEFLATED_RULE_PREFIX + key: fst for key, fst in fsts.items() if key in deflated}
    blob, places = bytearray(), {}
    for name, table in sorted({**(tables or {}), **hidden}.items()):
        blob += bytes(-len(blob) % layout.TABLE_ALIGNMENT)
        stored = zlib.compress(table) if name in deflated or name in hidden else table
        places[name] = [len(blob), len(stored)] + [len(table)] * (stored is not table)
        blob += stored
    description = as_plain((manifest or Manifest()).replace(format=layout.FORMAT_VERSION, tables=places))
    payloads = {
        layout.CHECKSUM_KEY: b"0" * layout.CHECKSUM_DIGITS,
        layout.MANIFEST_KEY: json.dumps(description, separators=(",", ":")).encode(),
    }
    if blob:
        payloads[layout.TABLES_KEY] = bytes(blob)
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
