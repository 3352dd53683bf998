"""Finds the best distinct paths of a lattice.

The order is: cost (or cost per part), fewer parts, leftmost-longest parts, then the output in code-point order. Two
paths with one beginning compare as their endings do, so working back from the end needs only the n best endings at
each junction. For ranking by mean it keeps the n best for each number of parts.
"""

import cython
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, MIX, NONE, TURN_BITS, i64, u32, u64
from cython.cimports.morphloom.kernel.search.records import (
    BOUNDARY,
    END_JUNCTION,
    START_JUNCTION,
    Candidate,
    Cursor,
    Edge,
    Event,
    Fingerprint,
)
from cython.cimports.morphloom.kernel.search.search import Search
from cython.cimports.morphloom.kernel.tables.rule import CUT, MARK, READS

MAX_CANDIDATES = cython.declare(u32, 8_000_000)
MAX_WORK = cython.declare(u64, 400_000_000)
# What a tie-break looks at, in turn.
CUTS = cython.declare(cython.int, 0)
TEXT = cython.declare(cython.int, 1)
EVERYTHING = cython.declare(cython.int, 2)


class Ranking:
    def __init__(self, search: Search) -> None:
        self.search, self.lattice = search, search.lattice
        self.candidate_storage, self.stack = Buffer(), Buffer()
        self.winners, self.path_storage, self.seen = Buffer(), Buffer(), Buffer()

    def rank(self, count: u32) -> cython.int:
        """Searches the word, and returns how many paths it found, `count` at most."""
        if not self.search.explore(count):
            return 0
        junctions, edges = self.lattice.junctions, self.lattice.edges
        self.candidates = cython.cast(cython.pointer[Candidate], self.candidate_storage.data)
        self.candidates[0] = Candidate(0, 0, 0, NONE, NONE, NONE)
        self.candidate_count = 1
        self.work = self.stack.size = 0
        self.stack.reserve(cython.sizeof(u32) * self.lattice.junction_count)
        self.count_live_edges()
        junctions[END_JUNCTION].best = 0
        ready = cython.cast(cython.pointer[u32], self.stack.data)
        ready[0] = END_JUNCTION
        depth: u32 = 1
        while depth:
            depth -= 1
            junction = junctions + ready[depth]
            edge: u32 = junction.last_edge
            while edge != NONE:
                work = self.work
                self.offer(edge, junction.best, count)
                self.search.spend(self.work - work)
                if self.lattice.exhausted:
                    return 0
                junctions[edges[edge].source].waiting -= 1
                if not junctions[edges[edge].source].waiting:
                    ready[depth] = edges[edge].source
                    depth += 1
                edge = edges[edge].previous
        return self.choose_winners(count)

    def count_live_edges(self) -> cython.int:
        """Sets each junction's `waiting` to the number of its edges that lead on to the end."""
        junctions, edges = self.lattice.junctions, self.lattice.edges
        pending = cython.cast(cython.pointer[u32], self.stack.data)
        pending[0] = END_JUNCTION
        depth: u32 = 1
        while depth:
            depth -= 1
            edge: u32 = junctions[pending[depth]].last_edge
            while edge != NONE:
                if not junctions[edges[edge].source].waiting:
                    pending[depth] = edges[edge].source
                    depth += 1
                junctions[edges[edge].source].waiting += 1
                edge = edges[edge].previous
        return 0

    def offer(self, edge: u32, rest: u32, count: u32) -> cython.int:
        """Merges the list `rest`, each with `edge` in front, into the sorted list of the edge's source."""
        front = self.lattice.edges + edge
        source = self.lattice.junctions + front.source
        by_mean = self.search.model.by_mean
        kept: u32 = NONE  # the merged list's last candidate so far
        in_group: u32 = 0  # how many it competes with
        written = self.fingerprint(front) if count > 1 else Fingerprint(0, 0)
        old: u32 = source.best
        source.best = NONE
        while rest != NONE or old != NONE:
            new: u32 = self.candidate_count
            order: cython.int = 1
            self.work += 1
            if rest != NONE:
                if (new + 1) * cython.sizeof(Candidate) > self.candidate_storage.capacity:
                    self.candidate_storage.size = new * cython.sizeof(Candidate)
                    self.candidate_storage.reserve(cython.sizeof(Candidate))
                    self.candidates = cython.cast(cython.pointer[Candidate], self.candidate_storage.data)
                if new > MAX_CANDIDATES or self.work > MAX_WORK:
                    self.lattice.exhausted = True
                    return 0
                ending = self.candidates + rest
                fingerprint = written.value + written.shift * ending.fingerprint
                cost = ending.cost + front.cost
                self.candidates[new] = Candidate(cost, fingerprint, ending.cuts + front.cuts, edge, rest, NONE)
                order = -1 if old == NONE else self.compare(new, old)
            taken: u32 = new if order < 0 else old
            if order <= 0:
                rest = self.candidates[rest].worse
            if order >= 0:
                old = self.candidates[old].worse
            if by_mean and kept != NONE and self.candidates[kept].cuts != self.candidates[taken].cuts:
                in_group = 0
            # A dearer path to the same reading may come anywhere later in the list.
            if in_group == count or (count > 1 and self.repeats(taken, in_group, count)):
                continue
            self.candidate_count += taken == new
            self.candidates[taken].worse = NONE
            if kept == NONE:
                source.best = taken
            else:
                self.candidates[kept].worse = taken
            kept = taken
            in_group += 1
            if in_group == count and not by_mean:
                break
        return 0

    def fingerprint(self, edge: cython.pointer[cython.const[Edge]]) -> Fingerprint:
        """A polynomial of what the edge writes, so that a path's follows from those of its edges."""
        written = Fingerprint(0, 1)
        position = self.lattice.junctions[edge.source].position
        for index in range(edge.event_count):
            event = self.lattice.events + edge.events + index
            end: u32 = event.position - (event.flags & READS != 0)
            for copied in range(position, end):
                written.value += written.shift * self.search.symbols[copied].code
                written.shift *= MIX
            if event.output:
                written.value += written.shift * event.output
                written.shift *= MIX
            position = event.position
        return written

    def repeats(self, candidate: u32, earlier: u32, count: u32) -> cython.bint:
        """Whether one of the `earlier` candidates of its group has its cuts and output. If not, notes it."""
        slot_count: u32 = 2 * count + 1
        if not earlier:
            self.seen.refill(cython.sizeof(u32) * slot_count, 0)
        seen, own = cython.cast(cython.pointer[u32], self.seen.data), self.candidates + candidate
        at: u32 = (own.fingerprint * MIX >> 32) * slot_count >> 32  # scales the hash, with no division
        while seen[at]:
            self.work += 1
            other = self.candidates + seen[at]
            if other.fingerprint == own.fingerprint and other.cuts == own.cuts:
                if not self.break_tie(seen[at], candidate):
                    return True
            at = at + 1 if at + 1 < slot_count else 0
        seen[at] = candidate
        return False

    def choose_winners(self, count: u32) -> cython.int:
        self.winners.size = 0
        winners = cython.cast(cython.pointer[u32], self.winners.extend(cython.sizeof(u32) * (count + 1)))
        found: u32 = 0
        candidate: u32 = self.lattice.junctions[START_JUNCTION].best
        while candidate != NONE:
            new = self.candidates + candidate
            place: u32 = found
            # The list is in order already, but for its groups of equal part count, which ascend.
            while place and self.search.model.by_mean:
                old = self.candidates + winners[place - 1]
                if old.cost * (new.cuts + 1) <= new.cost * (old.cuts + 1):
                    break
                winners[place] = winners[place - 1]
                place -= 1
            winners[place] = candidate
            found = min(found + 1, count)
            candidate = new.worse
        return found

    def compare(self, left: u32, right: u32) -> cython.int:
        one, other = self.candidates + left, self.candidates + right
        if one.cuts != other.cuts and (self.search.model.by_mean or one.cost == other.cost):
            return -1 if one.cuts < other.cuts else 1
        if one.cost != other.cost:
            return -1 if one.cost < other.cost else 1
        return self.break_tie(left, right)

    def break_tie(self, left: u32, right: u32) -> cython.int:
        start = self.lattice.junctions[self.lattice.edges[self.candidates[left].edge].source].position
        for view in range(CUTS if self.candidates[left].cuts else TEXT, EVERYTHING + 1):
            one, other = Cursor(left, 0, start), Cursor(right, 0, start)
            while one.candidate != other.candidate or one.event != other.event or one.position != other.position:
                if one.position == other.position:  # both would write the same copied input
                    one.position = other.position = max(one.position, min(self.copy_end(one), self.copy_end(other)))
                mine, theirs = self.advance(cython.address(one), view), self.advance(cython.address(other), view)
                if mine != theirs:
                    return -1 if mine < theirs else 1
        return 0

    def copy_end(self, cursor: Cursor) -> u32:
        """Up to where the path copies its input before its next event."""
        if not cursor.candidate:
            return 0
        event = self.lattice.events + self.lattice.edges[self.candidates[cursor.candidate].edge].events + cursor.event
        return event.position - (event.flags & READS != 0)

    def advance(self, cursor: cython.pointer[Cursor], view: cython.int) -> i64:
        """The sort key of the path's next event in `view`, or -1 at its end."""
        while cursor.candidate:
            self.work += 1
            edge = self.lattice.edges + self.candidates[cursor.candidate].edge
            event = self.lattice.events + edge.events + cursor.event
            if view != CUTS and cursor.position < self.copy_end(cursor[0]):
                cursor.position += 1
                return self.search.symbols[cursor.position - 1].code
            cursor.position = event.position
            cursor.event += 1
            if cursor.event == edge.event_count:
                cursor.candidate, cursor.event = self.candidates[cursor.candidate].rest, 0
            if view == CUTS:
                if event.flags & CUT:
                    return NONE - event.position
            elif event.output < MARK:
                if event.output:
                    return event.output
            elif self.search.marks[event.output - MARK].kind == BOUNDARY:
                return 0
            elif view == EVERYTHING:
                return cython.cast(i64, event.output) << 32 | event.entry
        return -1

    def trace(self, rank: u32) -> cython.int:
        """Puts the events of the `rank`-th best path into `path`, and returns their number."""
        self.path_storage.size = self.path_length = 0
        self.path_storage.reserve(self.lattice.event_count * cython.sizeof(Event))
        self.path = cython.cast(cython.pointer[Event], self.path_storage.data)
        candidate: u32 = cython.cast(cython.pointer[u32], self.winners.data)[rank]
        while candidate:
            edge = self.lattice.edges + self.candidates[candidate].edge
            for index in range(edge.event_count):
                self.path[self.path_length + index] = self.lattice.events[edge.events + index]
            self.path_length += edge.event_count
            candidate = self.candidates[candidate].rest
        return self.path_length

    def cost(self, rank: u32) -> cython.double:
        winner = self.candidates + cython.cast(cython.pointer[u32], self.winners.data)[rank]
        total: cython.double = cython.cast(cython.double, winner.cost >> TURN_BITS) / COST_UNITS
        return total / (winner.cuts + 1) if self.search.model.by_mean else total
