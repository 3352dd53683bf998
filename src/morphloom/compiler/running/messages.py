"""What the scheduler and its workers send each other."""

from typing import Any, NamedTuple

OUT_OF_MEMORY = 3  # a worker's exit status


class Instruction(NamedTuple):
    """A step, with keys in place of its operands."""

    key: str
    operation: str
    operands: list[str]
    arguments: tuple[Any, ...]


class Job(NamedTuple):
    """The last instruction gives the result. `inputs` are OpenFst binaries."""

    instructions: list[Instruction]
    inputs: dict[str, bytes]


class Note(NamedTuple):
    """A warning or an error about a step, or about a line of its table.

    The message holds a generated symbol as the character of its label, since a cached note may outlive the name.
    """

    key: str
    message: str
    line: int | None = None
    is_emptiness: bool = False


class Result(NamedTuple):
    data: bytes
    notes: list[Note]
