"""One FST, applied to whole strings."""

import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain

from morphloom.archive.reader import reporting_damage
from morphloom.errors import MorphloomError, UsageError
from morphloom.fst.openfst import parse_fst
from morphloom.fst.symbols import SymbolTable
from morphloom.hints import Any, Protocol
from morphloom.kernel import LineApplier, Model, SearchLimitError
from morphloom.runtime.arguments import NOT_TEXT, checked_count, map_batch, require_null
from morphloom.runtime.bindings import Binding, literal_bindings
from morphloom.runtime.long_symbols import TokenApplier, as_kernel_text
from morphloom.runtime.rule_table import build_rule_table

LINES_A_BLOCK = 4096


class LineLimitError(MorphloomError):
    """`line` counts from 0, within what the rule was given."""

    def __init__(self, is_too_long: bool, line: int = 0) -> None:
        super().__init__(is_too_long, line)
        self.is_too_long, self.line = is_too_long, line

    def __str__(self) -> str:
        if self.is_too_long:
            return "the input is past the limit of 64 MiB a line. Cut it into shorter lines."
        return (
            "the input has more paths than the search's limits allow. "
            "Cut it into shorter lines, ask for fewer results, or make the rule less ambiguous."
        )


class PyniniFst(Protocol):
    def write_to_string(self) -> bytes: ...


class _PerThread(threading.local):
    def __init__(self, make_applier: Callable[[], LineApplier | TokenApplier]) -> None:
        self.applier = make_applier()


class Rule:
    """One FST that you can apply to strings. It is immutable, so threads can share it, and it can be pickled.

    If several outputs cost the same, the first in code-point order wins. The attribute `unread_tags` lists the input
    symbols, such as `[Pl]`, that no text can match because `tags` is off.
    """

    def __init__(
        self,
        fst: bytes | memoryview | PyniniFst,
        name: str = "the FST",
        generated: Mapping[int, str] | None = None,
        labels: str | None = None,
        inverse: bool = False,
        tags: bool | None = None,
        tables: tuple[SymbolTable | None, SymbolTable | None] = (None, None),
    ) -> None:
        """Makes a rule from a pynini FST, or from the bytes of an OpenFst binary. Error messages call it `name`.

        `inverse` runs the rule from its output to its input. `labels` says what the FST's labels stand for, as
        `apply --labels` does. With `tags`, text such as `[Pl]` in the input is read as one symbol. That is the default
        for the inverse, since it reads what the rule writes. `generated` gives the names of such symbols by label, and
        `tables` take the place of the FST's own input and output symbol tables.
        """
        if not isinstance(fst, bytes | memoryview):
            fst, generated = _from_pynini(fst, generated)
        tags = inverse if tags is None else tags
        self._fst, self._options = fst, (name, generated, labels, inverse, tags, tables)
        with reporting_damage(name):
            built = build_rule_table(parse_fst(memoryview(fst)), name, generated or {}, labels, inverse, tags, tables)
        self.unread_tags = built.unread_tags
        bindings = (*literal_bindings(built.marks), *(Binding("literal", text) for text in built.literals))
        if built.tokens:
            spelt = tuple(binding._replace(name=as_kernel_text(binding.name, built.labels)) for binding in bindings)
            self._own = _PerThread(partial(TokenApplier, Model(built.table, spelt), built.tokens, built.labels))
        else:
            self._use(Model(built.table, bindings))

    def _use(self, model: Model) -> None:
        self._own = _PerThread(partial(LineApplier, model))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rule, (bytes(self._fst), *self._options)

    def apply(self, text: str) -> str | None:
        """Returns the best output for a string, or None if there is none."""
        try:
            return self._own.applier.best(text)
        except SearchLimitError as error:
            raise LineLimitError(*error.args) from None
        except NOT_TEXT as error:
            return require_null(text, error)

    def apply_batch(self, texts: Iterable[str]) -> list[str | None]:
        """Does what `apply` does for each of the strings."""
        try:
            return map_batch(self._best_of_all, texts)
        except SearchLimitError as error:
            raise LineLimitError(*error.args) from None

    def _best_of_all(self, batch: tuple[str, ...]) -> list[str | None]:
        blocks = (batch[start : start + LINES_A_BLOCK] for start in range(0, len(batch), LINES_A_BLOCK))
        return list(chain.from_iterable(map(self._best_of_block, blocks)))

    def _best_of_block(self, texts: tuple[str, ...]) -> list[str | None]:
        """The kernel is faster on lines, whose cache misses it can overlap. Line ends in a text rule that out."""
        applier, block = self._own.applier, "\n".join(texts) + "\n"
        if "\r" in block or block.count("\n") != len(texts):
            return applier.best_of_each(texts)
        written, misses = applier.apply_block(block.encode())
        lines = written.decode(errors="replace").split("\n")[:-1]
        if len(lines) != len(texts):
            return applier.best_of_each(texts)
        if lines.count("") == misses:  # no output is the empty string
            return [line or None for line in lines]
        return [line or applier.best(text) for line, text in zip(lines, texts, strict=True)]

    def nbest(self, text: str, n: int) -> list[tuple[str, float]]:
        """Returns up to `n` distinct outputs with their costs, best first."""
        try:
            return self._own.applier.outputs(text, checked_count(n))
        except SearchLimitError as error:
            raise LineLimitError(*error.args) from None
        except NOT_TEXT as error:
            require_null(text, error)
            return []

    def apply_lines(self, lines: bytes) -> tuple[bytes, int]:
        """Applies the rule to each line of UTF-8 bytes, and releases the GIL while it does so.

        Returns the lines of output, and the number of lines that had no output. Those lines are left empty.
        """
        applier = self._own.applier
        try:
            return applier.apply_block(lines)
        except SearchLimitError as error:
            raise LineLimitError(error.args[0], applier.lines_done) from None


def _from_pynini(fst: PyniniFst, generated: Mapping[int, str] | None) -> tuple[bytes, Mapping[int, str]]:
    if not hasattr(fst, "write_to_string"):
        raise UsageError(f"a Rule is made of a pynini FST, not a {type(fst).__name__}. For a file, use load_rule.")
    import pynini

    return fst.write_to_string(), generated or {label: name for label, name in pynini.generated_symbols() if label}
