"""An analyzer for scikit-learn's vectorizers: `TfidfVectorizer(analyzer=Analyzer("de"))`."""

import unicodedata
from itertools import chain
from typing import Any

from morphloom.errors import UsageError, suggest
from morphloom.files import PathLike
from morphloom.language.language import Language
from morphloom.loading.languages import as_language
from morphloom.runtime.arguments import check_text

TASKS = {"lemmas": "lemmatize", "parts": "segment", "part_lemmas": "segment", "normalized": "normalize"}


class Analyzer:
    """Turns a document into terms: its words' `lemmas`, `parts`, `part_lemmas` or `normalized` spellings."""

    def __init__(self, language: Language | PathLike, terms: str = "lemmas", lowercase: bool = True) -> None:
        if terms not in TASKS:
            raise UsageError(f"there are no terms called {terms}. {suggest(str(terms), TASKS)}")
        self.language, self.terms, self.lowercase = as_language(language), terms, lowercase
        self.language.analyzer(TASKS[terms])  # refuses a task that the pack lacks now, not in the middle of `fit`

    def __repr__(self) -> str:
        return f"Analyzer({self.language.name}, terms={self.terms!r})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"language": self.language, "terms": self.terms, "lowercase": self.lowercase}

    def set_params(self, **params: Any) -> "Analyzer":
        present = self.get_params()
        for name in params.keys() - present.keys():
            raise UsageError(f"an Analyzer has no parameter {name}. {suggest(name, present)}")
        vars(self).update(vars(Analyzer(**present | params)))  # a refused value changes nothing
        return self

    def __sklearn_clone__(self) -> "Analyzer":
        """A grid search clones its estimator for every fit, and the language need not be copied."""
        return Analyzer(**self.get_params())

    def __deepcopy__(self, memo: dict[int, Any]) -> "Analyzer":
        return self.__sklearn_clone__()

    def __call__(self, document: str | None) -> list[str]:
        """A null has no terms."""
        check_text(document, "a document")
        if not isinstance(document, str):
            return []
        language, text = self.language, unicodedata.normalize("NFC", str(document))  # a word is one term in any form
        words = [text[start:end] for start, end in language.analyzer(TASKS[self.terms]).word_spans(text)]
        if TASKS[self.terms] == "segment":
            terms = list(chain(*language.segment_batch(words, "surface" if self.terms == "parts" else "lemma")))
        else:
            terms = (language.lemmatize_batch if self.terms == "lemmas" else language.normalize_batch)(words)
        return [term.lower() for term in terms] if self.lowercase else terms
