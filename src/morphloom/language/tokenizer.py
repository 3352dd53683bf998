"""Separates tokens with spaces, in any script. docs/tokenizer.md describes the settings."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from morphloom.archive import manifest
from morphloom.archive.reader import Archive
from morphloom.archive.records import read
from morphloom.kernel import has_controls, tidy_spaces, verbatim_spans
from morphloom.language.tasks import archived_rule, bare_analyzer
from morphloom.language.token_shapes import CAPITAL, INVISIBLE, MARK, SMALL, UNCASED, TokenFinder
from morphloom.runtime.arguments import NOT_TEXT, require_null

PLAIN_PUNCTUATION = ",;:)?!"
BEFORE_NUMBER = "number"
SOFT_HYPHEN = "\u00ad"

# A chunk is tokenised once, wherever it stands, so a dot that depends on the next chunk is first written as one of
# these. Both count as white space in the input, and are gone from it by then.
DOT_UNLESS_LAST, DOT_IF_NUMBER = "\x1e", "\x1f"
ODD_SPACES = bytes.maketrans(b"\v\f\x1c\x1d\x1e\x1f", b" " * 6)
LONE_RETURN = re.compile(rb"\r(?!\n)")
NO_NUMBER_FOLLOWS = re.compile(rb"\x1f(?! [0-9])")
ACRONYM = re.compile(rf"(?:(?:[A-Za-z{SMALL}{CAPITAL}{UNCASED}][{MARK}{INVISIBLE}]*){{1,2}}\.){{2,}}")


def english_tokenizer(archive: Archive) -> Tokenizer:
    """For the English side of a parallel corpus. `archive` only lends its scanner."""
    import tomllib

    from morphloom.files import read_text
    from morphloom.locations import GRAMMARS

    english = tomllib.loads(read_text(f"{GRAMMARS}/common/english.toml"))
    lists = {name: [row.split() for row in rows] for name, rows in english["lists"].items()}
    return Tokenizer(archive, read(manifest.Tokenizer, english["tokenizer"]), lists)


class Tokenizer:
    """Separates tokens with spaces. `tokenizer_of` returns one, and threads can share it.

    To tokenise a stream, call it with whole lines as UTF-8 bytes. It returns bytes.
    """

    def __init__(
        self, archive: Archive, settings: manifest.Tokenizer, lists: Mapping[str, Sequence[Sequence[str]]]
    ) -> None:
        self._finder = TokenFinder(settings.letters, settings.joiners, settings.suspended_hyphens)
        self._ordinal_digits, self._initial_letters = settings.ordinal_digits, settings.initial_letters
        self._letters, self._clitics = settings.letters, settings.clitics
        self._rule = archived_rule(archive, settings.rule) if settings.rule else None
        self._dots = _abbreviation_dots(lists.get("abbreviations", ()))
        openers = b"".join(b"| %s[ \r\n]" % re.escape(row[0].encode()) for row in lists.get("sentence_openers", ()))
        self._final_dot = re.compile(rb"\x1e(?=[\t\r\n]|\Z%s)" % openers)
        analyzer = bare_analyzer(archive)
        self._folding = analyzer.model.folding
        self._rewrite_chunks = analyzer.rewriter_calling(self._tokenize_chunk, chunks=True)

    def __call__(self, lines: bytes) -> bytes:
        if has_controls(lines):
            lines = LONE_RETURN.sub(b" ", lines).translate(ODD_SPACES)
        tokenized = tidy_spaces(self._rewrite_chunks(lines))
        # Apart, since a pattern that begins with one fixed byte is searched for much faster.
        for mark, final_dot in ((b"\x1e", self._final_dot), (b"\x1f", NO_NUMBER_FOLLOWS)):
            if mark in tokenized:
                tokenized = final_dot.sub(b" .", tokenized).replace(mark, b".")
        return tokenized

    def rewrite(self, text: str) -> str:
        """Returns the text with one space between its tokens. Tabs and line ends are kept."""
        try:
            return self(str.encode(text)).decode()
        except NOT_TEXT as error:
            return require_null(text, error)

    def tokens(self, text: str) -> list[str]:
        """Returns the tokens of a text as a list."""
        tokenized = self.rewrite(text)
        return tokenized if tokenized is None else tokenized.split()

    def _tokenize_chunk(self, chunk: str) -> str:
        if chunk.isalpha():
            return self._split_word(chunk)
        if (word := chunk[:-1]).isalpha() and chunk[-1] in PLAIN_PUNCTUATION and chunk[-1] not in self._letters:
            return f"{self._split_word(word)} {chunk[-1]}"
        chunk = chunk.lstrip("\ufeff")
        tokens = []
        for found in self._finder.find(chunk, verbatim_spans(self._folding, chunk)):
            if found["word"] is None:
                tokens.append(chunk[found.start() : found.end()])
                continue
            word = chunk[found.start() : found.end("word")]
            dot = self._dot_after(word, self._finder.shape(word)) if found["dot"] else ""
            tokens.append((word if found["verbatim"] else self._split_word(word)) + dot)
        # Before a closing quote or bracket the sentence is over, but not before a comma: am 3., 4. und 5. Mai
        tokenized = " ".join(tokens)
        if DOT_UNLESS_LAST in tokenized:
            tokenized = re.sub(r"\x1e(?= [\"'“”’«»])", " .", tokenized)
        return tokenized

    def _split_word(self, word: str) -> str:
        if self._clitics and (lower := word.lower()).endswith(self._clitics):
            length = max(len(clitic) for clitic in self._clitics if lower.endswith(clitic))
            return f"{word[:-length]} {word[-length:]}"
        return (self._rule and self._rule.apply(word)) or word

    def _dot_after(self, word: str, shape: str) -> str:
        """How to write the dot that follows a word: joined to it, apart from it, or as the next chunk decides."""
        last_part = shape.rfind("-") + 1
        for candidate in (word, word[last_part:]):
            if dot := self._dots.get(unicodedata.normalize("NFC", candidate).replace(SOFT_HYPHEN, "")):
                return dot
        shape = shape[last_part:]
        if ACRONYM.fullmatch(shape + "."):
            return "."
        letters = shape.replace(MARK, "").replace(INVISIBLE, "")
        is_initial = letters.isalpha() and len(letters) <= self._initial_letters
        numbers = shape.split(".")
        is_ordinal = len(numbers) <= 2 and all(n.isdecimal() and len(n) <= self._ordinal_digits for n in numbers)
        is_thousands = len(numbers) == 2 and len(numbers[1]) == 3
        return DOT_UNLESS_LAST if is_initial or (is_ordinal and not is_thousands) else " ."


def _abbreviation_dots(rows: Sequence[Sequence[str]]) -> dict[str, str]:
    """An abbreviation in small letters may also open a sentence."""
    listed = {row[0].removesuffix("."): DOT_IF_NUMBER if BEFORE_NUMBER in row[1:] else "." for row in rows}
    return {word[:1].upper() + word[1:]: dot for word, dot in listed.items()} | listed
