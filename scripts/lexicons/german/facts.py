"""The facts about German that grammars/de states."""

import tomllib
from pathlib import Path

PACK = Path(__file__).parents[3] / "grammars/de"
_FACTS = tomllib.loads((PACK / "word_formation.toml").read_text(encoding="utf-8"))


def rows(table):
    lines = (PACK / table).read_text(encoding="utf-8").splitlines()
    return [cells.split("\t") for line in lines if (cells := line.partition("#")[0].strip())]


def _words(section, key):
    return tuple(_FACTS[section][key].split())


def _word_lists(section, key):
    return {name: tuple(words.split()) for name, words in _FACTS[section][key].items()}


PREFIXES = frozenset(_words("derivation", "prefixes"))
SUFFIXES = frozenset(_words("derivation", "suffixes"))
ALSO_NOUNS = frozenset(_words("derivation", "also_nouns"))
TRANSPARENT_SUFFIXES = _words("derivation", "transparent_suffixes")
BOUND_ROOTS = frozenset(_words("derivation", "bound_roots"))
LOOK_ALIKES = [row[0] for row in rows("look_alikes.tsv")]
DEVERBAL_SUFFIXES = _words("derivation", "deverbal_suffixes")
UNSTRESSED_PREFIXES = _words("derivation", "unstressed_prefixes")
WEEKDAYS = _words("derivation", "weekdays")
AGENT_SUFFIX = _FACTS["derivation"]["agent_suffix"]
ADJECTIVE_SUFFIXES = [row[0] for row in rows("adjective_suffixes.tsv")]
SHORT_HEADS = _words("derivation", "short_heads")
BOUND_MODIFIERS = frozenset(_words("modifiers", "bound") + _words("modifiers", "numerals"))
REGIONS = _words("modifiers", "regions")
FILLER_AFTER = _word_lists("modifiers", "filler_after")
PERSON_GLOSS, PLACE_GLOSS = _FACTS["names"]["person"], _FACTS["names"]["place"]
NAME_ENDINGS = [row[0] for row in rows("name_endings.tsv")]
INHABITANT_SUFFIXES = _words("names", "inhabitant_suffixes")
NOUN_ENDINGS = _words("inflection", "noun_endings")
ADJECTIVE_ENDINGS = _words("inflection", "adjective_endings")
INSEPARABLE_PREFIXES = _words("inflection", "inseparable_prefixes")
LEARNED_PLURALS = _word_lists("inflection", "learned_plurals")
IRREGULAR_ADJECTIVES = _word_lists("inflection", "irregular_adjectives")
FILLERS = [row[0] for row in rows("fillers.tsv")]
TRUNCATIONS = [row[0] for row in rows("truncations.tsv")]
PARTICLES = frozenset(row[0] for row in rows("particles.tsv"))
ADVERB_PARTICLES = frozenset(row[0] for row in rows("adverb_particles.tsv"))
STRONG_VERBS = {infinitive: parts for infinitive, *parts in rows("strong_verbs.tsv")}
FUNCTION_WORDS = {row[0]: row[-1] for row in rows("function_words.tsv")}
