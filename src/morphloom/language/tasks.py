"""Makes a task into a model for the kernel: its rule, with each mark bound, and its folding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache, partial

from morphloom import kernel
from morphloom.archive.layout import ANSWERED_TASKS, ANSWERS_TABLE
from morphloom.archive.manifest import DEFAULT_PRESET, Task
from morphloom.archive.reader import Archive, reporting_damage
from morphloom.errors import UsageError
from morphloom.hints import TYPE_CHECKING
from morphloom.language.vocabularies import Vocabularies, open_folding
from morphloom.runtime.analyzer import Analyzer, LineEvidence
from morphloom.runtime.bindings import Binding, bind_marks, literal_bindings

if TYPE_CHECKING:
    from morphloom.runtime.rule import Rule
    from morphloom.vocabulary.word_list import WordList


def task_model(
    archive: Archive, task: Task, bindings: Sequence[Binding], protected: kernel.Trie | None = None
) -> kernel.Model:
    """`bindings` has one for each of the marks that the task's rule writes."""
    with reporting_damage(archive.name):
        return kernel.Model(
            archive.table(f"rule.{task.rule}"),
            tuple(bindings),
            open_folding(archive, task.folding),
            protected,
            by_mean=task.ranking == "mean",
            keeps_case=task.keep_case,
            default_show=task.default_show,
            min_length=task.min_length,
        )


def task_bindings(archive: Archive, task: Task, vocabularies: Vocabularies) -> tuple[Binding, ...]:
    with reporting_damage(archive.name):
        return bind_marks(archive.manifest.marks[task.rule], task, vocabularies)


def bare_analyzer(archive: Archive) -> Analyzer:
    """The scanner wants a model, though chunks never reach it. This one loads no vocabulary."""
    task = next(iter(archive.pack.presets[DEFAULT_PRESET].values()))
    marks = archive.manifest.marks[task.rule]
    return Analyzer(task_model(archive, task, literal_bindings(marks)), marks)


def archived_rule(archive: Archive, name: str) -> Rule:
    """An exported rule that a section of the pack names."""
    from morphloom.runtime.rule import Rule

    return Rule(archive.fst(name).data, name, archive.generated_symbols(), archive.pack.labels)


class Analyzers(dict[str, Analyzer]):
    """Each task is bound when it is first used."""

    def __init__(
        self, archive: Archive, tasks: Mapping[str, Task], vocabularies: Vocabularies, protect: WordList | None
    ) -> None:
        self.archive, self.tasks, self.vocabularies, self.protect = archive, tasks, vocabularies, protect

    def __missing__(self, name: str) -> Analyzer:
        if name not in self.tasks:
            raise UsageError(f"the {self.archive.pack.name} pack has no task {name}. It has: {', '.join(self.tasks)}.")
        return self.setdefault(name, self._bound(self.tasks[name], self._answers(name), name))

    def _bound(self, task: Task, answers: kernel.Answers | None = None, name: str = "") -> Analyzer:
        archive, line_evidence = self.archive, None
        if in_lines := task.in_lines_with:
            careful = task.replace(weights={**task.weights, **in_lines.weights}, in_lines_with=None)
            line_evidence = LineEvidence(in_lines.characters, cache(partial(self._bound, careful)))
        model = task_model(archive, task, task_bindings(archive, task, self.vocabularies), self._protected(task))
        return Analyzer(model, archive.manifest.marks[task.rule], line_evidence, answers=answers, task=name)

    def _answers(self, name: str) -> kernel.Answers | None:
        """Those that the archive holds, unless a preset, a setting or a word list could change them."""
        is_as_built = self.tasks is self.archive.pack.presets[DEFAULT_PRESET] and self.vocabularies.are_the_packs
        is_stored = name in ANSWERED_TASKS and ANSWERS_TABLE in self.archive.manifest.tables
        if not (is_as_built and is_stored and self.protect is None):
            return None
        with reporting_damage(self.archive.name):
            return kernel.Answers(self.archive.table(ANSWERS_TABLE), ANSWERED_TASKS.index(name))

    def _protected(self, task: Task) -> kernel.Trie | None:
        """Text is changed word by word, so `Kuehne+Nagel` must protect both of its words."""
        if self.protect is None:
            return None
        text = "\n".join(self.protect.words)
        spans = kernel.word_spans(open_folding(self.archive, task.folding), text)
        words = [*self.protect.words, *(text[start:end] for start, end in spans)]
        return self.vocabularies.trie_of(self.protect._replace(words=words, counts=[1.0] * len(words)), task.folding)
