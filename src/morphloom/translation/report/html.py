"""The HTML report: one file, with no script and nothing to fetch."""

from collections.abc import Mapping, Sequence
from html import escape
from math import log10
from typing import Any

import pygal
from pygal.style import Style

from morphloom.translation.report.figures import Figures, Growth
from morphloom.translation.report.tables import Table, growth_tables, held_out_parts, step_tables, summary, title

PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white; }}
main {{ max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }}
section {{ display: flex; flex-wrap: wrap; gap: 1.5rem 2.5rem; align-items: flex-start; }}
figure {{ margin: 0; width: 33rem; max-width: 100%; }}
figcaption, caption {{ font-weight: 600; text-align: left; }}
.table {{ max-width: 100%; overflow-x: auto; }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums; }}
th, td {{ padding: 0.15rem 0.6rem; border-bottom: 1px solid #ddd; text-align: right; }}
th {{ font-weight: 400; color: #555; }}
td:first-child, th:first-child, .words :is(td, th):not(:last-child) {{ text-align: left; }}
.words td {{ max-width: 16rem; overflow-wrap: anywhere; unicode-bidi: isolate; }}
</style>
</head>
<body><main>
<h1>{title}</h1>
{body}
</main></body>
</html>
"""
STYLE = Style(
    background="white",
    plot_background="white",
    colors=("#0072b2", "#d55e00", "#56b4e9", "#e69f00"),  # told apart with any colour vision
    opacity=1,
    font_family="sans-serif",
    label_font_size=13,
    major_label_font_size=13,
    legend_font_size=14,
    title_font_size=14,
)
LONGEST_WORD = 200
LXML_ADDITION = ' xmlns:xlink="http://www.w3.org/1999/xlink"'  # pygal uses lxml where it is installed


def report(figures: Figures) -> str:
    spellings = [
        [file.file, "old" if file.is_old else "new", f"{file.old:,} to {file.new:,}"]
        for file in figures.spelling
        if file.old or file.new
    ]
    sections = {
        "Plots": _plots(figures),
        "After each step": list(map(_table, step_tables(figures))),
        "Training size": list(map(_table, growth_tables(figures))),
        "Commonest changes": [
            _words(row.step, ["from", "to", "count"], [[c.before, c.after, f"{c.count:,}"] for c in changes])
            for row in figures.steps
            if (changes := row.changes)
        ],
        "Commonest words that stay unknown": [
            _words(part, ["word", "count"], [[word, f"{count:,}"] for word, count in words.items()])
            for part, words in figures.unknown_words.items()
            if words
        ],
        "Spelling": [_words("Documents", ["file", "spelling", "old to new forms"], spellings)] if spellings else [],
    }
    body = [f"<p>{escape(line)}</p>" for line in summary(figures)]
    body += [f"<h2>{name}</h2>\n<section>{''.join(items)}</section>" for name, items in sections.items() if items]
    return PAGE.format(title=escape(title(figures)), body="\n".join(body))


def _table(table: Table, kind: str = "") -> str:
    header = "".join(f"<th>{escape(cell)}</th>" for cell in table.header)
    rows = "\n".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in table.rows)
    caption = f"<caption>{escape(table.title)}</caption>"
    return f'<div class="table {kind}"><table>{caption}<tr>{header}</tr>\n{rows}</table></div>'


def _words(heading: str, header: list[str], rows: list[list[str]]) -> str:
    shortened = [[cell[:LONGEST_WORD] + "…" * (len(cell) > LONGEST_WORD) for cell in row] for row in rows]
    return _table(Table(heading, header, shortened), "words")


def _plots(figures: Figures) -> list[str]:
    rows, parts = figures.steps[::-1], held_out_parts(figures)  # bars are stacked from the bottom

    def bars(series: Mapping[str, Sequence[float | None]]) -> Any:
        chart = pygal.HorizontalBar(x_labels=[row.step for row in rows], max_scale=7, min_scale=3)
        for name, values in series.items():
            chart.add(name, values)
        return chart

    sizes = {"vocabulary": [row.train.vocabulary for row in rows], "singletons": [row.train.singletons for row in rows]}
    charts = {"Training vocabulary after each step": bars(sizes)}
    if parts:
        rates = {part: [row.parts[part].unknown_token_rate for row in rows] for part in parts}
        charts["Unknown tokens after each step, %"] = bars(rates)
    for part, curves in figures.growth.items():
        charts[f"Unknown {part} words against training size, %"] = _growth_chart(curves)
    return [_figure(caption, chart, number) for number, (caption, chart) in enumerate(charts.items())]


def _growth_chart(curves: Growth) -> Any:
    sizes = [point.sentences for point in curves.before]
    ticks = [size for size in sizes if len(sizes) < 5 or log10(size).is_integer()]
    labels = [{"value": log10(size), "label": f"{size:,}"} for size in ticks]
    chart = pygal.XY(x_labels=labels, x_title="training sentences", include_x_axis=True, truncate_label=-1)
    stages = {"before": curves.before, "after": curves.after}
    for stage, points in stages.items():
        chart.add(f"tokens {stage}", [(log10(point.sentences), point.unknown_token_rate) for point in points])
    for stage, points in stages.items():
        chart.add(f"types {stage}", [(log10(point.sentences), point.unknown_type_rate) for point in points])
    return chart


def _figure(caption: str, chart: Any, number: int) -> str:
    chart.uuid = str(number)  # a random one would make every run's report differ
    layout = {"width": 560, "height": 350, "legend_at_bottom": True, "legend_at_bottom_columns": 4, "margin": 20}
    drawing = chart.render_tree(style=STYLE, js=[], **layout)
    for parent in list(drawing.iter("*")):  # they hold settings for a script, and the day's date
        parent[:] = [child for child in parent if isinstance(child.tag, str) and child.tag not in ("script", "title")]
    svg = pygal.etree.etree.tostring(drawing, encoding="unicode", method="html")
    svg = svg.replace(LXML_ADDITION, "", 1)
    return f'<figure role="img" aria-label="{caption}"><figcaption>{caption}</figcaption>{svg}</figure>'
