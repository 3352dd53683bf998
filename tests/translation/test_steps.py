"""What each step of a recipe does to the text."""

import pytest

from morphloom.errors import MorphloomError


def test_detaching_affixes(prepared):
    affixes = """{role = "case", lemmas = ["কে"], place = "nowhere"}, {role = "case", place = "before"},
    {role = "emphatic", place = "after"}, {role = "ending", lemmas = ["ব*"], place = "before", token = "FUTURE"}"""
    step = f'{{step = "detach", affixes = [{affixes}]}}'
    files = prepared(step, "bn", train="শহরেও মানুষগুলোর রাজাকে লিখবেন লিখছি\n")
    assert files["train.src"] == ["তে শহর ও র মানুষগুলো রাজা FUTURE লেখা লিখছি"]
    with pytest.raises(MorphloomError, match="Did you mean case"):
        prepared(step.replace('"case"', '"cases"'), "bn", train="a\n")


def test_fronting_stays_within_a_line_and_a_clause(prepared):
    files = prepared(
        '"tokenize", {step = "front", tokens = ["in", "not"]}', train="a b in c not\nin d, not e in not inn\nf in"
    )
    assert files["train.src"] == ["a in b not c", "in d , not in e not inn", "in f"]


@pytest.mark.parametrize("language", ["de", "bn", "hi", "id", "ms"])
@pytest.mark.parametrize("recipe", ["default", "paper", "split"])
def test_every_built_in_recipe_knows_more_test_words(prepared, language, recipe):
    train, test = {
        "de": ("Arbeit Zimmer", "Arbeitszimmer"),
        "bn": ("শহর রাজার", "শহরে ছেলের শহরের রাজা"),
        "hi": ("किताब शहरों", "किताबों शहर"),
    }.get(language, ("tulis buku", "menulis bukunya"))
    steps = prepared(language=language, recipe=recipe, train=train, test=test, skip=["reduce"])["figures"]["steps"]
    assert steps[0]["test"]["token_coverage"] == 0 and steps[-1]["test"]["token_coverage"] > 30


def test_moses_escapes_come_last_and_once(prepared):
    files = prepared('"segment"', train='[Hausboot] a|b &amp;\t<it\'s> "x"\n', escape=True)
    assert files["train.src"] == ["&#91;Haus@@ boot&#93; a&#124;b &amp;amp;"]
    assert files["train.tgt"] == ["&lt;it&apos;s&gt; &quot;x&quot;"]


def test_the_hybrid_corpus(prepared):
    steps = '"tokenize", {step = "lemmatize", max_count = 0}, "hybrid"'
    files = prepared(steps, train="Boote\tboats\nx\ty\n", test="Boote Hausboote\n")
    assert (files["train.src"], files["train.tgt"]) == (["Boote", "x", "Boot", "x"], ["boats", "y"] * 2)
    assert files["lm.tgt"] == ["boats", "y"]
    assert files["test.src"] == ["Boote Hausboot"]
    assert "lm.tgt" not in prepared(train="a\tb\n")


def test_only_rare_words_are_split(prepared):
    steps = '{step = "segment", max_count = 1, parts = "lemma", marker = ""}'
    assert prepared(steps, train="Hausboot Hausboot Haustür Bootsrat\n")["train.src"] == [
        "Hausboot Hausboot Haus Tür Boot Rat"
    ]


def test_splitting_by_training_and_monolingual_words_never_by_test_words(prepared):
    steps = '{step = "segment", vocabulary = "training"}'
    files = prepared(steps, train="abc\n", monolingual="cab\n", test="abccab abctot tot\n")
    assert files["test.src"] == ["abc@@ cab abctot tot"]


@pytest.mark.parametrize(
    ("train", "test", "expected"),
    [
        ("Haus Boot", "Hausboot", "Haus Boot"),  # the split mark and the small letter made both unknown
        ("Haustür", "Haus Tür", "Haus@@ tür"),
        ("Boot", "Boote", "Boot"),
        ("Boote", "Boot", "Boote"),
        ("Boot", "Tür", "Tür"),
    ],
)
def test_unknown_words_fall_back_to_a_training_form(prepared, train, test, expected):
    assert prepared('"segment", "unknown"', train=train, test=test, keep_overlap=True)["test.src"] == [expected]


def test_an_unknown_word_can_fall_back_to_its_best_attested_halves(prepared):
    steps = '{step = "unknown", forms = ["halves"]}'
    files = prepared(steps, train="sea horse horse seah orse ox\n", test="Seahorse sea-horse seaox seacow\n")
    assert files["test.src"] == ["sea horse sea horse seaox seacow"]


def test_singletons_fall_back_in_training_and_test_alike(prepared):
    files = prepared('"singletons"', train="Boote Boot Boot Tür tür Haus haus\n", test="Boote\n", protect=["tür"])
    assert files["train.src"] == ["Boot Boot Boot Tür tür haus haus"] and files["test.src"] == ["Boot"]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ('"segmnet"', "Did you mean segment"),
        ('{step = "segment", part = "lemma"}', "unknown field `part`"),
        ('"segment", "tokenize"', "Move it after tokenize"),
        ('"hybrid", "hybrid"', "twice"),
        ('"segment', "not valid TOML"),
    ],
)
def test_a_wrong_recipe_is_explained(prepared, steps, cause):
    with pytest.raises(MorphloomError, match=cause):
        prepared(steps, train="a\n")
