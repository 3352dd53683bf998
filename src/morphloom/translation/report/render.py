"""Writes the figures as tables for a terminal, as JSON or as an HTML page."""

import json

from morphloom.errors import UsageError, suggest
from morphloom.translation.report.figures import Figures
from morphloom.translation.report.tables import Table, growth_tables, step_tables, summary, title

FORMATS = ("table", "json", "html")


def render(figures: Figures, form: str = "table") -> str:
    if form not in FORMATS:
        raise UsageError(f"there is no format {form}. {suggest(form, FORMATS)}")
    if form == "json":
        return json.dumps(figures.as_dict(), ensure_ascii=False, indent=1) + "\n"
    if form == "html":
        from morphloom.translation.report.html import report

        return report(figures)
    blocks = ["\n".join([f"{title(figures)}.", *summary(figures)]), *map(_aligned, step_tables(figures))]
    return "\n\n".join([*blocks, *map(_aligned, growth_tables(figures))]) + "\n"


def _aligned(table: Table) -> str:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows)
    return "\n".join([table.title, *lines])
