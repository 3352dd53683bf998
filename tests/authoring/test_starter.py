import pytest

import morphloom
from morphloom.authoring.examples import check_examples
from morphloom.authoring.starter import new_pack
from morphloom.errors import MorphloomError


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / 'my "lang"'
    new_pack(folder)
    return folder


def test_a_new_pack_passes_its_examples(starter):
    examples = check_examples(starter)
    assert examples and all(example.passed for example in examples)
    assert morphloom.load(starter).name == 'my "lang"'


def test_new_overwrites_nothing(starter):
    with pytest.raises(MorphloomError, match="not an empty folder"):
        new_pack(starter)
