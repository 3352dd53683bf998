"""A rule composed with vocabularies: one task of one language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from morphloom import kernel
from morphloom.errors import UsageError
from morphloom.hints import NamedTuple
from morphloom.runtime.analysis import Analysis, Evidence, Part
from morphloom.runtime.arguments import NOT_TEXT, checked_count, require_null
from morphloom.runtime.rewriter import LineAwareRewriter, PerThread, TextRewriter
from morphloom.runtime.split_marks import DEFAULT_MARKER, separator

PART_KINDS = ("surface", "lemma")
WRITERS = {None: kernel.Writer, "surface": kernel.SurfaceWriter, "lemma": kernel.PartLemmaWriter}


class LineEvidence(NamedTuple):
    """A line that holds one of the `characters` is treated by another analyzer, which changes less."""

    characters: str
    analyzer: Callable[[], Analyzer]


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
        answers: kernel.Answers | None = None,
        task: str = "",
    ) -> None:
        self.model, self.marks, self._line_evidence = model, marks, line_evidence
        self._writers = {kind: partial(writer, model) for kind, writer in WRITERS.items()}
        if answers is not None:
            kind = "surface" if task == "segment" else None
            self._writers[kind] = partial(self._writers[kind], answers=answers)
        # A lambda that held `self` would keep its tables until the collector runs.
        self.lemma_writer = lemma_writer = self._writers[None]
        self.whole = PerThread(lambda: kernel.Scanner(lemma_writer()))
        self.pieces = {kind: PerThread(partial(_piece_scanner, self._writers[kind])) for kind in PART_KINDS}
        self.roles = [*(binding.name for binding in model.bindings), ""]  # -1 is no role
        self._rewriters: dict[tuple[str | None, str], TextRewriter] = {}

    @cached_property
    def _analyses(self) -> PerThread[kernel.Analyses]:
        model = self.model
        return PerThread(lambda: kernel.Analyses(kernel.Reader(model)))

    def readings(self, word: str, n: int = 1, with_evidence: bool = False) -> list[kernel.Reading]:
        """`analyze` as plain tuples, in which a role is an index of `roles`."""
        try:
            return self._analyses.scanner.readings(word, checked_count(n), with_evidence)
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
                rewriter = TextRewriter(lambda: kernel.Scanner(self.lemma_writer()))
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
