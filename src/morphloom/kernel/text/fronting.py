"""Moves postpositions and the like ahead of the word that they follow, where the target language has them."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import is_alphanumeric
from cython.cimports.morphloom.kernel.base.types import Bytes, u32
from cython.cimports.morphloom.kernel.text.chunks import Cache, measure
from cython.cimports.morphloom.kernel.text.records import BATCH, Span
from cython.cimports.morphloom.kernel.words.folding import read_code


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_word(token: Bytes, size: cython.size_t) -> cython.bint:
    at: cython.size_t = 0
    code: u32 = 0
    while at < size:
        width = read_code(token + at, size - at, cython.address(code))
        if width and is_alphanumeric(code):
            return True
        at += max(width, 1)
    return False


@cython.final
@cython.cclass
class Fronter:
    """Call it with whole lines of tokens. A token stays if it opens a line, or follows punctuation or its like."""

    moved: Cache

    def __init__(self, tokens: set) -> None:
        self.moved = Cache(bits=max(10, len(tokens).bit_length() + 2), bytes_per_slot=128)
        span = cython.declare(Span)
        for token in tokens:
            encoded: bytes = token.encode()
            span.data, span.size = encoded, len(encoded)
            measure(cython.address(span), span.size)
            self.moved.add(cython.address(span), span.data, span.size)

    def __call__(self, lines: bytes) -> bytes:
        data: Bytes = lines
        size: cython.size_t = len(lines)
        out = Buffer()
        out.append(data, size)
        batch = cython.declare(Span[BATCH])
        at: cython.size_t = 0
        host: Bytes = data  # the token before, or none if that is one to be moved too
        host_size: cython.size_t = 0
        with cython.nogil:
            while at < size:
                for index in range(self.moved.find_batch(data, size, cython.address(at), batch)):
                    token = cython.address(batch[index])
                    if token.entry == cython.NULL:
                        host, host_size = token.data, token.size
                        continue
                    if host + host_size + 1 == token.data and host[host_size] == ord(" ") and is_word(host, host_size):
                        place = out.data + (host - data)
                        memcpy(place, token.data, token.size)
                        place[token.size] = ord(" ")
                        memcpy(place + token.size + 1, host, host_size)
                    host_size = 0
        return out.to_bytes()
