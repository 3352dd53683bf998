"""A vocabulary's entries: folded keys, each with a cost and a display form."""

from math import log
from typing import NamedTuple

from morphloom.errors import MorphloomError
from morphloom.kernel import Folding, Trie, build_trie
from morphloom.vocabulary.word_list import WordList

BILLION = 1e9  # a pack's counts are per billion words
MAX_ENTRY_LENGTH = 1000  # longer words are never analysed


class Entries(NamedTuple):
    """Parallel lists, sorted by key. A cost is the negative natural logarithm of a probability."""

    keys: list[str]
    costs: list[float]
    displays: list[str]


def build_table(*vocabularies: Entries) -> bytes:
    try:
        return build_trie(vocabularies)
    except ValueError as error:
        raise MorphloomError(f"a vocabulary is too large: {error}. Leave out its rarest words.") from None


def fold_entries(
    listed: WordList, folding: Folding, as_bytes: bool, total: float | None = None, displays: list[str] | None = None
) -> Entries:
    """Words that fold alike pool their counts, and the commonest (then the first) is displayed."""
    keys, counts, displays = folding.fold_all(listed.words, as_bytes), listed.counts, displays or listed.words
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
            entries.displays.append(displays[index])
            continue
        pooled += count
        entries.costs[-1] = log_total - log(pooled)
        if count > highest:
            highest, entries.displays[-1] = count, displays[index]
    return entries


def filtered_entries(own: Entries, folded_lemmas: list[str], user: Trie) -> Entries:
    """Those of a pack's entries whose form or lemma the user lists, at the user's cost."""
    entries = Entries([], [], [])
    for key, lemma, folded_lemma in zip(own.keys, own.displays, folded_lemmas, strict=True):
        if found := user.get(key) or user.get(folded_lemma):
            entries.keys.append(key)
            entries.costs.append(found[1])
            entries.displays.append(lemma)
    return entries


def extended_entries(own: Entries, user: Entries) -> Entries:
    """A pack's entries, and the user's other words as its rarest, in the order of their counts."""
    lowest = min(user.costs, default=0.0)
    rows = {key: (log(BILLION) + (cost - lowest) / 100, shown) for key, cost, shown in zip(*user, strict=True)}
    rows |= {key: (cost, shown) for key, cost, shown in zip(*own, strict=True)}
    keys = sorted(rows)
    return Entries(keys, [rows[key][0] for key in keys], [rows[key][1] for key in keys])
