import json
import math
import pickle
import random
import shutil
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from os.path import commonprefix

import pytest
from conftest import write_files

import morphloom
from morphloom.text.formats.choose import format_writer


@pytest.mark.parametrize(
    ("code", "word", "forms"),
    [
        ("id", "menuliskannya", "menuliskan tuliskannya tuliskan menulis tulis"),
        ("ms", "pengeluar-pengeluarnya", "pengeluar-pengeluar pengeluarnya pengeluar keluarnya keluar"),
        ("id", "di-PHK-kan", "PHK-kan di-PHK PHK"),
        ("id", "Bekasi", ""),
        ("de", "Kinderbüchern", "Kinderbücher Kinderbuch"),
        ("de", "größeren", "größere größer groß"),
        ("bn", "ছেলেদেরকেও", "ছেলেদেরকে ছেলেদের ছেলে"),
        ("bn", "করেছিলেন", "করা"),
        ("hi", "किताबों", "किताब"),
    ],
)
def test_each_form_is_taken_before_the_next(code, word, forms):
    language, forms = morphloom.load(code), forms.split()
    assert language.backoff_forms(word) == forms
    assert language.backoff([word, *forms]).lemmatize(word) == word
    for start, form in enumerate(forms):
        assert language.backoff(forms[start:]).lemmatize(word) == form
    assert language.backoff(["x"]).lemmatize(word) == (forms or [word])[-1]
    assert language.backoff(["x"]).nearest(word) is None


def test_the_nearest_known_form_wins_in_any_vocabulary():
    draw, language = random.Random(0), morphloom.load("id")
    for word in ["dibacakannya", "mempermainkannya", "berlari-larian", "ketidakadilannya"] * 10:
        forms = language.backoff_forms(word)
        known = draw.sample(forms, 2)
        assert language.backoff(known).lemmatize(word) == min(known, key=forms.index)


def test_an_inflecting_language_takes_another_form_of_the_lemma():
    backoff = morphloom.load("de").backoff({"großen": 9, "größerer": 1, "größeres": 2, "Tisch": 5})
    assert backoff.lemmatize_batch(["größerem", "großem", "Häusern"]) == ["größeres", "großen", "Haus"]
    assert pickle.loads(pickle.dumps(backoff)).lemmatize("großem") == "großen"


def test_the_root_is_taken_before_another_word_of_it():
    language = morphloom.load("id")
    assert language.backoff(["penulis"]).lemmatize("ditulis") == "penulis"
    assert language.backoff({"penulis": 9, "tulis": 1}).lemmatize("ditulis") == "tulis"


def treatment_of(folder, language, counts, step='"unknown"'):
    (folder / "train.txt").write_text("".join(f"{word}\n" * count for word, count in counts.items()), "utf-8")
    (folder / "recipe.toml").write_text(f"steps = [{step}]")
    morphloom.prepare(language, folder / "out", train=folder / "train.txt", recipe=folder / "recipe.toml")
    return morphloom.load_treatment(folder / "out")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("id", "ditulis penulis menulis tulisan menuliskannya tuliskan dibaca bacaan dibacakannya buku-buku bukunya"),
        ("de", "großen großem größerem größeres größer Häusern Hauses Häuser Kinderbüchern Kinderbuchs ging geht"),
        ("bn", "ছেলেদেরকেও ছেলেদের ছেলেরা করেছিলেন করেছি করবে বা\u09dcি বা\u09a1\u09bcিতে"),
    ],
)
def test_prepare_and_unknown_to_agree(tmp_path, code, words):
    draw, words = random.Random(0), unicodedata.normalize("NFC", words).split()
    for _ in range(3):
        counts = {word: draw.randint(1, 3) for word in draw.sample(words, 4)}
        nearest = morphloom.load(code).backoff(counts).nearest
        expected = [nearest(word) or word for word in words]
        assert expected != words
        assert treatment_of(tmp_path, code, counts).treat_batch(words) == expected


def test_a_saved_step_without_match_matches_lower_case(tmp_path, toy_far):
    assert treatment_of(tmp_path, toy_far, {"Straße": 1}, '{step = "unknown", forms = ["variant"]}').treat(
        "strasse"
    ) == ("Straße")
    file = tmp_path / "out/frozen/recipe.json"
    saved = json.loads(file.read_text())
    del saved["recipe"]["steps"][0]["match"]
    file.write_text(json.dumps(saved))
    assert morphloom.load_treatment(tmp_path / "out").treat("strasse STRAßE") == "strasse Straße"


def test_text_for_machines_is_never_replaced(tmp_path, toy_far):
    text = "@Boot Boot.html /Haus/Boot"
    treatment = treatment_of(tmp_path, toy_far, dict.fromkeys([*text.lower().split(), "boot"], 1))
    assert treatment.treat(f"{text} Boot") == f"{text} boot"


class Text(str):
    pass


def test_a_treatment_is_pickled_whole_and_takes_nulls(tmp_path, toy_far):
    pickled = pickle.dumps(treatment_of(tmp_path, toy_far, {"Boot": 1}))
    shutil.rmtree(tmp_path / "out")
    treatment = pickle.loads(pickled)
    assert treatment.treat_batch(iter([Text("Boote"), None, math.nan, ""])) == ["Boot", None, None, ""]
    assert treatment.treat(math.nan) is None
    with pytest.raises(morphloom.MorphloomError, match="item 1"):
        treatment.treat_batch(["Boote", 3])


def test_backoff_takes_nulls_and_subclasses(toy):
    backoff = toy.backoff(["Boot"])
    assert backoff.lemmatize_batch(iter([Text("Boote"), None, math.nan])) == ["Boot", None, None]
    assert [backoff.lemmatize(None), backoff.nearest(math.nan), backoff.lemmatize_text(None)] == [None] * 3
    assert backoff.knows(Text("boot")) and not backoff.knows(None)
    with pytest.raises(morphloom.MorphloomError, match="item 1"):
        backoff.lemmatize_batch(["Boote", b"Boote"])


def test_the_paper_preset_goes_straight_to_the_root():
    backoff = morphloom.load("id", preset="paper").backoff(["dibacakan"])
    assert backoff.lemmatize_batch(["dibacakan", "dibacakannya", "makanan"]) == ["dibacakan", "baca", "makan"]


def test_protected_words_stay():
    language = morphloom.load("id", protect=["dibacakannya"])
    assert language.backoff(["dibacakan", "baca"]).lemmatize("dibacakannya") == "dibacakannya"
    assert language.backoff_forms("dibacakannya") == []
    assert morphloom.load("de", protect=["großem"]).backoff(["großen"]).lemmatize("großem") == "großem"


def test_the_command_changes_only_unknown_words(run, tmp_path):
    (tmp_path / "known.txt").write_bytes("\ufeffDibacakan\r\n\r\nmakanan\r\n".encode())
    done = run("lemmatize", "id", "--unknown-to", tmp_path / "known.txt", stdin="Makanan,  dibacakannya (ditulis)\r\n")
    assert done.text == "Makanan,  dibacakan (tulis)\r\n"


def test_confusion_networks_hold_the_same_forms():
    def choices(n):
        return format_writer(morphloom.load("id"), "confusion", n).rewrite("menuliskannya\n").split()[::2]

    assert choices(None) == ["menuliskannya", *morphloom.load("id").backoff_forms("menuliskannya")]
    assert choices(2) == ["menuliskannya", "menuliskan", "tulis"]
    assert choices(1) == ["menuliskannya", "tulis"]


def test_a_chunk_of_a_tag_has_no_forms_and_bad_bytes_are_refused(toy):
    lister = format_writer(toy, "confusion", escape=False)
    assert lister.rewrite('<a title="x Boote y"> (Boote) *EPS*\n').split("\n")[2:-2] == [
        "Boote 1",
        'y"> 1',
        "(Boote) 0.5 (Boot) 0.5",
        "&#42;EPS* 1",
    ]
    for rewrite in (lister, toy.backoff(["Boot"]).rewriter):
        with pytest.raises(UnicodeError):
            rewrite(b"Boote\xc3 Haus\n")


def plain_peelings(language, word):
    settings = language.archive.pack.backoff
    analyses, show = language.analyzer(settings.task).analyze(word), language.tasks[settings.task].show
    if language.preset in settings.unknown_only or not analyses:
        return []
    parts = analyses[0].parts
    stem = [at for at, part in enumerate(parts) if show.get(part.role, show.get("default")) != "nothing"] or [0]
    end = stem[-1] + 1
    tail = next((at + 1 for at in range(end, len(parts)) if parts[at].role == "copy"), end)
    ranked = []
    for first, last in product(range(stem[0] + 1)[:8], range(tail, len(parts) + 1)[-8:]):
        cost = sum(settings.costs.get(part.role, 1) for part in parts[:first] + parts[last:])
        ways = [(cost + settings.costs.get("copy", 1), parts[first:end] + parts[tail:last])] if tail > end else []
        if not {part.lemma for part in parts[:first]} & {part.lemma for part in parts[end:tail]}:
            ways.append((cost, parts[first:last]))
        for cost, (head, *rest) in ways:
            spellings = [head.surface, head.lemma] if first and head.lemma != head.surface.lower() else [head.surface]
            ranked += [(cost, first, spelling + "".join(part.surface for part in rest)) for spelling in spellings]
    forms = [form for *_, form in sorted(ranked)]
    endings = range(1, min(9, len(parts[-1].surface))) if end == len(parts) else []
    return [*forms[:1], *(word[:-length] for length in endings), *forms[1:]]


class PlainBackoff:
    """docs/backoff.md, with no thought for speed."""

    def __init__(self, language, counts):
        self.language, self.counts = language, counts
        other_preset = language.archive.pack.backoff.unknown_only.get(language.preset)
        lemmatizing = language.with_preset(other_preset) if other_preset else language
        self.lemma, self.folding = lemmatizing.lemmatize, lemmatizing.analyzer("lemmatize").model.folding
        self.keys = set(map(self.fold, counts))
        self.roots = {} if other_preset else {word: self.fold(self.lemma(word)) for word in counts}

    def fold(self, word):
        return self.folding.fold_all([word])[0]

    def forms(self, word):
        if (lemma := self.lemma(word)) == word:
            return []
        root, distinct = self.fold(lemma), {self.fold(word): word}
        for form in plain_peelings(self.language, word):
            if not root.startswith(self.fold(form)) and self.fold(self.lemma(form)) == root:
                distinct.setdefault(self.fold(form), form)
        distinct.setdefault(root, lemma)
        return list(distinct.values())[1:]

    def nearest(self, word):
        def likeness(other):
            return len(commonprefix([self.fold(word), self.fold(other)])), self.counts[other], -len(other), other

        root = self.fold(self.lemma(word))
        relatives = sorted((other for other, its in self.roots.items() if its == root), key=likeness, reverse=True)
        return next((form for form in [word, *self.forms(word), *relatives] if self.fold(form) in self.keys), None)


def check_against_plain_method(language, words, counts):
    plain, backoff = PlainBackoff(language, counts), language.backoff(counts)
    forms, nearest = list(map(plain.forms, words)), list(map(plain.nearest, words))
    assert any(forms) and any(found not in (None, word) for word, found in zip(words, nearest, strict=True))
    assert list(map(language.backoff_forms, words)) == forms
    assert list(map(backoff.nearest, words)) == nearest
    written = [found or plain.lemma(word) for word, found in zip(words, nearest, strict=True)]
    assert backoff.lemmatize_text("\n".join(words)).split("\n") == written
    for n in (1, 2, 1000):
        lines = format_writer(language, "confusion", n).rewrite(" ".join(f"{word} {word}," for word in words))
        assert [line.split()[::2] for line in lines.split("\n")[:-2]] == [
            [choice + comma for choice in [word, *own[:-1][: n - 1], *own[-1:]] if " " not in choice]
            for word, own in zip(words, forms, strict=True)
            for comma in ("", ",")
        ]


MALAYIC = " di me mem men ber ke per memper", "tulis ulis main baca lari adil PHK", " kan i an nya kannya annyalah"


@pytest.mark.parametrize(
    ("code", "preset", "pieces"),
    [
        ("id", "default", MALAYIC),
        ("id", "paper", MALAYIC),
        ("ms", "inflection", MALAYIC),
        ("de", "default", (" Kinder ge un Haus-", "büch haus häus größ groß spiel klein", " e er ern eren es t esten")),
        ("bn", "default", (" অ", "ছেলে কর বা\u09dcি বই মানুষ", " রা দের দেরকে দেরকেও টা গুলোতে েছিলেন ের")),
        ("hi", "default", (" अ", "किताब ल\u095cक कर घर", " ों ें े ियों ता ेंगे")),
    ],
)
def test_the_kernel_backs_off_as_the_plain_method_does(code, preset, pieces):
    draw, language = random.Random(0), morphloom.load(code, preset=preset)
    spellings = [*[str] * 6, str.upper, str.title, partial(unicodedata.normalize, "NFD"), "İ{}Σ".format]

    def made_up():
        prefix, stem, suffix = (draw.choice(choices.split(" ")) for choices in pieces)
        copy = draw.choice(["", "", "", f"-{stem}", f"-{prefix}{stem}"])
        return draw.choice(spellings)(prefix + draw.choice(["", "", "", "\xad"]) * bool(prefix) + stem + copy + suffix)

    words, counts = [made_up() for _ in range(1500)], {made_up(): draw.randint(1, 3) for _ in range(60)}
    check_against_plain_method(language, words, counts)


AFFIXING_GRAMMAR = """
letters = ("t" | "u" | "[0xC3]" "[0xBC]")+;
prefix = ("" : "[prefix]") ("a" | "b" : "a") "[boundary]";
stem = ("" : "[<word>]") letters ("" : "[</word>]");
half = "" : "[0xC3]";
copy = "[boundary]" ("" : "[hyphen]") "-" "[boundary]" prefix? ("" : "[<copy>]") letters ("" : "[</copy>]");
suffix = "[boundary]" ("" : "[suffix]") ("s" | "r");
export WORD = Optimize[prefix* (stem | "o" half) copy? suffix*];
"""
AFFIXING_PACK = """
name = "Affixing"
labels = "byte"
vocabularies.words.tables = ["words.tsv"]
slots.word.vocabulary = "words"
backoff.costs = { prefix = 0.5, hyphen = 0, copy = 1.5 }
[tasks.lemmatize]
grammar = "words.grm"
rule = "WORD"
show = { prefix = "nothing", hyphen = "nothing", copy = "nothing", suffix = "nothing" }
"""


def test_any_number_of_affixes_and_half_a_character(tmp_path):
    files = {"words.grm": AFFIXING_GRAMMAR, "pack.toml": AFFIXING_PACK, "words.tsv": "tu\t5\nTüt\t3\ntut\tut\t1\n"}
    draw, language = random.Random(0), morphloom.load(write_files(tmp_path, files))

    def made_up(stems):
        stem = draw.choice(stems)
        prefixes, suffixes = ("".join(draw.choices(some, k=draw.choice([0, 1, 2, 12]))) for some in ("abB", "sr"))
        return prefixes + stem + draw.choice(["", f"-{stem}", f"-a{stem}"]) + suffixes

    words, counts = [made_up(["tu", "tüt", "tut", "o"]) for _ in range(150)], {made_up(["tu"]): 1 for _ in range(9)}
    assert max(len(language.backoff_forms(word)) for word in words) > 100
    assert "\ufffd" in language.backoff_forms("aos")[-1]
    check_against_plain_method(language, words, counts)


def test_threads_share_a_vocabulary_and_its_relatives():
    language, text = morphloom.load("de"), "großem Häusern Kinderbüchern Tischen"
    backoff = language.backoff(["großen", "Hauses", "Kinderbücher", *map("Wort{}".format, range(5000))])
    with ThreadPoolExecutor(4) as pool:
        written = set(pool.map(lambda _: " ".join(backoff.lemmatize_batch(text.split())), range(16)))
    assert written == {"großen Hauses Kinderbücher Tisch"}
