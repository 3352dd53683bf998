"""Regenerates the generated tables of grammars/malayic, and the families and words of grammars/id and grammars/ms.

apt-get install hunspell
apt-get download hunspell-id=1:7.5.0-1  # Debian 12
dpkg -x hunspell-id_*.deb unpacked
python scripts/lexicons/malayic.py unpacked/usr/share/hunspell/id_ID

The grammar itself says which roots a word could have, so run this again after a change to the affixes.
"""

import argparse
import hashlib
import re
import subprocess
from collections import Counter, defaultdict
from math import exp
from pathlib import Path

import wordfreq
from attribution import LESSER_GPL, WORDFREQ, Source, header

import morphloom
from morphloom.packs.lexicons import read_table

GRAMMARS = Path(__file__).parents[2] / "grammars"
SHARED = GRAMMARS / "malayic"
HUNSPELL = Source("hunspell-id 2.0, by Benitius Brevoort and the hunspell-id authors", LESSER_GPL)
DICTIONARY_SHA256 = "1a1ab6f423bec47fa30d485dfde92039177aa6f9a6b123badb695d634064cc5e"
NEEDS_AFFIX = "A2"

# A root's count is 1 for being listed, and these for each piece of evidence that it takes affixes.
PER_AFFIX_CLASS = 40
PER_FORM = 100
FOR_STANDING_ALONE = 10
LEXICALISED = 200_000  # as in lexicalised.tsv
# A word stays whole unless some root's count, discounted by the cost of the affixes, is above this.
WHOLE = 1.0
RARE = 1e-6
SHORT = 3  # many words seem to hold a root of this length
ROUNDS = 4
COMMON = 5e-6
CLITICS = {"nya": 3, "pun": 3, "lah": 6, "kah": 6}  # after a word of this length, the ending is no chance
NASALS = ("", "m", "n", "ny", "ng", "nge")
UNATTESTED = {"weights.attested": 0}
FREE_ROOTS = {"slots.root.scale": 0, "slots.root.unlisted.cost": 0, "slots.root.unlisted.per_character": 0}


def write(path, contents, rows, *sources):
    path.write_text(header(contents, "malayic.py", *sources) + "".join(f"{row}\n" for row in sorted(rows)))


def listed_in(path):
    return {form for form, _, _ in read_table(path)}


def read_headwords(dictionary):
    """Each headword with its affix classes."""
    classes = defaultdict(set)
    for line in Path(f"{dictionary}.dic").read_text().splitlines():
        word, _, flags = line.strip().partition("/")
        if re.fullmatch("[A-Za-z]{2,}(-[a-z]+)?", word):
            classes[word].update(re.findall("..", flags))
    return dict(classes)


def licensed_roots(dictionary, words):
    """The other headwords from which Hunspell derives each word."""
    command = ["hunspell", "-d", dictionary, "-m"]
    report = subprocess.run(command, input="\n".join(words), capture_output=True, text=True, check=True).stdout
    roots = defaultdict(set)
    for word, root in re.findall(r"^(\S+) .*?st:(\S+)", report, re.MULTILINE):
        if root != word:
            roots[word].add(root)
    return roots


def build_dictionary(dictionary):
    """Roots and the number of their affix classes. Headwords that the grammar should take apart are left out."""
    headwords = read_headwords(dictionary)
    simple = {word: set(classes) for word, classes in headwords.items() if "-" not in word}
    fixed = {}
    for word, classes in headwords.items():
        halves = word.split("-")
        if len(halves) == 2 and not any(map(headwords.get, halves)):
            if halves[0] == halves[1] and classes:
                simple.setdefault(halves[0], set()).update(classes)
            elif halves[0] == halves[1] or not all(half in headwords for half in halves):
                fixed[word] = classes
    derivable = licensed_roots(dictionary, [word.lower() for word in simple | fixed])
    derived = listed_in(SHARED / "derived.tsv")
    names = {name.lower(): name for name in listed_in(SHARED / "names.tsv")}
    return {
        names.get(word, word): len(classes - {NEEDS_AFFIX})
        for word, classes in (simple | fixed).items()
        if word.lower() not in derived
        and (classes or word.lower() not in derivable)
        and (word.islower() or word.lower() not in simple)
    }


def possible_roots(language, word, licensed):
    """Each root that the grammar allows, with the probability of its affixes."""
    found = {}
    for analysis in language.analyze(word, n=16):
        for evidence in analysis.evidence:
            if evidence.mark == "<root>" and evidence.key != word:
                is_doubtful = evidence.key not in licensed and (licensed or len(evidence.key) <= SHORT)
                found.setdefault(evidence.key, exp(-analysis.cost) / (10 if is_doubtful else 1))
    return found


def count_for_standing_alone(word, frequency):
    return round(min(FOR_STANDING_ALONE * (frequency / RARE) ** 0.4, PER_FORM)) if len(word) > SHORT else 0


def doubt(word, frequency):
    """A short, common word that seems to hold a root may well do so by chance."""
    return WHOLE * (frequency / RARE) ** 0.5 / 2 ** min(max(len(word) - 7, 0), 8)


def count_families(candidates, base, doubts):
    """Shares each word among its possible roots, in proportion to what the other words say for them."""
    shares, family = {word: {} for word in candidates}, Counter()
    for _ in range(ROUNDS):
        for word, roots in candidates.items():
            family.subtract(shares[word])
            scores = {root: (base[root] + PER_FORM * family[root]) * affixes for root, affixes in roots.items()}
            total = doubts[word] + sum(scores.values())
            shares[word] = {root: score / total for root, score in scores.items()}
            family.update(shares[word])
    return family, {word for word, share in shares.items() if sum(share.values()) < 0.5}


def learn_language(code, dictionary, classes):
    """Writes the size of each root's family in wordfreq, and the words there that no root explains."""
    frequencies, english = wordfreq.get_frequency_dict(code), wordfreq.get_frequency_dict("en")
    words = [word for word in frequencies if re.fullmatch("[a-z]{3,}", word)]
    base = Counter({word.lower(): 1 + PER_AFFIX_CLASS * count for word, count in classes.items()})
    for table in (SHARED / "whole.tsv", GRAMMARS / code / "roots.tsv"):
        base.update({form: count or 1 for form, _, count in read_table(table)})
    standing_alone = Counter({word: count_for_standing_alone(word, frequencies[word]) for word in words})
    base.update({word: count for word, count in standing_alone.items() if word in base})

    unlisted = [word for word in words if word not in base]
    licensed = licensed_roots(dictionary, unlisted)
    vouched_for = licensed.keys() | listed_in(SHARED / "derived.tsv")
    foreign = {word for word in unlisted if english.get(word, 0) > frequencies[word] / 10 and word not in vouched_for}
    language = morphloom.load(code, preset="aggressive", settings=FREE_ROOTS | UNATTESTED)
    possible = {
        word: possible_roots(language, word, licensed.get(word, ())) for word in unlisted if word not in foreign
    }
    doubts = {word: WHOLE / 10 if word in vouched_for else doubt(word, frequencies[word]) for word in possible}

    def candidates():
        return {word: {root: p for root, p in roots.items() if root in base} for word, roots in possible.items()}

    # What the dictionary's roots leave unexplained may be roots themselves, with families of their own.
    _, unexplained = count_families(candidates(), base, doubts)
    base.update({word: 1 + standing_alone[word] / 2 for word in unexplained | foreign})
    # Those of them that are derived from another are roots no longer.
    with_clitic = {host + clitic for host in words for clitic, shortest in CLITICS.items() if len(host) >= shortest}
    whole = count_families(candidates(), base, doubts)[1] - with_clitic
    for word in unexplained - whole:
        del base[word]
    family, whole = count_families(candidates(), base, doubts)

    counts = {root: round(PER_FORM * family[root]) + standing_alone[root] for root in base}
    spelt = {word.lower(): word for word in classes}
    rows = (f"{spelt.get(root, root)}\t{count}" for root, count in counts.items() if count >= FOR_STANDING_ALONE)
    write(GRAMMARS / code / "families.tsv", "Roots, counted by their families.", rows, HUNSPELL, WORDFREQ)
    write(GRAMMARS / code / "words.tsv", "Words that no root explains.", (whole - with_clitic) | foreign, WORDFREQ)


def nasal_spellings(root):
    """More than all the words in which meN- or peN- may have hidden the start of `root`."""
    stems = [start + nasal + rest for start in ("me", "pe") for nasal in NASALS for rest in (root, root[1:])]
    return [stem + suffix for stem in stems for suffix in ("", "kan", "i", "an")]


def attested_analyses(code, dictionary, roots):
    """Nasal forms whose root the grammar ranks too low, going by Hunspell and by wordfreq's Indonesian passives."""
    language, frequencies = morphloom.load(code, settings=UNATTESTED), wordfreq.get_frequency_dict("id")
    spelt = [(word, root) for root in roots for word in nasal_spellings(root)]
    found = language.lemmatize_batch(word for word, _ in spelt)
    contested = {word for (word, root), other in zip(spelt, found, strict=True) if other not in (word, root)}
    own_roots = listed_in(GRAMMARS / code / "roots.tsv")

    def is_nasal_and_root(analysis):
        parts = [part.lemma if part.lemma in ("meN", "peN") else part.role for part in analysis.parts]
        return parts[0] in ("meN", "peN") and parts[1:] in (["root"], ["root", "suffix"])

    def passive(analysis):
        twin = "di" + "".join(part.lemma for part in analysis.parts[1:])
        return frequencies.get(twin, 0) if language.lemmatize(twin) == analysis.lemma else 0

    attested = set()
    for word, allowed in sorted(licensed_roots(dictionary, contested).items()):  # verbs come before their nouns
        usual, *others = language.analyzer("segment").analyze(word, n=8)
        rivals = [other for other in others if other.lemma in allowed - {usual.lemma} and is_nasal_and_root(other)]
        if not rivals or not is_nasal_and_root(usual) or usual.lemma in own_roots:
            continue
        best = max(rivals, key=passive)
        if best.parts[0].lemma == "peN":
            wins = {f"meN+{best.lemma}", f"meN+{best.lemma}+kan" if len(best.parts) > 2 else ""} & attested
        elif usual.lemma in allowed:
            wins = passive(best) > passive(usual)
        else:
            is_common = len(best.lemma) > SHORT and frequencies.get(best.lemma, 0) > COMMON
            wins = passive(best) or (is_common and not passive(usual))
        if wins:
            attested.add("+".join(part.lemma for part in best.parts))
    return attested


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dictionary", help="the path of id_ID.dic and id_ID.aff, without the ending")
    dictionary = parser.parse_args().dictionary
    if hashlib.sha256(Path(f"{dictionary}.dic").read_bytes()).hexdigest() != DICTIONARY_SHA256:
        raise SystemExit(
            f"{dictionary}.dic is not that of hunspell-id 2.0. From 2.2 on, it holds the word list of a dictionary "
            "with no open licence. --help says how to fetch the right one."
        )
    classes = build_dictionary(dictionary)
    write(SHARED / "dictionary.tsv", "Headwords.", classes, HUNSPELL)
    counts = {root: LEXICALISED if "-" in root else PER_AFFIX_CLASS * count for root, count in classes.items()}
    rows = (f"{root}\t{count}" for root, count in counts.items() if count)
    write(SHARED / "families.tsv", "Roots, counted by their affix classes.", rows, HUNSPELL)
    for code in ("id", "ms"):
        learn_language(code, dictionary, classes)
    roots = sorted(root for root, count in classes.items() if count and root.isalpha() and root.islower())
    attested = {row for code in ("id", "ms") for row in attested_analyses(code, dictionary, roots)}
    write(SHARED / "attested.tsv", "Nasal forms whose root is the rarer of two.", attested, HUNSPELL, WORDFREQ)


if __name__ == "__main__":
    main()
