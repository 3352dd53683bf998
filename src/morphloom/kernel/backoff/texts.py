"""Lists and hash tables of byte strings."""

import cython
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8AndSize
from cython.cimports.morphloom.kernel.backoff.records import Text, is_same
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, Bytes, u32, u64
from cython.cimports.morphloom.kernel.text.chunks import Cache, measure
from cython.cimports.morphloom.kernel.text.records import Span, hash_tag, make_slot, slot_offset

FIRST_MEMO_BITS = 10  # enough for a short text, and quick to make
MEMO_BITS = 16  # a larger one misses the processor's cache as often as it saves a search


def borrow(string: object, text: cython.pointer[Text]) -> cython.int:
    """The UTF-8 of a str, which lasts as long as the str does."""
    size: cython.Py_ssize_t = 0
    text.data = cython.cast(Bytes, PyUnicode_AsUTF8AndSize(string, cython.address(size)))
    text.size = size
    return 0


class Texts:
    """A list. Either `add` a text, or append its pieces to `written` and `close` it. Both may move the others."""

    def __cinit__(self) -> None:
        self.written, self.ends = Buffer(), Buffer()
        self.ends.refill(cython.sizeof(cython.size_t), 0)

    def clear(self) -> cython.int:
        self.count, self.written.size, self.ends.size = 0, 0, cython.sizeof(cython.size_t)
        return 0

    def close(self) -> cython.int:
        cython.cast(cython.p_size_t, self.ends.extend(cython.sizeof(cython.size_t)))[0] = self.written.size
        self.count += 1
        return 0

    def add(self, text: Text) -> cython.int:
        self.written.append(text.data, text.size)
        return self.close()

    def get(self, number: u32) -> Text:
        ends = cython.cast(cython.p_size_t, self.ends.data) + number
        return Text(self.written.data + ends[0], ends[1] - ends[0])

    def has(self, text: Text) -> cython.bint:
        number: u32 = 0
        while number < self.count and not is_same(self.get(number), text):
            number += 1
        return number < self.count

    def to_text(self, number: u32) -> str:
        ends = cython.cast(cython.p_size_t, self.ends.data) + number
        return self.written.to_text(ends[0], ends[1])


class Groups:
    """Finds all the numbers that a text has in a list: the `first`, and then each one's `following`, until NONE."""

    def __init__(self, texts: Texts) -> None:
        self.texts, self.slot_storage, self.link_storage = texts, Buffer(), Buffer()
        slot_count: cython.size_t = 2 << int(texts.count).bit_length()
        self.slots = cython.cast(cython.pointer[u64], self.slot_storage.refill(slot_count * cython.sizeof(u64), 0))
        self.following = cython.cast(cython.pointer[u32], self.link_storage.extend(texts.count * cython.sizeof(u32)))
        self.mask = slot_count - 1
        key = cython.declare(Span)
        number: u32
        for number in range(texts.count):
            set_key(cython.address(key), texts.get(number))
            slot = self.slot_for(cython.address(key))
            self.following[number] = slot_offset(slot[0]) - 1 if slot[0] else NONE
            slot[0] = make_slot(key.hash, number + 1)

    def slot_for(self, key: cython.pointer[cython.const[Span]]) -> cython.pointer[u64]:
        at: u64 = hash_tag(key.hash)
        while True:
            slot = self.slots + (at & self.mask)
            if not slot[0]:
                return slot
            if hash_tag(slot[0]) == hash_tag(key.hash):
                if is_same(self.texts.get(slot_offset(slot[0]) - 1), Text(key.data, key.size)):
                    return slot
            at += 1

    def first(self, text: Text) -> u32:
        key = cython.declare(Span)
        set_key(cython.address(key), text)
        slot = self.slot_for(cython.address(key))[0]
        return slot_offset(slot) - 1 if slot else NONE


class Memo:
    """A bounded cache for one thread. When it is full it starts afresh."""

    def __cinit__(self) -> None:
        self.cache = Cache(FIRST_MEMO_BITS)

    def recall(self, key: Text, value: cython.pointer[Text]) -> cython.bint:
        """The value lasts until the next `keep`."""
        set_key(cython.address(self.key), key)
        entry = self.cache.find(cython.address(self.key))
        if entry != cython.NULL:
            value[0] = Text(cython.cast(Bytes, entry + 1) + entry.value_at, entry.value_size)
        return entry != cython.NULL

    def keep(self, value: Text) -> cython.int:
        """For the key that `recall` has just missed."""
        if self.cache.count >= self.cache.slot_count // 2:
            with cython.gil:
                self.cache = Cache(MEMO_BITS)
        return self.cache.add(cython.address(self.key), value.data, value.size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def set_key(key: cython.pointer[Span], text: Text) -> cython.int:
    key.data, key.size = text.data, text.size
    return measure(key, text.size)
