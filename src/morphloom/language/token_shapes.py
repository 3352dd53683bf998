"""Finds the tokens of one chunk of text by the kinds of its characters, whatever their script.

The standard library's patterns know no Unicode categories, so they run on a *shape*: the chunk with each character
outside ASCII replaced by one that stands for its kind.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator

SMALL, CAPITAL, UNCASED, MARK, INVISIBLE, EMOJI_PART, FLAG_HALF, JOINER, OTHER = "äÄあ\u0300\u200d\ufe0f🇦·¤"
VERBATIM = "§"  # each character of what the kernel passes over: an address, a path, a date
KINDS = {"Ll": SMALL, "Lu": CAPITAL, "Lt": CAPITAL, "Nd": "0", "Cf": INVISIBLE}
KINDS_BY_INITIAL = {"L": UNCASED, "N": UNCASED, "M": MARK, "Z": " "}
EMOJI_PARTS = "\ufe0e\ufe0f\u20e3\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
HYPHENS = "\u2010\u2011"

LETTER = f"A-Za-z{SMALL}{CAPITAL}{UNCASED}{MARK}"
IN_WORD = f"{LETTER}0-9{INVISIBLE}"

SIGN = rf"(?<![{IN_WORD}.,)%+-]) [-+] (?=[0-9])"
# Ende.Dann lacks a space, but example.org, z.B. and Dipl.-Ing. do not.
INNER_DOT = rf"(?! (?<=[a-z{SMALL}{MARK}]{{3}}) \. [A-Z{CAPITAL}] ) \. -?"
INNER = rf"(?<=[0-9]) [,:/] (?=[0-9]) | (?<=[A-Z]) & (?=[A-Z]) | {INNER_DOT}"
SYMBOL = rf"""(?P<repeated>[.!?*=_@#-]) (?P=repeated)++ | {FLAG_HALF}{{2}}
              | [^ ] (?: {EMOJI_PART} | {INVISIBLE}++ {OTHER}? )*+"""


class Shapes(dict[int, str]):
    """A table for `str.translate`, which learns each character when it first meets it."""

    def __init__(self, letters: str, joiners: str) -> None:
        self.update({code: chr(code) for code in range(128)})
        self.update({ord(joiner): JOINER for joiner in joiners if not joiner.isascii()})
        self.update(dict.fromkeys(map(ord, HYPHENS), "-"))
        self.update(dict.fromkeys(map(ord, EMOJI_PARTS), EMOJI_PART))
        self.update(dict.fromkeys(map(ord, letters), UNCASED))

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        kind = KINDS.get(category) or KINDS_BY_INITIAL.get(category[0], " " if character.isspace() else OTHER)
        return self.setdefault(code, FLAG_HALF if 0x1F1E6 <= code <= 0x1F1FF else kind)


class TokenFinder:
    def __init__(self, letters: str, joiners: str, suspended_hyphens: bool) -> None:
        self._shapes = Shapes(letters, joiners)
        joiner = re.escape(joiners.translate(self._shapes) + JOINER)
        opening, closing = SIGN, ""
        if suspended_hyphens:
            opening += rf"| (?<![{IN_WORD}.)-]) - (?=[a-z{SMALL}])"
            closing = "(?: - (?=[ ,/)]|$) )?"
        run = f"[{IN_WORD}][{IN_WORD}{EMOJI_PART}]*+"
        word = rf"(?: {opening} )? {run} (?: (?: [{joiner}] | {INNER} ) {run} )*+ {closing}"
        self._pattern = re.compile(
            rf"(?P<word> (?P<verbatim>{VERBATIM}++) | {word} ) (?P<dot>\.(?!\.))? | {SYMBOL}", re.VERBOSE
        )

    def shape(self, text: str) -> str:
        return text.translate(self._shapes)

    def find(self, chunk: str, verbatim: Iterable[tuple[int, int]]) -> Iterator[re.Match[str]]:
        """Matches whose spans index `chunk`. A `word` may be followed by a `dot`, which may or may not be its own."""
        shape = list(self.shape(chunk))
        for start, end in verbatim:
            shape[start:end] = VERBATIM * (end - start)
        return self._pattern.finditer("".join(shape))
