"""The answers that an archive stores are those of the search, and give way to anything that could change them."""

import random

import pytest
from conftest import TOY_FILES, write_files

import morphloom
from morphloom.archive.layout import ANSWERS_TABLE
from morphloom.archive.reader import Archive
from morphloom.archive.writer import assemble
from morphloom.kernel import Answers
from morphloom.packs.answers import build_answers
from morphloom.packs.contents import CONTENTS_TABLE, decode
from morphloom.packs.folder import built_in_packs


@pytest.mark.parametrize("code", built_in_packs())
def test_stored_answers_are_the_searchs(code):
    stored = morphloom.load(code)
    searching = stored.with_settings({"min_length": stored.tasks["segment"].min_length})
    contents = decode(bytes(stored.archive.table(CONTENTS_TABLE)))
    listed = [*contents.common_words, *(key for entries in contents.vocabularies.values() for key in entries.keys)]
    drawn = random.Random(0).sample(listed, 10_000)
    words = [form for word in drawn for form in (word, word.title(), word.upper(), word[:-1], word + word[-1])]
    for task in stored.tasks:
        assert getattr(stored, f"{task}_batch")(words) == getattr(searching, f"{task}_batch")(words)


def answering(far, results, path):
    archive = Archive.open(far)
    tables = archive.tables() | {ANSWERS_TABLE: build_answers(results)}
    path.write_bytes(assemble(archive.fsts(), archive.generated_symbols(), archive.manifest, tables))
    return path


@pytest.fixture
def lying(toy_far, tmp_path):
    """Its one answer is wrong, which shows when it is used."""
    return answering(toy_far, {"lemmatize": {"Boote": "stored"}}, tmp_path / "lying.far")


@pytest.mark.parametrize("seed", range(5))
def test_any_answer_comes_back_for_its_own_word_alone(toy, toy_far, tmp_path, seed):
    draw = random.Random(seed)
    words = sorted({"".join(draw.choices("aAbBäÄক", k=draw.randint(1, 20))) for _ in range(3000)})
    known = draw.sample(words, len(words) // 2)
    lemmas = {one: draw.choice([one, one.swapcase(), one[1:], one[:-1] + "ä", draw.choice(words)]) for one in known}
    parts = {word: [word[:1], word[1:]] if word[1:] else [word] for word in known}
    stored = morphloom.load(answering(toy_far, {"lemmatize": lemmas, "segment": parts}, tmp_path / "drawn.far"))
    assert stored.lemmatize_batch(words) == [lemmas.get(word, toy.lemmatize(word)) for word in words]
    assert stored.segment_batch(words) == [parts.get(word, toy.segment(word)) for word in words]


def test_a_pack_chooses_the_words_that_have_answers(tmp_path):
    def count(settings):
        write_files(tmp_path, TOY_FILES | {"pack.toml": f"answers = {{ {settings} }}\n" + TOY_FILES["pack.toml"]})
        language = morphloom.load(tmp_path)
        assert language.segment("Hausboot") == ["Haus", "boot"]
        assert ("wordfreq" in language.archive.pack.notice) == ("wordfreq" in settings)
        return len(Answers(language.archive.table(ANSWERS_TABLE), 0))

    assert (count("words = 0"), count("words = 2")) == (0, 2)
    assert 90 < count('words = 100, wordfreq = "de"') < 110


def test_answers_give_way(lying, tmp_path):
    assert morphloom.load(lying).lemmatize_text("Boote, Bootes") == "stored, Bootes"
    for options in ({"vocab": ["Boot"]}, {"protect": ["Rat"]}, {"settings": {"min_length": 1}}, {"preset": "paper"}):
        assert morphloom.load(lying, **options).lemmatize("Boote") != "stored"
    assert morphloom.load(lying, vocab=["Boot"]).with_preset("default").lemmatize("Boote") != "stored"
    (tmp_path / "gold.tsv").write_text(
        "".join(f"Haus{end}\tHaus|{end}\n" for end in ["boot", "tür", "rat", "haus", "café"])
    )
    morphloom.tune(lying, tmp_path / "gold.tsv").save(tmp_path / "tuned.far")
    assert morphloom.load(tmp_path / "tuned.far").lemmatize("Boote") == "Boot"


def test_the_built_in_archives_stay_small():
    sizes = {code: len(morphloom.load(code).archive.data) for code in built_in_packs()}
    assert sizes["de"] <= 12_000_000 and sum(sizes.values()) <= 35_000_000
