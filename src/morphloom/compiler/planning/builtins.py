"""Thrax's built-in functions: what each takes, and the steps that it plans."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from morphloom.archive.reader import Archive
from morphloom.compiler.diagnostics import Place
from morphloom.compiler.planning.plan import Plan
from morphloom.compiler.planning.values import Fst, Tape, Value, describe
from morphloom.compiler.syntax import tables
from morphloom.compiler.syntax.strings import MODES, Mode, SymbolTable
from morphloom.compiler.syntax.tree import Text
from morphloom.errors import MorphloomError, suggest

SORT = "'left'/'right'/'both'?"
SIDE = "'input'/'output'"
PARADIGM = "paradigm, stems, stemmer, deleter"


class Builtin(NamedTuple):
    """In `signature`, text is quoted, `?` marks what may be left out, and `…` what may be repeated or left out."""

    signature: str
    plan: Callable[..., Value]


def call(plan: Plan, place: Place, name: str, arguments: Sequence[tuple[Place, Value]]) -> Value:
    signature = BUILTINS[name].signature
    parameters = signature.split(", ")
    required = sum(not parameter.endswith(("?", "…")) for parameter in parameters)
    if signature.endswith("…"):
        parameters += parameters[-1:] * len(arguments)
    if not required <= len(arguments) <= len(parameters):
        amount = "few" if len(arguments) < required else "many"
        raise plan.error(place, f"{name} has too {amount} arguments. Write {name}[{signature}].")
    checked = [check(plan, kind.rstrip("?…"), *argument) for kind, argument in zip(parameters, arguments, strict=False)]
    return BUILTINS[name].plan(plan, place, *checked)


def check(plan: Plan, parameter: str, place: Place, value: Value) -> Any:
    """The value, if it suits the parameter. An option or a mode comes back as a plain string."""
    if parameter.endswith("mode"):
        if isinstance(value, Text) and value.value not in MODES:
            plan.warn(place, f"'{value.value}' is no mode, and is taken as byte. {suggest(value.value, MODES)}")
            return "byte"
        if isinstance(value, Text | SymbolTable):
            return value.value if isinstance(value, Text) else value
        raise plan.error(place, f"this is {describe(value)}, but byte, utf8 or a symbol table is needed.")
    if not parameter.startswith("'"):
        if isinstance(value, Fst):
            return value
        remedy = " A string has double quotes." if isinstance(value, Text) else ""
        raise plan.error(place, f"this is {describe(value)}, but an FST is needed.{remedy}")
    if isinstance(value, SymbolTable) and parameter == "'value'":  # a Feature's mode
        return value
    if not isinstance(value, Text):
        raise plan.error(place, f"this is {describe(value)}, but {parameter} is needed, in single quotes.")
    if "/" not in parameter:
        return value
    if value.value not in (choices := parameter.replace("'", "").split("/")):
        raise plan.error(place, f"'{value.value}' is not one of {parameter}. {suggest(value.value, choices)}")
    return value.value


def _plain(operation: str) -> Callable[..., Fst]:
    return lambda plan, place, *operands: plan.apply(place, operation, operands)


def _paradigm(operation: str) -> Callable[..., Fst]:
    def planned(plan: Plan, place: Place, *operands: Fst) -> Fst:
        return operands[0]._replace(step=plan.graph.add(place, operation, [fst.step for fst in operands]))

    return planned


def _assertion(operation: str) -> Callable[..., Fst]:
    def planned(plan: Plan, place: Place, *arguments: Any) -> Fst:
        operands = arguments[:2]
        tape = plan.merge(place, [fst.output for fst in operands])
        mode = arguments[2] if len(arguments) > 2 else "utf8" if tape.as_utf8 else tape.mode or "byte"
        plan.assertions.append(plan.graph.add(place, operation, [fst.step for fst in operands], portable(mode)))
        return Fst(plan.assertions[-1], tape, tape)

    return planned


def portable(mode: Mode | None) -> Any:
    """Steps hold only plain data."""
    return tuple(mode) if isinstance(mode, SymbolTable) else mode


def _project(plan: Plan, place: Place, fst: Fst, side: str) -> Fst:
    tape = fst.input if side == "input" else fst.output
    return Fst(plan.graph.add(place, "project", [fst.step], side), tape, tape)


def _rewrite(
    plan: Plan, place: Place, change: Fst, left: Fst, right: Fst, sigma: Fst, direction: str = "ltr", mode: str = "obl"
) -> Fst:
    tape = plan.merge(place, [change.input, change.output, left.input, right.input, sigma.input])
    operands = [change.step, left.step, right.step, plan.graph.add(place, "sigma", [sigma.step])]
    return Fst(plan.graph.add(place, "cdrewrite", operands, direction, mode), tape, tape)


def _pdt_compose(plan: Plan, place: Place, left: Fst, right: Fst, parens: Fst, side: str = "", sort: str = "") -> Fst:
    return plan.compose(place, left, right, "pdt_compose", parens, side == "left_pdt")


def _mpdt_compose(
    plan: Plan, place: Place, left: Fst, right: Fst, parens: Fst, stacks: Fst, side: str = "", sort: str = ""
) -> Fst:
    return plan.compose(place, left, right, "mpdt_compose", parens, stacks, side == "left_mpdt")


def _replace(plan: Plan, place: Place, labels: Fst, *parts: Fst) -> Fst:
    return plan.alike(plan.graph.add(place, "replace", [fst.step for fst in (labels, *parts)]), place, parts)


def _feature(plan: Plan, place: Place, name: Text, *values: Any) -> Fst:
    mode: Mode = "byte"
    if isinstance(values[-1], SymbolTable) or values[-1].value in MODES:
        values, mode = values[:-1], check(plan, "mode", place, values[-1])
    if not values or not all(isinstance(value, Text) for value in values):
        raise plan.error(place, "a feature has a name, values and at last perhaps a mode: Feature['num', 'sg', 'pl'].")
    symbols = [f"{name.value}={value.value}" for value in values]
    for symbol in symbols:
        if len(plan.string(place, f"[{symbol}]", "byte").step.arguments[0]) != 1 or symbol not in plan.generated:
            raise plan.error(place, f"[{symbol}] is not one symbol. Write it without spaces or brackets.")
    return Fst(plan.graph.add(place, "feature", (), *map(plan.generated.get, symbols)), Tape(mode), Tape(mode))


def _feature_symbols(plan: Plan) -> dict[int, str]:
    return {label: name for name, label in plan.generated.items() if "=" in name}


def _category(plan: Plan, place: Place, *features: Fst) -> Fst:
    return features[0]._replace(
        step=plan.graph.add(place, "category", [fst.step for fst in features], _feature_symbols(plan))
    )


def _feature_vector(plan: Plan, place: Place, category: Fst, *settings: Text) -> Fst:
    symbols, chosen = _feature_symbols(plan), {}
    for setting in settings:
        if setting.value not in symbols.values():
            remedy = suggest(setting.value, symbols.values())
            raise plan.error(setting.place, f"no Feature has the value '{setting.value}'. {remedy}")
        if (feature := setting.value.partition("=")[0]) in chosen:
            raise plan.error(setting.place, f"{feature} already has a value here. Unite two vectors to allow both.")
        chosen[feature] = plan.generated[setting.value]
    return plan.apply(place, "feature_vector", [category], symbols, chosen)


def _string_file(
    plan: Plan, place: Place, name: Text, input_mode: Mode = "byte", output_mode: Mode | None = None
) -> Fst:
    path = _find(plan, name)
    text, modes = plan.read_text(path), (input_mode, output_mode or "byte")
    plan.check_encoding(place, text)
    inputs = outputs = ""
    if not text.isascii():
        rows = tables.read_rows(text) if "\t" in text or "#" in text else [(1, [text])]
        inputs, outputs = "".join(cells[0] for _, cells in rows), "".join(cells[:2][-1] for _, cells in rows)
    if input_mode == "utf8" and output_mode is None and not outputs.isascii():
        plan.warn(place, "the output of this table is left in bytes. Write StringFile[path, utf8, utf8].")
    symbols = tables.symbols_in(text, modes, plan.generated)
    is_large = tables.is_large(text)
    step = plan.graph.add(place, "string_file", (), text, *map(portable, modes), symbols, is_large)
    step.table, step.is_optimized = path, is_large
    output = Tape.of(outputs, modes[1], place)
    if output_mode is None:  # Thrax names the output's labels as it does the input's
        output = output._replace(mode=input_mode)
    return Fst(step, Tape.of(inputs, input_mode, place), output)


def _symbol_table(plan: Plan, place: Place, name: Text) -> SymbolTable:
    path = _find(plan, name)
    return tables.read_symbol_table(plan.sources.read_text(path), path, name.value)


def _load_fst(plan: Plan, place: Place, name: Text) -> Fst:
    return Fst(plan.graph.add(place, "load", (), plan.sources.read_bytes(_find(plan, name)), []), Tape(), Tape())


def _load_from_far(plan: Plan, place: Place, name: Text, key: Text) -> Fst:
    path = _find(plan, name)
    try:
        archive = Archive(plan.sources.read_bytes(path), str(path))
        data = bytes(archive.fst(key.value).data)
        symbols = archive.generated_symbols()
    except MorphloomError as error:
        raise plan.error(place, str(error)) from None
    # Thrax keeps only the numbers, which then mean other symbols. The names that this FST may use come along.
    used = [label for label in symbols if label.to_bytes(8, "little", signed=True)[:4] in data]
    renumbering = [(label, plan.generated[symbols[label]]) for label in used]
    return Fst(plan.graph.add(place, "load", (), data, renumbering), Tape(), Tape())


def _find(plan: Plan, name: Text) -> Path:
    return plan.sources.find(name.value, name.place)


UNION = Builtin("a, b", lambda plan, place, *operands: plan.union(place, operands))
CONCAT = Builtin("a, b", lambda plan, place, *operands: plan.concat(place, operands))
BUILTINS = {
    "Analyzer": Builtin(PARADIGM, _paradigm("analyzer")),
    "ArcSort": Builtin(f"fst, {SIDE}", lambda plan, place, fst, side: plan.apply(place, "arcsort", [fst], side)),
    "AssertEmpty": Builtin("fst", _assertion("assert_empty")),
    "AssertEqual": Builtin("a, b, mode?", _assertion("assert_equal")),
    "AssertNull": Builtin("fst", _assertion("assert_null")),
    "CDRewrite": Builtin("change, left, right, sigma_star, 'ltr'/'rtl'/'sim'?, 'obl'/'opt'?", _rewrite),
    "Category": Builtin("feature, feature…", _category),
    "Compose": Builtin(f"a, b, {SORT}", lambda plan, place, left, right, *sort: plan.compose(place, left, right)),
    "Concat": CONCAT,
    "ConcatDelayed": CONCAT,
    "Determinize": Builtin("fst", _plain("determinize")),
    "Difference": Builtin("a, b", _plain("difference")),
    "Expand": Builtin("fst", lambda plan, place, fst: fst),
    "Feature": Builtin("'name', 'value', 'value'…", _feature),
    "FeatureVector": Builtin("category, 'name=value'…", _feature_vector),
    "Invert": Builtin(
        "fst", lambda plan, place, fst: Fst(plan.graph.add(place, "invert", [fst.step]), fst.output, fst.input)
    ),
    "LenientlyCompose": Builtin(
        "a, b, sigma_star", lambda plan, place, a, b, sigma: plan.compose(place, a, b, "leniently_compose", sigma)
    ),
    "LoadFst": Builtin("'path'", _load_fst),
    "LoadFstFromFar": Builtin("'path', 'rule'", _load_from_far),
    "MPdtCompose": Builtin(f"a, b, parens, stacks, 'left_mpdt'/'right_mpdt'?, {SORT}", _mpdt_compose),
    "Minimize": Builtin("fst", _plain("minimize")),
    "Optimize": Builtin("fst", _plain("optimize")),
    "ParadigmReplace": Builtin("paradigm, old, new", _plain("paradigm_replace")),
    "PdtCompose": Builtin(f"a, b, parens, 'left_pdt'/'right_pdt'?, {SORT}", _pdt_compose),
    "Project": Builtin(f"fst, {SIDE}", _project),
    "Replace": Builtin("labels, root, part, part…", _replace),
    "Reverse": Builtin("fst", _plain("reverse")),
    "Rewrite": Builtin("a, b", Plan.cross),
    "RmEpsilon": Builtin("fst", _plain("rmepsilon")),
    "RmWeight": Builtin("fst", _plain("rmweight")),
    "StringFile": Builtin("'path', input_mode?, output_mode?", _string_file),
    "SymbolTable": Builtin("'path'", _symbol_table),
    "Tagger": Builtin(f"{PARADIGM}, boundary_deleter", _paradigm("analyzer")),
    "Union": UNION,
    "UnionDelayed": UNION,
}
