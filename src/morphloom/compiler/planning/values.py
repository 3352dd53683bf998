"""What an expression stands for while a build is planned."""

from typing import NamedTuple, TypeAlias

from morphloom.compiler.diagnostics import Place
from morphloom.compiler.planning.steps import Step
from morphloom.compiler.syntax.strings import Mode, SymbolTable
from morphloom.compiler.syntax.tree import Text


class Tape(NamedTuple):
    """How one side of an FST was spelt: its first string's mode, and where each mode wrote something beyond ASCII."""

    mode: Mode | None = None
    as_bytes: Place | None = None
    as_utf8: Place | None = None

    @classmethod
    def of(cls, text: str, mode: Mode, place: Place) -> "Tape":
        beyond_ascii = None if text.isascii() else place
        return cls(mode, beyond_ascii if mode == "byte" else None, beyond_ascii if mode == "utf8" else None)

    def is_mixed(self) -> bool:
        return bool(self.as_bytes and self.as_utf8)


class Fst(NamedTuple):
    """An FST that is yet to be built."""

    step: Step
    input: Tape
    output: Tape


Value: TypeAlias = Fst | Text | SymbolTable | None


def describe(value: Value) -> str:
    match value:
        case Fst():
            return "an FST"
        case Text():
            return f"the text '{value.value[:30]}'"
        case SymbolTable():
            return "a symbol table"
    return "the result of a function that has no return"
