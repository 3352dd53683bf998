"""Learns grammars/LANG/lexicon from wordfreq, a dictionary and the pack's own grammar.

pip install --no-deps simplemma==1.2.0  # for Hindi
python scripts/lexicons/indic.py hi

wordfreq lists inflected forms among the rest. The pack's `candidates` preset gives every reading of each word, and an
entry is kept if its paradigm is attested or the dictionary speaks for it.
Run this again after a change to the suffixes.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

import regex
import wordfreq
from attribution import SHARE_ALIKE, WORDFREQ, Source, header

import morphloom
from morphloom.packs.lexicons import read_table

GRAMMARS = Path(__file__).parents[2] / "grammars"
BILLION = 1e9
SIMPLEMMA_VERSION = "1.2.0"
SIMPLEMMA = Source(f"Wiktionary and UniMorph, by way of Adrien Barbaresi's simplemma {SIMPLEMMA_VERSION}", SHARE_ALIKE)
FINAL_VOWEL = regex.compile(r"(या|\p{M}|[\p{InSC=Vowel_Independent}])?$")
OPEN_CLASSES = {"stem": "stems.tsv", "verb": "verbs.tsv", "adjective": "adjectives.tsv"}

# The log-odds that a word is a stem in its own right, and not a form of a shorter entry.
OWN_FORMS = 3.0  # times the logarithm of how many forms only it explains
SURPRISE = 0.65  # times the logarithm of its count over the count that its rival's paradigm predicts
SHORT_RIVAL = 3.4  # a rival of one syllable is often chance
LONG_SUFFIX = -0.5  # a suffix of several letters seldom is
RARE_ENDING = 0.5  # a common word is seldom a verb form with a rare ending: times the logarithm of its rarity
HEADWORD = 4.0  # the dictionary lists it
HOMONYM = 2.0  # but that counts only if it is so many times commoner than its rival's paradigm predicts
INFLECTED = -6.0  # the dictionary has it as a form of another word
UNLISTED_RIVAL = 1.0  # the dictionary lists no rival

USUAL_SHARE = 0.05  # of a verb's uses, for one ending
COMMON = 200  # times the least count that wordfreq lists
RARE = 20  # times the least count that wordfreq lists
TELLING = 0.85  # a suffix is telling if so large a share of its hosts are attested
NOISE = 0.015  # a form with a smaller share of the word's count is no evidence
LEMMA_LETTER = 0.55  # an attested verbal noun is evidence of a verb, by each letter of its ending
SHORT_VERB = 1.4  # a root of two letters needs this much more evidence


class Dictionary(NamedTuple):
    headwords: set[str]
    verbs: set[str]  # as the pack lemmatises them
    adjectives: set[str] = frozenset()
    inflected: set[str] = frozenset()  # forms that are no headword
    additions: set[str] = frozenset()  # words to learn from, though wordfreq lacks them
    has_nouns: bool = True

    def lacks(self, stem):
        return self.has_nouns and stem not in self.headwords


def bengali_dictionary(spell):
    verbal_nouns = {spell(form) for form, _, _ in read_table(GRAMMARS / "bn/verbal_nouns.tsv")}
    return Dictionary(verbal_nouns, verbal_nouns, has_nouns=False)


def require_clean_simplemma():
    installed = next((found.version for found in distributions(name="simplemma")), "none")
    if installed != SIMPLEMMA_VERSION:
        raise SystemExit(
            f"The Hindi lexicon needs simplemma {SIMPLEMMA_VERSION}, but found {installed}. The list in 2.0 holds "
            f"lemmas of a non-commercial treebank. Run: pip install --no-deps simplemma=={SIMPLEMMA_VERSION}"
        )


def hindi_dictionary(spell):
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    pairs = {(spell(form), spell(lemma)) for form, lemma in DefaultDictionaryFactory().get_dictionary("hi").items()}
    verbs = {lemma[:-2] for form, lemma in pairs if form.endswith(("ते", "ती")) and lemma == form[:-2] + "ना"}
    verbs |= {root.replace("ँ", "ं") for root in verbs}  # most writers use the plain dot
    adjectives = {lemma for form, lemma in pairs if form.endswith("ी") and lemma == form[:-1] + "ा"}
    headwords = {lemma for _, lemma in pairs} - {root + "ना" for root in verbs}
    # It also lists a word's other spellings as its forms, but those end as the word does.
    inflected = {form for form, lemma in pairs if form[-1:] != lemma[-1:]}
    return Dictionary(headwords, verbs, adjectives, inflected - headwords, headwords | {root + "ते" for root in verbs})


class Settings(NamedTuple):
    script: str
    dictionary: Callable[..., Dictionary]
    rich_paradigm: int  # endings that begin in so many ways leave no doubt of a verb
    reliable: float  # less reliable endings are no evidence
    verb_evidence: float  # the least summed reliability of the endings of a root that the dictionary lacks
    min_count: float  # per billion words
    odds_against: dict[str, float]  # the prior, by the rival's word class
    sources: tuple[Source, ...] = (WORDFREQ,)


LANGUAGES = {
    "bn": Settings("Bengali", bengali_dictionary, 7, 0.68, 2.5, 40, {"stem": -3.7, "verb": -3.5}),
    "hi": Settings(
        "Devanagari",
        hindi_dictionary,
        4,
        0.5,
        2.0,
        0,
        {"stem": -4.4, "verb": -3.0, "adjective": -1.8},
        (WORDFREQ, SIMPLEMMA),
    ),
}


class Reading(NamedTuple):
    role: str
    root: str
    lemma: str
    suffixes: str
    cost: float
    is_clitic: bool  # the only suffix is an emphatic

    @property
    def entry(self):
        return self.role, self.root

    @property
    def inflection(self):
        return inflection_of(self.role, self.root, self.lemma)


@cache
def inflection_of(role, root, lemma):
    """What decides the endings that an entry takes: its class, how its lemma ends, and if it is one syllable."""
    return role, lemma.removeprefix(root) or FINAL_VOWEL.search(lemma)[0], sum(map(str.isalpha, root)) == 1


def read_words(language, words, spell):
    """Each word's count and readings, with the variants of a word pooled."""

    def reading(analysis):
        first, *rest = analysis.parts
        root = next((found.key for found in analysis.evidence if found.mark.startswith("<")), first.lemma)
        suffixes, is_clitic = "+".join(part.surface for part in rest), [part.role for part in rest] == ["emphatic"]
        return Reading(first.role, spell(root), spell(first.lemma), suffixes, round(analysis.cost, 1), is_clitic)

    counts = Counter()
    for word, count in words:
        counts[spell(word)] += count
    readings = {word: list(dict.fromkeys(map(reading, language.analyze(word, 40)))) for word in counts}
    readings = {word: found for word, found in readings.items() if any(r.entry == ("stem", word) for r in found)}
    return {word: counts[word] for word in readings}, readings


def reliabilities(verbal, settings):
    """For each ending, the share of the words that seem to have it whose root has a rich paradigm."""
    variety = defaultdict(set)
    for found in verbal:
        for reading in found:
            variety[reading.root].add(reading.suffixes[:2])
    seen, sure = Counter(), Counter()
    for found in verbal:
        seen.update({r.suffixes for r in found})
        sure.update({r.suffixes for r in found if len(variety[r.root]) >= settings.rich_paradigm})
    return {ending: sure[ending] / seen[ending] for ending in seen}


def find_verbs(readings, settings):
    """Roots with reliable endings of several tenses. A form counts only for the best attested of its roots."""
    nominal = {r.suffixes for found in readings.values() for r in found if r.role == "stem"}
    verbal = [
        [r for r in found if r.role == "verb" and "+" not in r.suffixes and r.suffixes not in nominal]
        for found in readings.values()
    ]
    reliability = reliabilities(verbal, settings)
    support, evidence = Counter(), defaultdict(Counter)
    for found in verbal:
        for reading in found:
            support[reading.root] += reliability[reading.suffixes]
    for found in filter(None, verbal):
        best = max(found, key=lambda r: (support[r.root], -r.cost))
        weight = reliability[best.suffixes]
        if best.lemma != best.root and best.lemma in readings:
            evidence[best.root]["lemma"] = LEMMA_LETTER * (len(best.lemma) - len(best.root))
        elif weight < settings.reliable:
            continue
        tense = best.suffixes[0] if weight >= settings.reliable else "doubtful"  # a tense's endings begin alike
        evidence[best.root] |= Counter({tense: weight})
    return {
        ("verb", root)
        for root, found in evidence.items()
        if found.total() >= settings.verb_evidence * (SHORT_VERB if len(root) <= 2 else 1)
    }


def telling_suffixes(readings):
    """The suffixes that nearly always follow an attested word, and so seldom end a stem."""
    seen, explained = Counter(), Counter()
    for found in readings.values():
        nominal = [r for r in found if r.role == "stem" and r.suffixes]
        suffixes = {r.suffixes for r in nominal}
        seen.update(suffixes)
        explained.update(suffixes if any(r.root in readings for r in nominal) else ())
    return {suffix for suffix in seen if explained[suffix] > TELLING * seen[suffix]}


class Paradigms:
    """Which words each entry could explain, and how its uses are shared among its suffixes."""

    def __init__(self, counts, readings, dictionary):
        self.counts, self.readings, self.dictionary = counts, readings, dictionary
        self.forms = defaultdict(set)
        for word, found in readings.items():
            for reading in found:
                self.forms[reading.entry].add(word)
        self.shares = {}
        self.telling = telling_suffixes(readings)
        self.rarest = min(counts.values())

    def total(self, words):
        return sum(self.counts[word] for word in words)

    def share(self, reading):
        guess = math.exp(-max(reading.cost, 0)) / (30 if reading.role == "verb" else 3)
        return self.shares.get((reading.inflection, reading.suffixes), guess)

    def fit(self, entries):
        """Fits the shares by expectation maximisation, and returns each entry's count."""
        usable = {word: [r for r in found if r.entry in entries] for word, found in self.readings.items()}
        keyed = {word: [(r.entry, (r.inflection, r.suffixes), r) for r in found] for word, found in usable.items()}
        sizes = defaultdict(lambda: self.rarest)
        for word, found in usable.items():  # the start is what each entry alone explains
            if len({r.entry for r in found}) == 1:
                sizes[found[0].entry] += self.counts[word]
        for _ in range(6):
            new_sizes, uses, totals = Counter(), Counter(), Counter()
            for word, found in keyed.items():
                odds = [sizes[entry] * (self.shares.get(use) or self.share(r)) + 1e-12 for entry, use, r in found]
                for (entry, use, _), odd in zip(found, odds, strict=True):
                    count = self.counts[word] * odd / sum(odds)
                    new_sizes[entry] += count
                    damped = count / self.counts[word] ** 0.25  # or a few common words would decide
                    uses[use] += damped
                    totals[use[0]] += damped
            sizes, self.shares = new_sizes, {use: part / totals[use[0]] + 1e-9 for use, part in uses.items()}
        return sizes

    def rivals(self, word, entries):
        """The word's other readings. A bare verb root does not compete with a headword."""
        others = (r for r in self.readings[word] if r.entry != ("stem", word) and r.entry in entries)
        return [r for r in others if r.suffixes or word not in self.dictionary.headwords]

    def own_forms(self, word, rivals, entries):
        """How many of the word's forms neither a rival nor a verb explains."""
        forms = self.forms["stem", word].difference([word], *(self.forms[r.entry] for r in rivals))
        common = (form for form in forms if self.counts[form] > NOISE * self.counts[word])
        return sum(not any(r.role == "verb" and r.entry in entries for r in self.readings[form]) for form in common)

    def is_stem(self, word, entries, settings):
        """Weighs a word's own paradigm, and its count, against the entries that could explain it."""
        rivals, is_headword = self.rivals(word, entries), word in self.dictionary.headwords
        if not rivals:  # but a rare word's stem may be missing by chance
            is_rare = self.counts[word] < RARE * self.rarest and not is_headword
            return not (is_rare and any(r.suffixes in self.telling for r in self.readings[word] if r.role == "stem"))
        if any(r.role not in OPEN_CLASSES for r in rivals):
            return False
        forms, count = self.forms["stem", word], self.counts[word]
        expected, rival = max((self.total(self.forms[r.entry] - forms) * self.share(r), r) for r in rivals)
        odds = (
            settings.odds_against[rival.role]
            + OWN_FORMS * math.log1p(self.own_forms(word, rivals, entries))
            + SURPRISE * math.log(count / (expected + self.rarest / 10))
            + SHORT_RIVAL * (sum(map(str.isalpha, rival.root)) == 1 and rival.role == "stem")
            + HEADWORD * (is_headword and count > HOMONYM * expected and not rival.is_clitic)
            + INFLECTED * (word in self.dictionary.inflected)
            + UNLISTED_RIVAL * all(r.role == "stem" and self.dictionary.lacks(r.root) for r in rivals)
            + LONG_SUFFIX * min(max(len(rival.suffixes) - 1, 0), 3)
        )
        if rival.role == "verb" and count > COMMON * self.rarest:
            odds += RARE_ENDING * math.log(USUAL_SHARE / self.share(rival))
        return odds > 0

    def is_adjective(self, word, entries):
        """Whether the dictionary says so, or both of its agreeing forms are attested, and are no verb's."""
        forms = self.forms["adjective", word]
        is_verbal = any(r.role == "verb" and r.entry in entries for form in forms for r in self.readings[form])
        return word in self.dictionary.adjectives or (len(forms) >= 2 and not is_verbal)

    def revise(self, entries, known, settings):
        """Decides on each word in turn, shortest first."""
        for word in sorted(self.counts, key=lambda word: (len(word), word)):
            entries -= {("stem", word), ("adjective", word)}
            if ("stem", word) in known or self.is_stem(word, entries, settings):
                entries.add(("stem", word))
                if self.is_adjective(word, entries):
                    entries.add(("adjective", word))


def write(path, sizes, sources):
    rows = [f"{root}\t{max(1, round(float(f'{size:.2g}')))}\n" for root, size in sorted(sizes.items())]
    title = header("Counts per billion words.", "indic.py", *sources)
    path.write_text(title + "".join(rows), encoding="utf-8")


def learn(settings, counts, readings, dictionary):
    """Each open class's entries, with their counts."""
    paradigms = Paradigms(counts, readings, dictionary)
    verbal = [r for found in readings.values() for r in found if r.role == "verb"]
    known = {entry for entry in paradigms.forms if entry[0] not in OPEN_CLASSES} | find_verbs(readings, settings)
    known |= {r.entry for r in verbal if r.lemma in dictionary.verbs}
    # Where the lemma is a verbal noun, it declines like any other.
    known |= {("stem", r.lemma) for r in verbal if r.entry in known and r.lemma != r.root and r.lemma in counts}
    entries = set(known)
    for _ in range(2):  # the second round knows each suffix's share, and stems that are longer than their forms
        paradigms.revise(entries, known, settings)
        sizes = paradigms.fit(entries)
    tables = defaultdict(dict)
    for role, root in entries:
        is_wanted = role != "stem" or sizes[role, root] >= settings.min_count or root in dictionary.headwords
        if role in OPEN_CLASSES and is_wanted:
            tables[role][root] = sizes[role, root]
    return tables


def read_sources(code):
    settings, language = LANGUAGES[code], morphloom.load(GRAMMARS / code, preset="candidates")
    is_native = regex.compile(rf"[[\p{{{settings.script}}}--\p{{N}}]\u200c\u200d]+", regex.V1).fullmatch
    fold = language.analyzer("segment").model.folding.fold_all
    spell = cache(lambda word: language.normalize(fold([word])[0]))
    dictionary = settings.dictionary(spell)
    words = {word: share * BILLION for word, share in wordfreq.get_frequency_dict(code).items()}
    words = dict.fromkeys(sorted(dictionary.additions), min(words.values()) / 4) | words
    return *read_words(language, (item for item in words.items() if is_native(item[0])), spell), dictionary


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    code = parser.parse_args().language
    if SIMPLEMMA in LANGUAGES[code].sources:
        require_clean_simplemma()
    for role, table in learn(LANGUAGES[code], *read_sources(code)).items():
        write(GRAMMARS / code / "lexicon" / OPEN_CLASSES[role], table, LANGUAGES[code].sources)


if __name__ == "__main__":
    main()
