"""Tags tokens with spaCy, which is an optional extra."""

import threading
from collections.abc import Iterable

from morphloom.errors import MorphloomError
from morphloom.text.tagged import Token

MAX_SENTENCE = 500  # a longer line is tagged in pieces, so that memory stays bounded
UNUSED_COMPONENTS = ["parser", "ner", "senter"]


class Tagger:
    """Threads take turns, since a spaCy pipeline is not theirs to share."""

    def __init__(self, model: str) -> None:
        try:
            import spacy

            self._pipeline = spacy.load(model, exclude=UNUSED_COMPONENTS)
        except (ImportError, OSError):
            raise MorphloomError(
                f"raw text needs spaCy and its model {model}, and one of them is missing. Install them with: "
                f"pip install 'morphloom[spacy]' && python -m spacy download {model}. "
                "Text that TreeTagger has tagged, and CoNLL-U, need neither."
            ) from None
        self._lock = threading.Lock()

    def tag(self, sentences: Iterable[list[str]]) -> list[Token]:
        """The tokens of all the sentences, in one list."""
        from spacy.tokens import Doc

        pieces = (words[at : at + MAX_SENTENCE] for words in sentences for at in range(0, len(words), MAX_SENTENCE))
        with self._lock, self._pipeline.memory_zone():
            documents = self._pipeline.pipe((Doc(self._pipeline.vocab, words) for words in pieces), batch_size=64)
            return [
                Token(token.text, token.tag_ or token.pos_, token.lemma_, str(token.morph))
                for document in documents
                for token in document
            ]
