"""Walks grammars and their imports, resolves names, expands functions, and so fills a plan with steps."""

import os
import pickle
from collections.abc import Iterable
from pathlib import Path

from morphloom.compiler.diagnostics import GrammarError, Origin, Place, error_at, warning_at
from morphloom.compiler.planning import builtins
from morphloom.compiler.planning.plan import Plan
from morphloom.compiler.planning.steps import Step
from morphloom.compiler.planning.values import Fst, Value, describe
from morphloom.compiler.running.store import Store
from morphloom.compiler.syntax import tree as syntax
from morphloom.compiler.syntax.strings import MODES, Mode
from morphloom.errors import suggest

MOST_CALLS = 200_000
Scope = dict[str, Value]


class Module:
    def __init__(self, path: Path, rules: list[syntax.Assignment]) -> None:
        self.path = path
        self.places = {rule.name: rule.place for rule in reversed(rules)}
        self.imports: dict[str, Module] = {}
        self.functions: dict[str, syntax.Function] = {}
        self.variables: Scope = {}
        self.exports: dict[str, Fst] = {}


def plan_exports(plan: Plan, paths: Iterable[Path], store: Store | None = None) -> dict[str, tuple[Step, Place]]:
    """The last step of each exported rule of the grammars, and where the rule is defined."""
    planner, exported = _Planner(plan, store), dict[str, tuple[Fst, Place]]()
    for path in paths:
        plan.sources.home = path.parent
        try:
            module = planner.load(path)
        except RecursionError:
            raise GrammarError(f"{path}: its brackets, calls or imports are nested too deeply.") from None
        for name, fst in module.exports.items():
            _, place = exported.setdefault(name, (fst, module.places[name]))
            if place != module.places[name]:
                raise error_at(module.places[name], f"{name} is also exported by {place.path}. Rename one of them.")
        if not module.exports and not module.functions:
            start = Place(path, 1, 1)
            plan.warnings[start] = warning_at(start, "this grammar exports nothing. Write export before a rule's name.")
    steps = {}
    for name, (fst, place) in exported.items():
        plan.graph.origin = Origin(name, place)
        modes = map(builtins.portable, (fst.input.mode, fst.output.mode))
        symbols = (dict(plan.generated), *modes) if plan.options.save_symbols else ()
        steps[name] = plan.graph.add(place, "export", [fst.step], *symbols), place
    return steps


class _Planner:
    def __init__(self, plan: Plan, store: Store | None) -> None:
        self.plan, self._store = plan, store
        self._modules: dict[Path, Module] = {}
        self._loading: dict[Path, Path] = {}  # the chain of imports, each by its real path and as it was named
        self._calling: list[syntax.Function] = []
        self._calls = 0

    def load(self, path: Path) -> Module:
        real_path = Path(os.path.realpath(path))  # unlike resolve, it leaves a loop of links for the read to report
        if real_path in self._modules:
            return self._modules[real_path]
        file = self._parse(path)
        module = Module(path, file.rules)
        self._loading[real_path] = path
        for statement in file.imports:
            self._import(statement, module)
        for function in file.functions:
            if (first := module.functions.setdefault(function.name, function)) is not function:
                message = f"the {function.name} of line {first.place.line} is used, and this one never. Rename it."
                self.plan.warnings[function.place] = warning_at(function.place, message)
        module.exports = {rule.name: fst for rule in file.rules if (fst := self._rule(rule, module))}
        del self._loading[real_path]
        self._modules[real_path] = module
        return module

    def _parse(self, path: Path) -> syntax.File:
        source = self.plan.read_text(path)
        key = ascii(("syntax", str(path), self.plan.sources.digests[str(path)]))
        if self._store and (entry := self._store.get(key)):
            return syntax.load(entry[1])
        from morphloom.compiler.syntax.parser import parse

        file = parse(source, path)
        if self._store:
            self._store.put(key, None, pickle.dumps(file))
        return file

    def _import(self, statement: syntax.Import, module: Module) -> None:
        if not statement.path.endswith(".grm"):
            raise error_at(statement.place, "only a .grm file can be imported. For a .far, use LoadFstFromFar.")
        imported = self._require(self.plan.sources.find(statement.path, statement.place), statement.place)
        if module.imports.setdefault(statement.alias, imported) is not imported:
            raise error_at(statement.place, f"another file is already imported as {statement.alias}. Rename one.")

    def _require(self, path: Path, place: Place) -> Module:
        if path.resolve() in self._loading:
            cycle = [*list(self._loading.values())[list(self._loading).index(path.resolve()) :], path]
            names = " → ".join(link.name for link in cycle)
            raise error_at(place, f"these imports form a cycle: {names}. Move what they share to a new file.")
        return self.load(path)

    def _from_unbuilt_archive(self, far: syntax.Text, rule: syntax.Text) -> Fst | None:
        """A Thrax project's Makefile would have built x.far from x.grm before another grammar loaded it."""
        if not far.value.endswith(".far") or self.plan.sources.search(far.value, far.place):
            return None
        if not (path := self.plan.sources.search(far.value.removesuffix("far") + "grm", far.place)):
            return None
        interrupted = self.plan.graph.origin, self._calling
        self._calling = []
        exports = self._require(path, far.place).exports
        self.plan.graph.origin, self._calling = interrupted
        if rule.value not in exports:
            raise self.plan.error(rule.place, f"{path} exports no {rule.value}. {suggest(rule.value, exports)}")
        return exports[rule.value]

    def _rule(self, rule: syntax.Assignment, module: Module) -> Fst | None:
        """Returns the rule's FST if it is exported."""
        self.plan.graph.origin, self._calls = Origin(rule.name, rule.place), 0
        value = self._assign(rule, module, module.variables)
        if isinstance(value, Fst):
            value.step.is_named = True
            return value if rule.exported or self.plan.options.always_export else None
        if rule.exported:
            raise error_at(rule.place, f"{rule.name} is {describe(value)}, but only an FST can be exported.")
        return None

    def _assign(self, statement: syntax.Assignment, module: Module, scope: Scope) -> Value:
        if statement.name in scope:
            where = f" in line {module.places[statement.name].line}" if scope is module.variables else ""
            raise self.plan.error(statement.place, f"{statement.name} is already defined{where}. Choose another name.")
        scope[statement.name] = self._evaluate(statement.value, module, scope)
        return scope[statement.name]

    def _evaluate(self, node: syntax.Expression, module: Module, scope: Scope, in_optimize: bool = False) -> Value:
        value: Value
        match node:
            case syntax.String():
                return self.plan.string(node.place, node.value, self._mode(node.mode, module, scope))
            case syntax.Name():
                return self._look_up(node, module, scope)
            case syntax.Text():
                return node
            case syntax.Operation():
                value = self._operate(node, [self._fst(each, module, scope) for each in node.operands], in_optimize)
            case syntax.Repeat():
                operand = self._fst(node.operand, module, scope)
                value = self.plan.apply(node.place, "closure", [operand], node.lower, node.upper)
            case syntax.Weighted():
                value = self.plan.apply(node.place, "weigh", [self._fst(node.operand, module, scope)], node.weight)
            case syntax.Call():
                value = self._call(node, module, scope)
        if self.plan.options.optimize_all_fsts and isinstance(value, Fst):
            return self.plan.apply(node.place, "optimize", [value])
        return value

    def _fst(self, node: syntax.Expression, module: Module, scope: Scope) -> Fst:
        fst: Fst = builtins.check(self.plan, "fst", node.place, self._evaluate(node, module, scope))
        return fst

    def _mode(self, node: syntax.Expression | None, module: Module, scope: Scope) -> Mode:
        if node is None:
            return "byte"
        if isinstance(node, syntax.Name) and "." not in node.name and node.name not in (*scope, *module.places):
            raise self.plan.error(node.place, f"{node.name} is no mode or symbol table. {suggest(node.name, MODES)}")
        mode: Mode = builtins.check(self.plan, "mode", node.place, self._evaluate(node, module, scope))
        return mode

    def _operate(self, node: syntax.Operation, operands: list[Fst], in_optimize: bool) -> Fst:
        plan = self.plan
        match node.operator:
            case ":":
                return plan.cross(node.place, *operands)
            case "|":
                return plan.union(node.place, operands)
            case "":
                return plan.concat(node.place, operands)
        result = operands[0]
        for index, (operand, written) in enumerate(zip(operands[1:], node.operands[1:], strict=True)):
            if node.operator == "-":
                result = plan.apply(written.place, "difference", [result, operand])
                continue
            if in_optimize and index:  # as Thrax does, which keeps a long cascade small
                result = plan.apply(written.place, "optimize", [result])
            result = plan.compose(written.place, result, operand)
        return result

    def _owner(self, node: syntax.Name | syntax.Call, module: Module) -> tuple[Module, str]:
        *aliases, name = node.name.split(".")
        for alias in aliases:
            if alias not in module.imports:
                remedy = suggest(alias, module.imports) if module.imports else f"Add: import '…' as {alias};"
                raise self.plan.error(node.place, f"{module.path.name} imports nothing as {alias}. {remedy}")
            module = module.imports[alias]
        return module, name

    def _look_up(self, node: syntax.Name, module: Module, scope: Scope) -> Value:
        if node.name in scope:
            return scope[node.name]
        owner, name = self._owner(node, module)
        if name in owner.exports:  # also from the file's own functions, once another file calls them
            return owner.exports[name]
        if name in owner.functions or name in builtins.BUILTINS:
            remedy = f"It is a function: write {node.name}[…]."
        elif owner is not module and name in owner.places:
            remedy = f"Export it from {owner.path.name}."
        elif owner is not module:
            remedy = suggest(name, owner.exports)
        elif name in module.places and scope is not module.variables:
            remedy = "A function cannot see the file's rules: pass it as an argument."
        elif name in module.places:
            remedy = f"A rule can use only those above it, and this one is in line {module.places[name].line}."
        else:
            imported = [f"{alias}.{rule}" for alias, each in module.imports.items() for rule in each.exports]
            candidates = [rule for rule in imported if rule.endswith(f".{name}")] or [*scope, *imported]
            remedy = suggest(name, candidates) if candidates else f'For the letters themselves, write "{name}".'
        raise self.plan.error(node.place, f"{node.name} is not defined. {remedy}")

    def _call(self, call: syntax.Call, module: Module, scope: Scope) -> Value:
        owner, name = self._owner(call, module)
        function = owner.functions.get(name)
        if not function and call.name not in builtins.BUILTINS:
            known = owner.functions if "." in call.name else [*builtins.BUILTINS, *module.functions]
            raise self.plan.error(call.place, f"there is no function {call.name}. {suggest(name, known)}")
        arguments = [self._evaluate(each, module, scope, call.name == "Optimize") for each in call.arguments]
        if function:
            return self._expand(call, function, owner, arguments)
        match name, arguments:
            case "LoadFstFromFar", [syntax.Text() as far, syntax.Text() as rule]:
                if fst := self._from_unbuilt_archive(far, rule):
                    return fst
        places = [each.place for each in call.arguments]
        return builtins.call(self.plan, call.place, name, list(zip(places, arguments, strict=True)))

    def _expand(self, call: syntax.Call, function: syntax.Function, module: Module, arguments: list[Value]) -> Value:
        if len(arguments) != len(function.parameters):
            amount = "few" if len(arguments) < len(function.parameters) else "many"
            usage = f"{call.name}[{', '.join(function.parameters)}]"
            raise self.plan.error(call.place, f"{call.name} has too {amount} arguments. Write {usage}.")
        if any(caller is function for caller in self._calling):
            raise self.plan.error(call.place, f"{call.name} calls itself, and so would never end. Repeat with * or +.")
        self._calls += 1
        if self._calls > MOST_CALLS:
            name, place = self.plan.graph.origin
            raise error_at(place, f"{name} was stopped after {MOST_CALLS:,} function calls. Name what is repeated.")
        scope = dict(zip(function.parameters, arguments, strict=True))
        self._calling.append(function)
        result = None
        for statement in function.body:
            if isinstance(statement, syntax.Return):
                result = self._evaluate(statement.value, module, scope)
                break
            if statement.exported and not self.plan.options.always_export:
                raise self.plan.error(statement.place, "a function cannot export. Return the value, and export that.")
            self._assign(statement, module, scope)
        self._calling.pop()
        return result
