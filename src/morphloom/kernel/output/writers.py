"""What becomes of one word in running text."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import Bytes
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.reader import Reader
from cython.cimports.morphloom.kernel.tables.answer_table import Answer
from cython.cimports.morphloom.kernel.tables.answers import Answers, write_edited


class Writer:
    """Writes a word's lemma or new spelling; subclasses write its parts. A word with no analysis stays.

    `answers` has what this writer would find for some words.
    """

    def __init__(self, model: Model, separator: bytes = b"", answers: Answers = None) -> None:
        self.reader, self.answers = Reader(model), answers
        self.separator, self.separator_data, self.separator_size = separator, separator, len(separator)

    def write(self, word: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        if self.answers is not None:
            answer = self.answers.find(word, size)
            if answer.data != cython.NULL:
                return self.write_answer(word, size, answer, out)
        if not self.reader.analyze(word, size, 1):
            return out.append(word, size)
        self.reader.read_spans(0)
        return self.write_best(out)

    def write_best(self, out: Buffer) -> cython.int:
        return self.reader.write_lemma(out)

    def write_answer(self, word: Bytes, size: cython.size_t, answer: Answer, out: Buffer) -> cython.int:
        return write_edited(word, size, answer, out)

    def write_verbatim(self, token: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        """For a writer that takes chunks: one that is part of a tag or a placeholder."""
        return self.write(token, size, out)


class SurfaceWriter(Writer):
    def write_answer(self, word: Bytes, size: cython.size_t, answer: Answer, out: Buffer) -> cython.int:
        """Its answers have a byte for each cut, which says where it lies."""
        start: cython.size_t = 0
        for index in range(answer.size):
            cut: cython.size_t = answer.data[index]
            if start < cut < size:
                out.append(word + start, cut - start)
                out.append(self.separator_data, self.separator_size)
                start = cut
        return out.append(word + start, size - start)

    def write_best(self, out: Buffer) -> cython.int:
        for index in range(self.reader.part_count):
            part = self.reader.parts + index
            if part.start and part.start < part.end:
                out.append(self.separator_data, self.separator_size)
            self.reader.word.write_source(part.start, part.end, out)
        return 0


class PartLemmaWriter(Writer):
    def write_best(self, out: Buffer) -> cython.int:
        self.reader.read_texts(False)
        start = out.size
        for index in range(self.reader.part_count):
            part = self.reader.parts + index
            if part.text == part.text_end:
                continue
            if out.size > start:
                out.append(self.separator_data, self.separator_size)
            self.reader.write_part_lemma(part, out)
        if out.size == start:
            self.reader.word.write_source(0, self.reader.word.length, out)
        return 0


class CallbackWriter(Writer):
    """Asks a Python function, str to str. Behind the word cache it is called once for each distinct word.

    With `takes_chunks` it is given whatever stands between white space, punctuation included.
    """

    def __init__(self, model: Model, callback: object, takes_chunks: bool = False) -> None:
        Writer.__init__(self, model)
        self.callback, self.takes_chunks = callback, takes_chunks

    def write(self, word: Bytes, size: cython.size_t, out: Buffer) -> cython.int:
        with cython.gil:
            written: bytes = self.callback(word[:size].decode()).encode()
            return out.append(cython.cast(Bytes, written), len(written))
