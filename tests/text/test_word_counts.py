import pytest

import morphloom


def test_count_words(toy_far, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("Haus, Boot Haus\n")
    assert morphloom.count_words(str(toy_far), tmp_path.glob("*.txt")) == {"Haus": 4, "Boot": 2}
    with pytest.raises(morphloom.MorphloomError, match="no files"):
        morphloom.count_words(toy_far, tmp_path.glob("*.csv"))
