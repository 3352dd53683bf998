"""Gives a rule's generated symbols their meaning: slots, boundaries, roles and named weights."""

from collections.abc import Mapping, Sequence

from morphloom.archive.manifest import Task
from morphloom.errors import MorphloomError, suggest
from morphloom.hints import NamedTuple
from morphloom.kernel import Trie

COPY_SLOT = "copy"
BUILT_IN_MARKS = ("boundary", "other", "capital")


class Binding(NamedTuple):
    """What the kernel does on meeting one mark. `name` is the role, the weight's name or the literal text."""

    kind: str
    name: str
    show: str | None = None
    bias: float = 0.0
    scale: float = 1.0
    min_length: int = 0
    vocabulary: Trie | None = None
    unlisted: tuple[float, float] | None = None
    opened_by: int = -1


def slot_opened(mark: str) -> str | None:
    return mark[1:-1] if mark.startswith("<") and mark.endswith(">") and not mark.startswith("</") else None


def slot_closed(mark: str) -> str | None:
    return mark[2:-1] if mark.startswith("</") and mark.endswith(">") else None


def literal_bindings(marks: Sequence[str]) -> tuple[Binding, ...]:
    """Outside a pack, a generated symbol is written out in brackets."""
    return tuple(Binding("other", "") if mark == "other" else Binding("literal", f"[{mark}]") for mark in marks)


def bind_marks(marks: Sequence[str], task: Task, vocabularies: Mapping[str, Trie]) -> tuple[Binding, ...]:
    return tuple(_bind(mark, marks, task, vocabularies) for mark in marks)


def _bind(mark: str, marks: Sequence[str], task: Task, vocabularies: Mapping[str, Trie]) -> Binding:
    show = task.show
    if mark in BUILT_IN_MARKS:
        return Binding(mark, mark, bias=task.weights.get(mark, 0.0))
    if (name := slot_closed(mark)) is not None:
        if f"<{name}>" not in marks:
            raise MorphloomError(f"rule {task.rule} writes [{mark}] but never [<{name}>]. Open the slot first.")
        return Binding("close", name, opened_by=marks.index(f"<{name}>"))
    if (name := slot_opened(mark)) is None:
        if mark in task.weights:
            return Binding("weight", mark, bias=task.weights[mark])
        return Binding("role", mark, show.get(mark))
    if f"</{name}>" not in marks:
        raise MorphloomError(f"rule {task.rule} writes [{mark}] but never [</{name}>]. Close the slot.")
    if name == COPY_SLOT:
        return Binding("copy", name, show.get(name), bias=task.weights.get(name, 0.0))
    if name not in task.slots:
        raise MorphloomError(
            f"rule {task.rule} uses the slot [{mark}], which is not bound to a vocabulary. "
            f"Add [slots.{name}] to pack.toml, or use a bound slot. {suggest(name, task.slots)}"
        )
    slot = task.slots[name]
    role = slot.role or name
    unlisted = (slot.unlisted.cost, slot.unlisted.per_character) if slot.unlisted else None
    vocabulary = vocabularies[slot.vocabulary]
    return Binding("slot", role, show.get(role), slot.bias, slot.scale, slot.min_length, vocabulary, unlisted)
