import pytest

from morphloom import MorphloomError
from morphloom.export.static.parts import Rendering, resolve_parts
from morphloom.export.static.rule import read_rule


def test_an_unknown_kind_of_mark_is_refused(toy):
    analyzer = toy.analyzer("segment")
    rule = read_rule(bytes(toy.archive.fst("SPLIT").data), toy.archive.generated_symbols(), False)
    bindings = [it._replace(kind="novel") if it.name == "filler" else it for it in analyzer.model.bindings]
    with pytest.raises(MorphloomError, match=r"\[filler\].*'novel'.*cannot be exported"):
        resolve_parts(rule, analyzer.marks, bindings, Rendering("surface", " ", "lemma", False))
