"""The search, in Cython's pure-Python mode. docs/kernel.md explains it; __init__.pyi gives the types."""

from importlib import import_module

# Raise it whenever a table's bytes or their meaning change. An archive with another number is laid out again.
TABLES_VERSION = 3

# A run loads only the modules that it uses.
_MODULES = {
    "search.analyses": ["Analyses"],
    "tables.answers": ["ANSWER_ROW_BITS", "ANSWERS_HEADER_BYTES", "Answers", "word_hashes"],
    "base.buffer": ["count_newlines"],
    "text.chunks": ["Cache"],
    "text.counter": ["TokenCounter"],
    "words.folding": ["CHARACTER_FLAGS", "FOLDING_BLOCK", "Folding"],
    "text.fronting": ["Fronter"],
    "tables.graph": ["Graph"],
    "output.lattice_writer": ["LatticeWriter"],
    "text.lines": ["LineApplier", "SearchLimitError"],
    "text.lister": ["Lister"],
    "output.listings": ["JsonWriter", "TsvWriter"],
    "search.model": ["Model"],
    "search.reader": ["Reader"],
    "building.rule_builder": ["SPECIAL_INPUTS", "build_rule"],
    "text.scanner": ["PIECE_SEPARATOR", "Scanner"],
    "text.spacing": ["has_controls", "tidy_spaces"],
    "tables.trie": ["Trie"],
    "building.trie_builder": ["MAX_TRIE_MEMBERS", "build_trie"],
    "words.finding": ["verbatim_spans", "word_spans"],
    "output.writers": ["CallbackWriter", "PartLemmaWriter", "SurfaceWriter", "Writer"],
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
