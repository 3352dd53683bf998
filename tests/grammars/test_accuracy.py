"""Floors that catch a change which harms a whole pack. The words are everyday ones, so the shares are no benchmark."""

from pathlib import Path

import pytest

import morphloom

WORDS = Path(__file__).parent / "words"
FLOORS = {
    "de": {"segment": 0.96, "lemmatize": 0.96, "normalize": 0.9},
    "hi": {"segment": 0.96, "lemmatize": 0.96, "normalize": 0.85},
    "bn": {"segment": 0.96, "lemmatize": 0.96, "normalize": 0.9},
    "id": {"segment": 0.96, "lemmatize": 0.96},
    "ms": {"segment": 0.96, "lemmatize": 0.96},
}


def rows(name):
    return [line.split("\t") for line in (WORDS / name).read_text(encoding="utf-8").splitlines()[1:]]


def expected_answers(pack, task):
    if task == "normalize":
        return dict(rows(f"{pack}.spelling.tsv"))
    words = rows(f"{pack}.tsv")
    return {parts.replace("|", ""): parts.split("|") if task == "segment" else lemma for parts, lemma in words}


@pytest.mark.parametrize(("pack", "task"), [(pack, task) for pack, tasks in FLOORS.items() for task in tasks])
def test_accuracy_stays_above_its_floor(pack, task):
    expected, answer = expected_answers(pack, task), getattr(morphloom.load(pack), task)
    wrong = {word: answer(word) for word, right in expected.items() if answer(word) != right}
    assert 1 - len(wrong) / len(expected) >= FLOORS[pack][task], f"{len(wrong)} of {len(expected)} are wrong: {wrong}"
