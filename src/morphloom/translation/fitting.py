"""Fits a recipe's token steps to a corpus, and takes the figures after each step."""

from morphloom.translation.corpus import Corpus
from morphloom.translation.report.counting import commonest, commonest_changes, describe, growth
from morphloom.translation.report.figures import TRAIN, Change, Figures, Growth, StepFigures, TextFigures
from morphloom.translation.steps import steps as fixed
from morphloom.translation.steps.tokens import Changes, Counts, Trace, changes_between, rewritten
from morphloom.translation.treatment import LineStep


class Fitting:
    """`tables` hold what the tokens of each part become: one for each copy of it."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._parts, self._treatment = corpus, corpus.parts, corpus.treatment
        self.tables: dict[str, list[Changes]] = {}
        self.target_tables: dict[str, Changes] = {}
        self.vocabulary: Counts = {}
        self.figures = self._fit()

    def _row(self, name: str, counts: dict[str, Counts], changes: list[Change] | None, copies: int = 1) -> StepFigures:
        held_out = {
            part: describe(own, self._parts[part].source.sentences, counts[TRAIN])
            for part, own in counts.items()
            if part != TRAIN
        }
        train = describe(counts[TRAIN], copies * self._parts[TRAIN].source.sentences)
        return StepFigures(name, train, held_out.get("dev"), held_out.get("test"), changes)

    def _line_rows(self) -> tuple[list[StepFigures], dict[str, Counts]]:
        rows: list[StepFigures] = []
        counts: dict[str, Counts] = {}
        for index, step in enumerate([None, *self._treatment.line_steps]):
            before = counts.get(TRAIN, {})
            counts = {name: part.source.counters[index].counts() for name, part in self._parts.items()}
            changes = _line_changes(step, before, counts[TRAIN]) if step else None
            rows.append(self._row(step.name if step else "input", counts, changes))
        return rows, counts

    def _fit(self) -> Figures:
        corpus, treatment = self._corpus, self._treatment
        rows, tokenized = self._line_rows()
        traces = {name: Trace(counts) for name, counts in tokenized.items() if name != TRAIN}
        counts = tokenized
        for progress in treatment.fit(tokenized[TRAIN], corpus.monolingual_counts(), list(traces.values())):
            counts = {TRAIN: progress.training} | {name: trace.counts for name, trace in traces.items()}
            if progress.name:
                changes = commonest_changes(progress.changes, progress.counts)
                rows.append(self._row(progress.name, counts, changes, len(treatment.copies)))
            elif len(treatment.stages) == 1 and progress.changes and treatment.line_steps:
                rows[-1] = self._row(rows[-1].step, counts, rows[-1].changes)  # NFC has no row of its own
        self.tables = {name: [trace.table()] for name, trace in traces.items()}
        self.tables[TRAIN] = [trace.table() for trace in treatment.copies]
        self.vocabulary = counts[TRAIN]
        first_seen, sizes = list(tokenized[TRAIN]), self._parts[TRAIN].sizes
        before = growth(first_seen, sizes, [{}], {name: tokenized[name] for name in traces}) if traces else {}
        after = growth(first_seen, sizes, self.tables[TRAIN], {name: counts[name] for name in traces}) if traces else {}
        return Figures(
            language=corpus.language.name,
            recipe=treatment.recipe.name,
            dropped=corpus.dropped,
            spelling=corpus.spellings,
            steps=rows,
            target=self._target_figures(),
            growth={name: Growth(before[name], after[name]) for name in traces},
            unknown_words={
                name: dict(commonest({t: count for t, count in counts[name].items() if t not in counts[TRAIN]}))
                for name in traces
            },
        )

    def _target_figures(self) -> dict[str, TextFigures]:
        recipe = self._treatment.recipe
        stages = [fixed.compose, *[fixed.lowercase] * recipe.lowercase, *[fixed.escape] * recipe.escape]
        counts = {}
        for name, part in self._parts.items():
            if part.target.sentences:
                trace = Trace(part.target.counters[0].counts())
                for stage in stages:
                    trace.advance(stage(list(trace.counts)))
                counts[name], self.target_tables[name] = trace.counts, trace.table()
        return {
            name: describe(own, self._parts[name].target.sentences, None if name == TRAIN else counts.get(TRAIN))
            for name, own in counts.items()
        }


def _line_changes(step: LineStep, before: Counts, after: Counts) -> list[Change] | None:
    """What became of the commonest tokens that the step removed."""
    if step.name in ("reduce", "front"):  # these make nothing of words out of context
        return None
    tokens = [token for token, _ in commonest({token: count for token, count in before.items() if token not in after})]
    results = rewritten(lambda text: step.rewrite(text.encode()).decode(), tokens)
    return commonest_changes(changes_between(tokens, results), [before])
