"""Learns from the attested words how often each form is a modifier, and each lemma a head."""

import re
from collections import Counter, defaultdict
from functools import cache

from . import facts
from .derivation import cuts_through_prefix, cuts_through_suffix
from .lexemes import Lexeme, guessed_noun
from .sounds import Sound, sound_of_split

_PREFIX = "|".join(sorted(facts.PREFIXES))
is_prefix = re.compile(f"(?:{_PREFIX})+|(?:{'|'.join(sorted(facts.ADVERB_PARTICLES))})(?:ge|zu)").fullmatch
# How many different partners prove that an unlisted string is a part.
MIN_PARTNERS = 3
# How much a partner of so few letters proves.
TRUST = {2: 0.3, 3: 0.3, 4: 0.7}


def usual_modifier(noun):
    word = noun.lemma.lower()
    return word + next((filler for filler, ends in facts.FILLER_AFTER.items() if word.endswith(ends)), "")


def modifier_forms(lexeme):
    """Each form that the lexeme might take before another part, and how plausible it is."""
    word = lexeme.lemma.lower()
    if lexeme.kind == "noun":
        forms = {word + filler: 0.01 for filler in facts.FILLERS if filler in "sen" and filler != "e" != word[-1]}
        forms |= {form.lower(): share for form, share in lexeme.forms.items() if not form.endswith("ern")}
        if len(word) > 3 and word.endswith("e"):
            forms |= {word[:-1]: 0.1, word[:-1] + "s": 0.005}  # Schul·buch, Hilfs·kraft
        if len(word) > 4 and word.endswith("en"):
            forms |= {word[:-2]: 0.02}  # Nord·wind
        return forms | {usual_modifier(lexeme): 1}
    if lexeme.kind == "verb":
        stem = re.sub("([^aeiouäöüh]|ch)n$", r"\1en", lexeme.stems[0]) if word[-4:] != "rnen" else lexeme.stems[0]
        return {stem: 0.1, lexeme.stems[0] + "e": 0.01}  # Wohn·zimmer, Rechen·weg, Bade·haus
    if lexeme.kind == "adjective":
        return {word: 1} if len(word) > 2 else {}
    if lexeme.kind in ("person", "place") and len(word) > 3:
        return {word: 0.1}
    return {}


def can_be_head(lexeme):
    word = lexeme.lemma.lower()
    if lexeme.is_guessed and any(word.removesuffix(ending) in facts.SUFFIXES for ending in facts.NOUN_ENDINGS):
        return word in facts.ALSO_NOUNS  # not Ungen
    if word in facts.SUFFIXES or word in facts.BOUND_ROOTS:
        return lexeme.kind == "noun" and word in facts.ALSO_NOUNS
    is_long_enough = len(word) > 3 or (len(word) == 3 and lexeme.count > 700) or lexeme.lemma in facts.SHORT_HEADS
    return lexeme.kind in ("noun", "adjective") and is_long_enough and not _is_only_a_prefix(word, lexeme)


def _is_only_a_prefix(form, lexeme):
    """Verein and Erbe are spelt like chains of prefixes, but are common nouns."""
    is_common_noun = lexeme.kind == "noun" and lexeme.count > 2000 and len(form) > 3 and form not in facts.PREFIXES
    return is_prefix(form) and not is_common_noun


def _can_be_modifier(form, lexeme):
    is_suffix = form in facts.SUFFIXES and form not in facts.ALSO_NOUNS and lexeme.kind not in ("adjective", "verb")
    is_long_enough = len(form) > 2 or lexeme.lemma in facts.SHORT_HEADS
    return is_long_enough and not is_suffix and not _is_only_a_prefix(form, lexeme)


class Usage:
    """`modifiers` maps forms, and `heads[is_noun]` lemmas, in lower case, to their lexemes. Both hold compounds too."""

    def __init__(self, lexemes, sources):
        self.sources, self.lexemes = sources, []
        self.modifiers, self.heads, self.plausibility = {}, ({}, {}), {}
        self.add(lexemes)
        for form in sorted(facts.BOUND_MODIFIERS):
            if self.plausibility.get(form, 0) < 1000 or self.modifiers[form].lemma.lower() != form:
                self.modifiers[form] = Lexeme(form, "bound", {})
        self._count()
        self._discover_rare_modifiers()
        self._discover()
        self._count()

    def add(self, lexemes):
        self.lexemes += lexemes
        for lexeme in lexemes:
            if can_be_head(lexeme):
                self.heads[lexeme.kind == "noun"].setdefault(lexeme.lemma.lower(), lexeme)
            for form, share in modifier_forms(lexeme).items():
                plausibility = share * lexeme.count**0.7
                if plausibility > self.plausibility.get(form, 0) and _can_be_modifier(form, lexeme):
                    self.modifiers[form], self.plausibility[form] = lexeme, plausibility

    def splits(self, word):
        """Every way to cut a lemma in two known parts. Its letter case tells the class of its head."""
        heads, lower, modifiers = self.heads[word[0].isupper()], word.lower(), self.modifiers
        return [
            (lower[:cut], lower[cut:])
            for cut in range(2, len(word) - 1)
            if lower[cut:] in heads and lower[:cut] in modifiers and not self._cuts_an_affix(word, cut)
        ]

    def sound(self, word, last):
        return sound_of_split(word, self.heads[word[0].isupper()][last].lemma, self.sources.pronunciations)

    def odds(self, is_noun, first, last):
        return (self.modifier_counts.get(first, 0) + 0.1) * (self.head_counts.get((is_noun, last), 0) + 0.1)

    def _cuts_an_affix(self, word, cut):
        lower = word.lower()
        if cuts_through_suffix(lower, cut):
            return True
        kind, is_unstressed_prefix = self.modifiers[lower[:cut]].kind, lower.startswith(facts.UNSTRESSED_PREFIXES)
        is_word = cut > 4 and (kind == "noun" or (kind == "verb" and not is_unstressed_prefix))  # Abbau·, Abhör·
        if is_word or not cuts_through_prefix(lower, lower[:cut], self.sources.attested):
            return False
        # A stress on what might be be- or er- shows that it is not: Erb·recht.
        return not is_unstressed_prefix or self.sound(word, lower[cut:]) not in (Sound.TWO_STRESSES, Sound.EARLY_STRESS)

    def _is_sound(self, word, first, last):
        return min(len(first), len(last)) > 5 or self.sound(word, last) not in (Sound.LATE_STRESS, Sound.OTHER_HEAD)

    def _count(self, rounds=3):
        """A word with several splits is shared among them by expectation maximisation."""
        inflected = {form for one in self.lexemes for form in one.forms} - {one.lemma for one in self.lexemes}
        inflected |= {one.lemma for one in self.lexemes if one.kind in ("person", "place", "verb")}
        found = [
            (word[0].isupper(), splits)
            for word in sorted(self.sources.attested - inflected)
            if (splits := [split for split in self.splits(word) if self._is_sound(word, *split)])
        ]
        self.modifier_counts, self.head_counts = Counter(), Counter()
        for round_ in range(rounds):
            modifiers, heads = Counter(), Counter()
            for is_noun, splits in found:
                if round_ or len(splits) == 1:
                    odds = [self.odds(is_noun, *split) for split in splits]
                    for (first, last), odd in zip(splits, odds, strict=True):
                        modifiers[first] += odd / sum(odds) * TRUST.get(len(last), 1)
                        heads[is_noun, last] += odd / sum(odds) * TRUST.get(len(first), 1)
            self.modifier_counts, self.head_counts = modifiers, heads

    def _discover_rare_modifiers(self):
        """Adds what stands before a long, common head in a dictionary's noun: Kuiper·gürtel."""
        for noun in [one for one in self.lexemes if one.kind == "noun" and not self.splits(one.lemma)]:
            word = noun.lemma.lower()
            for first, last in ((word[:cut], word[cut:]) for cut in range(5, len(word) - 4)):
                if self.head_counts.get((True, last), 0) > 15 and not is_prefix(first):
                    genders, sound = self.heads[True][last].genders, self.sound(noun.lemma, last)
                    is_audible = sound == Sound.TWO_STRESSES or (sound == Sound.UNKNOWN and len(last) > 5)
                    is_verb_with_prefix = first.startswith(facts.UNSTRESSED_PREFIXES)
                    is_one_off = first[:-1] in self.modifiers and first[-1] not in facts.FILLERS  # Ghettob·laster
                    if (
                        is_audible
                        and not (is_verb_with_prefix or is_one_off)
                        and (noun.genders & genders or not noun.genders)
                    ):
                        self.modifiers.setdefault(first, Lexeme(self._lemma_of(first), "bound", {}))
                    break

    def is_compound_modifier(self, form):
        """Geschirr·spül·, which is the stem of a verb as well."""
        cuts = range(4, len(form) - 3)
        uses = self.modifier_counts.get
        return any(
            uses(form[:cut], 0) > 5 and (uses(form[cut:], 0) > 5 or self.is_compound_modifier(form[cut:]))
            for cut in cuts
        )

    def _discover(self):
        """Adds the parts that only the attested words know: Allerwelts·, ·macher, and rare nouns."""
        forms = {form.lower() for one in self.lexemes if one.kind == "noun" and can_be_head(one) for form in one.forms}
        names = {form for one in self.lexemes if one.kind != "noun" for form in one.forms}
        unexplained = self._unexplained(
            (word.lower() for word in sorted(self.sources.attested - names) if word.istitle()), forms
        )
        partners = defaultdict(set)
        for word in unexplained:
            cuts = (cut for cut in range(5, len(word) - 3) if self.head_counts.get((True, word[cut:]), 0) > 10)
            if cut := next(cuts, None):
                partners[word[:cut]].add(word[cut:])
        for form, heads in sorted(partners.items(), key=lambda item: (len(item[0]), item[0])):
            if len(heads) >= MIN_PARTNERS - (len(form) > 6) and not is_prefix(form) and not self._is_chain(form):
                self.modifiers[form] = Lexeme(self._lemma_of(form), "bound", {})
        unexplained = self._unexplained(unexplained, forms)
        partners = Counter()
        for word in unexplained:
            cuts = (cut for cut in range(len(word) - 5, 2, -1) if self.modifier_counts.get(word[:cut], 0) > 20)
            if cut := next(cuts, None):
                partners[word[cut:]] += 1
        heads = {word for word, count in partners.items() if count >= MIN_PARTNERS and self._is_derivable(word)}
        # Not a known head that has lost its first letter to a filler, or gained one: s·terne, e·werte.
        heads = {word for word in heads if word[1:] not in forms and "s" + word not in forms}
        unexplained = self._unexplained(unexplained, forms | heads)
        nouns = _grouped({word.capitalize() for word in [*heads, *unexplained]}, self.lexemes)
        for noun in nouns:
            noun.is_discovered = True
            noun.count = 1 + self.sources.count(noun.lemma) * (noun.lemma.lower() not in self.sources.attested)
        self.add(nouns)

    def _unexplained(self, words, head_forms):
        is_chain = cache(self._is_chain)
        return [
            word
            for word in words
            if word not in head_forms
            and not any(word[cut:] in head_forms and is_chain(word[:cut]) for cut in range(2, len(word) - 1))
        ]

    def _is_chain(self, text):
        modifiers = self.modifiers
        return text in modifiers or any(
            text[:cut] in modifiers and self._is_chain(text[cut:]) for cut in range(3, len(text) - 2)
        )

    def _lemma_of(self, form):
        words = (form.removesuffix(filler).capitalize() for filler in ["s", "en", ""])
        return next((word for word in words if word in self.sources.attested), form.capitalize())

    def _is_derivable(self, head):
        """Whether a string that is only met as a head is a word, or comes from a verb: ·ziehen, ·macher."""
        stem = re.sub("(er(in|innen|s|n)?|ung(en)?|ens?)$", "", head)
        return head.capitalize() in self.sources.attested or (stem != head and stem + "end" in self.sources.attested)


def _grouped(forms, lexemes):
    """The shortest form of each paradigm is its lemma."""
    known = {lexeme.lemma: lexeme for lexeme in lexemes if lexeme.kind == "noun"}
    nouns, taken = [], set()
    for form in sorted(forms, key=lambda form: (len(form) - 2 * form.endswith(("um", "us", "is")), form)):
        if form in taken:
            continue
        bases = (form.removesuffix(ending) for ending in facts.NOUN_ENDINGS[:5] if len(form) > 6)
        if base := next((known[base] for base in bases if base in known), None):
            base.forms.setdefault(form, 0.05)
        else:
            nouns.append(guessed_noun(form, forms))
            taken |= nouns[-1].forms.keys()
    return nouns
