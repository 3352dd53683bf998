"""Builds the tables that tell the kernel what a word is and how it folds."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Mapping
from functools import partial
from operator import xor

from morphloom.kernel import CHARACTER_FLAGS as FLAGS
from morphloom.kernel import FOLDING_BLOCK, build_trie

CODE_COUNT = 0x20000  # two planes: all but rare ideographs
# The soft hyphen, the zero-width non-joiner and joiner, the word joiner, and a stray byte order mark.
INVISIBLE = "\u00ad\u200c\u200d\u2060\ufeff"
# The kernel composes these by arithmetic, which spares a table of 22,000 sequences.
HANGUL_SYLLABLES, HANGUL_VOWELS, HANGUL_FINALS = range(0xAC00, 0xD7A4), range(0x1161, 0x1176), range(0x11A8, 0x11C3)
HYPHENS = "\u2010\u2011"


def _replacer(replacements: Mapping[str, str]) -> Callable[[str], str]:
    pattern = re.compile("|".join(map(re.escape, sorted(replacements, key=len, reverse=True))) or "(?!)")
    return partial(pattern.sub, lambda match: replacements[match[0]])


def build_folding(
    variants: Mapping[str, str], *, case: bool, nfc: bool, letters: str, joiners: str
) -> tuple[bytes, bytes]:
    """Returns the table of characters, and the trie of sequences that do not fold one to one.

    Folding is lower case, then NFC, then `variants`, longest first. A variant with a capital goes before all that.
    Invisible characters fold to nothing and hyphens to `-`, unless the pack says something else of them.
    """
    usual = dict.fromkeys(INVISIBLE, "") | dict.fromkeys(HYPHENS, "-")
    typeset = {sign: to for sign, to in usual.items() if sign not in letters + joiners and variants.get(sign, to) == to}
    variants = {**typeset, **variants}
    joiners += HYPHENS if "-" in joiners else ""

    def standard(text: str) -> str:
        text = text.lower() if case else text
        return unicodedata.normalize("NFC", text) if nfc else text

    capitals = {source: target for source, target in variants.items() if case and source != source.lower()}
    replacements = {standard(source): standard(variants[source]) for source in variants if source not in capitals}
    replace_capitals, replace = _replacer(capitals), _replacer(replacements)

    def fold(text: str) -> str:
        return replace(standard(replace_capitals(text)))

    characters = [chr(code) for code in range(CODE_COUNT) if not 0xD800 <= code < 0xE000]
    sources = {character for character in characters if standard(character) != character}
    for source in [*variants, *replacements]:
        sources |= {source, source.upper(), source.title()} if case else {source}
    if nfc:
        others = [character for character in characters if ord(character) not in HANGUL_SYLLABLES]
        decomposed = {text: unicodedata.normalize("NFD", text) for text in [*others, *sources]}
        for text, pieces in decomposed.items():
            if pieces != text:
                sources |= {pieces, unicodedata.normalize("NFC", pieces[:-1]) + pieces[-1]}

    table = array("I", range(CODE_COUNT))
    sequences = {}
    for source in sources:
        if ord(max(source)) >= CODE_COUNT:
            continue
        folded = fold(source)
        if len(source) == len(folded) == 1:
            table[ord(source)] = ord(folded)
        elif len(source) == 1 or folded != "".join(map(fold, source)):
            sequences[source] = folded
    for source in sequences:
        table[ord(source[0])] |= FLAGS["begins" if source[1:] else "irregular"]
        for character in source[1:2]:
            table[ord(character)] |= FLAGS["continues"]
    for character in characters:
        folds_to = chr(table[ord(character)] % (1 << 21))  # a sign that is typed for a full stop ends a word
        if unicodedata.category(folds_to)[0] in "LMN" or character in letters:
            table[ord(character)] |= FLAGS["in_word"]
        if case and character.lower() != character:
            table[ord(character)] |= FLAGS["upper"]
        elif character.upper() != character and len(character.upper()) == 1:  # ß is also found among capitals
            table[ord(character)] |= FLAGS["lower"]
    for character in joiners:
        table[ord(character) % CODE_COUNT] |= FLAGS["joiner"]
    for character, folded in typeset.items():
        table[ord(character)] |= FLAGS["typeset"] | (0 if folded else FLAGS["invisible"])
    for code in [*HANGUL_VOWELS, *HANGUL_FINALS] if nfc else []:
        table[code] |= FLAGS["composes"] | FLAGS["irregular"]
    keys = [source.encode().decode("latin-1") for source in sequences]
    return _in_blocks(table), build_trie([(keys, [0.0] * len(keys), list(sequences.values()), (), ())], True)


def _in_blocks(table: "array[int]") -> bytes:
    """Each block's number, then the distinct blocks. They hold how a folded form differs, so that most are equal."""
    differences = array("I", map(xor, table, range(CODE_COUNT)))
    blocks: dict[bytes, int] = {}
    stretches = (differences[start : start + FOLDING_BLOCK].tobytes() for start in range(0, CODE_COUNT, FOLDING_BLOCK))
    numbers = array("H", [blocks.setdefault(block, len(blocks)) for block in stretches])
    return numbers.tobytes() + b"".join(blocks)
