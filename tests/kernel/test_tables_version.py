"""An archive keeps its tables until TABLES_VERSION changes, so a table must not change without it."""

import hashlib

from morphloom.kernel import CHARACTER_FLAGS, TABLES_VERSION
from morphloom.language.vocabularies import open_folding

DIGESTS = {3: "b534f4dd037aa9b1"}
# What Unicode says of these letters is the same in every Python.
SETTLED_CHARACTERS = [*range(0x80), *map(ord, "ÄäÉéß\u00ad\u0308\u2010")]
SETTLED_SEQUENCES = ["ß", "u\u0308", "\u00ad"]


def digest_of(archive):
    folding = open_folding(archive, "folding.0")
    characters, folded = folding.character_table(), folding.sequence_table()
    tables = [
        bytes(archive.table("rule.SPLIT")),
        bytes(archive.table("trie.main")),  # which also stands for the layout of the trie of sequences
        bytes(archive.table("answers")),
        sorted(CHARACTER_FLAGS.items()),
        [characters[code] for code in SETTLED_CHARACTERS],
        [folded[source] for source in SETTLED_SEQUENCES],
    ]
    return hashlib.sha256(repr(tables).encode()).hexdigest()[:16]


def test_tables_change_only_with_their_version(toy):
    digest = digest_of(toy.archive)
    assert digest == DIGESTS.get(TABLES_VERSION), (
        f"The toy pack's tables have the digest {digest}. If you changed a table, raise TABLES_VERSION in "
        "kernel/__init__.py and add the digest to DIGESTS. If only the toy pack or its compiled rule changed, "
        "replace the last digest."
    )
