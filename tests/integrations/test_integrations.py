"""Other libraries use morphloom, and morphloom runs an archive with no compiler installed."""

import pickle
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from morphloom import MorphloomError
from morphloom.integrations.huggingface import TextMapper, pre_tokenizer
from morphloom.integrations.sklearn import Analyzer

# Only the standard library and the packages of the small install can be imported.
SMALL_INSTALL = """
import runpy, sys
installed = {*sys.stdlib_module_names, "morphloom", "regex", "tqdm", "xopen", "zlib_ng"}
class Missing:
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] not in installed:
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Missing())
runpy.run_module("morphloom", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["segment", "FAR"], "Haus@@ boote\n"),
        (["segment", "FAR", "--vocab", "words.txt", "--threads", "2"], "Haus@@ boo@@ te\n"),
        (["segment", "FAR", "--format", "tsv", "--nbest", "2"], "Hausboote\t"),
        (["lemmatize", "FAR"], "Hausboot\n"),
        (["normalize", "FAR"], "Hausboote\n"),
        (["tokenize", "FAR"], "Hausboote\n"),
        (["apply", "FAR", "SPLIT"], "[<word>]haus"),
        (["compile", "a.grm"], "morphloom: this needs the package"),
    ],
)
def test_an_archive_runs_without_pynini(toy_far, tmp_path, arguments, expected):
    (tmp_path / "words.txt").write_text("haus\nboo\nte\n")
    (tmp_path / "a.grm").write_text('export A = "a";')
    command = [sys.executable, "-c", SMALL_INSTALL, *(str(toy_far) if it == "FAR" else it for it in arguments)]
    done = subprocess.run(command, input="Hausboote\n", capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout or done.stderr).startswith(expected), done.stderr


def test_spacy_component(toy_far, tmp_path):
    spacy = pytest.importorskip("spacy")
    import morphloom.integrations.spacy  # noqa: F401  an installed morphloom registers it through its entry point

    nlp = spacy.blank("de")
    nlp.add_pipe("morphloom", config={"language": str(toy_far)})
    nlp.to_disk(tmp_path)
    [doc] = spacy.load(tmp_path).pipe(["Zwei  Hausboote."], n_process=2)
    assert [token.lemma_ for token in doc] == ["Zwei", " ", "Hausboot", "."]
    assert (doc[2]._.parts, doc[2]._.part_lemmas) == (["Haus", "boote"], ["Haus", "Boot"])
    kept = spacy.tokens.Doc(nlp.vocab, ["Boote", "Boote"], lemmas=["own", ""])
    component = morphloom.integrations.spacy.Morphology(morphloom.load(toy_far), overwrite=False)
    assert [token.lemma_ for token in pickle.loads(pickle.dumps(component))(kept)] == ["own", "Boot"]


LOAD_PIPELINE = """
import pathlib, spacy, morphloom.integrations.spacy
loaded = spacy.load("saved")
loaded.to_disk("saved")
restored = spacy.util.load_model_from_config(loaded.config).from_bytes(pathlib.Path("saved.bin").read_bytes())
blank = spacy.blank("de")
blank.add_pipe("morphloom")
changed = spacy.load("saved", config={"components.morphloom.protect": ["Hausboote"]})
for nlp in (spacy.load("saved"), restored, blank.from_disk("saved"), changed):
    print(*("|".join(token._.parts) for token in nlp("Hausboote Haustür")))
"""


def test_a_saved_spacy_pipeline_carries_its_files(toy_far, tmp_path):
    spacy = pytest.importorskip("spacy")
    import morphloom.integrations.spacy  # noqa: F401

    files = {"language": toy_far.read_bytes(), "vocab": "haus\nboo\nte\ntür\n".encode(), "protect": "Haustür".encode()}
    config = {key: str(tmp_path / key) for key in files}
    nlp = spacy.blank("de")
    for key, data in files.items():
        (tmp_path / key).write_bytes(data)
    nlp.add_pipe("morphloom", config=config)
    for key in files:
        (tmp_path / key).unlink()
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "saved.bin").write_bytes(nlp.to_bytes())
    done = subprocess.run([sys.executable, "-c", LOAD_PIPELINE], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "Haus|boo|te Haustür\n" * 3 + "Hausboote Haus|tür\n", done.stderr
    unsaved = spacy.blank("de")
    unsaved.add_pipe("morphloom", config=config)
    with pytest.raises((OSError, MorphloomError), match=tmp_path.name):
        unsaved("Haustür")


def test_a_grid_search_varies_the_analyzer(toy):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    from sklearn.model_selection import GridSearchCV
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import Pipeline

    analyzer = Analyzer(toy)
    pipeline = Pipeline([("words", text.CountVectorizer(analyzer=analyzer)), ("model", MultinomialNB())])
    documents, labels = ["Hausboot", "Ratsboot", "Haustür", "Ratstür"], [0, 0, 1, 1]
    grid = {"words__analyzer__terms": ["lemmas", "parts"]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(documents, labels)
    assert search.best_params_ == {"words__analyzer__terms": "parts"} and analyzer.terms == "lemmas"
    assert list(pickle.loads(pickle.dumps(search)).predict(["Cafétür", None, float("nan")])) == [1, 0, 0]
    with pytest.raises(MorphloomError, match="terms"):
        pipeline.set_params(words__analyzer__term="parts")
    assert analyzer("Mu\u0308he") == ["mühe"]


def test_scikit_learn_analyzer(toy):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    from sklearn.base import clone

    vectorizer = clone(text.CountVectorizer(analyzer=Analyzer(toy, "part_lemmas"))).fit(["Hausboote, Haustür!"])
    assert list(vectorizer.get_feature_names_out()) == ["boot", "haus", "tür"]
    assert pickle.loads(pickle.dumps(vectorizer)).transform(["Boote im Bootshaus", ""]).toarray().tolist() == [
        [2, 1, 0],
        [0, 0, 0],
    ]
    assert Analyzer(toy, lowercase=False)("Hausboote!") == ["Hausboot"]
    with pytest.raises(MorphloomError, match="lemmas"):
        Analyzer(toy, "lemma")


@pytest.mark.parametrize("normalizer", ["Strip", "NFD", "Lowercase"])
def test_pre_tokenizer_offsets_index_the_original(toy, normalizer):
    tokenizers = pytest.importorskip("tokenizers")
    if not tokenizers.__version__.startswith("0."):
        with pytest.raises(MorphloomError, match="tokenizers<1"):
            pre_tokenizer(toy)
        pytest.skip("tokenizers<1 is not installed")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, unk_token="?"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = getattr(tokenizers.normalizers, normalizer)(), pre_tokenizer(toy)
    text = " 😀 „Straßetür“, CAFÉHAUS @@ x"
    pieces = [text[start:end] for start, end in tokenizer.encode(text).offsets]
    assert pieces == ["😀", "„Straße", "tür“,", "CAFÉ", "HAUS", "@@", "x"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ByteLevel", {}),
        ("ByteLevel", {"add_prefix_space": False, "use_regex": False}),
        ("Metaspace", {}),
        ("Metaspace", {"split": False}),
        ("Whitespace", {}),
        ("BertPreTokenizer", {}),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_any_first_cut_gains_just_the_boundaries(toy, name, options, form):
    tokenizers = pytest.importorskip("tokenizers", minversion="0.15")
    before = getattr(tokenizers.pre_tokenizers, name)(**options)
    text = unicodedata.normalize(form, "Türhaus 😀 „Straßetür“,\n Caféhaus  Ratstür")
    first, second = before.pre_tokenize_str(text), pre_tokenizer(toy, before).pre_tokenize_str(text)
    assert "".join(piece for piece, _ in first) == "".join(piece for piece, _ in second)
    boundaries = {found.end() for found in re.finditer(unicodedata.normalize(form, "Tür|Straße|Café|Rats"), text)}
    assert {start for _, (start, _) in second} == {start for _, (start, _) in first} | boundaries


def test_added_tokens_do_not_move_the_cuts(toy):
    tokenizers = pytest.importorskip("tokenizers")
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizer(toy, tokenizers.pre_tokenizers.ByteLevel(add_prefix_space=False))
    tokenizer.train_from_iterator(["Türhaus Türhaus"], tokenizers.trainers.BpeTrainer(special_tokens=["<ß>"]))
    text = "<ß>Türhaus<ß> Türhaus"
    assert [text[start:end] for start, end in tokenizer.encode(text).offsets] == [
        "<ß>",
        "Tür",
        "haus",
        "<ß>",
        " Tür",
        "haus",
    ]


@pytest.mark.parametrize("kind", [None, "numpy", "pandas", "arrow"])
@pytest.mark.parametrize("batched", [True, False])
@pytest.mark.parametrize("output", ["text", "cut"])
def test_datasets_map_begins_with_nulls_in_any_format(toy, kind, batched, output):
    datasets = pytest.importorskip("datasets")
    dataset = datasets.Dataset.from_dict({"id": [0, 1, 2, 3], "text": [None, None, "Haustür", None]}).with_format(kind)
    size = 3 if output == "cut" and kind in (None, "numpy") else 2  # datasets types a new column by its first rows
    mapper = TextMapper(toy, "segment", output=output)
    mapped = dataset.map(mapper, batched=batched, batch_size=size, writer_batch_size=size)
    assert mapped.to_dict() == dataset.to_dict() | {output: [None, None, "Haus@@ tür", None]}


def test_a_mapper_takes_lists_of_texts_and_names_another_type(toy):
    mapper = TextMapper(toy, "lemmatize")
    assert mapper({"text": [["Boote", float("nan")], None]}) == {"text": [["Boot", None], None]}
    with pytest.raises(MorphloomError, match="column text"):
        mapper({"text": [{"de": "Boote"}]})


@pytest.mark.parametrize("batched", [True, False])
def test_datasets_map_in_several_processes(toy, batched):
    datasets = pytest.importorskip("datasets")
    dataset = datasets.Dataset.from_dict({"text": ["Die Haustür", None, "Boote\nRatshaus", ""]})
    mapped = dataset.map(TextMapper(toy, "segment", output="cut", marker="+"), batched=batched, num_proc=2)
    assert list(mapped["cut"]) == ["Die Haus+ tür", None, "Boote\nRats+ haus", ""]


def test_a_mappers_fingerprint_follows_its_language(toy_far, tmp_path):
    """datasets reuses a cached result if the fingerprint is the same."""
    fingerprint = pytest.importorskip("datasets.fingerprint").Hasher.hash
    from conftest import TOY_FILES, write_files

    import morphloom

    before = fingerprint(TextMapper(write_files(tmp_path, TOY_FILES), "segment"))
    assert fingerprint(TextMapper(tmp_path, "segment")) == before
    assert fingerprint(TextMapper(morphloom.load(tmp_path, vocab=["haus"]), "segment")) != before
    Path(tmp_path, "words.tsv").write_text("Haus\t1\n")
    assert fingerprint(TextMapper(tmp_path, "segment")) != before
