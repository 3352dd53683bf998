import random
import unicodedata
from math import prod

import pytest

import morphloom

# As the poster lists them.
INSERTIONS = ["s", "n", "en", "nen", "e", "es", "er", "ien"]
TRUNCATIONS = ["e", "en", "n"]

SPLITS = [
    *["Arbeits|zimmer", "Katzen|futter", "Kinder|garten", "Tages|licht", "Lehrerinnen|zimmer"],  # fillers
    *["Schul|buch", "Hilfs|kraft", "Bücher|regal", "Schul|büchern"],  # truncation, umlaut
    *["Häkel|nadel", "Wasch|maschine", "Rot|wein", "nord|west|kenianische", "Süd|korea"],  # other classes of modifier
    *["FPÖ-|Chef|verhandler", "Kraft|fahrzeug-|Haft|pflicht|versicherung", "20-|Tonner"],
    *["Myokard|infarkt", "Pankreas|karzinom", "Elektro|therapie", "Zolpidem|vergiftung"],
    *["Straßen|bahn", "Fuß|weg", "Schluß|wort", "Größen|wahn"],
    *["romantischen", "Präsident", "Mannschaft", "Kombination", "Freundlichkeit", "märchenhaft", "Kardiologie"],
    *["Kartoffel", "Bestand", "Betrüger", "Montag", "prüfbar", "Hühner|ei", "Cocktail|bar", "herbei|zitieren"],
    *["Steinmeier", "Westerwelle", "Beckmann", "Regensburg"],
]


@pytest.fixture(scope="module")
def de():
    return morphloom.load("de")


@pytest.mark.parametrize("split", SPLITS)
def test_words_split_alike_in_any_case_and_normal_form(de, split):
    for respell in (str, str.lower, str.upper, lambda text: unicodedata.normalize("NFD", text)):
        assert de.segment(respell(split.replace("|", ""))) == respell(split).split("|")


def test_coined_compounds_split_alike_in_capitals(de):
    draw = random.Random(0)
    # Not with ß: SS can be read in more ways than ß can (MANNSCHAFTS|TRASSEN).
    parts = [part.lower() for split in SPLITS for part in split.split("|") if "ß" not in part]
    for word in ("".join(draw.sample(parts, draw.randint(2, 4))) for _ in range(500)):
        assert de.segment(word.upper()) == [part.upper() for part in de.segment(word)]


def test_parts_as_lemmas(run):
    done = run("segment", "de", "--parts", "lemma", stdin="Schulbücher, Arbeitszimmer und Bücherregale")
    assert done.text == "Schule@@ Buch, Arbeit@@ Zimmer und Buch@@ Regal"


def test_both_readings_of_staubecken(de):
    readings = {tuple(part.surface for part in analysis.parts) for analysis in de.analyze("Staubecken", n=2)}
    assert readings == {("Stau", "becken"), ("Staub", "ecken")}


LEMMAS = """Häuser>Haus HÄUSER>Haus haus>Haus Maße>Maß Masse>Masse Straßen>Straße STRASSEN>Straße ging>gehen
Quarkofenhäusern>Quarkofenhaus zurückgelassen>zurücklassen teilgenommen>teilnehmen besseren>gut ist>sein
Berlins>Berlin Xylqz>Xylqz gesehen>sehen gesehene>gesehen neuer>neu selbst>selbst Namen>Name"""


def test_an_unsplit_word_has_its_own_lemma_as_a_part(run):
    done = run("segment", "de", "--parts", "lemma", stdin="Fragen fragen würde mobiles US-Regierung Montag")
    assert done.text == "Frage fragen werden mobil US@@ Regierung Montag"


def test_a_very_long_compound_is_split_throughout(de):
    assert de.segment("Haus" + "haus" * 49) == ["Haus", *["haus"] * 49]


def test_unknown_words_fall_back_to_a_form_that_the_vocabulary_has(de):
    backoff = de.backoff(["Häuser", "Haus", "klein", "gehen", "Wasserstoffzug"])
    words = ["Häusern", "Hauses", "kleineren", "ging", "Wasserstoffzügen", "Häuser"]
    assert backoff.lemmatize_batch(words) == ["Häuser", "Haus", "klein", "gehen", "Wasserstoffzug", "Häuser"]


@pytest.mark.parametrize("pair", LEMMAS.split())
def test_lemmas(de, pair):
    form, lemma = pair.split(">")
    assert de.lemmatize(form) == lemma


@pytest.mark.parametrize(
    ("vocabulary", "split"),
    [
        ("Glorp Fnarz", "Glorp|fnarz"),
        ("Glorp Fnarz", "Glorps|fnarz"),
        ("Glorpe Fnarz", "Glorp|fnarzen"),
        ("Gloß Fnarz", "GLOSS|FNARZ"),
        ("Schule Buch", "Schul|bücher"),
        ("Kraftfahrzeug Steuer", "Kraftfahrzeug|steuer"),
        ("Arbeit Haus", "Arbeitszimmer"),
        ("Vergiftung", "Zolpidemvergiftung"),
        ("Haus", "herausgeben"),
    ],
)
def test_a_vocabulary_takes_the_place_of_the_default(vocabulary, split):
    assert morphloom.load("de", vocab=vocabulary.split()).segment(split.replace("|", "")) == split.split("|")


def koehn_knight(word, counts, shortest):
    """Every reading, as a list of (surface, listed word)."""
    if word in counts and len(word) >= shortest:
        yield [(word, word)]
    for cut in range(1, len(word)):
        surface = word[:cut]
        bases = {surface, *(surface + lost for lost in TRUNCATIONS), *map(surface.removesuffix, INSERTIONS)}
        for base in bases & counts.keys():
            if len(base) >= shortest:
                yield from ([(surface, base), *rest] for rest in koehn_knight(word[cut:], counts, shortest))


@pytest.mark.parametrize(("shortest_part", "shortest_word"), [(None, None), (3, 6), (5, 12)])
def test_the_paper_preset_agrees_with_brute_force(shortest_part, shortest_word):
    draw = random.Random(shortest_part or 0)
    stems = ["".join(draw.choices("aenirt", k=draw.randint(3, 6))) for _ in range(150)]
    counts = {
        word: draw.randint(1, 5000) for word in stems + [draw.choice(stems) + draw.choice(stems) for _ in range(60)]
    }
    settings = {"slots.part.min_length": shortest_part, "min_length": shortest_word} if shortest_part else {}
    paper, splits = morphloom.load("de", vocab=counts, preset="paper", settings=settings), 0
    for _ in range(400):
        *modifiers, head = draw.choices(list(counts), k=draw.randint(1, 3))
        joints = (
            draw.choice([one, one + draw.choice(INSERTIONS), one.removesuffix(draw.choice(TRUNCATIONS))])
            for one in modifiers
        )
        word = "".join(joints) + head
        readings = koehn_knight(word, counts, shortest_part or 4) if len(word) >= (shortest_word or 8) else []
        means = [
            (prod(counts[base] for _, base in one) ** (1 / len(one)), [part for part, _ in one]) for one in readings
        ]
        best = [parts for mean, parts in means if mean > 0.9995 * max(means)[0]]  # costs are rounded
        assert paper.segment(word) in (best or [[word]])
        splits += len(paper.segment(word)) > 1
    assert splits > 50
