"""Lays out a corpus's figures as tables, for a terminal or for the report."""

from typing import NamedTuple

from morphloom.translation.report.figures import Figures, GrowthPoint, TextFigures, share

PARTS = {"train": "Training", "dev": "Development", "test": "Test"}
COLUMNS = {
    "sentences": "sentences",
    "running_words": "words",
    "vocabulary": "vocabulary",
    "mean_length": "mean length",
    "singletons": "singletons",
    "singleton_rate": "singletons %",
}
COVERAGE_COLUMNS = {
    "unknown_types": "unknown types",
    "unknown_type_rate": "%",
    "type_coverage": "covered %",
    "unknown_tokens": "unknown tokens",
    "unknown_token_rate": "%",
    "token_coverage": "covered %",
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def title(figures: Figures) -> str:
    return f"{figures.language}, recipe {figures.recipe}"


def held_out_parts(figures: Figures) -> list[str]:
    return list(figures.growth)


def summary(figures: Figures) -> list[str]:
    lines = []
    if figures.dropped:
        reasons = ", ".join(f"{reason} {count:,}" for reason, count in figures.dropped.items())
        lines.append(f"Left out of training: {reasons}.")
    for file in figures.spelling:
        if file.is_old:
            lines.append(f"{file.file} is in the old spelling: {file.old:,} old forms to {file.new:,} new.")
    rows = figures.steps
    first = next((row for row in rows if row.step == "tokenize"), rows[0])
    for part in held_out_parts(figures):
        before, after = (row.parts[part].unknown_tokens or 0 for row in (first, rows[-1]))
        if first is not rows[-1]:
            change = f"{share(abs(before - after), before):.1f}% {'more' if after > before else 'fewer'}"
            lines.append(f"Unknown {part} tokens: {before:,} after {first.step}, {after:,} at the end ({change}).")
    return lines


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"


def _table(heading: str, corner: str, columns: dict[str, str], rows: list[tuple[str, TextFigures]]) -> Table:
    cells = [[name, *(_number(getattr(row, field)) for field in columns)] for name, row in rows]
    return Table(heading, [corner, *columns.values()], cells)


def step_tables(figures: Figures) -> list[Table]:
    tables = []
    for part in ("train", *held_out_parts(figures)):
        rows = [(row.step, row.parts[part]) for row in figures.steps]
        tables.append(_table(f"{PARTS[part]} source", "after", COLUMNS, rows))
        if part != "train":
            tables.append(
                _table(f"{PARTS[part]} source against the training vocabulary", "after", COVERAGE_COLUMNS, rows)
            )
    if target := figures.target:
        unknown = {"unknown_token_rate": "unknown tokens %"} if len(target) > 1 else {}
        tables.append(_table("Target", "part", COLUMNS | unknown, list(target.items())))
    return tables


def _growth_row(before: GrowthPoint, after: GrowthPoint) -> list[str]:
    rates = before.unknown_type_rate, after.unknown_type_rate, before.unknown_token_rate, after.unknown_token_rate
    return [_number(before.sentences), *map(_number, rates)]


def growth_tables(figures: Figures) -> list[Table]:
    header = ["training sentences", "types before", "types after", "tokens before", "tokens after"]
    return [
        Table(
            f"Unknown {part} words against training size, %",
            header,
            [_growth_row(*points) for points in zip(curves.before, curves.after, strict=True)],
        )
        for part, curves in figures.growth.items()
    ]
