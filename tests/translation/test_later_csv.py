"""Later text in CSV gets the treatment that `prepare` gave the same file."""

import csv

import pytest

import morphloom

ROWS = [["1", 'Dia berkata, "bukunya; baru".', "He said, so."], ["2", "Rumahnya\nbesar.", "It is\nbig."]]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(("start", "end", "column"), [(1, 3, ()), (0, 3, (2, 3))])
def test_the_source_column_is_treated_as_the_test_text_was(tmp_path, separator, start, end, column):
    rows, table = [row[start:end] for row in ROWS], tmp_path / "later.csv"
    with table.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows(rows)
    figures = morphloom.prepare("id", tmp_path / "out", train=table, test=table, column=column, keep_overlap=True)
    assert morphloom.stats(tmp_path / "out") == figures
    morphloom.load_treatment(tmp_path / "out").treat_files(table, tmp_path / "treated", column=column)
    for row, source in zip(rows, (tmp_path / "out/test.src").read_text("utf-8").splitlines(), strict=True):
        row[-2] = source
    with (tmp_path / "treated").open(encoding="utf-8", newline="") as stream:
        assert list(csv.reader(stream, delimiter=separator)) == rows


def test_a_column_that_is_unclear_or_missing_is_refused(tmp_path):
    (table := tmp_path / "wide.csv").write_text("buku,book\nsatu, dua,one\n")
    morphloom.prepare("id", tmp_path / "out", train=table, column=1, recipe="baseline")
    treatment = morphloom.load_treatment(tmp_path / "out")
    with pytest.raises(morphloom.MorphloomError, match="line 2: there are 3 columns"):
        treatment.treat_files(table, tmp_path / "treated")
    with pytest.raises(morphloom.MorphloomError, match="no column 4"):
        treatment.treat_files(table, tmp_path / "treated", column=4)
