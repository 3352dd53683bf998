"""Writes a token and its back-off forms as a position of a confusion network for Moses."""

from functools import lru_cache

from morphloom.language.language import Language
from morphloom.text.formats import moses

SURFACE_SHARE = 0.5  # where the token has back-off forms


@lru_cache(64)
def _shares(form_count: int) -> list[str]:
    """The token's, then each form's, which is half of the one before."""
    halves = [0.5**rank for rank in range(form_count)]
    shares = [SURFACE_SHARE, *((1 - SURFACE_SHARE) * half / sum(halves) for half in halves)] if halves else [1]
    return [f"{share:.6g}" for share in shares]


class Positions:
    def __init__(self, language: Language, n: int | None, escape: bool) -> None:
        self._analyzer, self._escapes = language.analyzer("lemmatize"), moses.ESCAPE_TABLE if escape else {}
        # A word comes back with each kind of punctuation around it.
        self._forms = lru_cache(1 << 17)(lambda word: language.backoff_forms(word, n))

    def __call__(self, token: str) -> str:
        spans = [(0, len(token))] if token.isalpha() else self._analyzer.word_spans(token)
        choices = [token]
        if len(spans) == 1:  # a URL has several words
            ((start, end),) = spans
            choices += [token[:start] + form + token[end:] for form in self._forms(token[start:end]) if " " not in form]
        written = [choice if choice.isalpha() else self._escaped(choice) for choice in dict.fromkeys(choices)]
        return " ".join(map(" ".join, zip(written, _shares(len(written) - 1), strict=True))) + "\n"

    def _escaped(self, word: str) -> str:
        return moses.ESCAPED_EMPTY_CHOICE if word == moses.EMPTY_CHOICE else word.translate(self._escapes)
