"""Finds the names that would be taken for compounds: Stein·meier, Schar·ping."""

from collections import Counter
from math import inf, log

from . import facts

# A split that costs more than this is too weak to break a word that never inflects.
WEAK_SPLIT = 23.0
MAX_LENGTH = 13
NAME_ODDS = 0.0004


class NameParts:
    """How often each part stands in the dictionary's surnames, against how often in its compounds."""

    def __init__(self, usage):
        self.usage, self.firsts, self.lasts = usage, Counter(), Counter()
        for name in (one.lemma for one in usage.lexemes if one.kind == "person"):
            for first, last in usage.splits(name):
                self.firsts[first] += 1
                self.lasts[last] += 1

    def head_odds(self, head):
        return (self.lasts[head] + 0.05) / (self.usage.head_counts.get((True, head), 0) + 3)

    def odds(self, word):
        """Of the split that looks least like a name."""
        uses = self.usage.modifier_counts
        splits = self.usage.splits(word.capitalize())
        odds = (self.head_odds(last) * (self.firsts[first] + 0.3) / (uses.get(first, 0) + 3) for first, last in splits)
        return min(odds, default=0)


def is_mostly_a_name(noun, sources):
    """For a noun that is a surname too, such as Hartmann: running text hardly has its plural."""
    plurals = sum(sources.count(form) for form in noun.forms if form not in (noun.lemma, noun.lemma + "s"))
    return plurals < 0.1 * sources.count(noun.lemma)


def unlisted_names(usage, lexicon):
    """Running text holds names that no dictionary has. Unlike nouns, they have no plural."""
    sources = usage.sources
    known = {
        form.casefold()
        for one in usage.lexemes
        if not one.is_guessed or one.lemma in sources.common_nouns
        for form in one.forms
    }
    known |= {word.casefold() for word in sources.attested if "ß" in word}  # frequencies are listed without ß
    sharp = tuple(form.casefold() for form, uses in usage.modifier_counts.items() if "ß" in form and uses > 30)
    english = {word for word, count in sources.english_counts.items() if count > 60}
    endings = tuple(facts.NAME_ENDINGS)
    for word in sorted((english | sources.counts.keys()) - known - sources.attested):
        if not 5 < len(word) <= MAX_LENGTH or (word.startswith(sharp) and not word.endswith(endings)):
            continue
        if (cost := lexicon.split_cost(word)) > 32 and not lexicon.has_clear_half(word):
            continue
        count = sources.count(word)
        is_foreign = sources.english_counts.get(word, 0) > 0.3 * count and len(word) < 12
        # The commoner a true compound is, the likelier that a dictionary has it.
        is_weak = WEAK_SPLIT - 1.3 * log(max(count, 20) / 20) < cost < inf and len(word) < 12
        is_weak = is_weak and not (lexicon.has_long_halves(word) or _is_inflected(word, sources))
        looks_like_a_name = word.endswith(endings) or lexicon.name_parts.odds(word) > NAME_ODDS
        if (looks_like_a_name or is_weak or is_foreign) and not _has_plural(word, usage):
            yield word.capitalize()


def _has_plural(word, usage):
    sources = usage.sources
    for cut in range(2, len(word) - 2):
        if head := usage.heads[True].get(word[cut:]):
            plurals = {word[:cut] + form.lower() for form in head.forms} - {word, word + "s"}
            if sources.count(word) > 150:
                if sum(map(sources.count, plurals)) > 0.15 * sources.count(word):
                    return True
            elif any(form.capitalize() in sources.attested for form in plurals):
                return True
    return False


def _is_inflected(word, sources):
    bases = (word.removesuffix(ending) for ending in facts.NOUN_ENDINGS if word.endswith(ending))
    return any(base.capitalize() in sources.attested for base in bases)
