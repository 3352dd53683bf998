"""Whatever takes a loaded language also takes its name or path, and any iterable of files."""

import pytest

import morphloom


def test_evaluate_tune_and_explain(toy_far, tmp_path):
    gold = tmp_path / "gold.tsv"
    splits = ["Haus|tür", "Haus|boot", "Rats|haus", "Boots|haus", "Boots|tür", "Rats|tür"]
    gold.write_text("".join(f"{split.replace('|', '')}\t{split}\n" for split in splits), "utf-8")
    assert morphloom.evaluate(toy_far, gold).correct == 6
    tuning = morphloom.tune(toy_far, tmp_path.glob("*.tsv"), only="weights.*", importance=iter([2]))
    assert tuning.reports[0].fitted.after == 1
    assert morphloom.explain(toy_far, "Haustür").result == "Haus|tür"
    with pytest.raises(morphloom.MorphloomError, match="one word"):
        morphloom.explain(toy_far, None)
