"""A rule table with its marks bound to vocabularies and costs. Immutable, so threads share it."""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer, own_table
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, HEADER_BYTES, NONE, TURN_BITS, u16, u32, u64
from cython.cimports.morphloom.kernel.search.foresight import Foresight, mark_cost
from cython.cimports.morphloom.kernel.search.records import (
    BOUNDARY,
    CAPITAL,
    CLOSE_SLOT,
    ECHO,
    LITERAL,
    OPEN_COPY,
    OPEN_SLOT,
    ROLE,
    SHOW_LEMMA,
    SHOW_NOTHING,
    SHOW_OUTPUT,
    SHOW_SURFACE,
    UNREACHED,
    WEIGHT,
    Mark,
)
from cython.cimports.morphloom.kernel.tables.rule import END, MARK, MAX_FUTURES, OTHER, Arc, RuleHeader, label_bit
from cython.cimports.morphloom.kernel.tables.trie import Trie, child, next_entry, scaled
from cython.cimports.morphloom.kernel.tables.vocabulary import is_unlisted, kind_of
from cython.cimports.morphloom.kernel.words.folding import Folding, Word

KINDS = {
    "literal": LITERAL,
    "slot": OPEN_SLOT,
    "copy": OPEN_COPY,
    "close": CLOSE_SLOT,
    "boundary": BOUNDARY,
    "other": ECHO,
    "capital": CAPITAL,
    "role": ROLE,
    "weight": WEIGHT,
}
SHOWS = {"lemma": SHOW_LEMMA, "output": SHOW_OUTPUT, "surface": SHOW_SURFACE, "nothing": SHOW_NOTHING}


def path_cost(weight: float) -> int:
    return round(weight * COST_UNITS) << TURN_BITS


class Model:
    """`bindings` has a `runtime.bindings.Binding` for each of the rule's marks."""

    def __init__(
        self,
        table: object,
        bindings: tuple,
        folding: Folding = None,
        protected: Trie = None,
        by_mean: bool = False,
        keeps_case: bool = False,
        default_show: str = "lemma",
        min_length: int = 0,
    ) -> None:
        self.table = own_table(table)
        if cython.cast(cython.pointer[RuleHeader], self.table.data).future_count and self.table is table:
            self.table = own_table(bytes(table))  # binding reorders its arcs
        data = self.table.data
        self.header = cython.cast(cython.pointer[RuleHeader], data)[0]
        header = self.header
        futures_at: u64 = HEADER_BYTES + cython.cast(u64, header.arc_count) * cython.sizeof(Arc)
        earlier_at: u64 = futures_at + cython.cast(u64, header.future_count) * header.future_size
        labels_at: u64 = earlier_at + cython.cast(u64, header.future_count) * header.label_count * cython.sizeof(u16)
        if (
            not header.arc_count
            or header.future_count > MAX_FUTURES
            or header.future_size % cython.sizeof(u64)
            or labels_at + cython.cast(u64, self.header.code_count) * cython.sizeof(u16) != self.table.size
        ):
            raise ValueError("a rule table has the wrong size")
        self.arcs = cython.cast(cython.pointer[Arc], data + HEADER_BYTES)
        self.label_of = cython.cast(cython.pointer[u16], data + labels_at)
        if header.future_count:
            self.futures, self.earlier = data + futures_at, cython.cast(cython.pointer[u16], data + earlier_at)
            self.check_futures()
        self.bindings, self.folding, self.protected = bindings, folding, protected
        self.by_mean, self.keeps_case, self.min_length = by_mean, keeps_case, min_length
        self.default_show = SHOWS[default_show]
        self.mark_count = len(bindings)
        self.mark_storage = Buffer()
        self.marks = cython.cast(cython.pointer[Mark], self.mark_storage.refill(len(bindings) * cython.sizeof(Mark), 0))
        self.texts = [binding.name.encode() for binding in bindings]
        namesakes: dict = {}
        for index in range(self.mark_count):
            binding, mark = bindings[index], self.marks + index
            mark.namesake = namesakes.setdefault(binding.name, index)
            mark.kind, mark.show = KINDS[binding.kind], SHOWS[binding.show or default_show]
            mark.text, mark.text_size = cython.cast(bytes, self.texts[index]), len(self.texts[index])
            mark.bias, mark.scale, mark.min_length = path_cost(binding.bias), binding.scale, binding.min_length
            mark.opener = binding.opened_by if binding.opened_by >= 0 else NONE
            if binding.unlisted is not None:
                mark.is_open = True
                mark.unlisted_cost, mark.character_cost = map(path_cost, binding.unlisted)
            if mark.kind == OPEN_SLOT:
                mark.vocabulary = cython.cast(Trie, binding.vocabulary, typecheck=True).view
                is_empty = (
                    not kind_of(cython.address(mark.vocabulary), mark.vocabulary.cells[0]).below
                    & mark.vocabulary.member
                )
                mark.is_blind = mark.is_open and is_empty
                mark.least = UNREACHED if is_empty else scaled(mark.vocabulary.least_cost, mark.scale)
                if mark.is_open:
                    mark.least = min(mark.least, mark.unlisted_cost + mark.character_cost * mark.min_length)
            if mark.kind == CLOSE_SLOT and mark.opener >= self.mark_count:
                raise ValueError("a slot is closed that nothing opens")
            if mark.kind == ECHO:
                self.echo = MARK + index
            self.has_copy |= mark.kind == OPEN_COPY
        self.is_bounded = not by_mean and self.bound_costs()

    @property
    def has_futures(self) -> bool:
        return self.futures != cython.NULL

    def bound_costs(self) -> cython.bint:
        """Whether the rest of a path has a least cost: its state's estimate or, with no estimates, nothing."""
        only_grows: cython.bint = not self.header.has_negative_cost
        for index in range(self.mark_count):
            if self.marks[index].scale < 0 or self.marks[index].character_cost < 0:
                return False
            only_grows &= mark_cost(self.marks, index) >= 0
        self.foresight = Foresight()
        if self.futures == cython.NULL or not self.foresight.settle(
            self.header, self.arcs, self.marks, self.mark_count
        ):
            return only_grows
        self.estimates, self.exits = self.foresight.estimates, self.foresight.exits
        return True

    def check_futures(self) -> cython.int:
        """Once, so that the search need not."""
        header = self.header
        highest_bit: u64 = header.start_ahead
        highest_label: u32 = OTHER
        highest_future: u32 = 0
        for index in range(header.arc_count):
            highest_bit = max(highest_bit, self.arcs[index].ahead)
        for index in range(header.code_count):
            highest_label = max(highest_label, self.label_of[index])
        for step in range(cython.cast(u64, header.future_count) * header.label_count):
            highest_future = max(highest_future, self.earlier[step])
        if (
            highest_bit // 8 >= header.future_size
            or highest_label >= header.label_count
            or highest_future >= header.future_count
            or self.table.size >> 32  # a symbol holds an offset in 32 bits
        ):
            raise ValueError("a rule table points outside itself")
        return 0

    def label(self, word: Word) -> cython.int:
        """Gives each symbol the rule's label for it, and what the rule's arcs look ahead to."""
        label_of, code_count = self.label_of, self.header.code_count
        earlier, label_count, future_size = self.earlier, self.header.label_count, self.header.future_size
        symbol = word.symbols + word.length
        symbol.label = END
        symbol[0].future = symbol[1].future = label_bit(END) if earlier == cython.NULL else 0
        future: u32 = 0
        first = word.symbols
        while symbol > first:
            symbol -= 1
            label: u32 = max(label_of[symbol.code], OTHER) if symbol.code < code_count else OTHER
            symbol.label = label
            if earlier == cython.NULL:
                symbol.future = label_bit(label)
            else:
                future = earlier[future * label_count + label]
                symbol.future = future * future_size
                prefetch(self.futures + symbol.future)
        return 0

    def leaves_alone(self, word: Word) -> cython.bint:
        if word.length < self.min_length:
            return True
        if self.protected is None:
            return False
        place: u64 = 0
        for index in range(word.length):
            place = child(cython.address(self.protected.view), place, word.symbols[index].code)
            if is_unlisted(place):
                return False
        return next_entry(cython.address(self.protected.view), place, NONE) != NONE
