"""Questions about an FST, and words for the answers."""

import struct
from collections.abc import Iterable
from typing import Any

import pynini
from pynini import Fst

from morphloom.archive.layout import FIRST_GENERATED_LABEL
from morphloom.compiler.operations.context import Fault
from morphloom.compiler.options import TROPICAL
from morphloom.compiler.syntax.strings import RESERVED_LABELS
from morphloom.fst.openfst import Cursor

MOST_LABELS_SHOWN = 8
RESERVED_NAMES = {label: f"[{name}]" for name, label in RESERVED_LABELS.items()}


def has(fst: Fst, properties: Any) -> bool:
    return bool(fst.properties(properties, True) == properties)


def is_empty(fst: Fst) -> bool:
    """Only for a trimmed FST."""
    return bool(fst.start() == pynini.NO_STATE_ID)


def require_acceptor(fst: Fst, role: str, *, unweighted: bool = True) -> None:
    if not has(fst, pynini.ACCEPTOR):
        raise Fault(f"{role} must be an acceptor, but it changes its input. Use Project[…, 'input'] on it.")
    if unweighted and not has(fst, pynini.UNWEIGHTED):
        raise Fault(f"{role} must have no weights, but it is weighted. Use RmWeight[…] on it.")


def label_pairs(fst: Fst) -> list[tuple[int, int]]:
    """The distinct pairs on its arcs. An encoder collects them far faster than a loop over the arcs would."""
    encoder = pynini.EncodeMapper(fst.arc_type(), encode_labels=True)
    pynini.encode(fst, encoder)
    return encoded_pairs(encoder)


def encoded_pairs(encoder: pynini.EncodeMapper) -> list[tuple[int, int]]:
    """In the order of their codes, which begin at 1."""
    cursor = Cursor(memoryview(encoder.write_to_string()), 4)
    cursor.string()
    _, count = cursor.unpack("<BQ")
    entry = struct.Struct("<ii8x" if encoder.arc_type() == "log64" else "<ii4x")
    return list(entry.iter_unpack(cursor.take(count * entry.size)))


def labels_on(fst: Fst, tape: int) -> set[int]:
    """Tape 0 is the input, and 1 the output."""
    return {pair[tape] for pair in label_pairs(fst)} - {0}


def tropical(fst: Fst) -> Fst:
    return fst if fst.arc_type() == TROPICAL else pynini.arcmap(fst, map_type="to_std")


def best_output(fst: Fst) -> list[int]:
    labels: list[int] = pynini.shortestpath(tropical(fst)).paths().olabels()
    return [label for label in labels if label]


def show_label(label: int) -> str:
    if FIRST_GENERATED_LABEL <= label <= 0x10FFFF:
        return chr(label)  # the scheduler knows its name
    if 0 <= label < FIRST_GENERATED_LABEL and chr(label).isprintable():
        return chr(label)
    return RESERVED_NAMES.get(label, f"[{label}]")


def show_labels(labels: Iterable[int]) -> str:
    """From 128 to 255, nothing tells a byte from a code point, so the number is given too."""
    ordered = sorted(labels)
    shown = [f'"{show_label(label)}"' + f" ({label})" * (160 < label < 256) for label in ordered[:MOST_LABELS_SHOWN]]
    return ", ".join(shown) + f" and {len(ordered) - len(shown)} more" * (len(ordered) > len(shown))
