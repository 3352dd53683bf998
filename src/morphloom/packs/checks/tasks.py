"""Checks a pack's tasks against their rules, and points at the place in the grammar to mend."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from morphloom.compiler.build import Compiled
from morphloom.compiler.diagnostics import error_at
from morphloom.compiler.syntax.tree import Place
from morphloom.files import read_text
from morphloom.fst.openfst import parse_fst
from morphloom.packs.checks.paths import Fault, RuleCheck, misspelt_weights
from morphloom.packs.checks.rule_graph import RuleGraph
from morphloom.packs.folder import GRAMMAR_SUFFIX
from morphloom.packs.schema import WrittenTask

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')|#.*""")


def check_tasks(tasks: Sequence[WrittenTask], compiled: Compiled, folder: Path, labels: str) -> list[str]:
    """Raises the first error, or returns the warnings."""
    grammars = list(dict.fromkeys(path for path in compiled.sources if path.suffix == GRAMMAR_SUFFIX))
    checks: dict[str, RuleCheck] = {}
    faults: dict[Fault, WrittenTask] = {}
    for task in tasks:
        if (rule := task.rule) not in checks:
            fst = parse_fst(memoryview(compiled.fsts[rule]))
            checks[rule] = RuleCheck(RuleGraph(fst, rule, compiled.generated_symbols, labels))
        faults |= dict.fromkeys(checks[rule].faults(task.slots, task.text.fold_case), task)
    weights = {name for task in tasks for name in task.weights}
    written = {mark for check in checks.values() for mark in check.written}
    faults |= dict.fromkeys(misspelt_weights(weights, written), tasks[0])
    warnings = []
    for fault, task in faults.items():
        error = error_at(_place(fault, task.rule, folder / task.grammar, grammars), fault.message)
        if not fault.is_warning:
            raise error
        warnings.append(str(error))
    return warnings


def _place(fault: Fault, rule: str, grammar: Path, grammars: list[Path]) -> Place:
    """A compiled arc has no line, so this is the symbol if it is written once, and else the rule."""
    uses = _find(re.escape(f"[{fault.mark}]"), grammars) if fault.mark else []
    if len(uses) == 1 and uses[0].path.name != "symbols.grm":
        return uses[0]
    return [*_find(rf"\bexport\s+{re.escape(rule)}\b", [grammar, *grammars]), Place(grammar, 1, 1)][0]


def _find(pattern: str, paths: Iterable[Path]) -> list[Place]:
    return [
        Place(path, number, match.start() + 1)
        for path in paths
        for number, line in enumerate(read_text(path).split("\n"), 1)
        for match in re.finditer(pattern, _STRING_OR_COMMENT.sub(r"\1", line))
    ]
