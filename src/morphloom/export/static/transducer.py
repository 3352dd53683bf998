"""Composes a task's rule with its vocabularies into one transducer."""

from collections.abc import Iterable, Mapping
from statistics import median
from typing import NamedTuple

import pynini

from morphloom.export.static.capitals import in_case, settle_capitals
from morphloom.export.static.keyboard import Keyboard, Stroke, read_as_typed
from morphloom.export.static.lexicon import CLOSE_LABEL, Lexicon
from morphloom.export.static.machine import Builder, Machine, decode_pairs, encode_pairs, rows_of
from morphloom.export.static.parts import Rendering, resolve_parts
from morphloom.export.static.rule import read_rule, with_others_named
from morphloom.export.static.steps import Close, Open
from morphloom.language.language import Language
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.bindings import Binding

# What a word costs that has no analysis, and one that is never analysed.
UNANALYSED, LEFT_ALONE = 1000.0, -1000.0
MAX_STATES_BETWEEN_COPIES = 300_000
CALIBRATING_WORDS = 5000
FIRST_CLUSTER = 0x110000


class Static(NamedTuple):
    """`symbols` spells each label. `limits` says in sentences what the transducer does differently."""

    fst: pynini.Fst
    symbols: dict[int, str]
    limits: list[str]


def build_static(
    language: Language, task_name: str, parts: str | None, separator: str, *, weighted: bool = True
) -> Static:
    """Labels are code points. Without weights there is no way to prefer an analysis, so other words get no output."""
    analyzer, task, archive = language.analyzer(task_name), language.tasks[task_name], language.archive
    as_bytes = archive.pack.reads_bytes
    lexicon, limits = Lexicon(analyzer.model.bindings, as_bytes), []
    bindings = analyzer.model.bindings
    if task.ranking == "mean":
        bindings = _summing(analyzer, lexicon)
        limits.append(
            "An FST cannot rank by the mean of its parts' costs. This one sums them, less a typical cost a part."
        )

    rule = read_rule(bytes(archive.fst(task.rule).data), archive.generated_symbols(), as_bytes)
    named = {read for read, _ in rule.used_labels() if len(read) == 1}
    keyboard = Keyboard(archive, task.folding, named | lexicon.letters())
    others = keyboard.alphabet - named
    rendering = Rendering(parts, separator, task.default_show, task.keep_case)
    rule = resolve_parts(with_others_named(rule, others), analyzer.marks, bindings, rendering)
    rule = read_as_typed(settle_capitals(rule.pushed()), keyboard, others, clusters=not weighted)

    steps = list(rule.used_labels())
    lookups = [step for step in steps if isinstance(step, Open)]
    class_count = max(1, MAX_STATES_BETWEEN_COPIES // _states_between_copies(rule))
    limits += _copy_limits(lookups, lexicon, class_count)
    labels = {lookup: label for label, lookup in enumerate(lookups, CLOSE_LABEL + 1)}
    keys = {step.key for step in steps if isinstance(step, Stroke) and step.key}
    symbols = _Symbols({"": 0})
    fst = _composed(rule, labels, lexicon.transducer(labels, keys, class_count), symbols)
    fst.union(_unchanged(keyboard, task.min_length, language, task_name, symbols, weighted))
    return Static(fst.arcsort(), {label: text for text, label in symbols.items()}, limits)


class _Symbols(dict[str, int]):
    def __missing__(self, text: str) -> int:
        return self.setdefault(text, ord(text) if len(text) == 1 else FIRST_CLUSTER + len(self))


def _composed(rule: Machine, labels: Mapping[Open, int], lexicon: pynini.Fst, symbols: _Symbols) -> pynini.Fst:
    """There are three tapes: the word, the keys and the output. Until the end, a step's number stands for two."""

    def looked_up(step: object) -> int:
        if isinstance(step, Stroke):
            return ord(step.key) if step.key else 0
        return labels.get(step, CLOSE_LABEL) if step else 0  # type: ignore[call-overload]

    def written(step: object, display: int) -> tuple[int, int]:
        stroke = step if isinstance(step, Stroke) else Stroke("", "")
        text = in_case(chr(display), "upper" if stroke.lends_case else "") if display else stroke.text
        return symbols[stroke.typed], symbols[text]

    keyed = decode_pairs(rule.fst, [(number, looked_up(step)) for number, step in enumerate(rule.labels)])
    fst = pynini.compose(keyed.arcsort("olabel"), lexicon)
    return decode_pairs(fst, [written(rule.labels[number], display) for number, display in encode_pairs(fst)])


def _unchanged(
    keyboard: Keyboard, min_length: int, language: Language, task: str, symbols: _Symbols, weighted: bool
) -> pynini.Fst:
    """Passes words through: at the lowest cost if they are short or protected, and else at the highest."""
    spellings = [pair for pairs in keyboard.spellings.values() for pair in pairs]
    spellings += [(typed, "") for typed in keyboard.ignored]
    folding = Builder()
    folding.fst.set_final(0)
    for typed, folded in spellings:
        folding.add_path(
            0,
            [*(folding.numbers[letter, ""] for letter in typed), *(folding.numbers["", letter] for letter in folded)],
            0.0,
            0,
        )
    folds = decode_pairs(
        folding.fst, [(0, 0), *((symbols[typed], symbols[folded]) for typed, folded in list(folding.numbers)[1:])]
    )
    protected = language.protected_words
    kept = pynini.string_map(
        map(pynini.escape, language.analyzer(task).model.folding.fold_all(protected)),
        input_token_type="utf8",
        output_token_type="utf8",
    )
    if min_length > 1:
        kept.union(_any_of(map(ord, keyboard.alphabet)).closure(1, min_length - 1))
    fst = pynini.compose(folds, kept).project("input").optimize() + pynini.accep("", weight=LEFT_ALONE)
    if weighted:
        typeable = {letter for typed, _ in spellings for letter in typed}
        fst.union(_any_of(map(symbols.__getitem__, typeable)).closure(1) + pynini.accep("", weight=UNANALYSED))
    return fst.rmepsilon()


def _any_of(labels: Iterable[int]) -> pynini.Fst:
    built = Builder()
    built.fst.set_final(end := built.fst.add_state())
    for label in sorted(labels):
        built.add_path(0, [label], 0.0, end)
    return built.fst


def _summing(analyzer: Analyzer, lexicon: Lexicon) -> tuple[Binding, ...]:
    """A further part lowers a mean if it is cheaper than the mean. The median over listed words stands in for that."""
    bindings = analyzer.model.bindings
    keys = [key for slot in bindings if slot.kind == "slot" for key in lexicon.entries(slot.vocabulary).keys]
    found = (analyzer.readings(key, 2) for key in keys[:: 1 + len(keys) // CALIBRATING_WORDS])
    typical = median([readings[0][0] for readings in found if len(readings) > 1] or [0.0])
    return tuple(it._replace(bias=it.bias - typical) if it.kind == "boundary" else it for it in bindings)


def _states_between_copies(rule: Machine) -> int:
    """These are repeated for each class of words."""
    rows = rows_of(rule.fst)
    pending = [target for row in rows for label, _, target in row if getattr(rule.labels[label], "copied", False)]
    pending_pairs, seen = [(state, False) for state in pending], set()
    while pending_pairs:
        if (place := pending_pairs.pop()) not in seen:
            seen.add(place)
            for label, _, target in rows[place[0]]:
                if not isinstance(step := rule.labels[label], Open):
                    pending_pairs.append((target, place[1] or isinstance(step, Close)))
    return max(1, sum(is_closed for _, is_closed in seen))


def _copy_limits(lookups: list[Open], lexicon: Lexicon, class_count: int) -> list[str]:
    copied = [lexicon.bindings[lookup.slot] for lookup in lookups if lookup.copied]
    limits = []
    if any(binding.kind == "copy" for binding in lexicon.bindings):
        limits.append("An FST cannot copy a root that it does not list, so only listed roots reduplicate.")
    if any(len(lexicon.entries(binding.vocabulary).keys) > class_count for binding in copied):
        limits.append(f"To keep it small, 1 in {class_count:,} pairs of different roots passes for a reduplication.")
    return limits
