"""Writes a token and its back-off forms as a position of a confusion network for Moses."""

from __future__ import annotations

from morphloom.hints import TYPE_CHECKING
from morphloom.kernel.backoff.confusion import ConfusionWriter
from morphloom.language.backoff import Simplifier
from morphloom.runtime.arguments import MAX_NBEST
from morphloom.text.formats import moses

if TYPE_CHECKING:
    from collections.abc import Callable

    from morphloom.language.language import Language

SURFACE_SHARE = 0.5  # where the token has back-off forms


def position_writers(language: Language, n: int | None, escape: bool) -> Callable[[], ConfusionWriter]:
    """Makes a writer for each thread."""
    simplifier = Simplifier(language)
    escapes = {moses.EMPTY_CHOICE: moses.ESCAPED_EMPTY_CHOICE} | (moses.ESCAPES if escape else {})
    return lambda: ConfusionWriter(simplifier.make_forms(None), n or MAX_NBEST, _shares, escapes, moses.EMPTY_CHOICE)


def _shares(choice_count: int) -> list[str]:
    """The token's, then each form's, which is half of the one before."""
    halves = [0.5**rank for rank in range(choice_count - 1)]
    shares = [SURFACE_SHARE, *((1 - SURFACE_SHARE) * half / sum(halves) for half in halves)] if halves else [1]
    return [f"{share:.6g}" for share in shares]
