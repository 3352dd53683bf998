"""Names the ends of slots, so that a grammar names each slot once.

Thrax cannot make `[</noun>]` from `[<noun>]`, so `InSlot` ends every slot with `[</>]`. The kernel wants the name.
"""

import pynini
from pynini import Fst

from morphloom.compiler.build import Compiled
from morphloom.compiler.operations.inspection import has, labels_on
from morphloom.runtime.bindings import slot_closed, slot_opened

SLOT_END = "</>"
INPUT, OUTPUT = 0, 1


def name_slot_ends(compiled: Compiled) -> Compiled:
    """The same rules, with each `[</>]` named after the slot that it ends. One that ends no slot stays as it is."""
    if SLOT_END not in compiled.generated_symbols.values():
        return compiled
    marks = dict(compiled.generated_symbols)
    fsts = {name: _name_in_rule(data, marks) for name, data in compiled.fsts.items()}
    return compiled._replace(fsts=fsts, generated_symbols=marks)


def _name_in_rule(data: bytes, marks: dict[int, str]) -> bytes:
    """Both tapes count, since a rule that generates forms reads analyses."""
    rule = original = Fst.read_from_string(data)
    for tape in (INPUT, OUTPUT):
        if _label(SLOT_END, marks) in (labels := labels_on(rule, tape) - {0}):
            namer = _namer(labels, marks)
            rule = pynini.compose(rule, namer) if tape == OUTPUT else pynini.compose(namer.invert(), rule)
    if rule is original:
        return data
    if has(rule, pynini.ACYCLIC):
        rule.topsort()
    return bytes(rule.write_to_string())


def _namer(labels: set[int], marks: dict[int, str]) -> Fst:
    """Copies strings of `labels`. It has a state for each slot that may be open, and one for none."""
    namer = Fst()
    outside, free = namer.add_state(), pynini.Weight.one(namer.weight_type())
    namer.set_start(outside)
    slots = {label: slot for label in sorted(labels) if (slot := slot_opened(marks.get(label, "")))}
    inside = {label: namer.add_state() for label in slots}
    closing = {label: outside for label in labels if slot_closed(marks.get(label, "")) is not None}
    targets, unnamed = inside | closing, _label(SLOT_END, marks)
    ends = {outside: unnamed} | {inside[label]: _label(f"</{slot}>", marks) for label, slot in slots.items()}
    for state, end in ends.items():
        namer.set_final(state)
        for label in sorted(labels):
            namer.add_arc(state, pynini.Arc(label, end if label == unnamed else label, free, targets.get(label, state)))
    return namer


def _label(mark: str, marks: dict[int, str]) -> int:
    """Adds the mark to `marks` if it is new."""
    label = next((label for label, known in marks.items() if known == mark), max(marks) + 1)
    marks[label] = mark
    return label
