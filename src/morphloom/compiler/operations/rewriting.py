"""Context-dependent rewriting and lenient composition: the operations that need an alphabet."""

import pynini
from pynini import Fst

from morphloom.compiler.operations.context import Context
from morphloom.compiler.operations.inspection import has, labels_on, require_acceptor, show_labels
from morphloom.compiler.operations.lookalikes import narrow, widen
from morphloom.compiler.options import TROPICAL
from morphloom.compiler.syntax.strings import RESERVED_LABELS


def sigma(context: Context, fst: Fst) -> Fst:
    """A rewrite copies its alphabet many times over, so a minimal one compiles many times faster."""
    require_acceptor(fst, "the alphabet of a rewrite (sigma_star)")
    if not has(fst, pynini.CYCLIC):
        context.warn("the alphabet of this rewrite is not repeated, so it matches next to nothing. Write (…)*.")
    return pynini.optimize(fst) if context.arc_type == TROPICAL else fst


def cdrewrite(context: Context, change: Fst, left: Fst, right: Fst, sigma_star: Fst, direction: str, mode: str) -> Fst:
    require_acceptor(left, "the left context of a rewrite")
    require_acceptor(right, "the right context of a rewrite")
    known = labels_on(sigma_star, 0).union(RESERVED_LABELS.values())
    read, written, sought = labels_on(change, 0), labels_on(change, 1), labels_on(left, 0) | labels_on(right, 0)
    for use, labels, consequence in (
        ("writes", written, "loses any text in which it would write them"),
        ("reads", read, "accepts no text that holds them"),
        ("looks for", sought, "accepts no text that holds them"),
    ):
        if missing := labels - known:
            context.warn(
                f"this rewrite {use} labels that are missing from its sigma_star, so it {consequence}. "
                f"Add {show_labels(missing)} to sigma_star."
            )
            break
    narrowed, lookalikes = narrow(sigma_star, read.union(written, sought, RESERVED_LABELS.values()))
    rule = widen(pynini.cdrewrite(change, left, right, narrowed, direction, mode), lookalikes) if lookalikes else None
    return pynini.cdrewrite(change, left, right, sigma_star, direction, mode) if rule is None else rule


def leniently_compose(context: Context, left: Fst, right: Fst, sigma_star: Fst) -> Fst:
    require_acceptor(sigma_star, "the alphabet of LenientlyCompose (sigma_star)")
    composed = pynini.compose(left, right)
    covered = pynini.arcmap(pynini.project(composed, "input"), map_type="rmweight")
    return composed.union(pynini.compose(pynini.difference(sigma_star, covered), left)).connect()
