import pytest
from conftest import TOY_FILES, TOY_GRAMMAR, write_files

import morphloom
from morphloom.authoring.examples import check_examples
from morphloom.errors import MorphloomError
from morphloom.packs.folder import built_in_packs
from morphloom.runtime.bindings import slot_opened


def toy_with(folder, examples):
    return write_files(folder, TOY_FILES | {"toy.grm": examples + TOY_GRAMMAR + 'export AB = "a" : "b";'})


@pytest.mark.parametrize("language", built_in_packs())
def test_built_in_examples(language):
    failures = [example.diff() for example in check_examples(language) if not example.passed]
    assert not failures, "\n".join(failures)


def test_every_form_of_example(tmp_path):
    (tmp_path / "other").mkdir()
    lines = [
        "#= segment: Ratshaus → Rats|haus",
        "  #= segment --parts lemma: Hausboote, ja -> Haus|Boot, ja",
        "#= segment --preset=paper: Haustür → Haustür",
        "#= segment --set min_length=9: Hausboot → Hausboot",
        "#= toy lemmatize: Bo[0x6F]te → Boot",
        "#= apply AB: a → b",
        "#= apply AB --inverse: a → (none)",
        "#= other lemmatize: Boote → for another pack",
        "#==========",
    ]
    examples = check_examples(toy_with(tmp_path / "toy", "\n".join(lines)))
    assert [(example.line, example.passed) for example in examples] == [(line, True) for line in range(1, 8)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("segment: Hausboot → Haus|boot  # house|boat", "Haus|boot"),
        ("segment: Hausboot → Haus|boot      # house: boat → houseboat  # a compound", "Haus|boot"),
        ("segment: Hausboot -> Haus|boot\t# house|boat\r", "Haus|boot"),
        ("segment: Hausboot # 1 → Haus|boot # 1", "Haus|boot # 1"),
        ("segment: Haus  # 1 → Haus  [0x23] 1  # house", "Haus  # 1"),
        ("apply AB: b → (none)  # only a", "(none)"),
    ],
)
def test_a_gloss_is_no_part_of_the_result(tmp_path, line, expected):
    [example] = check_examples(toy_with(tmp_path, f"#= {line}\n"))
    assert (example.expected, example.found) == (expected, expected)


def test_a_failure_shows_its_place_and_the_difference(tmp_path, run):
    toy_with(tmp_path / "toy", "\n#= segment: Ratshaus → Rat|shaus\n#= segment: Haus → Haus")
    assert run("test", "toy", cwd=tmp_path, status=1).text.splitlines() == [
        "toy/toy.grm:2: segment: Ratshaus",
        "  - Rat|shaus",
        "  + Rats|haus",
        "  character 4: expected '|', found 's'",
        "",
        "toy: 1 of 2 examples passed",
    ]


def test_a_pack_without_examples_does_not_pass(tmp_path, run):
    assert "no examples" in run("test", toy_with(tmp_path, ""), status=1).text


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("segmnet: a → b", "Did you mean segment"),
        ("segment: a = b", "COMMAND: input → output"),
        ("segment --part lemma: a → b", "Did you mean --parts"),
        ("segment --preset papr: a → b", "Did you mean paper"),
        ("apply: a → b", "apply RULE"),
        ("apply ABC: a → b", "Did you mean AB"),
        ("nowhere segment: a → b", "cannot run `nowhere`"),
    ],
)
def test_a_malformed_example_is_an_error(tmp_path, line, remedy):
    with pytest.raises(MorphloomError, match=f"toy.grm:1: .*{remedy}"):
        check_examples(toy_with(tmp_path, f"#= {line}"))


@pytest.mark.parametrize("language", built_in_packs())
def test_built_in_rules_are_small_enough_for_futures(language):
    loaded = morphloom.load(language)
    with_slots = [found for found in map(loaded.analyzer, loaded.tasks) if any(map(slot_opened, found.marks))]
    assert with_slots and all(analyzer.model.has_futures for analyzer in with_slots)
