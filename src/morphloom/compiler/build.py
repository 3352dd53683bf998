"""Compiles grammars, redoing only what has changed."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from morphloom.compiler.diagnostics import Place, report
from morphloom.compiler.options import Options
from morphloom.compiler.planning.sources import are_unchanged
from morphloom.compiler.running.store import Store

DEFAULTS = Options()


class Compiled(NamedTuple):
    """The exported FSTs as OpenFst binaries, the names of generated labels, and every file that was read."""

    fsts: dict[str, bytes]
    generated_symbols: dict[int, str]
    sources: list[Path]
    places: dict[str, Place]  # where each exported rule is defined
    warnings: list[str]


def compile_grammars(paths: Iterable[Path], options: Options = DEFAULTS, store: Store | None = None) -> Compiled:
    """Compiles the files with one table of generated symbols, pools their exports, and logs any warnings."""
    paths = list(paths)
    folders = [os.path.abspath(path) for path in (*paths, options.indir) if path is not None]
    request = ascii((paths, folders, options))
    compiled = (store and _recall(store, request)) or _build(paths, options, store, request)
    report(compiled.warnings)
    return compiled


def _recall(store: Store, request: str) -> Compiled | None:
    """The same build as last time needs no parsing."""
    record, _ = store.get(request) or (None, None)
    if not record or not are_unchanged(record["digests"]):
        return None
    fsts = {name: entry[1] for name, key in record["keys"].items() if (entry := store.get(key))}
    if len(fsts) < len(record["keys"]):
        return None
    places = {name: Place(Path(path), line, column) for name, (path, line, column) in record["places"].items()}
    sources = [Path(path) for path, digest in record["digests"].items() if digest]
    return Compiled(fsts, dict(record["symbols"]), sources, places, record["warnings"])


def _build(paths: list[Path], options: Options, store: Store | None, request: str) -> Compiled:
    from morphloom.compiler.running.pool import Pool

    with Pool(options) as pool:
        from morphloom.compiler.planning.plan import Plan
        from morphloom.compiler.planning.planner import plan_exports
        from morphloom.compiler.running.scheduler import compute

        plan = Plan(options)
        exports = plan_exports(plan, paths, store)
        fsts, warnings = compute(plan, [step for step, _ in exports.values()], store, pool)
    compiled = Compiled(
        dict(zip(exports, fsts, strict=True)),
        {label: name for name, label in plan.generated.items()},
        plan.sources.paths(),
        {name: place for name, (_, place) in exports.items()},
        [*plan.warnings.values(), *warnings],
    )
    if store:
        record = {
            "digests": plan.sources.digests,
            "keys": {name: step.key for name, (step, _) in exports.items()},
            "places": {name: (str(place.path), *place[1:]) for name, place in compiled.places.items()},
            "symbols": list(compiled.generated_symbols.items()),
            "warnings": compiled.warnings,
        }
        store.put(request, record)
        store.sweep()
    return compiled
