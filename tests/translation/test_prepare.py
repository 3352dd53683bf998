import gzip
import json
import random
import unicodedata
from collections import Counter

import pytest

from morphloom.errors import MorphloomError, UsageError
from morphloom.text import blocks
from morphloom.translation.prepare import prepare, stats
from morphloom.translation.treatment import load_treatment

WORDS = ["Haus", "haus", "Boot", "Boote", "Hausboot", "Haustür", "Ratsboote", "Tür,", "Café", "Straße.", "x|y", "a@@"]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def prepared(here, toy_far):
    """Takes each file's text by its option, and gives the lines of the files that were written."""

    def prepared(steps='"tokenize"', language=toy_far, **options):
        for name in ("train", "target", "dev", "test", "test_target", "monolingual"):
            if name in options:
                (here / name).write_bytes(options[name].encode())
                options[name] = here / name
        (here / "recipe.toml").write_text(f"steps = [{steps}]", encoding="utf-8")
        figures = prepare(language, here / "out", **{"recipe": "recipe.toml"} | options)
        texts = [*(here / "out").glob("*.src"), *(here / "out").glob("*.tgt")]
        return {path.name: path.read_bytes().decode().split("\n")[:-1] for path in texts} | {"figures": figures}

    return prepared


def numbered(count):
    return "".join(f"s{number} {'x ' * (number % 7)}\tt{number}\n" for number in range(count))


def sentences(seed, count):
    rng = random.Random(seed)
    return "".join(" ".join(rng.choices(WORDS, range(1, 13), k=rng.randint(1, 4))) + "\n" for _ in range(count))


@pytest.mark.parametrize("odd", ["\u2028", "\f", "\r", "\x85", "\v", "\x1c", "\t"])
@pytest.mark.parametrize("steps", ['"tokenize"', '"segment"'])
def test_only_a_line_feed_ends_a_line(prepared, odd, steps):
    files = prepared(steps, train=f"a{odd}b\nc\n", target=f"x\ny{odd}z")
    assert (files["train.src"], files["train.tgt"]) == (["a b", "c"], ["x", "y z"])


def test_unequal_files_are_refused_and_nothing_is_left(prepared, here):
    with pytest.raises(MorphloomError, match="train has 3 lines and .*target has 2"):
        prepared(train="a\nb\nc\n", target="x\ny\n")
    assert not (here / "out").exists()


def test_pairs_stay_together_across_blocks_of_different_lengths(prepared, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    sources, targets = [f"{n}{' x' * (n % 9)}" for n in range(300)], [str(n) for n in range(300)]
    files = prepared(train="\n".join(sources), target="\n".join(targets), max_length=5)
    assert files["train.tgt"] == [str(n) for n in range(300) if n % 9 < 5]
    assert [line.split()[0] for line in files["train.src"]] == files["train.tgt"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\n" + text.replace("\n", "\n\t\n"),
        lambda text: "de\ten\n" + text,
        lambda text: "\nSource\tTarget\n" + text,
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.rstrip(),
        lambda text: "".join('"{}"\t"{}"\n'.format(*row.split("\t")) for row in text.splitlines()),
    ],
)
def test_a_table_as_people_save_it(prepared, saved):
    table = saved("Die Haustür.\tThe café's door.\nBoot\tboat\n")
    files = prepared('"tokenize", "segment"', train=table, dev=table, keep_overlap=True)
    assert files["train.src"] == files["dev.src"] == ["Die Haus@@ tür .", "Boot"]
    assert files["train.tgt"] == files["dev.tgt"] == ["The café 's door .", "boat"]


@pytest.mark.parametrize(("row", "cause"), [("c", "line 3: there is no column 2"), ("c\td\te", "line 3: there are 3")])
def test_a_ragged_table_is_refused(prepared, row, cause):
    with pytest.raises(MorphloomError, match=cause):
        prepared(train=f"a\tx\nb\ty\n{row}\n")


def test_columns(prepared):
    files = prepared(train="1\tx\ta\n2\ty\tb\tnote\n", column=(3, 2))
    assert (files["train.src"], files["train.tgt"]) == (["a", "b"], ["x", "y"])


def test_one_column_and_json_fields(prepared):
    files = prepared(train="1\ta\n2\tb\n", column=2, monolingual="c\n")
    assert files["train.src"] == ["a", "b"] and "train.tgt" not in files
    files = prepared(train='{"en": "x\\ny", "de": "a"}\n\n{"de": "b", "en": "z"}\n', field=("de", "en"))
    assert (files["train.src"], files["train.tgt"]) == (["a", "b"], ["x y", "z"])


@pytest.mark.parametrize(
    ("table", "targets"),
    [('a\t"say ""x"""\nb\t"y, z"\n', ['say " x "', "y , z"]), ('"a"\t"x"\nb\ty\n', ['" x "', "y"])],
)
def test_only_a_spreadsheets_quotes_are_removed(prepared, table, targets):
    assert prepared(train=table)["train.tgt"] == targets


def test_a_header_is_told_from_a_pair_and_heeded(prepared):
    assert prepared(train="Quelle\tsource\n")["train.src"] == ["Quelle"]
    with pytest.raises(MorphloomError, match="--column 2,1"):
        prepared(train="English\tGerman\nboat\tBoot\n")
    assert prepared(train="English\tGerman\nboat\tBoot\n", column=(2, 1))["train.src"] == ["Boot"]


@pytest.mark.parametrize(("name", "advice"), [("a.json", "--field"), ("a.jsonl", "--field")])
def test_other_formats_do_not_pass_for_sentences(here, toy_far, name, advice):
    (here / name).write_text("a,b\n")
    with pytest.raises(MorphloomError, match=advice):
        stats(toy_far, train=name)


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


def test_only_documents_in_the_old_spelling_are_converted(prepared, here):
    old, new = "daß Fluß\n", "dass Fluß\n"
    files = prepared('"normalize"', "de", train=old, test=new, only_old_spelling=True)
    assert (files["train.src"], files["test.src"]) == (["dass Fluss"], ["dass Fluß"])
    load_treatment(here / "out").treat_files([here / "train", here / "test"], here / "later")
    assert (here / "later").read_text("utf-8") == "dass Fluss\ndass Fluß\n"


def test_filters_apply_to_training_pairs_only(prepared):
    pairs = ["a b\tx y", "a b\tx y", "a b\tx z", "\u00a0\tx", "a\tx y", "a b\tx", "c d\tv w x y z", "Café, b\tx y"]
    test = "cafe\u0301 , b\tx\n\tempty\n"
    files = prepared(train="\n".join(pairs), test=test, min_length=2, max_ratio=2, deduplicate=True)
    assert files["train.tgt"] == ["x y", "x z"]
    assert files["test.src"] == ["café , b", ""]
    assert files["figures"]["dropped"] == {"empty": 1, "length": 2, "length ratio": 1, "duplicate": 1, "overlap": 1}


def test_splits_are_seeded_and_share_no_sentence(prepared, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 256)
    first, again, other = (prepared(train=numbered(100) * 2, dev_size=5, test_size=9, seed=n) for n in (3, 3, 4))
    assert first == again and first["test.src"] != other["test.src"]
    parts = [first[f"{part}.tgt"] for part in ("train", "dev", "test")]
    assert list(map(len, parts)) == [172, 5, 9] and sum(len(set(part)) for part in parts) == 100
    assert first["figures"]["dropped"] == {"overlap": 14}
    for part in ("train", "dev", "test"):
        assert [f"t{line.split()[0][1:]}" for line in first[f"{part}.src"]] == first[f"{part}.tgt"]
    with pytest.raises(MorphloomError, match="Ask for fewer"):
        prepared(train=numbered(10), test_size=10)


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


@pytest.mark.parametrize("seed", range(4))
def test_figures_match_the_files_and_later_text_matches_the_test_text(prepared, here, seed):
    steps = '"tokenize", {step = "segment", max_count = 2}, "singletons", "unknown"'
    test = sentences(seed + 50, 20)
    files = prepared(
        steps, train=sentences(seed, 12), test=test, lowercase=seed % 2, hybrid=seed > 1, keep_overlap=True
    )
    train, held_out = (Counter(" ".join(files[f"{part}.src"]).split()) for part in ("train", "test"))
    last, unknown = files["figures"]["steps"][-1], [word for word in held_out.elements() if word not in train]
    assert last["train"]["sentences"] == len(files["train.src"])
    assert (last["train"]["running_words"], last["train"]["vocabulary"]) == (train.total(), len(train))
    assert last["train"]["singletons"] == list(train.values()).count(1)
    assert (last["test"]["unknown_tokens"], last["test"]["unknown_types"]) == (len(unknown), len(set(unknown)))
    assert files["figures"]["growth"]["test"]["after"][-1]["unknown_token_rate"] == last["test"]["unknown_token_rate"]
    assert dict(line.split("\t") for line in (here / "out/vocab.tsv").read_text("utf-8").splitlines()) == {
        word: str(count) for word, count in train.items()
    }
    assert load_treatment(here / "out").treat(test).splitlines() == files["test.src"]


def test_unknown_rate_against_training_size(prepared):
    curve = prepared(train=numbered(60), test="s5 s15 s15 s55\n")["figures"]["growth"]["test"]["before"]
    assert [(point["sentences"], point["unknown_token_rate"]) for point in curve] == [
        (10, 75),
        (20, 25),
        (50, 25),
        (60, 0),
    ]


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


def test_no_file_of_the_users_is_overwritten(here, toy_far):
    (here / "train.src").write_text("a\n")
    (here / "other").write_text("b\n")
    with pytest.raises(UsageError, match="both an input and an output"):
        prepare(toy_far, here, train="train.src")
    with pytest.raises(MorphloomError, match="would be overwritten"):
        prepare(toy_far, here, train="other")
    assert (here / "train.src").read_text() == "a\n"


def test_the_commands(here, run, toy_far):
    (here / "test.tsv.gz").write_bytes(gzip.compress(b"Hausboote\tx\n"))
    options = ["--train", "-", "--test", "test.tsv.gz"]
    table = run("prepare", toy_far, *options, "-o", "out", "--compress", "gz", stdin="Haus Boot.\ty\n").text
    assert "Unknown test tokens: 1 after tokenize, 0 at the end (100.0% fewer)." in table
    assert gzip.decompress((here / "out/test.src.gz").read_bytes()) == b"Haus Boot\n"
    assert run("prepare", "out", stdin="Hausboote\n\nBoote.").text == "Haus Boot\n\nBoot .\n"
    assert run("prepare", "out", stdin="Boote.\tBoats.\n").text == "Boot .\tBoats.\n"
    assert run("prepare", "out", "--field", "de", stdin='{"de": "Boote."}').text == '{"de": "Boot ."}\n'
    assert "frozen" in run("prepare", "out", "--lowercase", status=2).errors
    assert json.loads(run("stats", toy_far, *options, "--format", "json", stdin="Haus Boot.\ty\n").text) == stats("out")
