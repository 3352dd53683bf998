"""A vocabulary's entries: folded keys, each with a lemma, a cost, a class and tags."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from morphloom.errors import MorphloomError
from morphloom.kernel import Folding, Trie, build_trie
from morphloom.vocabulary.word_list import WordList

BILLION = 1e9  # a pack's counts are per billion words
MAX_ENTRY_LENGTH = 1000  # longer words are never analysed


class Entries(NamedTuple):
    """Parallel lists, sorted by key. A key may have several entries.

    A cost is the negative natural logarithm of a probability. `classes` and `tags` are empty if no entry has one.
    """

    keys: list[str]
    costs: list[float]
    lemmas: list[str]
    classes: Sequence[str] = ()
    tags: Sequence[str] = ()

    def chosen(self, places: list[int], costs: list[float]) -> "Entries":
        """Some of the entries, at other costs."""
        columns = self.keys, self.lemmas, self.classes, self.tags
        keys, lemmas, classes, tags = ([column[place] for place in places] if column else [] for column in columns)
        return Entries(keys, costs, lemmas, classes, tags)


def build_table(vocabularies: Sequence[Entries], has_byte_keys: bool) -> bytes:
    try:
        return build_trie(vocabularies, has_byte_keys)
    except ValueError as error:
        raise MorphloomError(f"a vocabulary is too large: {error}. Leave out its rarest words.") from None


def fold_entries(
    listed: WordList, folding: Folding, as_bytes: bool, total: float | None = None, lemmas: list[str] | None = None
) -> Entries:
    """Words that fold alike pool their counts, and the commonest (then the first) gives the lemma."""
    keys, counts, lemmas = folding.fold_all(listed.words, as_bytes), listed.counts, lemmas or listed.words
    log_total = log(total or sum(counts) or 1.0)
    entries = Entries([], [], [])
    previous, pooled, highest = None, 0.0, 0.0
    for index in sorted(range(len(keys)), key=keys.__getitem__):
        key, count = keys[index], counts[index]
        if not count or not 0 < len(key) <= MAX_ENTRY_LENGTH:
            continue
        if key != previous:
            previous, pooled, highest = key, count, count
            entries.keys.append(key)
            entries.costs.append(log_total - log(count))
            entries.lemmas.append(lemmas[index])
            continue
        pooled += count
        entries.costs[-1] = log_total - log(pooled)
        if count > highest:
            highest, entries.lemmas[-1] = count, lemmas[index]
    return entries


def filtered_entries(own: Entries, folded_lemmas: list[str], user: Trie) -> Entries:
    """Those of a pack's entries whose form or lemma the user lists, at the user's cost."""
    found = [user.get(key) or user.get(lemma) for key, lemma in zip(own.keys, folded_lemmas, strict=True)]
    return own.chosen([place for place, listed in enumerate(found) if listed], [one[0][1] for one in found if one])


def extended_entries(own: Entries, user: Entries) -> Entries:
    """A pack's entries, and the user's other words as its rarest, in the order of their counts."""
    lowest, known = min(user.costs, default=0.0), set(own.keys)
    blanks = [""] * len(user.keys)
    both = Entries(
        own.keys + user.keys,
        own.costs + [log(BILLION) + (cost - lowest) / 100 for cost in user.costs],
        own.lemmas + user.lemmas,
        own.classes and [*own.classes, *blanks],
        own.tags and [*own.tags, *blanks],
    )
    places = [place for place, key in enumerate(both.keys) if place < len(own.keys) or key not in known]
    places.sort(key=both.keys.__getitem__)
    return both.chosen(places, [both.costs[place] for place in places])
