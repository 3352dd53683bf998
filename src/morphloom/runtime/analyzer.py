"""A rule composed with vocabularies: one task of one language."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from morphloom import kernel
from morphloom.archive.layout import ANSWERED_TASKS
from morphloom.errors import UsageError
from morphloom.runtime.arguments import NOT_TEXT, checked_count, require_null
from morphloom.runtime.rewriter import LineAwareRewriter, PerThread, TextRewriter
from morphloom.runtime.split_marks import DEFAULT_MARKER, separator

PART_KINDS = ("surface", "lemma")
WRITERS = {None: kernel.Writer, "surface": kernel.SurfaceWriter, "lemma": kernel.PartLemmaWriter}


class Part(NamedTuple):
    """One part of a word, with `surface` as it is written there and a `role` such as `modifier` or `head`.

    `span` is its start and end, as indices of the word. `listed` says whether a vocabulary has the lemma.
    """

    surface: str
    lemma: str
    role: str
    span: tuple[int, int]
    listed: bool


class Evidence(NamedTuple):
    """One step of an analysis that can affect its cost, such as a look-up in a vocabulary or a named weight.

    `mark` names the step as the grammar does, as in `<noun>`. For a look-up, `key` is the text that was looked up and
    `cost` is what the vocabulary gives for it. Where no vocabulary gave a cost, `cost` is None.
    """

    mark: str
    key: str
    cost: float | None


class Analysis(NamedTuple):
    """One reading of a word. The lower its `cost`, the better it is.

    `lemma` is the lemma of the whole word or, for the task `normalize`, its normalised spelling. `evidence` shows what
    the cost is made of.
    """

    cost: float
    parts: tuple[Part, ...]
    lemma: str
    evidence: tuple[Evidence, ...]


class LineEvidence(NamedTuple):
    """A line that holds one of the `characters` is treated by another analyzer, which changes less."""

    characters: str
    analyzer: "Callable[[], Analyzer]"


class _PerThread(threading.local):
    def __init__(self, model: kernel.Model) -> None:
        self.analyses = kernel.Analyses(kernel.Reader(model))


def _piece_scanner(make_writer: Callable[[bytes], kernel.Writer]) -> kernel.Scanner:
    return kernel.Scanner(make_writer(kernel.PIECE_SEPARATOR))


class Analyzer:
    """`whole.scanner` turns words into lemmas, and `pieces[kind].scanner` into lists of parts.

    Running text heeds `line_evidence`. `answers` spare the `task` its search for the words that they list.
    """

    def __init__(
        self,
        model: kernel.Model,
        marks: Sequence[str],
        line_evidence: LineEvidence | None = None,
        *,
        answers: kernel.Trie | None = None,
        task: str = "",
    ) -> None:
        self.model, self.marks, self._line_evidence = model, marks, line_evidence
        self._writers = {kind: partial(writer, model) for kind, writer in WRITERS.items()}
        if answers is not None and task in ANSWERED_TASKS:
            kind = "surface" if task == "segment" else None
            self._writers[kind] = partial(self._writers[kind], answers=answers.member(ANSWERED_TASKS.index(task)))
        write_whole = self._writers[None]  # a lambda that held `self` would keep its tables until the collector runs
        self.whole = PerThread(lambda: kernel.Scanner(write_whole()))
        self.pieces = {kind: PerThread(partial(_piece_scanner, self._writers[kind])) for kind in PART_KINDS}
        self.roles = [*(binding.name for binding in model.bindings), ""]  # -1 is no role
        self._own = _PerThread(model)
        self._rewriters: dict[tuple[str | None, str], TextRewriter] = {}

    def readings(self, word: str, n: int = 1, with_evidence: bool = False) -> "list[kernel.Reading]":
        """`analyze` as plain tuples, in which a role is an index of `roles`."""
        try:
            return self._own.analyses.readings(word, checked_count(n), with_evidence)
        except NOT_TEXT as error:
            require_null(word, error)
            return []

    def analyze(self, word: str, n: int = 1) -> list[Analysis]:
        """The `n` best analyses that differ in spans, lemmas or roles."""
        return [
            Analysis(
                cost,
                tuple(
                    [
                        Part(word[start:end], own, self.roles[role], (start, end), listed)
                        for start, end, own, role, listed in parts
                    ]
                ),
                lemma,
                tuple([Evidence(self.marks[mark], key, own_cost) for mark, key, own_cost in marks]),
            )
            for cost, lemma, parts, marks in self.readings(word, n, True)
        ]

    def word_spans(self, text: str) -> list[tuple[int, int]]:
        return kernel.word_spans(self.model.folding, text)

    def text_rewriter(self, parts: str | None = None, marker: str = DEFAULT_MARKER) -> TextRewriter:
        """Writes each word's `surface` or `lemma` parts or, with no `parts`, its lemma."""
        if (parts, marker) not in self._rewriters:
            if parts is None:
                rewriter = TextRewriter(lambda: kernel.Scanner(self._writers[None]()))
            else:
                writer, between = self._writers[checked_parts(parts)], separator(marker).encode()
                rewriter = TextRewriter(lambda: kernel.Scanner(writer(between), escapes=True))
            if evidence := self._line_evidence:
                careful = evidence.analyzer
                rewriter = LineAwareRewriter(
                    rewriter, evidence.characters, lambda: careful().text_rewriter(parts, marker)
                )
            self._rewriters[parts, marker] = rewriter
        return self._rewriters[parts, marker]

    def rewriter_calling(self, rewrite_word: Callable[[str], str], *, chunks: bool = False) -> TextRewriter:
        """Rewrites text with a function that is asked once for each distinct word, or for each chunk between spaces.

        The spaces inside a tag or a placeholder do not end a chunk.
        """
        return TextRewriter(lambda: kernel.Scanner(kernel.CallbackWriter(self.model, rewrite_word, chunks)))


def checked_parts(parts: str) -> str:
    if parts not in PART_KINDS:
        raise UsageError(f"parts must be surface or lemma, not {parts!r}.")
    return parts
