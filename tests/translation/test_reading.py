"""How a corpus is read, filtered and divided."""

import unicodedata

import pytest

from morphloom.errors import MorphloomError
from morphloom.text import blocks
from morphloom.translation.prepare import stats
from morphloom.translation.treatment import load_treatment


def numbered(count):
    return "".join(f"s{number} {'x ' * (number % 7)}\tt{number}\n" for number in range(count))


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
