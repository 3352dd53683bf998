"""Writes a token and its back-off forms as a position of a confusion network."""

import cython
from cython.cimports.libc.string import memchr
from cython.cimports.morphloom.kernel.backoff.forms import SimplerForms
from cython.cimports.morphloom.kernel.backoff.records import MAX_CHOICES, Text, is_same, text_of
from cython.cimports.morphloom.kernel.backoff.texts import Memo, Texts
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u8, u32
from cython.cimports.morphloom.kernel.output.writers import Writer
from cython.cimports.morphloom.kernel.words.finding import find_only_word
from cython.cimports.morphloom.kernel.words.records import Extent


@cython.final
@cython.cclass
class ConfusionWriter(Writer):
    """A position is a line of choices, each with its score. `scores(count)` spells those of so many choices.

    `escapes` says what is written for each ASCII character, and for the word `reserved`.
    """

    forms: SimplerForms
    limit: u32
    scores: object
    listed: Memo  # a word comes back with each kind of punctuation around it
    spaced: Buffer
    choice: Buffer
    texts: Texts  # `reserved`, what is written for it, and then the escapes and scores
    escape_of: u8[256]  # numbers of `texts`, or 0
    first_score: u32[MAX_CHOICES]  # the same, for one choice, for two, and so on

    def __init__(self, forms: SimplerForms, limit: u32, scores: object, escapes: dict, reserved: str) -> None:
        Writer.__init__(self, forms.reader.model)
        self.takes_chunks, self.forms, self.limit, self.scores = True, forms, limit, scores
        self.listed, self.spaced, self.choice, self.texts = Memo(), Buffer(), Buffer(), Texts()
        self.add_text(reserved)
        self.add_text(escapes[reserved])
        for code in range(ASCII_END):
            if chr(code) in escapes:
                self.escape_of[code] = self.texts.count
                self.add_text(escapes[chr(code)])

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def add_text(self, string: str) -> cython.int:
        encoded: bytes = string.encode()
        return self.texts.add(Text(encoded, len(encoded)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write(self, token: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        word, forms = cython.declare(Extent), Text(token, 0)
        find_only_word(self.reader.model.folding, token, size, cython.address(word))  # a URL has several
        if word.start < word.end:
            self.find_forms(Text(token + word.start, word.end - word.start), cython.address(forms))
        return self.write_position(Text(token, size), word, forms, out)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_verbatim(self, token: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        return self.write_position(Text(token, size), Extent(0, 0), Text(token, 0), out)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find_forms(self, word: Text, forms: cython.pointer[Text]) -> cython.int:
        """Each is followed by a space. A form of several words cannot be a choice."""
        if not self.forms.read(word) or self.listed.recall(word, forms):
            return 0
        self.spaced.size = 0
        for number in range(self.forms.find(self.limit)):
            form = self.forms.found.get(number)
            if memchr(form.data, ord(" "), form.size) == cython.NULL:
                self.spaced.append(form.data, form.size)
                self.spaced.append_byte(ord(" "))
        forms[0] = text_of(self.spaced)
        return self.listed.keep(forms[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_position(self, token: Text, word: Extent, forms: Text, out: Buffer) -> cython.int:
        count: u32 = 1
        for at in range(forms.size):
            count += forms.data[at] == ord(" ")
        if not self.first_score[count - 1]:
            with cython.gil:
                self.spell_scores(count)
        self.write_choice(token, self.first_score[count - 1], out)
        rank: u32
        for rank in range(1, count):
            size: cython.size_t = cython.cast(Bytes, memchr(forms.data, ord(" "), forms.size)) - forms.data
            self.choice.size = 0
            self.choice.append(token.data, word.start)
            self.choice.append(forms.data, size)
            self.choice.append(token.data + word.end, token.size - word.end)
            self.write_choice(text_of(self.choice), self.first_score[count - 1] + rank, out)
            forms = Text(forms.data + size + 1, forms.size - size - 1)
        out.data[out.size - 1] = ord("\n")
        return 0

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def spell_scores(self, count: u32) -> cython.int:
        first, scores = self.texts.count, self.scores(count)
        for rank in range(count):
            self.add_text(f" {scores[rank]} ")
        self.first_score[count - 1] = first
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def write_choice(self, choice: Text, score_number: u32, out: Buffer) -> cython.int:
        written: cython.size_t = 0
        if is_same(choice, self.texts.get(0)):
            choice = self.texts.get(1)
        else:
            for at in range(choice.size):
                if self.escape_of[choice.data[at]]:
                    escape = self.texts.get(self.escape_of[choice.data[at]])
                    out.append(choice.data + written, at - written)
                    out.append(escape.data, escape.size)
                    written = at + 1
        out.append(choice.data + written, choice.size - written)
        score = self.texts.get(score_number)
        return out.append(score.data, score.size)
