"""What a word is, for every command: letters, marks and digits, with single joiners inside, outside verbatim text.

Invisible characters, such as a soft hyphen, belong to a word where they stand inside it.
"""

import cython
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, is_continuation, u32
from cython.cimports.morphloom.kernel.words.folding import Folding, read_code, refuse_bytes, require_utf8
from cython.cimports.morphloom.kernel.words.records import IN_WORD, INVISIBLE, JOINER, Extent, Words
from cython.cimports.morphloom.kernel.words.verbatim import next_verbatim


def open_words(words: cython.pointer[Words], folding: Folding, data: Bytes, size: cython.size_t) -> cython.int:
    # Most chunks are a word with perhaps a sign after it, and nothing in them can be verbatim.
    may_be_verbatim: cython.bint = False
    for index in range(size - 1 if size else 0):
        byte = data[index]
        may_be_verbatim |= (byte < ASCII_END) & (not ord("a") <= (byte | 0x20) <= ord("z"))
    verbatim = next_verbatim(folding, data, size, 0) if may_be_verbatim else Extent(size, size)
    words[0] = Words(data, size, Extent(0, 0), verbatim)
    return 0


def next_word(words: cython.pointer[Words], folding: Folding) -> cython.bint:
    """Moves `words.word` on, or returns False at the end. Raises UnicodeError where the text is not UTF-8."""
    data, at = words.data, words.word.end
    code: u32 = 0
    while True:
        start: cython.size_t = 0
        end: cython.size_t = 0
        follows_joiner: cython.bint = False
        while at < words.verbatim.start:
            width: cython.int = 1
            if data[at] < ASCII_END:
                flags = folding.characters[data[at]]
            else:
                width = read_code(data + at, words.size - at, cython.address(code))
                if not width:
                    return refuse_bytes()
                flags = folding.describe(code)
            if flags & IN_WORD:
                start, end, follows_joiner = start if end else at, at + width, False
            elif end and not flags & INVISIBLE:
                if follows_joiner or not flags & JOINER:
                    break
                follows_joiner = True
            at += width
        if end:
            words.word = Extent(start, end)
            return True
        if words.verbatim.start == words.size:
            return False
        at = words.verbatim.end
        require_utf8(data + words.verbatim.start, at - words.verbatim.start)
        words.verbatim = next_verbatim(folding, data, words.size, at)


def find_only_word(folding: Folding, data: Bytes, size: cython.size_t, word: cython.pointer[Extent]) -> cython.int:
    """The word of a token, or an empty extent if it has none or several."""
    words = cython.declare(Words)
    count: cython.size_t = 0
    open_words(cython.address(words), folding, data, size)
    while next_word(cython.address(words), folding):  # to the end, which also checks that it is UTF-8
        count += 1
    word[0] = words.word if count == 1 else Extent(0, 0)
    return 0


@cython.cfunc
def as_indices(data: Bytes, found: Extent, last: cython.pointer[Extent]) -> tuple:
    """`last` holds an earlier place in bytes and in characters, so that the text is counted once."""
    start: cython.size_t = 0
    for at in range(last.start, found.end):
        start = last.end if at == found.start else start
        last.end += not is_continuation(data[at])
    last.start = found.end
    return start, last.end


def word_spans(folding: Folding, text: object) -> list[tuple[int, int]]:
    """The words of `text`, as str indices."""
    encoded: bytes = str.encode(text)
    words = cython.declare(Words)
    last, spans = Extent(0, 0), []
    open_words(cython.address(words), folding, encoded, len(encoded))
    while next_word(cython.address(words), folding):
        spans.append(as_indices(encoded, words.word, cython.address(last)))
    return spans


def verbatim_spans(folding: Folding, text: object) -> list[tuple[int, int]]:
    """The verbatim stretches of `text`, as str indices."""
    encoded: bytes = str.encode(text)
    last, spans = Extent(0, 0), []
    while True:
        found = next_verbatim(folding, encoded, len(encoded), last.start)
        if found.start == found.end:
            return spans
        spans.append(as_indices(encoded, found, cython.address(last)))
