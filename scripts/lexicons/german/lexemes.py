"""Sorts the attested forms into nouns, adjectives, verbs, names and uninflected words."""

import re
from collections import Counter
from dataclasses import dataclass, field

from . import facts
from .sources import is_word

NAME_CLASSES = {"Toponym", "Vorname", "Nachname", "Eigenname", "Straßenname"}
WITHOUT_UMLAUT = str.maketrans("äöü", "aou")


@dataclass(eq=False)
class Lexeme:
    """`forms` holds each form's rough share of the word's uses. `stems` are what the grammar adds endings to."""

    lemma: str
    kind: str
    forms: dict
    stems: list = field(default_factory=list)
    genders: frozenset = frozenset()
    is_guessed: bool = False
    is_discovered: bool = False  # no dictionary has it
    is_participle: bool = False
    count: float = 0.0


def read_lexemes(sources):
    nouns, names = _nouns_and_names(sources)
    lower = sorted(word for word in sources.attested if word.islower())
    verbs, adjectives = list(_verbs(lower, sources)), list(_adjectives(lower, sources))
    main_forms = {form: verb for verb in verbs for form, share in verb.forms.items() if share >= 0.6}
    for adjective in adjectives:
        adjective.is_participle = adjective.lemma in main_forms
    inflected = {stem for one in adjectives for stem in one.stems}
    # A word that is far commoner than its verb only looks like a form of it: fast.
    inflected |= {form for form, verb in main_forms.items() if sources.count(form) <= 50 * sources.count(verb.lemma)}
    inflected |= {stem + "e" for one in adjectives for stem in one.stems}
    others = [Lexeme(word, "other", {word: 1}) for word in lower if word in sources.glosses and word not in inflected]
    lexemes = nouns + names + verbs + adjectives + others
    share_counts(lexemes, sources)
    # With a capital, a very common adjective more often begins a sentence or a name than it is a noun: Große.
    common = {one.lemma.capitalize() + "e" for one in adjectives if one.count > 100_000 and not one.is_participle}
    return [one for one in lexemes if not (one.lemma in common and one.lemma + "m" in one.forms)]


def share_counts(lexemes, sources, rounds=6):
    """Frequencies ignore case and word class, so each form's count is shared out by expectation maximisation."""
    uses = []
    for lexeme in lexemes:
        total, lexeme.count = sum(lexeme.forms.values()), 1.0
        if seen := [(form.casefold(), share / total) for form, share in lexeme.forms.items() if sources.count(form)]:
            uses.append((lexeme, [use for use in seen if use[0] not in facts.FUNCTION_WORDS]))
    for _ in range(rounds):
        claims = Counter()
        for lexeme, seen in uses:
            for form, share in seen:
                claims[form] += lexeme.count * share
        for lexeme, seen in uses:
            lexeme.count = 1 + lexeme.count * sum(sources.counts[form] * share / claims[form] for form, share in seen)


def guessed_noun(lemma, attested):
    """A noun with those of the possible forms that are attested."""
    forms = [lemma + ending for ending in facts.NOUN_ENDINGS if not ending.startswith("er")]
    for singular, plurals in facts.LEARNED_PLURALS.items():
        forms += [lemma.removesuffix(singular) + plural for plural in plurals if lemma.endswith(singular)]
    return Lexeme(lemma, "noun", {form: 0.15 for form in forms if form in attested} | {lemma: 1}, is_guessed=True)


def _nouns_and_names(sources):
    nouns, names = {}, {}
    for row in sources.noun_rows:
        lemma, classes = row["lemma"], set(row["pos"].split(","))
        if classes & {"Abkürzung", "Buchstabe", "Affix", "Gebundenes Lexem"} or lemma.islower():
            continue
        if classes & NAME_CLASSES:
            names[lemma] = "person" if classes & {"Vorname", "Nachname"} else names.get(lemma, "place")
        cells = {key: form for key, form in row.items() if " " in key and "genus" not in key and is_word(form)}
        if classes & NAME_CLASSES and not any("plural" in key for key in cells) or classes & {"Vorname", "Nachname"}:
            continue
        if "adjektivische Deklination" in classes:
            lemma = re.sub("e[rs]$", "e", lemma)
        if not cells:
            nouns.setdefault(lemma, guessed_noun(lemma, sources.attested))
            continue
        noun = nouns.setdefault(lemma, Lexeme(lemma, "noun", {lemma: 1}))
        noun.genders |= {gender for key, gender in row.items() if key.startswith("genus")}
        for key, form in cells.items():
            share = 0.4 if key.startswith("nominativ plural") else 0.15 if "plural" in key else 0.06
            share = 0.01 if key.startswith("dativ singular") and form == lemma + "e" else share  # dem Manne
            noun.forms[form] = max(noun.forms.get(form, 0), share)
    known_forms = {form for noun in nouns.values() for form in noun.forms}
    glossed = {word: gloss for word, gloss in sources.glosses.items() if word.istitle()}
    for word, gloss in glossed.items():
        if re.search(facts.PERSON_GLOSS, gloss[:60]):
            names[word] = "person"
        elif word not in known_forms and word not in sources.common_nouns and re.search(facts.PLACE_GLOSS, gloss):
            names.setdefault(word, "place")
    for word in sorted((sources.common_nouns | glossed.keys() - names.keys()) - known_forms):
        if word.istitle():
            nouns[word] = guessed_noun(word, sources.attested)
    return list(nouns.values()), [Lexeme(name, kind, {name: 0.97, name + "s": 0.03}) for name, kind in names.items()]


def verb_stem(infinitive):
    return infinitive.removesuffix("n").removesuffix("e")


def _verbs(lower, sources):
    attested = sources.attested
    for word in lower:
        stem = verb_stem(word)
        if not word.endswith("n") or len(stem) < 2 or not (word + "d" in attested or word in sources.glosses):
            continue
        if stem + "n" == word and not word.endswith(("eln", "ern", "tun", "sein")):
            continue
        if stem + "n" != word and stem.endswith(("el", "er")) and stem + "nd" in attested:
            continue  # a subjunctive of a verb in -eln or -ern
        e = "e" if stem + "ete" in attested and stem + "te" not in attested else ""
        is_weak = {f"{stem}{e}te", f"{stem}{e}t"} <= attested and (
            word + "d" in attested or f"{stem}{e}test" in attested
        )
        strong = _strong_forms(word, attested)
        if not (is_weak or strong):
            continue
        forms = {stem + ending: 0.003 for ending in ("est", "et", f"{e}test", f"{e}tet")}
        forms |= {word: 1, stem + "e": 0.1, f"{stem}{e}st": 0.03, f"{stem}{e}t": 0.1 if strong else 0.7}
        if is_weak and (not strong or sources.count(f"ge{stem}{e}t") > 500):  # schuf and schaffte
            forms |= {f"{stem}{e}te": 0.3, f"{stem}{e}ten": 0.1}
            forms |= {f"{stem[:cut]}ge{stem[cut:]}{e}t": 0.6 for cut in range(len(stem) - 2)}
        forms |= {f"{word[:cut]}zu{word[cut:]}": 0.2 for cut in range(2, len(stem) - 1)}
        if stem.endswith("s"):
            del forms[f"{stem}{e}st"]  # umfasst is no form of umfasen
        if word.endswith("eln"):
            forms[stem[:-2] + "le"] = 0.1  # ich sammle
        yield Lexeme(
            word, "verb", {form: share for form, share in (forms | strong).items() if form in attested}, [stem]
        )


def _strong_forms(infinitive, attested):
    """The verb's irregular forms, if it ends in a strong verb and its own past tense is attested."""
    for cut in range(len(infinitive) - 2):
        first, parts = infinitive[:cut], facts.STRONG_VERBS.get(infinitive[cut:])
        if parts and cut != 1 and first + parts[1] in attested:
            present, past, subjunctive, participle = parts
            stem = present.removesuffix("t")
            forms = {subjunctive + ending: 0.004 for ending in ("", "n", "st", "t")}
            forms |= {past + "st": 0.003, past + "t": 0.003}
            if not present.endswith("st"):
                forms |= {stem + "st": 0.03, present + "st": 0.03}
            if present.endswith(("ss", "ß")):
                forms[present + "t"] = 0.03  # du musst
            if present.endswith("t") and "i" in stem and "i" not in infinitive[cut:]:
                forms[stem] = 0.01  # nimm
            forms |= {present: 0.7, past: 0.4, past.removesuffix("e") + "en": 0.15, participle: 0.6}
            if first.endswith(facts.INSEPARABLE_PREFIXES) and not infinitive[cut:].startswith("ge" + participle[2]):
                forms[participle.removeprefix("ge")] = 0.6
            return {first + form: share for form, share in forms.items()}
    return {}


def _adjectives(lower, sources):
    attested, glosses = sources.attested, sources.glosses
    stems = [word[:-2] for word in lower if word.endswith("em") and {word[:-1] + "r", word[:-1] + "s"} <= attested]
    lemma_of = {stem: lemma for lemma, own in facts.IRREGULAR_ADJECTIVES.items() for stem in own}
    known = set(stems) | facts.IRREGULAR_ADJECTIVES.keys()
    for stem in stems:
        bases = [stem.removesuffix(degree) for degree in ("er", "est", "st") if stem.endswith(degree)]
        is_positive = stem in glosses and (stem + "erem" in attested or stem + "stem" in attested)
        if len(stem) < 3 or stem + "em" in facts.FUNCTION_WORDS or (known.intersection(bases) and not is_positive):
            continue
        plain = [base.translate(WITHOUT_UMLAUT) for base in bases if not is_positive]
        with_e = stem[:-1] + "e" + stem[-1]  # dunkl·es, teur·es
        candidates = [base for base in plain if base in known]
        if stem not in glosses and stem[-1] in "lrn" and (with_e in glosses or with_e in known):
            candidates.append(with_e)
        if stem + "e" in glosses and stem[-1] not in "tr" and sources.count(stem + "e") > 3 * sources.count(stem):
            candidates.append(stem + "e")  # müde
        lemma_of.setdefault(stem, [*candidates, stem][0])
    adjectives = {}
    for stem, lemma in lemma_of.items():
        adjective = adjectives.setdefault(lemma, Lexeme(lemma, "adjective", {lemma: 1}, [lemma]))
        adjective.stems += [stem] * (stem != lemma)
        for ending, share in zip(facts.ADJECTIVE_ENDINGS, (0.6, 0.05, 0.7, 0.2, 0.12), strict=True):
            adjective.forms.setdefault(stem + ending, share)
        for ending in ("ere", "eren", "ste", "sten", "este", "esten"):
            if stem + ending in attested:
                adjective.forms.setdefault(stem + ending, 0.03)
    return adjectives.values()
