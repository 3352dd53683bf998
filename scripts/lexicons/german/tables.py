"""Turns lexemes and their uses into the rows of the lexicon: a form, its lemma and a count per billion."""

import re
from math import inf, log

from . import facts
from .compounds import counts_of_simple_parts, hidden_compounds
from .names import NameParts, is_mostly_a_name, unlisted_names
from .usage import can_be_head, usual_modifier

PER_USE = 1400  # a billion, over the number of attested compounds
NEVER_A_HEAD = 1  # the count of a noun that looks like a suffix
UNLISTED_COST, CLEAR_COUNT = 21, 5000  # a little on the safe side of pack.toml
# A verb this common keeps its adverb: hinzufügen.
OWN_VERB = 15_000
# A name that is so many times commoner than a noun is not that noun's plural: Bremen, Australien.
NAME_OVER_PLURAL = 12
# No compound of this length has become a word of its own, and parts of this length are not there by chance.
LONG_LEMMA, LONG_NAME, SURE_PART = 18, 20, 4


class Table(dict):
    """Maps a form in lower case to its lemma and count. The lemma with the best claim keeps a contested form."""

    def __init__(self):
        self.claims = {}

    def offer(self, form, lemma, count, claim=None):
        form, claim = form.lower(), count if claim is None else claim
        best, highest = self.get(form, (lemma, 0))
        if claim > self.claims.get(form, -1):
            best, self.claims[form] = lemma, claim
        self[form] = best, max(count, highest)

    def with_other_spellings(self):
        """Adds STRASSE for Straße, and Schluß for Schluss."""
        rows = dict(self)
        for form, row in self.items():
            rows.setdefault(re.sub("ss(?![aeiouäöü])", "ß", form), row)
        for form, (lemma, count) in sorted(rows.items()):
            if "ß" in form:
                # Both spellings cost the same, so that capitals do not move a split.
                twin = form.replace("ß", "ss")
                twin_lemma, twin_count = rows.get(twin, (lemma, count))
                rows[twin] = twin_lemma if twin_count * 20 > count else lemma, max(count, twin_count)
                rows[form] = lemma, rows[twin][1]
        return rows


def _prior(count):
    """Frequency in text says only a little of how readily a word compounds."""
    return 100 + 3 * count**0.6


def _cost(count):
    return log(1e9 / count)


class Lexicon:
    TABLES = ("modifiers", "hosts", "nouns", "adjectives", "verbs", "words")

    def __init__(self, usage, compounds):
        self.usage, self.sources, self.compounds = usage, usage.sources, compounds
        self.modifier_uses, self.head_uses = counts_of_simple_parts(usage, compounds)
        self.simple = {kind: [] for kind in ("noun", "adjective", "verb", "person", "place", "other")}
        self.name_parts = NameParts(usage)
        self.left_out = {*compounds, *hidden_compounds(usage, compounds)}
        for lexeme in usage.lexemes:
            if lexeme not in self.left_out:
                self.simple[lexeme.kind].append(lexeme)
        self.modifiers, self.hosts, self.nouns, self.adjectives, self.verbs, self.words = (Table() for _ in self.TABLES)
        self._add_modifiers()
        self._add_heads()
        self._add_whole_nouns_and_adjectives()
        self._add_verbs()
        self._add_uninflected_words()
        self._add_names()
        for table, lasts in ((self.modifiers, self.modifiers), (self.nouns, self.nouns), (self.words, self.nouns)):
            for form, (lemma, _) in list(table.items()):
                is_long = len(lemma) >= (LONG_NAME if table is self.words else LONG_LEMMA)
                if is_long and lemma[0].isupper() and self._is_chain(form, lasts):
                    del table[form]

    def _is_chain(self, word, lasts):
        """Whether it is a compound that the sources did not give away: modifiers, then one of `lasts`."""
        return any(
            word[:cut] in self.modifiers
            and word[cut:].removesuffix("s") not in facts.SUFFIXES
            and (lasts.get(word[cut:], (0, 0))[1] > 100 or self._is_chain(word[cut:], lasts))
            for cut in range(SURE_PART, len(word) - SURE_PART + 1)
        )

    def tables(self):
        return {name: getattr(self, name).with_other_spellings() for name in self.TABLES}

    def _add_modifiers(self):
        needed = {lexeme.lemma.lower()[:cut] for lexeme, cut in self.compounds.items()}
        for form, lexeme in self.usage.modifiers.items():
            uses = self.modifier_uses[form]
            is_usual = form == (usual_modifier(lexeme) if lexeme.kind == "noun" else [*lexeme.stems, form][0])
            is_common = lexeme.count > {"noun": 30, "bound": -1}.get(lexeme.kind, 800)
            is_expected = is_usual and is_common and 4 < len(form) < (9 if lexeme.kind == "adjective" else inf)
            is_attested = form in needed or uses >= {2: 20, 3: 8, 4: 2}.get(len(form), 0.6)
            if (
                lexeme.kind in ("bound", "verb") or form == lexeme.lemma.lower()[:-2]
            ) and self.usage.is_compound_modifier(form):
                continue
            if lexeme not in self.left_out and (is_attested or is_expected or form in facts.BOUND_MODIFIERS):
                self.modifiers.offer(form, lexeme.lemma, PER_USE * uses + _prior(lexeme.count))
        for lexeme, cut in self.compounds.items():
            first, last = lexeme.lemma.lower()[:cut], lexeme.lemma.lower()[cut:]
            if last in facts.LOOK_ALIKES and first in self.modifiers:
                self.hosts[first] = self.modifiers[first]

    def _add_heads(self):
        heads = self.usage.heads
        needed = {heads[one.kind == "noun"][one.lemma.lower()[cut:]] for one, cut in self.compounds.items()}
        for lexeme in self.simple["noun"] + self.simple["adjective"]:
            uses, is_noun = self.head_uses[lexeme], lexeme.kind == "noun"
            is_useful = lexeme.count > (20 if is_noun else 150) or uses >= 0.6 or (is_noun and not lexeme.is_guessed)
            if lexeme.is_guessed and len(lexeme.lemma) < 9:  # it may be a name, or a piece of one
                has_plural = any(form[-1] != "s" for form in lexeme.forms.keys() - {lexeme.lemma})
                is_noun_for_sure = has_plural or lexeme.lemma in self.sources.common_nouns
                is_useful &= len(lexeme.lemma) > 4 and (is_noun_for_sure or uses >= 3)
            if len(lexeme.lemma) < 5:
                is_useful &= uses >= 8 or (len(lexeme.lemma) == 4 and (uses >= 0.6 or bool(lexeme.genders)))
            if lexeme.is_discovered and self.usage.is_compound_modifier(lexeme.lemma.lower()):
                continue
            if can_be_head(lexeme) and (is_useful or lexeme in needed):
                # A head that ends many surnames is weaker proof of a compound.
                doubt = 1 + 30 * is_noun * self.name_parts.lasts[lexeme.lemma.lower()] / (uses + 10)
                self._add(lexeme, PER_USE * uses / doubt + _prior(lexeme.count))
        self._add_agent_nouns()
        suffixes = {one + ending for one in facts.ADJECTIVE_SUFFIXES for ending in facts.ADJECTIVE_ENDINGS}
        for form in (suffixes & self.nouns.keys()) - facts.ALSO_NOUNS - {one + "n" for one in facts.ALSO_NOUNS}:
            self.nouns[form] = self.nouns[form][0], NEVER_A_HEAD
        for word in facts.LOOK_ALIKES:
            self.nouns[word] = word.capitalize(), NEVER_A_HEAD
        for place in self.simple["place"] + self.simple["person"]:
            word = place.lemma.lower()
            regions = sum(region.capitalize() + word in self.sources.attested for region in facts.REGIONS)
            if regions > (place.kind == "person") and len(word) > 3 and word not in self.nouns:
                self._add(place, PER_USE * regions + _prior(place.count))

    def _add_agent_nouns(self):
        """Any common verb can head a compound: Problem·bewältiger."""
        for verb in self.simple["verb"]:
            agent = verb.stems[0] + facts.AGENT_SUFFIX
            if verb.count > 4000 and len(agent) > 6 and agent not in self.nouns and not self._would_split(agent):
                self.nouns.offer(agent, agent.capitalize(), 200)

    def _add_whole_nouns_and_adjectives(self):
        """Those that are no heads, if they are common or would be split."""
        infinitives = {form for verb in self.simple["verb"] if verb.count > 20 for form in verb.forms}
        for lexeme in self.simple["noun"] + self.simple["adjective"]:
            table = self.nouns if lexeme.kind == "noun" else self.adjectives
            word = lexeme.lemma.lower()
            is_participle = word.endswith("nd") and word[:-1] in infinitives  # the grammar knows it
            if word in table or is_participle or (lexeme.is_discovered and self.has_clear_half(word)):
                continue
            if (lexeme.count > 300 and not lexeme.is_guessed) or any(map(self._would_split, lexeme.forms)):
                if len(word) > 6 and not lexeme.is_guessed:
                    self._add(lexeme, 30)
                else:
                    for form, share in lexeme.forms.items():
                        self.words.offer(form, lexeme.lemma, 20, lexeme.count * share / 1e6)

    def _add(self, lexeme, count):
        if lexeme.kind == "adjective":
            for stem in lexeme.stems:
                self.adjectives.offer(stem, lexeme.lemma, count, lexeme.count)
            return
        # An infinitive used as a noun has no plural, and gives way to a noun that has one: Spielen, Spiel.
        is_infinitive = lexeme.lemma.lower() + "d" in self.sources.attested and len(lexeme.forms) < 3
        has_own_life = self.sources.count(lexeme.lemma + "s") > 0.015 * self.sources.count(lexeme.lemma)
        weight = lexeme.count * (0.03 if is_infinitive and not has_own_life else 0.1 if lexeme.is_guessed else 1)
        # Namen is a lemma too, but mostly a form of Name.
        shorter = self.usage.heads[True].get(lexeme.lemma.lower().removesuffix("n"), lexeme)
        is_variant = shorter is not lexeme and shorter.genders == {"m"} and shorter.count > 0.25 * lexeme.count
        weight *= 0.01 if is_variant and shorter.lemma.endswith("e") else 1
        for form, share in lexeme.forms.items():
            if form in self.sources.attested or form == lexeme.lemma:
                claim = weight * (4 if form == lexeme.lemma else share)
                self.nouns.offer(form, lexeme.lemma, max(count * share**0.7, min(count, 60)), claim)

    def _add_verbs(self):
        verbs = {verb.lemma: verb for verb in self.simple["verb"]}
        for verb in verbs.values():
            is_known = verb.count > 20 or verb.lemma in self.sources.glosses
            forms = verb.forms
            if self._has_particle(verb, verbs, facts.ADVERB_PARTICLES):
                forms = forms if verb.count > OWN_VERB else {}
            elif self._has_particle(verb, verbs, facts.PARTICLES):  # aus·gestattet could come from gestatten
                forms = {form: share for form, share in forms.items() if share == 0.6 and verb.count > 1000}
            for form, share in forms.items():
                is_used = is_known and (share >= 0.3 or verb.count > 300 or self.sources.count(form))
                is_noun = form.capitalize() in self.sources.attested and self._would_split(form)  # Kopf·rechnen
                if (is_used or self._would_split(form)) and not (is_noun and verb.count < 3000):
                    self.verbs.offer(form, verb.lemma, _prior(verb.count * share))

    @staticmethod
    def _has_particle(verb, verbs, particles):
        """Whether the grammar can make all its forms from a particle and another verb."""
        for cut in range(2, len(verb.lemma) - 2):
            base = verbs.get(verb.lemma[cut:])
            if base and verb.lemma[:cut] in particles and base.count > 300:
                common = {form[cut:] for form, share in verb.forms.items() if share > 0.1}
                if common <= {*base.forms, "zu" + base.lemma}:
                    return True
        return False

    def _add_uninflected_words(self):
        for other in self.simple["other"]:
            if other.count > 20 or self._would_split(other.lemma):
                self.words.offer(other.lemma, other.lemma, 3 * _prior(other.count))
        for adjective in self.simple["adjective"]:
            is_head = self.adjectives.get(adjective.lemma, (0, 0))[1] >= 100
            for form, share in adjective.forms.items():
                # Where a verb's form is more often an adjective's (neuer, beliebt), that reading outbids it.
                # letzt is no participle of letzen, since geletzt is.
                is_participle = adjective.is_participle and f"ge{adjective.lemma}" not in self.sources.attested
                is_contested = form in self.verbs and not is_participle
                if form in self.verbs and adjective.is_participle and self._has_left_its_verb(adjective):
                    self.words.offer(form, adjective.lemma, 2 * self.verbs[form][1])
                elif is_contested or (not is_head and adjective.count > 300 and form in self.sources.attested):
                    self.words.offer(form, adjective.lemma, _prior(adjective.count * share))

    def _has_left_its_verb(self, participle):
        word, count = participle.lemma, self.sources.count
        limit = 0.12 if word in self.sources.glosses else 0.03
        return word in self.verbs and count(self.verbs[word][0]) < limit * count(word)

    def _add_names(self):
        nouns = {one.lemma: one for one in self.compounds}
        for name in self.simple["person"] + self.simple["place"]:
            word = name.lemma.lower()
            if word in self.nouns and word not in self.sources.attested and word not in self.verbs:
                lemma, count = self.nouns[word]
                if self.sources.count(word) > NAME_OVER_PLURAL * self.sources.count(lemma):
                    self.nouns[word] = name.lemma, count
            if not self.sources.attested.isdisjoint([word, word.replace("ss", "ß")]) and not self._would_split(word):
                continue  # Klein
            if name.kind == "place":
                is_regional = any(word.startswith(one) and word[len(one) :] in self.nouns for one in facts.REGIONS)
                if is_regional or name.lemma in self.sources.common_nouns:
                    continue
                for derived in (name.lemma + suffix for suffix in facts.INHABITANT_SUFFIXES):
                    if self.sources.count(derived) and self._would_split(derived) and derived.lower() not in self.nouns:
                        self.words.offer(derived, derived, 100)
            if name.lemma in nouns and not is_mostly_a_name(nouns[name.lemma], self.sources):
                continue
            if word not in self.nouns and (
                name.count > 200 or self._would_split(word) or self._would_split(word + "s")
            ):
                self.words.offer(word, name.lemma, _prior(name.count) / 3)
        for name in unlisted_names(self.usage, self):
            if name.lower() not in self.nouns and name.lower().removesuffix("s") not in self.words:
                self.words.offer(name, name, 30)

    def _would_split(self, word):
        """Whether a split comes near what the grammar pays for an unlisted word."""
        word = word.lower()
        return self.split_cost(word) < UNLISTED_COST + len(word) or self.has_clear_half(word, margin=1.5)

    def has_clear_half(self, word, margin=0.0):
        """Whether one part is long and common enough to vouch for an unlisted rest."""
        for cut in range(5, len(word) - 4):
            for part, row in ((word[:cut], self.modifiers.get(word[:cut])), (word[cut:], self.nouns.get(word[cut:]))):
                if row and row[1] > CLEAR_COUNT and _cost(row[1]) < len(part) + 5 + margin:
                    return True
        return False

    def has_long_halves(self, word):
        return any(word[:cut] in self.modifiers and word[cut:] in self.nouns for cut in range(5, len(word) - 4))

    def split_cost(self, word):
        """Roughly what the grammar pays for its best split."""
        best = inf
        for cut in range(2, len(word) - 1):
            if row := self.modifiers.get(word[:cut]):
                for filler in ("", "s", "n", "en"):
                    if word.startswith(filler, cut):
                        rest = word[cut + len(filler) :]
                        cost = _cost(row[1]) + 4 * bool(filler) + min(self._head_cost(rest), self.split_cost(rest))
                        best = min(best, cost)
        return best

    def _head_cost(self, word):
        rows = [self.nouns.get(word)]
        rows += [self.adjectives.get(word.removesuffix(ending)) for ending in ("", *facts.ADJECTIVE_ENDINGS)]
        return min((_cost(row[1]) for row in rows if row), default=inf)
