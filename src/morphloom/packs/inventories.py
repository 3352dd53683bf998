"""Counts the strings of the rules that `[inventories]` names, such as a pack's suffixes."""

from collections.abc import Mapping
from graphlib import TopologicalSorter

import pynini

from morphloom.errors import MorphloomError, suggest


def count_inventories(inventories: Mapping[str, str], fsts: Mapping[str, bytes], place: str) -> dict[str, int]:
    """Each rule's number of distinct input strings."""
    sizes = {}
    for name, rule in inventories.items():
        if rule not in fsts:
            remedy = suggest(rule, fsts)
            raise MorphloomError(f"{place}: inventories.{name} names {rule}, which no grammar exports. {remedy}")
        strings = pynini.arcmap(pynini.Fst.read_from_string(fsts[rule]), map_type="rmweight")
        if strings.project("input").rmepsilon().properties(pynini.CYCLIC, True) == pynini.CYCLIC:
            raise MorphloomError(f"{place}: inventories.{name} names {rule}, which is endless. Take out its * or +.")
        sizes[name] = _count_paths(pynini.determinize(strings))
    return sizes


def _count_paths(fst: pynini.Fst) -> int:
    targets = {state: [arc.nextstate for arc in fst.arcs(state)] for state in fst.states()}
    not_final = pynini.Weight.zero(fst.weight_type())
    paths: dict[int, int] = {}
    for state in TopologicalSorter(targets).static_order():
        paths[state] = (fst.final(state) != not_final) + sum(paths[target] for target in targets[state])
    return paths.get(fst.start(), 0)
