"""Draws a rule, or a word's lattice, in Graphviz's DOT or as SVG."""

import os
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import groupby
from pathlib import Path

from morphloom.archive.reader import map_file, reporting_damage
from morphloom.authoring.explanation import checked_word, choose_task
from morphloom.errors import UsageError, suggest
from morphloom.extras import require
from morphloom.files import PathLike, open_output
from morphloom.fst.openfst import parse_fst
from morphloom.language.language import Language
from morphloom.loading.grammars import compile
from morphloom.loading.languages import as_language
from morphloom.loading.rules import is_single_fst
from morphloom.packs.checks.rule_graph import Arc, RuleGraph

FORMATS = ("dot", "svg")
DEFAULT_STATES = 60
MAX_SVG_EDGES = 600  # the layout's time grows steeply beyond
MAX_LABELS_ON_EDGE = 12
EPSILON = "ε"


def draw_rule(
    source: PathLike, rule: str | None = None, *, format: str = "dot", max_states: int = DEFAULT_STATES
) -> str:
    """Draws a rule, and returns the drawing in the `format` `dot` or `svg`.

    `source` is an OpenFst file or anything that `compile` takes. Only the `max_states` states nearest to the start are
    drawn.
    """
    graph = _read_rule(source, rule)
    shown = [graph.start] if graph.start >= 0 else []
    known = set(shown)
    for state in shown:
        for arc in graph.arcs[state]:
            if arc.target not in known and len(shown) < max_states:
                shown.append(arc.target)
                known.add(arc.target)
    lines = []
    for state in shown:
        weight = graph.finals.get(state)
        shape, style = "circle" if weight is None else "doublecircle", "bold" if state == graph.start else "solid"
        lines.append(_element(state, label=f"{state}{_weight(weight)}", shape=shape, style=style))
        by_target: dict[int | str, list[Arc]] = {}
        for arc in graph.arcs[state]:
            by_target.setdefault(arc.target if arc.target in known else f"more{state}", []).append(arc)
        for target, arcs in by_target.items():
            if isinstance(target, str):
                lines.append(_element(target, label="…", shape="none"))
            lines.append(_element(f"{state} -> {target}", label=_edge_label(graph, arcs)))
    is_cut = any(arc.target not in known for state in shown for arc in graph.arcs[state])
    return _render([graph.name + f": the first {len(shown):,} of {len(graph.arcs):,} states" * is_cut], lines, format)


def draw_word(
    language: Language | PathLike, word: str, n: int = 5, *, task: str | None = None, format: str = "dot"
) -> str:
    """Draws the `n` best analyses of a word, and returns the drawing in the `format` `dot` or `svg`.

    Each node is a position in the word, and the best analysis is in bold.
    """
    language, word = as_language(language), checked_word(word)
    analyses = language.analyze(word, n, choose_task(language, task))
    ranks: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    nodes = {"0_0": "0", f"{len(word)}_end": str(len(word))}
    caption = [word if analyses else f"{word}: no analysis"]
    for rank, analysis in enumerate(analyses, 1):
        caption.append(f"{rank}. {' + '.join(part.lemma for part in analysis.parts)}  {analysis.cost:.2f}")
        source, repeats = "0_0", 0
        for index, part in enumerate(analysis.parts, 1):
            repeats = 0 if part.surface else repeats + 1  # a part with no text needs a node of its own
            target = f"{part.span[1]}_{'end' if index == len(analysis.parts) else repeats}"
            nodes[target] = str(part.span[1])
            label = (part.surface or EPSILON, f"{part.lemma} ({part.role})" if part.role else part.lemma)
            ranks.setdefault((f"n{source} -> n{target}", label), []).append(rank)
            source = target
    lines = [
        _element(f"n{node}", label=label, shape="doublecircle" if node.endswith("end") else "circle")
        for node, label in nodes.items()
    ]
    for (edge, texts), paths in ranks.items():
        style = "bold" if 1 in paths else "dashed"
        lines.append(_element(edge, label=[*texts, "in " + ", ".join(map(str, paths))], style=style))
    if not analyses:
        lines.append(_element(f"n0_0 -> n{len(word)}_end", label=word, style="dotted"))
    return _render(caption, lines, format)


def names_a_word(source: PathLike, name: str | None) -> bool:
    """After a pack, whatever is not one of its rules is a word, unless it looks like a slip in a rule's name."""
    if name is None or is_single_fst(source):
        return False
    grammar = compile(source)
    if grammar.archive.manifest.pack is None or name in list(grammar):
        return False
    if name.isupper() and (close := get_close_matches(name, list(grammar), n=1, cutoff=0.75)):
        raise UsageError(f"{source} has no rule {name}. Did you mean {close[0]}? For a word, write --word {name}.")
    return True


def format_for(output: PathLike | None) -> str:
    suffix = Path(output or "").suffix.lower()
    if suffix not in ("", ".dot", ".gv", ".svg", ".txt"):
        raise UsageError(f"draw writes .svg or .dot, not {suffix}. Graphviz's `dot -T{suffix[1:]}` converts a .dot.")
    return "svg" if suffix == ".svg" else "dot"


def save(drawing: str, output: PathLike | None) -> None:
    with open_output(output) as stream:
        stream.write(drawing.encode())


def _read_rule(source: PathLike, rule: str | None) -> RuleGraph:
    if is_single_fst(source):
        with reporting_damage(os.fspath(source)):
            return RuleGraph(parse_fst(map_file(source)), os.path.basename(source), {})
    grammar = compile(source)
    if rule is None and len(grammar) != 1:
        raise UsageError(f"name the rule of {source} to draw. {suggest('', grammar)}")
    archive, rule = grammar.archive, rule or next(iter(grammar))
    with reporting_damage(archive.name):
        return RuleGraph(archive.fst(rule), rule, archive.generated_symbols())


def _weight(weight: float | None) -> str:
    return f"/{weight:.4g}" if weight else ""


def _edge_label(graph: RuleGraph, arcs: list[Arc]) -> list[str]:
    def symbol(label: int) -> str:
        return {0: EPSILON, ord(" "): "␣"}.get(label) or graph.text([label])

    copied = {arc for arc in arcs if arc.input == arc.output and not arc.weight and arc.input not in graph.marks}
    labels = [f"{symbol(first)}–{symbol(last)}" if last > first else symbol(first) for first, last in _runs(copied)]
    for arc in sorted(set(arcs) - copied):
        labels.append(symbol(arc.input) + f":{symbol(arc.output)}" * (arc.input != arc.output) + _weight(arc.weight))
    if len(labels) > MAX_LABELS_ON_EDGE:
        labels[MAX_LABELS_ON_EDGE - 1 :] = [f"(+{len(labels) - MAX_LABELS_ON_EDGE + 1})"]
    return ["  ".join(labels[start : start + 4]) for start in range(0, len(labels), 4)]


def _runs(arcs: Iterable[Arc]) -> Iterator[tuple[int, int]]:
    """The first and last of each run of three or more consecutive labels, and the other labels alone."""
    for _, pairs in groupby(enumerate(sorted({arc.input for arc in arcs})), lambda pair: pair[1] - pair[0]):
        run = [label for _, label in pairs]
        yield from [(run[0], run[-1])] if len(run) > 2 else zip(run, run, strict=True)


def _quoted(text: str | list[str]) -> str:
    """A list is several lines. Graphviz would read a backslash as an escape, and & as the start of an entity."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    lines = [text] if isinstance(text, str) else text
    visible = ("".join(one if one.isprintable() else f"[0x{ord(one):X}]" for one in line[:1000]) for line in lines)
    return '"' + "\\n".join(line.translate(escapes) for line in visible) + '"'


def _element(name: int | str, **attributes: str | list[str]) -> str:
    return f"  {name} [{', '.join(f'{key}={_quoted(value)}' for key, value in attributes.items())}];"


def _render(caption: list[str], lines: list[str], format: str) -> str:
    if format not in FORMATS:
        raise UsageError(f"there is no format {format}. {suggest(format, FORMATS)}")
    dot = "\n".join(["digraph morphloom {", _element("graph", rankdir="LR", label=caption), *lines, "}\n"])
    if format == "dot":
        return dot
    if sum(" -> " in line for line in lines) > MAX_SVG_EDGES:
        raise UsageError(f"SVG is limited to {MAX_SVG_EDGES} edges. Lower --max-states or --nbest, or write DOT.")
    require("pygraphviz")
    import pygraphviz

    return str(pygraphviz.AGraph(string=dot).draw(format="svg", prog="dot"), "utf-8")
