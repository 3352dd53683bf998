"""A finite-state morphology compiler and runtime.

de = morphloom.load("de")
de.segment("Arbeitszimmer")  # ['Arbeits', 'zimmer']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from morphloom.authoring.drawing import draw_rule as draw_rule
    from morphloom.authoring.drawing import draw_word as draw_word
    from morphloom.authoring.examples import check_examples as check_examples
    from morphloom.authoring.explanation import explain as explain
    from morphloom.authoring.scoring.evaluation import evaluate as evaluate
    from morphloom.authoring.starter import new_pack as new_pack
    from morphloom.authoring.tuning.tuning import tune as tune
    from morphloom.errors import MorphloomError as MorphloomError
    from morphloom.export.exporter import export_language as export_language
    from morphloom.language.language import Language as Language
    from morphloom.language.old_spelling import count_spellings as count_spellings
    from morphloom.loading.grammars import Grammar as Grammar
    from morphloom.loading.grammars import compile as compile
    from morphloom.loading.info import info as info
    from morphloom.loading.languages import load as load
    from morphloom.loading.languages import tokenizer_of as tokenizer_of
    from morphloom.loading.rules import load_fst as load_fst
    from morphloom.loading.rules import load_rule as load_rule
    from morphloom.runtime.analyzer import Analysis as Analysis
    from morphloom.runtime.analyzer import Part as Part
    from morphloom.runtime.rule import Rule as Rule
    from morphloom.runtime.split_marks import join as join
    from morphloom.text.word_counts import count_words as count_words
    from morphloom.translation.prepare import prepare as prepare
    from morphloom.translation.prepare import stats as stats
    from morphloom.translation.steps.redundancy import Reducer as Reducer
    from morphloom.translation.treatment import load_treatment as load_treatment

# Imported on first use, because start-up time is most of a short run.
_HOMES = {
    "Analysis": "runtime.analyzer",
    "Grammar": "loading.grammars",
    "Language": "language.language",
    "MorphloomError": "errors",
    "Part": "runtime.analyzer",
    "Reducer": "translation.steps.redundancy",
    "Rule": "runtime.rule",
    "check_examples": "authoring.examples",
    "compile": "loading.grammars",
    "count_words": "text.word_counts",
    "draw_rule": "authoring.drawing",
    "draw_word": "authoring.drawing",
    "evaluate": "authoring.scoring.evaluation",
    "explain": "authoring.explanation",
    "export_language": "export.exporter",
    "info": "loading.info",
    "join": "runtime.split_marks",
    "load": "loading.languages",
    "tokenizer_of": "loading.languages",
    "count_spellings": "language.old_spelling",
    "load_fst": "loading.rules",
    "load_rule": "loading.rules",
    "load_treatment": "translation.treatment",
    "new_pack": "authoring.starter",
    "prepare": "translation.prepare",
    "stats": "translation.prepare",
    "tune": "authoring.tuning.tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'morphloom' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"morphloom.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return [*_HOMES, "__version__"]
