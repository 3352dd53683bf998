"""The search, in Cython's pure-Python mode. docs/architecture.md explains it; __init__.pyi gives the types."""

from importlib import import_module

# A run loads only the modules that it uses.
_MODULES = {
    "analyses": ["Analyses"],
    "buffer": ["count_newlines"],
    "chunks": ["Cache"],
    "counter": ["TokenCounter"],
    "folding": ["CHARACTER_FLAGS", "Folding"],
    "formatting": ["has_controls", "tidy_spaces"],
    "fronting": ["Fronter"],
    "graph": ["Graph"],
    "lattice_writer": ["LatticeWriter"],
    "lines": ["LineApplier", "SearchLimitError"],
    "lister": ["Lister"],
    "listings": ["JsonWriter", "TsvWriter"],
    "model": ["Model"],
    "reader": ["Reader"],
    "rule_builder": ["SPECIAL_INPUTS", "build_rule"],
    "scanner": ["PIECE_SEPARATOR", "Scanner"],
    "trie": ["Trie"],
    "trie_builder": ["MAX_TRIE_MEMBERS", "build_trie"],
    "words": ["verbatim_spans", "word_spans"],
    "writers": ["CallbackWriter", "PartLemmaWriter", "SurfaceWriter", "Writer"],
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
