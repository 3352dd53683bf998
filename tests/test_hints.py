"""The stand-ins for `typing` behave as it does, and a plain run goes without it."""

import pickle
import subprocess
import sys
import typing

from morphloom import hints


class Light(hints.NamedTuple):
    """Has a default and a method."""

    word: str
    cost: float = 1.5

    def doubled(self):
        return 2 * self.cost


class Usual(typing.NamedTuple):
    word: str
    cost: float = 1.5


def test_a_named_tuple_is_like_typings():
    light = Light("a")
    assert light == Usual("a") and light._asdict() == Usual("a")._asdict()
    assert repr(light) == "Light(word='a', cost=1.5)"
    assert light._replace(cost=2).doubled() == 4
    assert type(pickle.loads(pickle.dumps(light))) is Light
    assert typing.get_type_hints(Light) == typing.get_type_hints(Usual)
    assert not hasattr(light, "__dict__")


def test_segmenting_imports_nothing_slow(toy_far):
    program = "import sys; before = set(sys.modules); from morphloom.cli import main; main(); "
    program += "print(*set(sys.modules) - before)"
    done = subprocess.run(
        [sys.executable, "-c", program, "segment", toy_far], input="Hausboot\n", capture_output=True, encoding="utf-8"
    )
    imported = set(done.stdout.split())
    assert "morphloom.runtime.analyzer" in imported
    assert not imported & {"typing", "dataclasses", "pathlib", "shutil", "logging"}
