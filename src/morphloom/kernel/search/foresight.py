"""What the search can know of each state of a rule with futures, once its marks are bound.

Its *estimate* is the least that the rest of a path can cost, which lets the search go best first, as A* does. Within a
slot that only copies its input, its *exit* is the state after the slot, which lets the search ask the vocabulary before
it enters.
"""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, TURN_BITS, i64, u32
from cython.cimports.morphloom.kernel.search.records import (
    CLOSE_SLOT,
    MAX_SORTED_EPSILONS,
    REWRITES,
    SEVERAL_EXITS,
    UNREACHED,
    Mark,
)
from cython.cimports.morphloom.kernel.tables.rule import (
    COPIES,
    END,
    EPSILON,
    MARK,
    READS,
    STATES_PER_BYTE,
    VACANT,
    Arc,
    RuleHeader,
    state_of,
)

MAX_PASSES = cython.declare(cython.int, 100)


def mark_cost(marks: cython.pointer[cython.const[Mark]], index: u32) -> i64:
    """The least that writing a mark adds."""
    return marks[marks[index].opener].least if marks[index].kind == CLOSE_SLOT else marks[index].bias


class Foresight:
    def settle(
        self, header: RuleHeader, arcs: cython.pointer[Arc], marks: cython.pointer[cython.const[Mark]], mark_count: u32
    ) -> cython.bint:
        """Also puts the most promising epsilon arcs first. False if a cycle of negative cost leaves no bound."""
        self.arcs, self.arc_count, self.marks, self.mark_count = arcs, header.arc_count, marks, mark_count
        state_count: cython.size_t = STATES_PER_BYTE * cython.cast(cython.size_t, header.future_size)
        self.storage = Buffer()
        size: cython.size_t = cython.sizeof(i64) * state_count + cython.sizeof(u32) * (state_count + self.arc_count)
        self.estimates = cython.cast(cython.pointer[i64], self.storage.extend(size))
        self.exits = cython.cast(cython.pointer[u32], self.estimates + state_count)
        self.state_at = self.exits + state_count
        for state in range(state_count):
            self.estimates[state], self.exits[state] = UNREACHED, NONE
        for row in range(self.arc_count):
            self.state_at[row] = NONE
        for index in range(self.arc_count):
            if 0 < arcs[index].target < self.arc_count:
                self.state_at[arcs[index].target] = state_of(arcs[index].ahead)
        if header.start < self.arc_count:
            self.state_at[header.start] = state_of(header.start_ahead)
        for _ in range(MAX_PASSES):
            if not self.relax():
                for index in range(self.arc_count):
                    if arcs[index].label == EPSILON:
                        self.sort_epsilons(index)
                return True
        return False

    def relax(self) -> cython.bint:
        """Carries what is known back over each arc once, and returns whether anything changed."""
        has_changed: cython.bint = False
        for back in range(self.arc_count):  # targets mostly lie after their sources
            at: u32 = self.arc_count - 1 - back
            label: u32 = self.arcs[at].label
            if label == VACANT or label > at or self.state_at[at - label] == NONE:
                continue
            source = self.state_at[at - label]
            least, exit = self.estimates[source], self.exits[source]
            while True:
                arc = self.arcs + at
                least = min(least, self.promise(arc))
                other = self.exit_by(arc)
                if other != NONE and other != exit:
                    exit = other if exit == NONE else REWRITES if max(exit, other) == REWRITES else SEVERAL_EXITS
                if not at < arc.more < self.arc_count:
                    break
                at = arc.more
            has_changed |= least != self.estimates[source] or exit != self.exits[source]
            self.estimates[source], self.exits[source] = least, exit
        return has_changed

    def mark_of(self, arc: cython.pointer[cython.const[Arc]]) -> cython.pointer[cython.const[Mark]]:
        is_mark: cython.bint = not arc.flags & COPIES and MARK <= arc.output < MARK + self.mark_count
        return self.marks + (arc.output - MARK) if is_mark else cython.NULL

    def promise(self, arc: cython.pointer[cython.const[Arc]]) -> i64:
        cost: i64 = 0 if arc.label == END else self.estimates[state_of(arc.ahead)]
        if self.mark_of(arc) != cython.NULL:
            cost += mark_cost(self.marks, arc.output - MARK)
        return cost + (cython.cast(i64, arc.cost) << TURN_BITS) if cost < UNREACHED // 2 else UNREACHED

    def exit_by(self, arc: cython.pointer[cython.const[Arc]]) -> u32:
        """As an arc's `ahead`; NONE while none is known."""
        mark = self.mark_of(arc)
        if arc.flags & READS:
            return self.exits[state_of(arc.ahead)] if arc.flags & COPIES else REWRITES
        if mark != cython.NULL and mark.kind == CLOSE_SLOT:
            return arc.ahead
        return REWRITES if arc.output else NONE if arc.label == END else self.exits[state_of(arc.ahead)]

    def sort_epsilons(self, first: u32) -> cython.int:
        """Those that lead nowhere, as into a slot with no words, are cut off."""
        chain = cython.declare(cython.pointer[Arc][MAX_SORTED_EPSILONS])
        count: u32 = 0
        arc = self.arcs + first
        while count < MAX_SORTED_EPSILONS:
            chain[count] = arc
            for back in range(count):
                later, earlier = chain[count - back], chain[count - back - 1]
                if self.promise(earlier) <= self.promise(later):
                    break
                earlier[0], later[0] = later[0], earlier[0]
                earlier.label, later.label = later.label, earlier.label
                earlier.more, later.more = later.more, earlier.more
            count += 1
            if not arc - self.arcs < arc.more < self.arc_count:
                while count > 1 and self.promise(chain[count - 1]) == UNREACHED:
                    count -= 1
                chain[count - 1].more = 0
                break
            arc = self.arcs + arc.more
        return 0
