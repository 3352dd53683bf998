"""Turns an FST into the table that the search walks: arcs found by label, each knowing what can follow it."""

import cython
from cython.cimports.libc.math import INFINITY, rint
from cython.cimports.libc.stdlib import qsort
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.platform import prefetch
from cython.cimports.morphloom.kernel.base.types import COST_UNITS, HEADER_BYTES, Bytes, i64, u8, u16, u32
from cython.cimports.morphloom.kernel.building.packer import Packer
from cython.cimports.morphloom.kernel.building.records import (
    INPUT_FLAGS_SHIFT,
    INPUT_LABEL,
    PREFETCHED_ARCS,
    PREFETCHED_STATES,
)
from cython.cimports.morphloom.kernel.tables.graph import Graph
from cython.cimports.morphloom.kernel.tables.rule import (
    COPIES,
    CUT,
    DETOUR_SHIFT,
    END,
    EPSILON,
    FAR,
    FIRST_CHARACTER,
    HAS_EPSILON,
    LOWER,
    MARK,
    MERGE,
    NEEDS_SHIFT,
    OTHER,
    PLAIN,
    READS,
    TITLE,
    TURN,
    UPPER,
    VACANT,
    WANTS_ENTRY,
    WANTS_NOTHING,
    Arc,
    RuleHeader,
    ahead_of,
    future_bytes,
    label_bit,
    symbols_needed,
)

from morphloom.kernel.building.futures import build_futures

# `finished` orders the states so that only an arc that closes an epsilon cycle leads to a later one.
Facts = cython.struct(row=u32, ahead=u32, wants=u32, finished=u32, seen=u8, starts_cycle=u8, opens_slot=u8, detour=u8)
Visit = cython.struct(state=u32, next_arc=u32)

MAX_COST = cython.declare(cython.double, 1e11)
MAX_CHARACTERS = 63_000  # labels have 16 bits, and one in 32 is skipped
NEEDS_PASSES = cython.declare(u32, 2)
MAX_TURNS = cython.declare(u32, 32)
ANY_LABEL = cython.declare(u32, 0xFFFFFFFF)  # as an `ahead`
MAX_INSERTION_SORT = cython.declare(i64, 64)
VACANT_STRETCH = cython.declare(i64, 256)  # cells that are blanked beyond those in use
# An input holds a label in its low half and the arc's flags in its high half. These are not characters.
SPECIAL_INPUTS = {
    "other": OTHER,
    "boundary": CUT << INPUT_FLAGS_SHIFT,
    "lower": LOWER << INPUT_FLAGS_SHIFT,
    "title": TITLE << INPUT_FLAGS_SHIFT,
    "upper": UPPER << INPUT_FLAGS_SHIFT,
}


def build_rule(
    graph: Graph,
    input_side: int,
    inputs: dict,
    outputs: dict,
    copied: dict,
    opening: set,
    closing: set,
    reads_bytes: bool,
) -> Buffer:
    """Returns the table for reading `graph` on `input_side` (0 or 1).

    `inputs` maps each label to a code point or to a name in SPECIAL_INPUTS.
    `outputs` maps each label to a code point or, for mark i, to -1 - i.
    `copied` maps an input label to the output label that stands for the same character.
    `opening` and `closing` hold the output labels that open and close a slot.
    """
    return RuleBuilder(graph, input_side, inputs, outputs, copied, opening, closing).table(reads_bytes)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def by_label(left: cython.p_const_void, right: cython.p_const_void) -> cython.int:
    """An arc that copies comes first, where the search can follow it without leaving a trail."""
    one, other = cython.cast(cython.pointer[Arc], left), cython.cast(cython.pointer[Arc], right)
    return (
        one.label - other.label
        or (other.flags & COPIES) - (one.flags & COPIES)
        or cython.cast(cython.int, one.more - other.more)
    )


@cython.cfunc
def whole_units(weight: cython.double) -> cython.float:
    return rint(max(-MAX_COST, min(weight * COST_UNITS, MAX_COST)))


@cython.final
@cython.cclass
class RuleBuilder:
    graph: Graph
    side: cython.int
    buffers: list
    input_of: cython.pointer[u32]
    output_of: cython.pointer[u32]
    copy_of: cython.pointer[cython.int]
    wanted_by: cython.pointer[u32]
    opens: cython.pointer[u8]
    facts: cython.pointer[Facts]
    needs: cython.pointer[u8]
    label_of: Buffer
    stack: Buffer
    row: Buffer
    cycle_count: u32
    has_slots: cython.bint

    def __init__(
        self, graph: Graph, input_side: int, inputs: dict, outputs: dict, copied: dict, opening: set, closing: set
    ) -> None:
        self.graph, self.side, self.has_slots = graph, input_side, bool(opening)
        self.buffers, self.label_of, self.stack, self.row = [], Buffer(), Buffer(), Buffer()
        self.input_of = cython.cast(cython.pointer[u32], self.zeroed(cython.sizeof(u32) * (graph.highest_label + 1)))
        self.output_of = cython.cast(cython.pointer[u32], self.zeroed(cython.sizeof(u32) * (graph.highest_label + 1)))
        self.copy_of = cython.cast(
            cython.pointer[cython.int], self.zeroed(cython.sizeof(u32) * (graph.highest_label + 1))
        )
        self.wanted_by = cython.cast(cython.pointer[u32], self.zeroed(cython.sizeof(u32) * (graph.highest_label + 1)))
        self.wanted_by[0] = WANTS_NOTHING
        self.opens = cython.cast(cython.pointer[u8], self.zeroed(graph.highest_label + 1))
        self.facts = cython.cast(cython.pointer[Facts], self.zeroed(graph.state_count * cython.sizeof(Facts)))
        self.needs = cython.cast(cython.pointer[u8], self.zeroed(graph.state_count))
        self.stack.reserve(graph.state_count * cython.sizeof(Visit))
        codes = sorted({code for code in inputs.values() if isinstance(code, int)})
        if len(codes) > MAX_CHARACTERS:
            raise ValueError(f"it reads more than {MAX_CHARACTERS:,} different characters")
        label_of = cython.cast(
            cython.pointer[u16], self.label_of.refill(cython.sizeof(u16) * (max(codes, default=0) + 1), 0)
        )
        free_label: u32 = FIRST_CHARACTER
        for code in codes:
            free_label += label_bit(free_label) == label_bit(END)  # END keeps its bit to itself
            label_of[code] = free_label
            free_label += 1
        for label in graph.labels(self.side):
            code = inputs[label]
            self.input_of[label] = label_of[code] if isinstance(code, int) else SPECIAL_INPUTS[code]
            self.copy_of[label] = copied.get(label, -1)
        for label in graph.labels(1 - self.side):
            self.output_of[label] = outputs[label] if outputs[label] >= 0 else MARK - 1 - outputs[label]
            self.opens[label] = label in opening
            self.wanted_by[label] = (
                WANTS_ENTRY if label in closing else WANTS_NOTHING if outputs[label] < 0 else 1 << (outputs[label] & 15)
            )

    @cython.cfunc
    def zeroed(self, size: cython.size_t) -> cython.p_void:
        buffer = Buffer()
        self.buffers.append(buffer)
        return buffer.refill(size, 0)

    @cython.cfunc
    def push(self, state: u32) -> cython.int:
        """There is room, since no state is on the stack twice."""
        cython.cast(cython.pointer[Visit], self.stack.data + self.stack.size)[0] = Visit(state, 0)
        self.stack.size += cython.sizeof(Visit)
        return 0

    @cython.cfunc
    def look_ahead(self) -> cython.int:
        """Finds what each state can read next, and the epsilon cycles, depth first along epsilon arcs."""
        clock: u32 = 0
        for root in range(self.graph.state_count):
            if not self.facts[root].seen:
                self.facts[root].seen = True
                self.push(root)
            while self.stack.size:
                visit = cython.cast(cython.pointer[Visit], self.stack.data + self.stack.size) - 1
                state = self.graph.states[visit.state]
                facts = self.facts + visit.state
                if visit.next_arc == state.arc_count:
                    if state.final_weight < INFINITY:
                        facts.ahead |= label_bit(END)
                    clock += 1
                    facts.finished = clock
                    self.stack.size -= cython.sizeof(Visit)
                    continue
                arc = state.arcs + visit.next_arc
                label: u16 = self.input_of[arc.labels[self.side]]
                if label != EPSILON:
                    facts.ahead |= label_bit(label)
                    visit.next_arc += 1
                    continue
                target = self.facts + arc.target
                if not target.seen:
                    target.seen = True
                    self.push(arc.target)
                    continue
                if not target.finished:
                    self.cycle_count += not target.starts_cycle
                    target.starts_cycle = True
                facts.ahead |= target.ahead if target.finished else ANY_LABEL
                facts.wants |= self.wanted_by[arc.labels[1 - self.side]]
                facts.opens_slot |= target.opens_slot or self.opens[arc.labels[1 - self.side]]
                visit.next_arc += 1
        return 0

    @cython.cfunc
    def measure_needs(self) -> cython.int:
        """Finds how many symbols each state must still read. Every pass can only raise a bound that already holds."""
        needs, states, input_of, side = self.needs, self.graph.states, self.input_of, self.side
        for _ in range(NEEDS_PASSES):
            for back in range(self.graph.state_count):  # targets mostly lie after their sources
                source: u32 = self.graph.state_count - 1 - back
                if states[source].final_weight == INFINITY:
                    least: u32 = FAR
                    for index in range(states[source].arc_count):
                        arc = states[source].arcs + index
                        least = min(least, needs[arc.target] + (input_of[arc.labels[side]] & INPUT_LABEL != EPSILON))
                    needs[source] = least
        return 0

    @cython.cfunc
    def gather(self, source: u32) -> i64:
        """Puts a state's arcs into `row`, sorted by label, with states as targets. A final weight reads END."""
        state = self.graph.states[source]
        if (state.arc_count + 1) * cython.sizeof(Arc) > self.row.capacity:
            self.row.reserve((state.arc_count + 1) * cython.sizeof(Arc))
        arcs, side = cython.cast(cython.pointer[Arc], self.row.data), self.side
        count: i64 = 0
        if state.final_weight < INFINITY:
            arcs[0] = Arc(END, 0, 0, source, ANY_LABEL, 0, whole_units(state.final_weight))
            count = 1
        for index in range(state.arc_count):
            arc = state.arcs + index
            target = self.facts + arc.target
            if arc.weight == INFINITY or not target.ahead:
                continue
            read, written = arc.labels[side], arc.labels[1 - side]
            label: u16 = self.input_of[read]
            flags: u32 = self.input_of[read] >> INPUT_FLAGS_SHIFT | self.needs[arc.target] << NEEDS_SHIFT
            flags |= HAS_EPSILON * (target.wants != 0)
            if label != EPSILON:
                flags |= READS | COPIES * (self.copy_of[read] == written)
            elif target.finished >= self.facts[source].finished:
                flags |= TURN | MERGE
            elif flags & CUT and target.opens_slot:
                flags |= MERGE
            output = target.wants if flags & COPIES else self.output_of[written]
            arcs[count] = Arc(label, flags, output, arc.target, target.ahead, 0, whole_units(arc.weight))
            count += 1
        if count > MAX_INSERTION_SORT:
            for place in range(count):  # C libraries order equal arcs differently, so `more` tells them apart
                arcs[place].more = place
            qsort(arcs, count, cython.sizeof(Arc), by_label)
            for place in range(count):
                arcs[place].more = 0
        for place in range(1, count):  # most rows are short and nearly in order
            moving: i64 = place
            while moving and by_label(arcs + moving - 1, arcs + moving) > 0:
                arcs[moving - 1], arcs[moving] = arcs[moving], arcs[moving - 1]
                moving -= 1
        return count

    def table(self, reads_bytes: bool) -> Buffer:
        self.look_ahead()
        self.measure_needs()
        labels_read = {label: self.input_of[label] & INPUT_LABEL for label in self.graph.labels(self.side)}
        row_width = max(OTHER, max(labels_read.values(), default=0)) + 1
        futures = build_futures(self.graph, self.side, labels_read, row_width) if self.has_slots else None
        future_count, future_table = futures or (0, b"")
        has_futures: cython.bint = future_count
        table, spare, packer = Buffer(), Buffer(), Packer()
        table.refill(HEADER_BYTES, 0)
        table.reserve((self.graph.arc_count * 3 // 2 + self.graph.state_count) * cython.sizeof(Arc))
        vacant = Arc(VACANT, 0, 0, 0, 0, 0, 0)
        table.append(cython.address(vacant), cython.sizeof(Arc))
        labels = cython.cast(cython.pointer[u32], self.zeroed(cython.sizeof(u32) * VACANT))
        blanked: i64 = 1
        for source in range(self.graph.state_count):
            soon = self.graph.states + min(source + PREFETCHED_STATES, self.graph.state_count - 1)
            for index in range(soon.arc_count):
                prefetch(self.facts + soon.arcs[index].target)
            count = self.gather(source)
            arcs = cython.cast(cython.pointer[Arc], self.row.data)
            label_count: i64 = 0
            for index in range(count):
                if index == 0 or arcs[index].label != arcs[index - 1].label:
                    labels[label_count] = arcs[index].label
                    label_count += 1
            if not label_count:
                continue
            row: u32 = packer.place(labels, label_count)
            self.facts[source].row = row
            if blanked < packer.size:  # a stretch at a time
                fresh = cython.cast(
                    cython.pointer[Arc], table.extend((packer.size + VACANT_STRETCH - blanked) * cython.sizeof(Arc))
                )
                for index in range(packer.size + VACANT_STRETCH - blanked):
                    fresh[index] = vacant
                blanked = packer.size + VACANT_STRETCH
            cells = cython.cast(cython.pointer[Arc], table.data + HEADER_BYTES)
            detour: u32 = FAR
            previous: u32 = VACANT
            for index in range(count):
                arc = arcs + index
                is_first = arc.label != previous
                previous = arc.label
                if index + 1 < count and arcs[index + 1].label == arc.label:
                    arc.more = spare.size // cython.sizeof(Arc) + (1 if is_first else 2)
                if arc.label == EPSILON or not is_first:
                    detour = min(detour, symbols_needed(arc) + (arc.label != EPSILON))
                if is_first:
                    arc.flags |= PLAIN if arc.flags & COPIES and not arc.more and arc.cost == 0 else 0
                    cells[row + arc.label] = arc[0]
                else:
                    arc.label = VACANT  # reached through `more` only
                    spare.append(arc, cython.sizeof(Arc))
            self.facts[source].detour = detour
        table.size = HEADER_BYTES + packer.size * cython.sizeof(Arc)
        table.append(spare.data, spare.size)
        arc_count: u32 = (table.size - HEADER_BYTES) // cython.sizeof(Arc)
        cells = cython.cast(cython.pointer[Arc], table.data + HEADER_BYTES)
        has_negative_cost: cython.bint = False
        for index in range(arc_count):
            prefetch(self.facts + cells[min(index + PREFETCHED_ARCS, arc_count - 1)].target)
            has_negative_cost |= cells[index].cost < 0
            if cells[index].ahead:
                cells[index].ahead = ahead_of(cells[index].target) if has_futures else cells[index].ahead
                cells[index].flags |= self.facts[cells[index].target].detour << DETOUR_SHIFT
                cells[index].target = self.facts[cells[index].target].row
            if cells[index].more:
                cells[index].more += packer.size - 1
        start: u32 = self.facts[self.graph.start].row if self.graph.start >= 0 else 0
        cython.cast(cython.pointer[RuleHeader], table.data)[0] = RuleHeader(
            arc_count,
            self.label_of.size // 2,
            start,
            ahead_of(max(self.graph.start, 0)),
            min(self.cycle_count, MAX_TURNS),
            reads_bytes,
            future_count,
            future_bytes(self.graph.state_count),
            row_width,
            has_negative_cost,
        )
        table.append(cython.cast(Bytes, cython.cast(bytes, future_table)), len(future_table))
        table.append(self.label_of.data, self.label_of.size)
        return table
