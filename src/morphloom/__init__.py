"""A finite-state morphology compiler and runtime.

de = morphloom.load("de")
de.segment("Arbeitszimmer")  # ['Arbeits', 'zimmer']
"""

from importlib import import_module

__version__ = "0.2.0"
TYPE_CHECKING = False  # `typing` is slow to import

# Type checkers and editors read the first list. A program gets each name from the second when it first asks for it,
# because start-up time is most of a short run. A test keeps the two alike.
if TYPE_CHECKING:
    from morphloom.authoring.drawing import draw_rule as draw_rule
    from morphloom.authoring.drawing import draw_word as draw_word
    from morphloom.authoring.examples import Example as Example
    from morphloom.authoring.examples import check_examples as check_examples
    from morphloom.authoring.explanation import Explanation as Explanation
    from morphloom.authoring.explanation import explain as explain
    from morphloom.authoring.scoring.evaluation import Score as Score
    from morphloom.authoring.scoring.evaluation import evaluate as evaluate
    from morphloom.authoring.starter import new_pack as new_pack
    from morphloom.authoring.tuning.tuning import Tuning as Tuning
    from morphloom.authoring.tuning.tuning import tune as tune
    from morphloom.errors import MorphloomError as MorphloomError
    from morphloom.errors import UsageError as UsageError
    from morphloom.export.exporter import Agreement as Agreement
    from morphloom.export.exporter import Export as Export
    from morphloom.export.exporter import export_language as export_language
    from morphloom.language.backoff import Backoff as Backoff
    from morphloom.language.language import Language as Language
    from morphloom.language.tokenizer import Tokenizer as Tokenizer
    from morphloom.loading.grammars import Grammar as Grammar
    from morphloom.loading.grammars import compile as compile
    from morphloom.loading.info import info as info
    from morphloom.loading.languages import load as load
    from morphloom.loading.languages import tokenizer_of as tokenizer_of
    from morphloom.loading.rules import load_fst as load_fst
    from morphloom.loading.rules import load_rule as load_rule
    from morphloom.runtime.analysis import Analysis as Analysis
    from morphloom.runtime.analysis import Evidence as Evidence
    from morphloom.runtime.analysis import Part as Part
    from morphloom.runtime.rule import Rule as Rule
    from morphloom.runtime.split_marks import join as join
    from morphloom.text.old_spelling import SpellingCounts as SpellingCounts
    from morphloom.text.old_spelling import count_spellings as count_spellings
    from morphloom.text.word_counts import count_words as count_words
    from morphloom.translation.prepare import prepare as prepare
    from morphloom.translation.prepare import stats as stats
    from morphloom.translation.steps.redundancy import Reducer as Reducer
    from morphloom.translation.treatment import Treatment as Treatment
    from morphloom.translation.treatment import load_treatment as load_treatment
else:
    _HOMES = {
        "draw_rule": "authoring.drawing",
        "draw_word": "authoring.drawing",
        "Example": "authoring.examples",
        "check_examples": "authoring.examples",
        "Explanation": "authoring.explanation",
        "explain": "authoring.explanation",
        "Score": "authoring.scoring.evaluation",
        "evaluate": "authoring.scoring.evaluation",
        "new_pack": "authoring.starter",
        "Tuning": "authoring.tuning.tuning",
        "tune": "authoring.tuning.tuning",
        "MorphloomError": "errors",
        "UsageError": "errors",
        "Agreement": "export.exporter",
        "Export": "export.exporter",
        "export_language": "export.exporter",
        "Backoff": "language.backoff",
        "Language": "language.language",
        "SpellingCounts": "text.old_spelling",
        "count_spellings": "text.old_spelling",
        "Tokenizer": "language.tokenizer",
        "Grammar": "loading.grammars",
        "compile": "loading.grammars",
        "info": "loading.info",
        "load": "loading.languages",
        "tokenizer_of": "loading.languages",
        "load_fst": "loading.rules",
        "load_rule": "loading.rules",
        "Analysis": "runtime.analysis",
        "Evidence": "runtime.analysis",
        "Part": "runtime.analysis",
        "Rule": "runtime.rule",
        "join": "runtime.split_marks",
        "count_words": "text.word_counts",
        "prepare": "translation.prepare",
        "stats": "translation.prepare",
        "Reducer": "translation.steps.redundancy",
        "Treatment": "translation.treatment",
        "load_treatment": "translation.treatment",
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'morphloom' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"morphloom.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
