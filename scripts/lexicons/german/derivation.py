"""Recognises a split that only cuts through an affix: Bet·rüger, Pöbel·ei."""

from . import facts


def cuts_through_prefix(word, first, attested):
    """Whether `first` is a prefix with the first letters of the word that follows it."""
    for cut in range(max(2, len(first) - 3), len(first)):
        if word[:cut] in facts.PREFIXES and len(rest := word[cut:]) > 3:
            stems = [rest.removesuffix(suffix) for suffix in facts.DEVERBAL_SUFFIXES if rest.endswith(suffix)]
            verbs = (stem + ending for stem in stems for ending in ("en", "n"))
            if rest in attested or rest.capitalize() in attested:
                return True
            if any(verb in attested and word[:cut] + verb in attested for verb in verbs):
                return True
    return False


def cuts_through_suffix(word, cut):
    """Only a long suffix is proof enough: Botsch·after."""
    return any(word[start:] in facts.SUFFIXES for start in range(max(2, cut - 4), min(cut, len(word) - 4)))


def bases_before_suffix(word, last):
    """What the word may be derived from, by a suffix other than its proposed head."""
    return [
        word.removesuffix(suffix) for suffix in facts.TRANSPARENT_SUFFIXES if word.endswith(suffix) and suffix != last
    ]
