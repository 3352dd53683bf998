"""The vocabularies as one transducer, from the keys that a rule looks up to the display forms that it writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from os.path import commonprefix

import pynini

from morphloom.export.static.capitals import in_case
from morphloom.export.static.machine import Numbering, decode_pairs, weight
from morphloom.export.static.steps import Open
from morphloom.export.static.word_graph import word_graph
from morphloom.kernel import Trie
from morphloom.runtime.bindings import Binding
from morphloom.vocabulary.entries import Entries

CLOSE_LABEL = 0x200000  # above every character; the labels of `Open` steps follow
Row = tuple[str, str, float]  # a key, what is written for it, and its cost


def read_entries(vocabulary: Trie | None, as_bytes: bool) -> Entries:
    assert vocabulary is not None
    entries = Entries(*vocabulary.entries())
    return entries._replace(keys=[key.encode("latin-1").decode() for key in entries.keys]) if as_bytes else entries


class Lexicon:
    """One state lies between lookups. After a slot that will be copied, one for each class of words does."""

    def __init__(self, bindings: Sequence[Binding], as_bytes: bool) -> None:
        self.bindings = bindings
        self.entries = cache(partial(read_entries, as_bytes=as_bytes))
        self._listed = cache(self._build_listed)

    def letters(self) -> set[str]:
        vocabularies = {binding.vocabulary for binding in self.bindings if binding.kind == "slot"}
        return set().union(*("".join(self.entries(vocabulary).keys) for vocabulary in vocabularies))

    def transducer(self, labels: Mapping[Open, int], alphabet: set[str], class_count: int) -> pynini.Fst:
        """A copy must be of the same class as its original, so with a class for each word it is exact."""
        plain = pynini.Fst()
        for lookup, label in labels.items():
            if not (lookup.copied or lookup.is_copy):
                binding = self.bindings[lookup.slot]
                words = self._words(lookup) if lookup.listed else self._unlisted(binding, alphabet)
                plain.union(_reading(label) + words)
        copies = _Copies()
        for lookup, label in labels.items():
            if lookup.copied or lookup.is_copy:
                binding = self.bindings[lookup.slot]
                classes = self._classes(binding.vocabulary, class_count)
                for key, text, cost in self._rows(binding.vocabulary, binding.min_length, lookup):
                    copies.add(lookup, label, _aligned(key, text), cost * binding.scale, classes[key])
        return (plain + _reading(CLOSE_LABEL)).union(copies.fst).closure().arcsort()

    def _classes(self, vocabulary: Trie | None, count: int) -> dict[str, int]:
        """Dealt out by rank, so that no two common words share a class."""
        keys, costs, *_ = self.entries(vocabulary)
        return {key: rank % count for rank, (_, key) in enumerate(sorted(zip(costs, keys, strict=True)))}

    def _rows(self, vocabulary: Trie | None, min_length: int, lookup: Open) -> Iterator[Row]:
        for key, cost, display in zip(*self.entries(vocabulary)[:3], strict=True):
            if len(key) < min_length or lookup.capital not in (None, display[:1] != display[:1].lower()):
                continue
            if lookup.first or lookup.rest:
                display = in_case(display[:1], lookup.first) + in_case(display[1:], lookup.rest)
            yield key, display if lookup.shown else "", cost

    def _words(self, lookup: Open) -> pynini.Fst:
        binding = self.bindings[lookup.slot]
        words = self._listed(binding.vocabulary, binding.min_length, replace(lookup, slot=0))
        return pynini.arcmap(words, map_type="power", power=binding.scale) if binding.scale else _free(words)

    def _build_listed(self, vocabulary: Trie | None, min_length: int, lookup: Open) -> pynini.Fst:
        """Built as an acceptor of letter pairs, so that words with like endings share them."""
        codes = Numbering({("", ""): 0})
        acceptor = word_graph(
            ("".join(map(chr, map(codes.__getitem__, _aligned(key, text)))) if lookup.shown else key, cost)
            for key, text, cost in self._rows(vocabulary, min_length, lookup)
        )
        if not lookup.shown:
            return pynini.arcmap(acceptor, map_type="output_epsilon")
        return decode_pairs(acceptor, [(_label(key), _label(text)) for key, text in codes])

    def _unlisted(self, binding: Binding, alphabet: set[str]) -> pynini.Fst:
        """Any word but those whose listed cost is higher, which they must pay."""
        assert binding.unlisted is not None
        fixed, per_character = binding.unlisted
        keys, costs, *_ = self.entries(binding.vocabulary)
        dear = [
            key
            for key, cost in zip(keys, costs, strict=True)
            if cost * binding.scale >= fixed + per_character * len(key)
        ]
        long_enough = pynini.Fst()
        long_enough.add_states(binding.min_length + 1)
        long_enough.set_start(0)
        long_enough.set_final(binding.min_length, fixed)
        for state in long_enough.states():
            for letter in sorted(alphabet):
                target = min(state + 1, binding.min_length)
                long_enough.add_arc(state, pynini.Arc(ord(letter), 0, weight(per_character), target))
        return pynini.compose(_all_but(dear, alphabet), long_enough) if dear else long_enough


def _all_but(words: list[str], alphabet: set[str]) -> pynini.Fst:
    """The complement. States with the same letters share their way out, which would otherwise be most of it."""
    fst = word_graph((word, 0.0) for word in words)
    states, free = list(fst.states()), weight(0.0)
    outside = fst.add_state()
    fst.set_final(outside)

    @cache
    def way_out(labels: frozenset[int]) -> int:
        state: int = fst.add_state()
        for label in sorted(labels):
            fst.add_arc(state, pynini.Arc(label, label, free, outside))
        return state

    every, used = frozenset(map(ord, alphabet)), frozenset(map(ord, "".join(words)))
    for label in sorted(every):
        fst.add_arc(outside, pynini.Arc(label, label, free, outside))
    for state in states:
        fst.set_final(state, free if fst.final(state) != free else pynini.Weight.zero("tropical"))
        for labels in (used.difference(arc.ilabel for arc in fst.arcs(state)), every - used):
            fst.add_arc(state, pynini.Arc(0, 0, free, way_out(labels)))
    return fst


class _Copies:
    """A tree of beginnings leads to the state of each class, and a tree of endings leads away from it."""

    def __init__(self) -> None:
        self.fst = pynini.Fst()
        self.fst.add_states(2)
        self.fst.set_start(0)
        self.fst.set_final(1)
        self._class_states: dict[tuple[int, int], int] = {}
        self._tree: dict[tuple[int, int, int, bool], int] = {}

    def add(self, lookup: Open, label: int, pairs: list[tuple[str, str]], cost: float, word_class: int) -> None:
        if (lookup.slot, word_class) not in self._class_states:
            self._class_states[lookup.slot, word_class] = self.fst.add_state()
        waiting = self._class_states[lookup.slot, word_class]
        labels = [(_label(key), _label(text)) for key, text in pairs]
        if lookup.is_copy:
            state = self._walk(waiting if lookup.copied else 1, [(CLOSE_LABEL, 0), *reversed(labels)], True)
            self.fst.add_arc(waiting, pynini.Arc(label, 0, weight(0.0), state))
        else:
            state = self._walk(0, [(label, 0), *labels], False)
            self.fst.add_arc(state, pynini.Arc(CLOSE_LABEL, 0, weight(cost), waiting))

    def _walk(self, state: int, labels: list[tuple[int, int]], backwards: bool) -> int:
        for pair in labels:
            if (branch := (state, *pair, backwards)) not in self._tree:
                new = self._tree[branch] = self.fst.add_state()
                source, target = (new, state) if backwards else (state, new)
                self.fst.add_arc(source, pynini.Arc(*pair, weight(0.0), target))
            state = self._tree[branch]
        return state


def _label(character: str) -> int:
    return ord(character) if character else 0


def _reading(label: int) -> pynini.Fst:
    fst = pynini.Fst()
    fst.add_states(2)
    fst.set_start(0)
    fst.set_final(1)
    return fst.add_arc(0, pynini.Arc(label, 0, weight(0.0), 1))


def _free(fst: pynini.Fst) -> pynini.Fst:
    return pynini.arcmap(fst, map_type="rmweight")


def _aligned(key: str, text: str) -> list[tuple[str, str]]:
    """Letter against letter, with a common ending kept in step."""
    if len(key) == len(text) or key[-1] != text[-1:]:
        return list(zip_longest(key, text, fillvalue=""))
    kept = len(commonprefix([key[:0:-1], text[:0:-1]]))
    ending = key[len(key) - kept :]
    return [
        *zip_longest(key[: len(key) - kept], text[: len(text) - kept], fillvalue=""),
        *zip(ending, ending, strict=True),
    ]
