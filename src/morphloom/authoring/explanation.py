"""Why a word came out as it did: what each candidate cost, and what stopped the analyses that failed."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from morphloom.errors import UsageError
from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.language.tasks import task_model
from morphloom.loading.languages import as_language
from morphloom.packs.checks.paths import RuleCheck
from morphloom.packs.checks.rule_graph import RuleGraph
from morphloom.runtime.analysis import Analysis, Evidence
from morphloom.runtime.analyzer import Analyzer
from morphloom.runtime.arguments import MAX_NBEST, checked_count
from morphloom.runtime.bindings import Binding, slot_opened

# What an opened slot charges: enough that every real analysis comes first, then those with the least unknown text.
MISSING_COST = (1000.0, 2.0)
SEARCHED = 60  # analyses, with the slots relaxed, when no answer is asked after
SEARCHED_CHARACTERS = 30_000  # in all those analyses, so that a very long word takes no longer
MAX_WORD_LENGTH = 1000
HALF_UNIT = 0.00005


class Charge(NamedTuple):
    """One term of a candidate's cost. `source` is a setting of pack.toml, or `rule` for weights such as `<1.5>`."""

    source: str
    detail: str
    cost: float


class Candidate(NamedTuple):
    """The charges add up to the analysis's cost, times its number of parts if the task ranks by the mean."""

    analysis: Analysis
    charges: tuple[Charge, ...]
    verdict: str


class Failure(NamedTuple):
    """An analysis that the rule allows and a slot refused."""

    analysis: Analysis
    reasons: tuple[str, ...]


class Explanation(NamedTuple):
    """What `explain` found. `str()` of it gives the report that the command prints.

    Each of the `candidates` has an `analysis`, the `charges` that make up its cost, and a `verdict`. Each of the
    `failures` has an `analysis` that the grammar allows, and the `reasons` why a look-up refused it.
    """

    word: str
    task: str
    rule: str
    result: str
    candidates: tuple[Candidate, ...]
    failures: tuple[Failure, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        blocks = ["\n".join([f"{self.word} → {self.result}  ({self.task}, rule {self.rule})", *self.notes])]
        width = max((len(charge.source) for candidate in self.candidates for charge in candidate.charges), default=0)
        for rank, (analysis, charges, verdict) in enumerate(self.candidates, 1):
            rows = [f"{rank}. {self._title(analysis)}", f"   cost {analysis.cost:.2f}: {verdict}"]
            rows += [f"{cost:10.2f}  {source:{width}}  {detail}".rstrip() for source, detail, cost in charges]
            blocks.append("\n".join(rows))
        for analysis, reasons in self.failures:
            blocks.append("\n".join([f"failed: {self._title(analysis)}", *(f"   {reason}" for reason in reasons)]))
        return "\n\n".join(blocks)

    def _title(self, analysis: Analysis) -> str:
        parts = " + ".join(f"{part.lemma or '∅'} ({part.role})" if part.role else part.lemma for part in analysis.parts)
        return f"{_surface(analysis)}{f' → {analysis.lemma}' * (self.task != 'segment')}  =  {parts}"


def explain(
    language: Language | PathLike, word: str, n: int = 5, *, task: str | None = None, expect: str | None = None
) -> Explanation:
    """Explains why a word gets its result, by showing the `n` best analyses and those that nearly succeeded.

    To ask about one answer in particular, give it as `expect`: a split such as `Staub|ecken`, or a lemma.
    """
    language = as_language(language)
    return _Explainer(language, word, choose_task(language, task)).explain(checked_count(n), expect)


def choose_task(language: Language, task: str | None) -> str:
    return task or next(name for name in ("segment", "lemmatize", *language.tasks) if name in language.tasks)


def checked_word(word: str) -> str:
    if not isinstance(word, str):
        raise UsageError(f"give one word as a string, not {repr(word)[:80]}.")
    if len(word.split()) != 1 or any(0xD800 <= ord(character) < 0xE000 for character in word):
        raise UsageError(f"give one word, in UTF-8, not {word[:80]!r}.")
    return word.strip()


def _surface(analysis: Analysis) -> str:
    return "|".join(part.surface for part in analysis.parts)


def _readings(analysis: Analysis) -> set[str]:
    texts = (_surface(analysis), "|".join(part.lemma for part in analysis.parts))
    return {text.casefold() for text in texts}


class _Explainer:
    def __init__(self, language: Language, word: str, task: str) -> None:
        self.language, self.word, self.task = language, checked_word(word), task
        self.analyzer = language.analyzer(task)
        self.settings = language.tasks[task]
        self.bindings = dict(zip(self.analyzer.marks, self.analyzer.model.bindings, strict=True))
        self.as_bytes = language.archive.pack.reads_bytes
        (self.folded,) = self.analyzer.model.folding.fold_all([self.word])

    def explain(self, n: int, expect: str | None) -> Explanation:
        depth = max(1, min(MAX_NBEST if expect else SEARCHED, SEARCHED_CHARACTERS // len(self.word)))
        analyses = self.analyzer.analyze(self.word, max(n, depth) if expect else n) or self.analyzer.analyze(self.word)
        shown, notes = analyses[:n], []
        wanted = [analysis for analysis in analyses if expect and self._gives(analysis, expect)]
        if wanted and wanted[0] not in shown:
            shown.append(wanted[0])
            notes.append(f"{expect} is listed last here. It ranks {analyses.index(wanted[0]) + 1}.")
        elif wanted:
            notes.append(f"{expect} is candidate {shown.index(wanted[0]) + 1}.")
        failures = [] if wanted else self._failures(expect, depth)[: min(n, 3)]
        if analyses and self.settings.ranking == "mean":
            notes.append("A cost is the sum of its terms, divided by the number of parts.")
        if not analyses:
            notes.append(self._why_none())
        if expect and not wanted and not failures:
            notes.append(f"{expect} is not among the rule's {depth:,} best analyses, even with every slot open.")
        candidates = tuple(Candidate(one, tuple(self._charges(one)), _verdict(one, shown[0])) for one in shown)
        rule, result = self.settings.rule, self._result(analyses)
        return Explanation(self.word, self.task, rule, result, candidates, tuple(failures), tuple(notes))

    def _result(self, analyses: Sequence[Analysis]) -> str:
        if self.task == "segment":
            return "|".join(self.language.segment(self.word))
        if self.task in ("lemmatize", "normalize"):
            return str(getattr(self.language, self.task)(self.word))
        return analyses[0].lemma if analyses else self.word

    def _gives(self, analysis: Analysis, expect: str) -> bool:
        if self.task != "segment" and "|" not in expect:
            return analysis.lemma.casefold() == expect.casefold()
        return expect.casefold() in _readings(analysis)

    def _answer(self, analysis: Analysis) -> str:
        return _surface(analysis) if self.task == "segment" else analysis.lemma.casefold()

    def _charges(self, analysis: Analysis) -> Iterator[Charge]:
        charges = [self._charge(evidence) for evidence in analysis.evidence]
        count = len(analysis.parts)
        if count > 1 and (weight := self.settings.weights.get("boundary")):
            charges.append(Charge("weights.boundary", f"{count - 1} × {weight:g}", (count - 1) * weight))
        yield from charges
        divisor = count if self.settings.ranking == "mean" else 1
        rest = analysis.cost * divisor - sum(charge.cost for charge in charges)
        if abs(rest) > 4 * HALF_UNIT * (len(charges) + divisor):
            yield Charge("rule", "weights written in the grammar", rest)

    def _charge(self, evidence: Evidence) -> Charge:
        binding, slot = self.bindings[evidence.mark], slot_opened(evidence.mark) or ""
        if binding.kind != "slot":
            detail = f"{evidence.key} repeats the last slot" if slot else ""
            return Charge(f"weights.{slot or evidence.mark}", detail, binding.bias)
        vocabulary, entry = self.settings.slots[slot].vocabulary, self._entry(binding, evidence.key)
        if evidence.cost is None:
            fixed, per_character = binding.unlisted or (0.0, 0.0)
            cost = fixed + per_character * len(evidence.key)
            detail = f"{evidence.key} is unlisted: {cost:.2f}"
        else:
            cost, count = binding.scale * evidence.cost, 1e6 * math.exp(-evidence.cost)
            detail = f"{evidence.key}{f' → {entry}' * (entry != evidence.key)} in {vocabulary}, "
            detail += f"{float(f'{count:.3g}'):,.12g} per million: "
            detail += f"{binding.scale:g} × " * (binding.scale != 1) + f"{evidence.cost:.2f}"
        return Charge(f"slots.{slot}", detail + f", bias {binding.bias:g}" * bool(binding.bias), cost + binding.bias)

    def _entry(self, binding: Binding, key: str) -> str | None:
        assert binding.vocabulary is not None
        entry = binding.vocabulary.get(key.encode().decode("latin-1") if self.as_bytes else key)
        return entry[0][0] if entry else None

    def _with_slots(self, *, opened: bool = False, any_length: bool = False) -> Analyzer:
        """The task with its slots relaxed, and with no word protected or too short."""

        def relaxed(slot: Binding) -> Binding:
            unlisted = slot.unlisted or (MISSING_COST if opened else None)
            return slot._replace(unlisted=unlisted, min_length=1 if any_length else slot.min_length)

        bindings = [relaxed(binding) if binding.kind == "slot" else binding for binding in self.bindings.values()]
        model = task_model(self.language.archive, self.settings.replace(ranking="sum", min_length=0), bindings)
        return Analyzer(model, self.analyzer.marks)

    def _failures(self, expect: str | None, depth: int) -> list[Failure]:
        """Those with the fewest faults, one for each answer that no candidate gives."""
        searches = [self._with_slots(opened=True), self._with_slots(any_length=True)]
        searches.append(self._with_slots(opened=True, any_length=True))
        found = [one for search in searches for one in search.analyze(self.word, depth)]
        tried = [Failure(one, tuple(self._reasons(one))) for one in found if not expect or self._gives(one, expect)]
        answered = {self._answer(analysis) for analysis, reasons in tried if not reasons}
        nearest: dict[str, Failure] = {}
        for failure in sorted(tried, key=lambda failure: len(failure.reasons)):
            if (answer := self._answer(failure.analysis)) not in answered:
                nearest.setdefault(answer, failure)
        return list(nearest.values())

    def _reasons(self, analysis: Analysis) -> Iterator[str]:
        for mark, key, cost in analysis.evidence:
            binding, slot = self.bindings[mark], slot_opened(mark) or ""
            if binding.kind != "slot":
                continue
            if len(key) < binding.min_length:
                yield f"{key} is shorter than slots.{slot}.min_length, {binding.min_length}"
            if cost is None and not binding.unlisted:
                slots = self.settings.slots
                vocabularies = {other.vocabulary for other in slots.values()}
                others = {
                    slots[slot_opened(name) or ""].vocabulary
                    for name, other in self.bindings.items()
                    if other.kind == "slot" and self._entry(other, key)
                }
                elsewhere = (
                    f", only in {', '.join(sorted(others))}"
                    if others
                    else ", nor in any other" * (len(vocabularies) > 1)
                )
                yield f"{key} is not in the vocabulary {slots[slot].vocabulary} of slots.{slot}{elsewhere}"

    def _why_none(self) -> str:
        if len(self.folded) < self.settings.min_length:
            return f"It is left alone: it is shorter than min_length, {self.settings.min_length}."
        if len(self.folded) > MAX_WORD_LENGTH:
            return f"It is left alone: it has more than {MAX_WORD_LENGTH:,} characters."
        if self._with_slots().analyze(self.word):
            return "It is left alone: it is protected."
        if self._with_slots(opened=True, any_length=True).analyze(self.word):
            return "It has no analysis: the slots refuse all that the rule offers."
        return f"It has no analysis: the rule does not accept {self.folded}, whatever its slots hold.{self._unread()}"

    def _unread(self) -> str:
        archive, rule = self.language.archive, self.settings.rule
        graph = RuleGraph(archive.fst(rule), rule, archive.generated_symbols())
        named, in_slots = {arc.input for arcs in graph.arcs for arc in arcs}, RuleCheck(graph).slot_inputs
        takes_others = any(graph.marks.get(label) == "other" for label in in_slots)
        unread = [
            f"{character} (U+{ord(character):04X})"
            for character in dict.fromkeys(self.folded)
            for label in ([*character.encode()] if self.as_bytes else [ord(character)])[-1:]
            if in_slots and label not in in_slots and (label in named or not takes_others)
        ]
        return f" No slot can read {', '.join(unread)}. If that is a letter, add it to the letters." * bool(unread)


def _verdict(analysis: Analysis, best: Analysis) -> str:
    if analysis is best:
        return "the best"
    if (margin := analysis.cost - best.cost) > HALF_UNIT / 10:
        return f"lost by {margin:.{2 if margin >= 0.01 else 4}f}"
    if len(analysis.parts) > len(best.parts):
        return "tied, and lost for having more parts"
    if [part.span for part in analysis.parts] != [part.span for part in best.parts]:
        return "tied, and lost for being cut earlier"
    return "tied, and lost by the code-point order of its output"
