"""Decides what an FST's labels mean, and has the kernel lay it out for searching."""

from collections.abc import Mapping

from morphloom.archive.layout import FIRST_GENERATED_LABEL
from morphloom.errors import MorphloomError, UsageError
from morphloom.fst.openfst import FstBinary, Symbols
from morphloom.fst.symbols import WILDCARDS, SymbolTable, lists_words, spell_labels
from morphloom.hints import NamedTuple, SupportsBytes
from morphloom.kernel import SPECIAL_INPUTS, Graph, build_rule
from morphloom.runtime.bindings import slot_closed, slot_opened
from morphloom.runtime.long_symbols import FIRST_TOKEN, MAX_TOKENS

LABEL_KINDS = ("utf8", "byte")
UNREADABLE = 0x110000  # no character has this code, so no text can match a generated symbol


class RuleTable(NamedTuple):
    table: SupportsBytes
    marks: list[str]
    labels: str
    literals: list[str]  # symbols of several characters, which follow the marks in the kernel's numbering
    tokens: dict[str, str]  # such symbols on the input side, and the character that each is read as
    unread_tags: list[str]


class _Side(NamedTuple):
    """Each label is a byte or code point, a symbol table's text, or a generated symbol."""

    codes: list[int]
    texts: dict[int, str]
    marks: dict[int, str]


def read_graph(fst: FstBinary, name: str) -> Graph:
    if fst.fst_type not in ("vector", "const"):
        raise MorphloomError(f"{name} is a {fst.fst_type} FST. Convert it with: fstconvert --fst_type=vector")
    if fst.arc_type != "standard":
        raise MorphloomError(f"{name} has {fst.arc_type} arcs. Convert it with: fstmap --map_type=to_std")
    return Graph(fst.body, fst.state_count, fst.start, fst.const_arcs_at)


def infer_labels(graph: Graph, generated: Mapping[int, str]) -> str:
    """Labels from 128 to 255 are bytes if they spell UTF-8, or include controls that no text has."""
    high = {label for side in (0, 1) for label in graph.labels(side) if label > 127 and label not in generated}
    if not high or max(high) > 255:
        return "utf8"
    return "byte" if min(high) < 0xA0 or (max(high) >= 0xC0 and graph.spells_utf8()) else "utf8"


def build_rule_table(
    fst: FstBinary,
    name: str,
    generated: Mapping[int, str],
    labels: str | None = None,
    inverse: bool = False,
    tags: bool = False,
    tables: tuple[SymbolTable | None, SymbolTable | None] = (None, None),
) -> RuleTable:
    """With `tags`, text can spell generated symbols. `tables` take the place of the FST's own symbol tables."""
    if labels not in (None, *LABEL_KINDS, "symbol"):
        raise UsageError(f"labels must be utf8, byte or symbol, not {labels!r}.")
    graph, input_side = read_graph(fst, name), int(inverse)
    attached = fst.input_symbols, fst.output_symbols
    sides = [
        _read_side(graph.labels(side), tables[side] or _decoded(attached[side]), generated, name) for side in (0, 1)
    ]
    read, written = sides[input_side], sides[1 - input_side]
    if labels == "symbol" and (read.codes or written.codes):
        raise MorphloomError(f"{name} has no table of its symbols. Give it with --isymbols and --osymbols.")
    labels = labels or _infer_from_sides(graph, read, written)
    for label in (*read.codes, *written.codes):
        if labels == "byte" and label > 255:
            raise MorphloomError(f"{name} has the label {label}, which is not a byte. Use --labels utf8.")
        if label > 0x10FFFF or 0xD800 <= label < 0xE000:
            raise MorphloomError(f"{name} has the label {label}, which is not a character. Relabel it by code point.")

    # Generating, a boundary or a guard is part of the analysis that is read, and no part of the word.
    special = {"other"} if inverse and tags else SPECIAL_INPUTS
    unwritten = set(SPECIAL_INPUTS) - {"other"} if inverse else set()
    spelt = read.texts | {label: f"[{mark}]" for label, mark in read.marks.items() if tags and mark not in special}
    long_symbols = sorted({text for text in spelt.values() if len(text) > 1 or labels == "symbol"})
    if len(long_symbols) > MAX_TOKENS:
        raise MorphloomError(f"{name} reads {len(long_symbols):,} different symbols, and the limit is {MAX_TOKENS:,}.")
    tokens = {text: chr(code) for code, text in enumerate(long_symbols, FIRST_TOKEN)}
    inputs: dict[int, int | str] = {label: label for label in read.codes}
    inputs |= {label: mark if mark in special else UNREADABLE for label, mark in read.marks.items()}
    inputs |= {label: ord(tokens.get(text, text)) for label, text in spelt.items()}

    # Sorted by name, so that ties do not depend on the order of imports.
    marks = sorted(set(written.marks.values()) - unwritten)
    texts = {label: text + " " * (labels == "symbol") for label, text in written.texts.items()}
    literals = sorted({text for text in texts.values() if len(text) > 1})
    mark_codes = {mark: -1 - index for index, mark in enumerate(marks)}
    literal_codes = {text: -1 - index for index, text in enumerate(literals, len(marks))}
    outputs = {label: label for label in written.codes}
    outputs |= {label: mark_codes.get(mark, 0) for label, mark in written.marks.items()}
    outputs |= {label: literal_codes.get(text) or ord(text) for label, text in texts.items()}
    writers: dict[int | str, int] = {code: label for label, code in outputs.items() if code > 0}
    writers |= {mark: label for label, mark in written.marks.items() if mark == "other"}
    copied = {label: writers[code] for label, code in inputs.items() if code in writers}
    opening = {label for label, mark in written.marks.items() if slot_opened(mark) is not None}
    closing = {label for label, mark in written.marks.items() if slot_closed(mark) is not None}
    table = build_rule(graph, input_side, inputs, outputs, copied, opening, closing, labels == "byte" and not tokens)
    unread = sorted(f"[{read.marks[label]}]" for label, code in inputs.items() if code == UNREADABLE)
    return RuleTable(table, marks, labels, literals, tokens, unread)


def _decoded(symbols: Symbols | None) -> SymbolTable:
    return {label: str(symbol, "utf-8", "replace") for label, symbol in (symbols or {}).items()}


def _read_side(labels: list[int], table: SymbolTable, generated: Mapping[int, str], name: str) -> _Side:
    """pynini's files do not name their generated symbols, so the number stands in, as pynini also allows."""
    marks = {label: table.get(label, str(label)) for label in labels if 0 <= label - FIRST_GENERATED_LABEL < 0x10000}
    marks |= {label: generated[label] for label in labels if label in generated}
    marks |= {label: "other" for label in labels if table.get(label) in WILDCARDS}
    plain = [label for label in labels if label not in marks]
    texts = spell_labels(plain, table, name) if table else {}
    return _Side([label for label in plain if label not in texts], texts, marks)


def _infer_from_sides(graph: Graph, read: _Side, written: _Side) -> str:
    if not (read.codes or written.codes) and lists_words(read.texts.values()):
        return "symbol"
    if not all(text.isascii() for side in (read, written) for text in side.texts.values() if len(text) == 1):
        return "utf8"
    return infer_labels(graph, {**read.texts, **read.marks, **written.texts, **written.marks})
