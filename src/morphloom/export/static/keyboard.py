"""Undoes folding: makes a machine read words as they are typed, in any case and any of a pack's spellings."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from morphloom.archive.reader import Archive
from morphloom.export.static.capitals import in_case
from morphloom.export.static.machine import Machine, Move
from morphloom.export.static.steps import OTHER, SOURCE, Begin, Case, Close, Cut, Guard, Letter, Open
from morphloom.kernel import CHARACTER_FLAGS as FLAGS
from morphloom.language.vocabularies import open_folding
from morphloom.vocabulary.folding_table import HANGUL_SYLLABLES

CODE_BITS = 0x1FFFFF
LATIN = range(0x21, 0x100)
SEEN_LOWER = -1


@dataclass(frozen=True)
class Stroke:
    """Reads and writes text as it stands. With `lends_case`, a display form takes the case of what is typed."""

    typed: str
    text: str
    key: str = ""
    lends_case: bool = False


class Keyboard:
    """`spellings` holds what can be typed for each folded character, and what that folds to in full."""

    def __init__(self, archive: Archive, folding: str, known: set[str]) -> None:
        table = open_folding(archive, folding)
        self._facts, sequences = table.character_table(), table.sequence_table()
        known = {letter for letter in known if letter.isprintable() and letter != " " or self.has(letter, "in_word")}
        known |= {chr(code & CODE_BITS) for code in self._facts[LATIN.start : LATIN.stop] if code & FLAGS["in_word"]}
        known |= {chr(code) for code, facts in enumerate(self._facts) if facts & FLAGS["joiner"]}
        sequences |= {
            unicodedata.normalize("NFD", one): one
            for one in known
            if ord(one) in HANGUL_SYLLABLES and self.has("\u1161", "composes")
        }
        singles = {chr(code): chr(facts & CODE_BITS) for code, facts in enumerate(self._facts)}
        self.spellings: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for typed, folded in sorted(item for item in (singles | sequences).items() if known.issuperset(item[1])):
            composed = unicodedata.normalize("NFC", typed[0])
            # Such as the Kelvin sign, which would add an arc beside every k.
            is_lookalike = len(composed) == 1 and composed != typed[0] and typed[0] not in known
            if not is_lookalike and (folded or self.has(typed[0], "in_word")):
                self.spellings[folded[:1]].append((typed, folded))
        self.ignored = [typed for typed, _ in self.spellings.pop("", []) if len(typed) == 1]
        self.alphabet = set(self.spellings) | {
            letter for pairs in self.spellings.values() for _, rest in pairs for letter in rest
        }

    def has(self, character: str, flag: str) -> bool:
        return ord(character) < len(self._facts) and bool(self._facts[ord(character)] & FLAGS[flag])


class _Typed(NamedTuple):
    """`all_capitals` guesses what `capitals` counts, and is None where nothing depends on it."""

    all_capitals: bool | None
    capitals: int = 0
    rest: str = ""  # of what the last keystroke folds to
    next_is_capital: bool | None = None
    part_has_text: bool = False
    owes_capital: bool = False
    echoing: Case | None = None  # set after a letter that was written as typed
    leading: Case | None = None  # guesses the first letter's `echoing`, for ignored characters before it


def read_as_typed(machine: Machine, keyboard: Keyboard, others: set[str], clusters: bool) -> Machine:
    """`others` is what `[other]` stands for. With `clusters`, a letter and its accents are one symbol."""
    needs_mode = any(
        step in (Guard("title"), Guard("upper")) or "source" in (getattr(step, "case", ""), getattr(step, "rest", ""))
        for step in machine.used_labels()
    )
    typist = _Typist(keyboard, sorted(others), clusters)
    echoes: list[Case | None] = ["source", ""] if keyboard.ignored else [None]
    modes = (False, True) if needs_mode else (None,)
    starts = [_Typed(mode, echoing=echo, leading=echo) for mode in modes for echo in echoes]
    return machine.rewritten(starts, typist.move, typist.finish, loops=typist.loops)


class _Typist:
    def __init__(self, keyboard: Keyboard, others: list[str], clusters: bool) -> None:
        self.keyboard, self.others, self.clusters = keyboard, others, clusters

    def finish(self, state: _Typed) -> tuple[()] | None:
        return None if state.rest or bool(state.all_capitals) != (state.capitals == 2) else ()

    def loops(self, state: _Typed) -> list[Stroke]:
        if state.echoing is None:
            return []
        return [Stroke(typed, typed if state.echoing == "source" else "") for typed in self.keyboard.ignored]

    def move(self, state: _Typed, step: Any) -> Iterator[Move[_Typed]]:
        state = state._replace(echoing=None)
        if isinstance(step, Letter):
            for other in self.others if step.read == OTHER else [""]:
                read, text, key = (other if it == OTHER else it for it in (step.read, step.text, step.key))
                yield from (self.read if read else self.insert)(state, Letter(read, text, key, step.case))
        elif isinstance(step, Guard):
            is_capital = step.name != "lower"
            fits = state.next_is_capital != (not is_capital) and not state.rest
            if fits and (not is_capital or state.all_capitals == (step.name == "upper")):
                yield state._replace(next_is_capital=is_capital), []
        elif isinstance(step, Begin):
            yield state._replace(part_has_text=False, owes_capital=False), []
        elif isinstance(step, Open) and step.rest == "source":
            case: Case = "upper" if state.all_capitals else ""
            yield state._replace(part_has_text=True), [replace(step, first=step.first or case, rest=case)]
        elif isinstance(step, Open | Close):
            yield state, [step]
        elif isinstance(step, Cut) and not state.rest:
            yield state, []

    def insert(self, state: _Typed, letter: Letter) -> Iterator[Move[_Typed]]:
        """A part's first letter takes the case of the first that is typed, though that comes later."""
        must_guess = letter.case == "source" and letter.text and not (state.part_has_text or state.owes_capital)
        for is_capital in (False, True) if must_guess else (False,):
            if not must_guess:
                yield self.write(state, letter, "", is_capital)
            elif state.next_is_capital in (None, is_capital):
                yield self.write(state._replace(next_is_capital=is_capital), letter, "", is_capital)

    def read(self, state: _Typed, letter: Letter) -> Iterator[Move[_Typed]]:
        if state.leading not in (None, "source" if letter.text == SOURCE else ""):
            return
        state = state._replace(leading=None)
        if state.rest:
            if state.rest[0] == letter.read:
                yield self.write(state._replace(rest=state.rest[1:]), letter, "", False)
            return
        for typed, folded in self.keyboard.spellings.get(letter.read, ()):
            is_capital, capitals = self.keyboard.has(typed[0], "upper"), state.capitals
            if state.all_capitals is not None and capitals != SEEN_LOWER:
                capitals = SEEN_LOWER if self.keyboard.has(typed[0], "lower") else min(capitals + is_capital, 2)
            if state.next_is_capital in (None, is_capital) and not (state.all_capitals and capitals == SEEN_LOWER):
                after = state._replace(capitals=capitals, rest=folded[1:], next_is_capital=None)
                yield self.write(after, letter, typed, is_capital)

    def write(self, state: _Typed, letter: Letter, typed: str, is_capital: bool) -> Move[_Typed]:
        case = letter.case
        if case == "source":
            case = "upper" if is_capital or state.owes_capital or state.all_capitals else ""
            has_text = state.part_has_text or bool(letter.text)
            state = state._replace(part_has_text=has_text, owes_capital=case == "upper" and not has_text)
        if letter.read and not state.rest and self.keyboard.ignored:
            state = state._replace(echoing="source" if letter.text == SOURCE else "")
        text = in_case(typed if letter.text == SOURCE else letter.text, case)
        lends_case = letter.case == "source" and is_capital and not letter.text
        is_cluster = self.clusters and all("\u0300" <= accent < "\u0370" for accent in typed[1:])
        strokes = [Stroke(*pair) for pair in zip_longest([typed] if is_cluster else typed, text, fillvalue="")]
        first = replace(strokes[0] if strokes else Stroke("", ""), key=letter.key, lends_case=lends_case)
        return state, [stroke for stroke in (first, *strokes[1:]) if stroke != Stroke("", "")]
