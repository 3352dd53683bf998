"""Decides which lemmas are compounds. They are left out of the lexicon, so that the grammar splits them."""

from collections import Counter
from math import log, log1p

from . import facts
from .derivation import bases_before_suffix, cuts_through_suffix
from .lexemes import verb_stem
from .sounds import Sound
from .usage import modifier_forms

# Evidence for a split, as log odds. It is added to the weaker part's `_standing`.
SOUND = {
    Sound.TWO_STRESSES: 2.5,
    Sound.EARLY_STRESS: 1.0,
    Sound.UNKNOWN: 0.0,
    Sound.LATE_STRESS: -4.5,
    Sound.OTHER_HEAD: -4.5,
}
GLOSS_NAMES_A_PART, OTHER_GENDER = 2.0, -3.0
OWN_WORD = 1.2


def find_compounds(usage):
    """Maps each compound lexeme to the place of its likeliest split."""
    compounds, simple = {}, set()
    verbs = {verb_stem(lexeme.lemma) for lexeme in usage.lexemes if lexeme.kind == "verb"}
    for lexeme in sorted(usage.lexemes, key=lambda lexeme: len(lexeme.lemma)):
        word, is_noun = lexeme.lemma.lower(), lexeme.kind == "noun"
        splits = []
        if lexeme.kind in ("noun", "adjective") and not (word.endswith("ung") and word[:-3] in verbs):
            splits = [
                (usage.odds(is_noun, first, last), len(first))
                for first, last in usage.splits(lexeme.lemma)
                if simple.isdisjoint(bases_before_suffix(word, last)) and _evidence(lexeme, first, last, usage) > 0
            ]
        if splits and not _is_word_of_its_own(lexeme, max(splits)[1], usage):
            compounds[lexeme] = max(splits)[1]
        else:
            simple.add(lexeme.stems[0] if lexeme.kind == "verb" else word)
    return compounds


def _evidence(lexeme, first, last, usage):
    is_noun = lexeme.kind == "noun"
    head, sound = usage.heads[is_noun][last], usage.sound(lexeme.lemma, last)
    if last in facts.LOOK_ALIKES:  # Spiegel·ei, but not Pöbel·ei
        return 1 if lexeme.genders & head.genders and sound != Sound.LATE_STRESS else -1
    if sound == Sound.LATE_STRESS and (first in facts.BOUND_MODIFIERS or first in facts.REGIONS or not is_noun):
        sound = Sound.UNKNOWN
    if sound == Sound.OTHER_HEAD and len(last) > 5:  # more likely two ways to transcribe it
        sound = Sound.UNKNOWN if lexeme.genders & head.genders and len(first) > 4 else sound
    gloss, parts = _gloss(lexeme, usage), (head.lemma, usage.modifiers[first].lemma)
    return (
        min(_standing(first, usage.modifier_counts[first]), _standing(last, usage.head_counts[is_noun, last]))
        + SOUND[sound]
        + GLOSS_NAMES_A_PART * any(f" {part}" in f" {gloss}" for part in parts if len(part) > 3)
        + OTHER_GENDER * bool(lexeme.genders and head.genders and not lexeme.genders & head.genders)
    )


def _gloss(lexeme, usage):
    return usage.sources.glosses.get(lexeme.lemma, "").replace(lexeme.lemma, "")


def _standing(part, uses):
    """A short string is a part of many words by chance, so it needs more uses than a long one."""
    return log(uses + 0.3) + 1.3 * (min(len(part), 8) - 5)


def _is_word_of_its_own(lexeme, cut, usage):
    """Whether a compound is common for parts that seldom combine, like Haushalt and Flugzeug.

    The coefficients are those of a logistic regression on compounds that references split or leave whole.
    """
    word, is_noun = lexeme.lemma.lower(), lexeme.kind == "noun"
    if word[:cut] in facts.REGIONS and word[cut:].startswith(facts.REGIONS):
        return False
    gloss = _gloss(lexeme, usage)
    parts = usage.modifiers[word[:cut]], usage.heads[is_noun][word[cut:]]
    as_modifier = sum(usage.modifier_counts.get(form, 0) for form in modifier_forms(lexeme))
    log_odds = (
        0.75 * log1p(lexeme.count)
        + 0.18 * log1p(as_modifier)
        - 0.45 * log1p(usage.modifier_counts[word[:cut]])
        - 0.40 * log1p(usage.head_counts[is_noun, word[cut:]])
        - 0.18 * len(word)
        - 0.45 * sum(part.lemma in gloss for part in parts)
        + 0.50 * log1p(gloss.count("|"))  # further senses
    )
    return lexeme.lemma in facts.WEEKDAYS or log_odds > OWN_WORD and lexeme.count > 1000


def hidden_compounds(usage, compounds):
    """Nouns that are no pair of lemmas, but compounds still: Sinus·venen·thrombose, Harn·wege, Faß·bier."""
    heads = {
        form.lower()
        for (is_noun, lemma), uses in usage.head_counts.items()
        if is_noun and uses > 5
        for form in usage.heads[True][lemma].forms
    }
    lemmas = {lexeme.lemma for lexeme in compounds}
    for noun in usage.lexemes:
        word = noun.lemma.lower()
        if noun.kind != "noun" or noun.count > 5000 or usage.splits(noun.lemma):
            continue
        firsts = [word[:cut] for cut in range(4, len(word) - 3) if word[cut:] in heads]
        firsts = [first for first in firsts if not cuts_through_suffix(word, len(first))]
        is_plural = not noun.genders and any(usage.modifier_counts.get(first, 0) > 20 for first in firsts)
        if is_plural or any(map(usage.is_compound_modifier, firsts)) or noun.lemma.replace("ß", "ss") in lemmas:
            yield noun


def counts_of_simple_parts(usage, compounds):
    """Hands a compound's uses on to its last part: Bahnhofs·halle is a use of ·hofs·."""
    modifiers, heads = Counter(), Counter()

    def simplest(form, lexeme):
        while lexeme in compounds:
            cut = compounds[lexeme]
            form, lexeme = form[cut:], usage.heads[lexeme.kind == "noun"][lexeme.lemma.lower()[cut:]]
        return form, lexeme

    for form, count in usage.modifier_counts.items():
        modifiers[simplest(form, usage.modifiers[form])[0]] += count
    for (is_noun, lemma), count in usage.head_counts.items():
        heads[simplest(lemma, usage.heads[is_noun][lemma])[1]] += count
    return modifiers, heads
