"""Composes word, rule and vocabularies lazily into a lattice.

From each junction of the lattice the search goes depth first, noting on a *trail* what it writes. It stops at the end
of the word and where paths are likely to meet, and adds the trail as an edge. Once a word has proved ambiguous it stops
after every branch, which keeps the work polynomial. Arcs that only copy their input leave nothing on the trail.
Where only the best path is wanted, the most promising junction is explored first, and what cannot win is dropped.
"""

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import NONE, TURN_BITS, i64, is_continuation, stirred, u32, u64
from cython.cimports.morphloom.kernel.search.lattice import Lattice
from cython.cimports.morphloom.kernel.search.model import Model
from cython.cimports.morphloom.kernel.search.records import (
    BASE_PATIENCE,
    BOUNDARY,
    CAPTURE_HASH_HIGH,
    CAPTURE_HASH_LOW,
    CAPTURE_HEADER,
    CAPTURE_LENGTH,
    CLOSE_SLOT,
    ECHO,
    END_JUNCTION,
    FIRST_INNER_JUNCTION,
    MAX_DETOURS,
    MAX_PATIENCE,
    MAX_TRAIL,
    MAX_TURN_COUNT,
    OPEN_COPY,
    OPEN_SLOT,
    PATIENCE_PER_SYMBOL,
    PLAIN_WORK_PER_SYMBOL,
    REWRITES,
    SEVERAL_EXITS,
    SPARE_WORK_PER_SYMBOL,
    START_JUNCTION,
    TRAIL_ROOM,
    UNREACHED,
    ArcAt,
    Detour,
    Event,
    EventAt,
    Junction,
    MarkAt,
    Run,
    SymbolAt,
)
from cython.cimports.morphloom.kernel.tables.rule import (
    CAN_FINISH,
    CAN_FINISH_BY_EPSILON,
    COPIES,
    CUT,
    EPSILON,
    GUARDS,
    HAS_EPSILON,
    MARK,
    MERGE,
    OTHER,
    PLAIN,
    READS,
    TURN,
    WANTS_ENTRY,
    WANTS_NOTHING,
    Arc,
    future_bits,
    state_of,
    symbols_needed,
    symbols_needed_by_detour,
    target_wants,
)
from cython.cimports.morphloom.kernel.tables.trie import child, cost_of, find_matches, next_entry, scaled
from cython.cimports.morphloom.kernel.tables.vocabulary import (
    CHILD_BITS,
    MAX_MATCHES,
    cell_at,
    cell_below,
    is_unlisted,
    kind_of,
    length_at,
    longer,
    moved,
    unlisted,
)
from cython.cimports.morphloom.kernel.words.folding import Word

MAX_WORK = cython.declare(i64, 100_000_000)
WORK_BETWEEN_SIGNALS = cython.declare(i64, 1 << 23)  # about a twentieth of a second
MAX_CAPTURED_BYTES = cython.declare(u64, 1 << 27)
MAX_PATIENT_EVENTS = cython.declare(u32, 1 << 21)
STUCK = cython.declare(u64, 0xFFFFFFFFFFFFFFFF)  # in place of `filled`


class Search:
    def __init__(self, model: Model) -> None:
        self.model, self.word, self.lattice, self.captures = model, Word(), Lattice(), Buffer()
        self.arcs, self.arc_count = model.arcs, model.header.arc_count
        self.futures, self.estimates = model.futures, model.estimates
        self.marks, self.mark_count = model.marks, model.mark_count

    def explore(self, count: u32) -> cython.bint:
        """Builds the lattice of `word`, with room for its `count` best paths. Returns whether it has any."""
        self.model.label(self.word)
        self.symbols = self.furthest = self.word.symbols
        self.end = self.symbols + self.word.length
        # A cheapest path takes each epsilon cycle's closing arc once at most; the n-th best may go round n times.
        self.turn_limit = min(self.model.header.turn_limit + count - 1, MAX_TURN_COUNT)
        # Merging everywhere costs more than it saves until the search has done this much.
        self.patience = min(BASE_PATIENCE + PATIENCE_PER_SYMBOL * self.word.length, MAX_PATIENCE)
        self.patience += PLAIN_WORK_PER_SYMBOL * self.word.length
        self.captures.size = 0
        self.matched_at = cython.NULL
        self.lattice.reset(self.model.header.start, self.model.header.start_ahead)
        if self.futures != cython.NULL and not self.admits(self.symbols, self.model.header.start_ahead):
            return False
        self.is_best_first = count == 1 and self.model.is_bounded
        self.best = UNREACHED
        self.origin = START_JUNCTION
        while self.origin != NONE:
            junction, patience = self.lattice.junctions + self.origin, self.patience
            symbol = self.symbols + junction.position
            self.capture, self.closing = junction.capture, cython.NULL
            self.reached = junction.reached if self.is_best_first else 0
            self.limit = self.best - self.reached
            flags: u32 = 0 if self.first_arc(junction.state, EPSILON) == cython.NULL else HAS_EPSILON
            entry = Arc(EPSILON, flags, 0, junction.state, junction.ahead, 0, 0)
            if junction.slot_number:
                self.slot = self.marks + junction.slot_number - 1
                self.fill(cython.address(entry), symbol, 0, self.trail, junction.filled)
            else:
                self.slot = cython.NULL
                self.walk(cython.address(entry), symbol, 0, self.trail)
            is_overworked: cython.bint = self.patience + SPARE_WORK_PER_SYMBOL * self.word.length < -MAX_WORK
            if is_overworked or self.captures.size > MAX_CAPTURED_BYTES:
                self.lattice.exhausted = True
            if self.lattice.exhausted:
                return False
            self.spend(patience - self.patience)
            self.origin = self.next_origin()
        return self.lattice.junctions[END_JUNCTION].last_edge != NONE

    def spend(self, work: i64) -> cython.int:
        """Now and then lets Python raise KeyboardInterrupt."""
        self.work_since_signals += work
        if self.work_since_signals > WORK_BETWEEN_SIGNALS:
            self.work_since_signals = 0
            with cython.gil:
                PyErr_CheckSignals()
        return 0

    def next_origin(self) -> u32:
        if not self.is_best_first:
            following: u32 = max(self.origin + 1, FIRST_INNER_JUNCTION)
            return following if following < self.lattice.junction_count else NONE
        while self.lattice.task_count:
            task = self.lattice.next_task()
            if task.promise > self.best:  # a tie must still be explored
                break
            junction = self.lattice.junctions + task.junction
            if task.promise == junction.reached + self.rest(junction.ahead):  # or a cheaper way was found since
                return task.junction
        return NONE

    def rest(self, ahead: u32) -> i64:
        """The least that a path can still cost after an arc with this `ahead`."""
        return 0 if self.estimates == cython.NULL else self.estimates[state_of(ahead)]

    def first_arc(self, state: u32, label: u32) -> ArcAt:
        at: u64 = cython.cast(u64, state) + label
        return self.arcs + at if at < self.arc_count and self.arcs[at].label == label else cython.NULL

    def next_arc(self, arc: ArcAt) -> ArcAt:
        # Only forward, so that a damaged table cannot loop.
        if arc.more == 0 or arc.more >= self.arc_count or self.arcs + arc.more <= arc:
            return cython.NULL
        return self.arcs + arc.more

    def admits(self, symbol: SymbolAt, ahead: u32) -> cython.bint:
        """Whether the target of an arc with this `ahead` may be able to go on at `symbol`."""
        if self.futures == cython.NULL:
            return ahead & symbol.future != 0
        return future_bits(self.futures, symbol, ahead) & CAN_FINISH

    def admits_epsilon(self, symbol: SymbolAt, ahead: u32) -> cython.bint:
        return self.futures == cython.NULL or future_bits(self.futures, symbol, ahead) & CAN_FINISH_BY_EPSILON != 0

    def walk(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt) -> cython.int:
        """Follows every path from the target of `arc`, outside slots.

        It copies as far as it can before it takes the detours, latest first: long matches tend to be cheap, and
        the cheapest ending so far spares the search whatever costs more.
        """
        detours = cython.declare(Detour[MAX_DETOURS])
        arcs, arc_count, end, limit = self.arcs, self.arc_count, self.end, self.limit
        is_patient: cython.bint = self.patience >= 0
        start, detour = symbol, cython.address(detours[0])
        while True:
            at: u64 = cython.cast(u64, arc.target) + symbol.label
            following = arcs + (at if at < arc_count else 0)
            is_read: cython.bint = (following.label == symbol.label) & (at < arc_count)
            branches: cython.bint = arc.flags & HAS_EPSILON != 0 and self.admits_epsilon(symbol, arc.ahead)
            detour[0] = Detour(arc.target if branches else NONE, following.more if is_read else 0, symbol, cost)
            branches = (branches | (detour.more != 0)) & (symbol + symbols_needed_by_detour(arc) <= end)
            detour += branches
            if not is_read:
                break
            arc = following
            symbol += 1
            if not arc.flags & COPIES or symbol[-1].code == 0 or (branches and not is_patient):
                self.patience -= symbol - start
                start = symbol
                self.take(arc, symbol, cost, top, 0)
                break
            cost += cython.cast(i64, arc.cost) << TURN_BITS
            if not self.admits(symbol, arc.ahead) or cost + self.rest(arc.ahead) > limit:
                break
            if detour == cython.address(detours[MAX_DETOURS - 1]):
                self.patience -= symbol - start
                start, detour = symbol, detour - 1
                self.turn_off(detour, top)
                is_patient = self.patience >= 0
        self.patience -= symbol + 1 - start
        self.furthest = max(self.furthest, symbol)
        while detour > cython.address(detours[0]):
            detour -= 1
            self.turn_off(detour, top)
        return 0

    def turn_off(self, detour: cython.pointer[cython.const[Detour]], top: EventAt) -> cython.int:
        if 0 < detour.more < self.arc_count:
            self.branch(self.arcs + detour.more, detour.symbol + 1, detour.cost, top, 0)
        return self.branch(self.first_arc(detour.state, EPSILON), detour.symbol, detour.cost, top, 0)

    def fill(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        """The same inside a slot, where the vocabulary rules out most arcs."""
        slot = self.slot
        wants: u32 = WANTS_NOTHING if arc.flags & HAS_EPSILON else 0
        # An open slot or a copy may take any character, and end anywhere.
        anything: u32 = WANTS_NOTHING if slot.kind == OPEN_SLOT and not slot.is_open else NONE
        while True:
            offers: u32 = anything
            if slot.kind == OPEN_SLOT and not self.word.as_bytes:
                run = Run(symbol, arc, wants, filled)
                if not is_unlisted(filled) and not self.copy_into_trie(cython.address(run), anything):
                    if not slot.is_open:
                        self.patience -= run.symbol - symbol
                        return 0
                    run.place = unlisted(length_at(filled))
                    run.symbol += 1
                if is_unlisted(run.place):
                    self.copy_unlisted(cython.address(run))
                self.patience -= run.symbol - symbol
                filled = longer(run.place, run.symbol - symbol)
                symbol, arc, wants = run.symbol, run.arc, run.wants
                if is_unlisted(filled):
                    surplus: i64 = slot.unlisted_cost + slot.character_cost * length_at(filled) - slot.least
                    if cost + self.rest(arc.ahead) + surplus > self.limit:
                        return 0
            if anything != NONE:
                kind = kind_of(cython.address(slot.vocabulary), cell_at(cython.address(slot.vocabulary), filled))
                offers |= kind.children | (WANTS_ENTRY if kind.ends & slot.vocabulary.member else 0)
            self.patience -= 1
            if wants & offers and self.admits_epsilon(symbol, arc.ahead):
                self.branch(self.first_arc(arc.target, EPSILON), symbol, cost, top, filled)
            arc = self.first_arc(arc.target, symbol.label)
            if arc == cython.NULL:
                return 0
            code: u32 = symbol.code
            symbol += 1
            if not arc.flags & COPIES or code == 0 or (self.patience < 0 and (wants & offers or arc.more)):
                return self.branch(arc, symbol, cost, top, filled)
            if arc.more:
                self.branch(self.next_arc(arc), symbol, cost, top, filled)
            if not offers >> (code & CHILD_BITS) & 1 or not self.admits(symbol, arc.ahead):
                return 0
            wants = target_wants(arc)
            cost += cython.cast(i64, arc.cost) << TURN_BITS
            filled = self.spell(filled, code)
            if filled == STUCK:
                return 0

    def copy_into_trie(self, run: cython.pointer[Run], offered: u32) -> cython.bint:
        """Copies input for as long as nothing else can happen. This is the hottest loop.

        Returns False if the vocabulary does not go on with the symbol that the run's arc reads.
        """
        trie = cython.address(self.slot.vocabulary)
        symbol, arc, wants, place = run.symbol, run.arc, run.wants, run.place
        member, cell = trie.member, cell_at(trie, place)
        kind = kind_of(trie, cell)
        lives: cython.bint = True
        while True:
            if wants & (offered | kind.children) or (kind.ends & member and wants & WANTS_ENTRY):
                if self.admits_epsilon(symbol, arc.ahead):
                    break
            following = self.first_arc(arc.target, symbol.label)
            code: u32 = symbol.code
            if following == cython.NULL or not following.flags & PLAIN or code == 0:
                break
            arc, wants = following, target_wants(following)
            lives = False
            below = cell_below(trie, cell, code)
            if not below:
                break
            cell = trie.cells[below]
            kind = kind_of(trie, cell)
            if not kind.below & member:
                break
            lives, place = True, moved(trie, place, below)
            symbol += 1
        run[0] = Run(symbol, arc, wants, place)
        return lives

    def copy_unlisted(self, run: cython.pointer[Run]) -> cython.int:
        symbol, arc = run.symbol, run.arc
        while not (arc.flags & HAS_EPSILON and self.admits_epsilon(symbol, arc.ahead)):
            following = self.first_arc(arc.target, symbol.label)
            if following == cython.NULL or not following.flags & PLAIN or symbol.code == 0:
                break
            arc = following
            symbol += 1
        run.symbol, run.arc, run.wants = symbol, arc, WANTS_NOTHING if arc.flags & HAS_EPSILON else 0
        return 0

    def branch(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        """Takes `arc` and the others with its label."""
        while arc != cython.NULL:
            self.take(arc, symbol, cost, top, filled)
            arc = self.next_arc(arc)
        return 0

    def take(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        self.patience -= 1
        if not self.admits(symbol, arc.ahead) or arc.flags & GUARDS & ~symbol.flags:
            return 0
        if self.futures == cython.NULL and symbols_needed(arc) > max(self.end - symbol, 0):
            return 0
        return self.cross(arc, symbol, cost, top, filled)

    def cross(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        """Takes one arc, whose input has been read, and does what its output says."""
        flags: u32 = arc.flags
        output: u32 = arc.output
        position: u32 = symbol - self.symbols
        cost += cython.cast(i64, arc.cost) << TURN_BITS
        if position > self.word.length:  # it read END
            if self.slot == cython.NULL and cost <= self.limit:
                if self.is_best_first:
                    self.best, self.limit = self.reached + cost, cost
                top[0] = Event(0, position - 1, NONE, 0)
                self.add_edge(END_JUNCTION, cost, top)
            return 0
        if flags & (COPIES | READS):
            if not position:
                return 0
            if flags & COPIES:
                output = symbol[-1].code or self.model.echo
        top[0] = Event(output, position, NONE, flags & (CUT | READS))
        if output >= MARK:
            if output - MARK >= self.mark_count:
                return 0
            mark = self.marks + (output - MARK)
            if mark.kind == CLOSE_SLOT:
                return self.close_slot(arc, symbol, cost, top, filled) if self.slot == self.marks + mark.opener else 0
            cost += mark.bias
            if mark.kind == OPEN_SLOT or mark.kind == OPEN_COPY:
                if cost + self.rest(arc.ahead) > self.limit or not self.may_fill(mark, arc, symbol):
                    return 0
                if self.slot == cython.NULL and (mark.kind == OPEN_SLOT or self.captured() != NONE):
                    self.slot = mark
                    # A slot that takes anything branches everywhere, so it waits until nothing cheaper is left.
                    if mark.is_blind and self.is_best_first:
                        self.arrive(arc, symbol, cost, top, 0)
                    else:
                        self.go_on(arc, symbol, cost, top, 0)
                    self.slot = cython.NULL
                return 0
            if mark.kind == BOUNDARY and self.slot != cython.NULL:
                return 0
            if mark.kind != ECHO:
                return self.go_on(arc, symbol, cost, top, filled)
            code = self.last_other(symbol)
            if code == NONE:
                return 0
            top.output = output = code or output  # 0 would mean no output, so a NUL stays a mark
        if output and self.slot != cython.NULL:
            filled = self.spell(filled, output)
            if filled == STUCK:
                return 0
        return self.go_on(arc, symbol, cost, top, filled)

    def may_fill(self, slot: MarkAt, arc: ArcAt, symbol: SymbolAt) -> cython.bint:
        """Whether the slot that `arc` opens can have a word here. Slots that share a trie share the lookup."""
        if slot.is_open or slot.kind == OPEN_COPY or slot.least == UNREACHED:
            return slot.least != UNREACHED
        exit: u32 = REWRITES if self.model.exits == cython.NULL else self.model.exits[state_of(arc.ahead)]
        if exit >= REWRITES:
            return True
        if self.matched_at != symbol or self.matched_in != slot.vocabulary.cells:
            self.matched_at, self.matched_in = symbol, slot.vocabulary.cells
            self.match_count = find_matches(cython.address(slot.vocabulary), symbol, self.matches)
            self.patience -= self.match_count
        for index in range(self.match_count):
            found = self.matches[index]
            if found.members & slot.vocabulary.member and found.length >= slot.min_length:
                if exit == SEVERAL_EXITS or self.admits(symbol + found.length, exit):
                    return True
        return self.match_count == MAX_MATCHES

    def go_on(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        if cost + self.rest(arc.ahead) > self.limit:
            return 0
        if arc.flags & MERGE or self.patience < 0 or top - self.trail >= MAX_TRAIL:
            return self.arrive(arc, symbol, cost, top, filled)
        if self.slot == cython.NULL:
            if self.futures != cython.NULL and self.first_arc(arc.target, symbol.label) == cython.NULL:
                return self.branch(self.first_arc(arc.target, EPSILON), symbol, cost, top + 1, 0)
            return self.walk(arc, symbol, cost, top + 1)
        return self.fill(arc, symbol, cost, top + 1, filled)

    def close_slot(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        slot = self.slot
        if slot.kind == OPEN_COPY:
            captured = cython.cast(cython.pointer[u32], self.captures.data) + self.capture
            return self.leave_slot(arc, symbol, cost, top) if filled == captured[CAPTURE_LENGTH] else 0
        if length_at(filled) < slot.min_length:
            return 0
        trie = cython.address(slot.vocabulary)
        entry: u32 = NONE if is_unlisted(filled) else next_entry(trie, filled, NONE)
        if entry == NONE and slot.is_open:
            return self.leave_slot(
                arc, symbol, cost + slot.unlisted_cost + slot.character_cost * length_at(filled), top
            )
        while entry != NONE:  # each entry of a key is a reading of its own
            top.entry = entry
            self.leave_slot(arc, symbol, cost + scaled(cost_of(trie, entry), slot.scale), top)
            entry = next_entry(trie, filled, entry)
        return 0

    def leave_slot(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt) -> cython.int:
        slot, capture, closing = self.slot, self.capture, self.closing
        if self.model.has_copy and slot.kind == OPEN_SLOT:
            self.closing = top
        self.slot = cython.NULL
        self.go_on(arc, symbol, cost, top, 0)
        self.slot, self.capture, self.closing = slot, capture, closing
        return 0

    def spell(self, filled: u64, code: u32) -> u64:
        """Adds a character to the slot, or returns STUCK."""
        if self.slot.kind == OPEN_COPY:
            captured = cython.cast(cython.pointer[u32], self.captures.data) + self.capture
            is_next: cython.bint = filled < captured[CAPTURE_LENGTH] and captured[CAPTURE_HEADER + filled] == code
            return filled + 1 if is_next else STUCK
        if not is_unlisted(filled):
            filled = child(cython.address(self.slot.vocabulary), filled, code)
        if is_unlisted(filled) and not self.slot.is_open:
            return STUCK
        return longer(filled, not self.word.as_bytes or not is_continuation(code))

    def last_other(self, symbol: SymbolAt) -> u32:
        """`[other]` writes the character that `[other]` last read."""
        while symbol > self.symbols:
            symbol -= 1
            self.patience -= 1
            if symbol.label == OTHER:
                return symbol.code
        return NONE

    def captured(self) -> i64:
        """Where the text of the last slot is stored. Most words never need it, so it is not stored before."""
        if self.closing != cython.NULL:
            self.capture = self.capture_slot(self.marks + self.marks[self.closing.output - MARK].opener, self.closing)
            self.closing = cython.NULL
        return self.capture

    def capture_slot(self, slot: MarkAt, top: cython.pointer[cython.const[Event]]) -> i64:
        """Stores what the slot holds up to and including the event `top`, and returns where."""
        junction = self.lattice.junctions + self.origin
        start: u32 = self.captures.size // cython.sizeof(u32)
        first = top
        while first >= self.trail and not (first.output >= MARK and self.marks + (first.output - MARK) == slot):
            first -= 1
        position: u32 = first.position if first >= self.trail else junction.position
        earlier: u32 = 0
        if first < self.trail:  # the slot was opened before this edge
            earlier = cython.cast(cython.pointer[u32], self.captures.data)[junction.capture + CAPTURE_LENGTH]
        self.captures.reserve(cython.sizeof(u32) * (CAPTURE_HEADER + earlier + top.position - position + TRAIL_ROOM))
        captured = cython.cast(cython.pointer[u32], self.captures.data) + start
        text = captured + CAPTURE_HEADER
        for index in range(earlier):
            text[index] = cython.cast(cython.pointer[u32], self.captures.data)[
                junction.capture + CAPTURE_HEADER + index
            ]
        length: u32 = earlier
        while first < top:
            first += 1
            while position + (first.flags & READS != 0) < first.position:
                text[length] = self.symbols[position].code
                length += 1
                position += 1
            position = first.position
            text[length] = first.output
            length += 0 < first.output < MARK
        text_hash: u64 = 1
        for index in range(length):
            text_hash = stirred(text_hash, text[index])
        captured[CAPTURE_HASH_LOW], captured[CAPTURE_HASH_HIGH] = text_hash, text_hash >> 32
        captured[CAPTURE_LENGTH] = length
        self.captures.size += cython.sizeof(u32) * (CAPTURE_HEADER + length)
        return start

    def arrive(self, arc: ArcAt, symbol: SymbolAt, cost: i64, top: EventAt, filled: u64) -> cython.int:
        """Ends the edge at the junction for all that the rest of the search depends on."""
        origin = self.lattice.junctions + self.origin
        here = cython.declare(Junction)
        here.ahead = arc.ahead
        here.state, here.position, here.capture = arc.target, symbol - self.symbols, self.captured()
        here.turns = origin.turns if origin.position == here.position else 0
        if arc.flags & TURN:
            if here.turns >= self.turn_limit:
                return 0
            here.turns += 1
            cost += 1  # in the TURN_BITS, so that of two equal paths the one with fewer turns wins
        here.slot_number = here.filled = here.text_hash = 0
        if self.slot != cython.NULL:
            here.slot_number, here.filled = self.slot - self.marks + 1, filled
            if self.slot.kind == OPEN_SLOT:
                # Paying for an unlisted word's length now lets paths that began the slot at different places merge.
                if is_unlisted(filled) and length_at(filled) > self.slot.min_length:
                    cost += self.slot.character_cost * cython.cast(i64, length_at(filled) - self.slot.min_length)
                    here.filled = unlisted(self.slot.min_length)
                if self.model.has_copy:
                    here.capture = self.capture_slot(self.slot, top)
        if here.capture != NONE:  # what a later copy must match
            captured = cython.cast(cython.pointer[u32], self.captures.data) + here.capture
            here.text_hash = cython.cast(u64, captured[CAPTURE_HASH_HIGH]) << 32 | captured[CAPTURE_HASH_LOW]
        target = self.lattice.find_or_add(cython.address(here))
        if self.is_best_first:
            known = self.lattice.junctions + target
            if self.reached + cost > known.reached:
                return 0
            if self.reached + cost < known.reached:
                known.reached = self.reached + cost
                self.lattice.schedule(target, known.reached + self.rest(arc.ahead))
        return self.add_edge(target, cost, top)

    def add_edge(self, target: u32, cost: i64, top: EventAt) -> cython.int:
        if self.lattice.event_count > MAX_PATIENT_EVENTS:  # many long trails that differ only in their ends
            self.patience = min(self.patience, -1)
        return self.lattice.add_edge(self.origin, target, cost, self.trail, top + 1 - self.trail)
