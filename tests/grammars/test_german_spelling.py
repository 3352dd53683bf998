import random
import re
import unicodedata

import pytest
import wordfreq

import morphloom
from morphloom.text.old_spelling import SpellingCounts, count_spellings, has_spelling_reform


@pytest.fixture(scope="module")
def de():
    return morphloom.load("de")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Kreiswahlausschuß", "Kreiswahlausschuss"),
        ("Flußschiffahrtsgroßbetrieb", "Flussschifffahrtsgroßbetrieb"),
        ("Ballettänzerin", "Balletttänzerin"),
        ("Stoffaerbung", "Stofffärbung"),
        ("Uebergroeße", "Übergröße"),
        ("Strassenbruecke", "Straßenbrücke"),
        ("Gruesse", "Grüße"),
        ("MAESSIG", "MÄSSIG"),
        ("Schluessel", "Schlüssel"),
        ("Koerpermasse", "Körpermasse"),
        ("Kunststoffenster", "Kunststofffenster"),
        ("ueberaus", "überaus"),
        ("AUSSCHUß", "AUSSCHUSS"),
        ("SCHIFFAHRT", "SCHIFFFAHRT"),
        ("AERZTE", "ÄRZTE"),
        ("LehrerInnenausschuß", "LehrerInnenausschuss"),
        ("400tonner", "400-Tonner"),
        ("5tägig", "5-tägig"),
        ("plazieren", "platzieren"),
        ("Roßhaar", "Rosshaar"),
        ("Neuanschluß", "Neuanschluss"),
        ("Urlaubs-Tips", "Urlaubs-Tipps"),
        ("Wohnungsplaetzli", "Wohnungsplätzli"),
        ("ueberzwerchig", "überzwerchig"),
    ],
)
def test_old_spellings_are_converted_once(de, old, new):
    assert de.normalize(old) == new
    assert de.normalize(new) == new


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_valid_words_and_names_stay(de, preset):
    words = [
        *("Straße", "Fuß", "Muße", "aufaß", "Strasse", "manuell", "Poet", "Koeffizient", "Philosophie", "Rhythmus"),
        *("Mittag", "dennoch", "Brauhaus", "enumerieren", "90er", "A4", "Goethe", "Michael", "Hoeneß", "Meßkirch"),
    ]
    assert de.with_preset(preset).normalize_batch(words) == words


@pytest.mark.parametrize(
    "text",
    [
        "He sued, guessing. telephone cinema-goers; Baer Koenig Kuehne Stengel Rauh; flottante",
        "The paedophile, the foetus and the haemoglobin; il saluera la troupe",
        "Frau Moellemann, Herr Huebner und das Max-Koehler-Haus in Schoenberg, KOENIG",
        "Nußrode, Roßbein, Altroß, Fingertips, Toepfererweg, Gefängniß, Stoeckwinsky",
        "Brennero, Kammenos, Stoffetto und die Stellebenen",
        "Die Strasse ist gross, und die Grösse der Poetenstrasse ist mässig.",
    ],
)
def test_names_foreign_words_and_swiss_text_stay(de, text):
    assert de.normalize_text(text) == text
    words = re.findall(r"\w+", text)
    assert de.normalize_batch(words) == words


@pytest.mark.parametrize(("preset", "most_states"), [("default", 3300), ("paper", 4500)])
def test_the_rule_is_small_enough_to_search_quickly(de, preset, most_states):
    assert de.with_preset(preset).analyzer("normalize").model.has_futures
    rule = "REFORM" if preset == "default" else "REFORM_UNIFIED"
    assert morphloom.info("de")["rules"][rule]["states"] <= most_states


def test_tips_before_a_hyphen_is_a_name(de):
    assert de.normalize_text("Tips zum Tips-Cup") == "Tipps zum Tips-Cup"


def test_a_real_umlaut_keeps_the_names_of_its_own_line(de):
    text = "Der Kuehlturm steht.\nHerr Kuehlturm grüßt, daß es hallt.\nDer Kuehlturm faellt.\n"
    assert de.normalize_text(text) == "Der Kühlturm steht.\nHerr Kuehlturm grüßt, dass es hallt.\nDer Kühlturm fällt.\n"


def test_swiss_capitals_keep_their_ss_beside_real_umlauts(de):
    assert "ß" not in de.normalize_text("Die Aeusserung wäre ein Uebermass.")


def test_common_english_words_stay(de):
    words = [word for word in wordfreq.top_n_list("en", 20_000) if word.isascii() and word.isalpha()]
    assert de.normalize_batch(words) == words


def test_only_paper_unifies_two_valid_spellings(de):
    text = "Geographie, Spaghetti, Katarrh, Panther"
    assert de.normalize_text(text) == text
    assert de.with_preset("paper").normalize_text(text) == "Geografie, Spagetti, Katarr, Panter"


def test_random_compounds_are_restored(de):
    generator = random.Random(1)
    modifiers = ["Schluß", "Fuß", "Küchen", "Prüfungs", "Kongreß", "Straßen", "Öl", "Steuer", "Meß"]
    heads = ["ausschuß", "größe", "gebühr", "maßnahme", "prozeß", "quelle", "behörde", "anschlüsse"]
    typed = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ö": "Oe"})
    for _ in range(200):
        first, second, head = generator.choice(modifiers), generator.choice(modifiers), generator.choice(heads)
        word = expected = first + second.lower() + head
        for stem in ("chluß", "ongreß", "chuß", "zeß", "eß"):
            expected = expected.replace(stem, stem[:-1] + "ss")
        assert de.normalize(word) == de.normalize(word.translate(typed)) == expected


def test_decomposed_letters_are_read(de):
    found = de.normalize(unicodedata.normalize("NFD", "Stoffärbung"))
    assert unicodedata.normalize("NFC", found) == "Stofffärbung"


def test_command_changes_nothing_else(run, tmp_path):
    text = "\ufeffDaß  er\tmuß, Bu\u0308cher\r\n\r\nhttps://example.org/daß Schloß"
    (tmp_path / "keep.txt").write_text("Schloß\n", encoding="utf-8")
    done = run("normalize", "de", "--protect", tmp_path / "keep.txt", stdin=text)
    assert done.text == text.replace("Daß", "Dass").replace("muß", "muss")


def test_a_vocabulary_in_the_old_spelling_does_not_undo_the_reform():
    assert morphloom.load("de", vocab={"Schiffahrt": 100}).normalize("Schiffahrt") == "Schifffahrt"


def test_old_documents_are_told_from_new(de, toy):
    old = count_spellings(de, "Daß er muß, heißt, dass er mußte. DASS! Mussolini, sodaß")
    assert old == SpellingCounts(old=2, new=1) and old.is_old
    assert not (old + count_spellings(de, b"Muss das sein?")).is_old
    assert not count_spellings(de, "Ein Fuß.").is_old
    assert has_spelling_reform(de) and not has_spelling_reform(toy)
