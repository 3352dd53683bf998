"""What an operation knows about its step, and how it complains."""

from typing import NamedTuple

from morphloom.compiler.running.messages import Note


class Fault(Exception):
    """Its arguments are a message and, for a table, a line number."""


class Context(NamedTuple):
    key: str
    arc_type: str
    notes: list[Note]

    def warn(self, message: str, line: int | None = None, *, is_emptiness: bool = False) -> None:
        self.notes.append(Note(self.key, message, line, is_emptiness))
