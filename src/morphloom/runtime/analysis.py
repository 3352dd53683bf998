"""What `analyze` says about a word."""

from morphloom.hints import NamedTuple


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
