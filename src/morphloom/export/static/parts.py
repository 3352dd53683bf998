"""Gives a rule's marks their meaning, and settles what each part writes, as does `kernel/search/reader.py`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from morphloom.errors import MorphloomError
from morphloom.export.static.machine import Machine, Move
from morphloom.export.static.rule import BOUNDARY, Pair
from morphloom.export.static.steps import OTHER, SOURCE, Begin, Capital, Case, Close, Cut, Guard, Letter, Open
from morphloom.runtime.bindings import Binding

GUARDS = ("[lower]", "[title]", "[upper]")
# What `follow_mark` follows. An `other` mark has become a character by then.
KNOWN_KINDS = ("slot", "copy", "close", "role", "capital", "weight", "boundary", "other")


class Rendering(NamedTuple):
    """`parts` is `surface` or `lemma` for a word's pieces, and None for what its task makes of the whole word."""

    parts: str | None
    separator: str
    default_show: str
    keeps_case: bool


@dataclass(frozen=True)
class End:
    """Ends a part. Its `style` is one of:

    surface: what was typed. nothing. lemma: the rule's text, with display forms in listed slots.
    output: the rule's text alone.
    """

    style: str
    case: Case
    is_empty: bool
    decides: bool


class _Part(NamedTuple):
    show: str
    tagged: bool = False
    listed: bool = False
    has_source: bool = False
    has_text: bool = False
    changed: bool = False


class _Progress(NamedTuple):
    part: _Part
    open_mark: int = -1
    last_slot: Open | None = None


def resolve_parts(rule: Machine, marks: Sequence[str], bindings: Sequence[Binding], rendering: Rendering) -> Machine:
    """A part's role is known only at its end, so one pass goes there and another brings the news back."""
    for mark, binding in zip(marks, bindings, strict=True):
        if binding.kind not in KNOWN_KINDS:
            raise MorphloomError(
                f"the rule writes [{mark}], a mark of the kind '{binding.kind}', which cannot be exported. "
                "Export a task whose rule does not write it."
            )
    roles = _Roles(marks, bindings, rendering)
    ended = rule.rewritten([_Progress(roles.new_part)], roles.move, roles.finish)
    styles = _Styles(rendering.separator)
    starts = [_Later(echoes) for echoes in ((False,) if rendering.parts == "surface" else (False, True))]
    return ended.rewritten(starts, styles.move, styles.finish, backwards=True)


class _Roles:
    def __init__(self, marks: Sequence[str], bindings: Sequence[Binding], rendering: Rendering) -> None:
        self.index_of = {f"[{mark}]": index for index, mark in enumerate(marks)}
        self.bindings, self.rendering = bindings, rendering
        self.new_part = _Part(rendering.default_show)

    def move(self, state: _Progress, pair: Pair) -> Iterator[Move[_Progress]]:
        read, written = pair
        steps: list[Any] = [Cut()] if read == BOUNDARY else [Guard(read[1:-1])] if read in GUARDS else []
        if len(read) > 1 and read != OTHER and not steps:
            return
        source, text = (symbol if len(symbol) == 1 or symbol == OTHER else "" for symbol in pair)
        part = state.part
        if source or text:
            steps.append(Letter(source, text, text if state.open_mark >= 0 else ""))
            part = part._replace(
                has_source=part.has_source or bool(source),
                has_text=part.has_text or bool(text),
                changed=part.changed or source != text,
            )
        if (read if self.rendering.parts == "surface" else written) == BOUNDARY:
            steps.append(self.end(part))
            part = self.new_part
        state = state._replace(part=part)
        if written == text:
            yield state, steps
        else:
            yield from ((after, [*steps, *more]) for after, more in self.follow_mark(state, self.index_of[written]))

    def follow_mark(self, state: _Progress, mark: int) -> Iterator[Move[_Progress]]:
        binding, part, last = self.bindings[mark], state.part, state.last_slot
        show = binding.show or self.rendering.default_show
        if binding.kind in ("slot", "copy") and state.open_mark < 0:
            part = part if part.tagged else part._replace(show=show)
            if binding.kind == "slot":
                lookups = [Open(mark, listed) for listed in (True, False) if listed or binding.unlisted]
            else:  # no transducer can copy a word that it does not list
                lookups = [replace(last, is_copy=True)] if last and last.listed else []
            for lookup in lookups:
                yield _Progress(part, mark, lookup), [lookup, float(binding.bias)]
        elif binding.kind == "close" and last and binding.opened_by == state.open_mark:
            yield _Progress(part._replace(listed=part.listed or last.listed), -1, last), [Close(last.listed)]
        elif binding.kind == "role":
            yield state._replace(part=part._replace(show=show, tagged=True)), []
        elif binding.kind == "capital":
            yield state, [Capital(), float(binding.bias)]
        elif binding.kind == "weight" or (binding.kind == "boundary" and state.open_mark < 0):
            yield state, [float(binding.bias)]

    def finish(self, state: _Progress) -> list[End] | None:
        return [self.end(state.part)] if state.open_mark < 0 else None

    def end(self, part: _Part) -> End:
        parts, style = self.rendering.parts, self.rendering.parts or part.show
        keeps_case = self.rendering.keeps_case and parts is None
        follows_source = keeps_case or not (part.listed or part.tagged)
        if follows_source and style != "nothing" and not (part.changed or (part.listed and style == "lemma")):
            style = "surface"
        is_empty = style == "nothing" or not (part.has_source if style == "surface" else part.has_text)
        decides = parts is None and not keeps_case and part.listed and style == "lemma"
        return End(style, "source" if follows_source and style != "surface" else "", is_empty, decides)


class _Later(NamedTuple):
    """What lies to the right. A word that shows nothing stays as it is, which `echoes` guesses."""

    echoes: bool
    part: End | None = None
    shows_something: bool = False
    in_listed_slot: bool = False
    copy_follows: bool = False


class _Styles:
    def __init__(self, separator: str) -> None:
        self.separator = [Letter(text=character) for character in separator]

    def move(self, later: _Later, step: Any) -> Iterator[Move[_Later]]:
        if isinstance(step, End):
            if step.is_empty or not later.echoes:
                steps = self.separator if later.shows_something and not step.is_empty else []
                shows_something = later.shows_something or not step.is_empty
                yield later._replace(part=step, shows_something=shows_something), [*steps, *self.begin(later)]
            return
        assert later.part is not None
        style, case = ("surface", "") if later.echoes else (later.part.style, later.part.case)
        if isinstance(step, Letter):
            hidden = style == "nothing" or (style == "lemma" and later.in_listed_slot)
            text = SOURCE * bool(step.read) if style == "surface" else "" if hidden else step.text
            letter = replace(step, text=text, case="" if style == "nothing" else case)  # type: ignore[arg-type]
            yield later, [letter] if letter.read or letter.text or letter.key else []
        elif isinstance(step, Close):
            yield later._replace(in_listed_slot=step.listed), [Close()]
        elif isinstance(step, Open):
            shown = style == "lemma" and step.listed
            lookup = replace(step, copied=later.copy_follows, shown=shown, rest=case if shown else "")  # type: ignore[arg-type]
            yield later._replace(in_listed_slot=False, copy_follows=step.is_copy), [lookup]
        else:
            yield later, [] if isinstance(step, Capital) and style in ("surface", "nothing") else [step]

    def begin(self, later: _Later) -> list[Begin]:
        return [Begin(later.part.decides)] if later.part else []

    def finish(self, later: _Later) -> list[Begin] | None:
        return self.begin(later) if later.echoes or later.shows_something or self.separator else None
