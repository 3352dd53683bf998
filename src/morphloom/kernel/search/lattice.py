"""The paths of one word: junctions, where paths meet, and edges between them."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.morphloom.kernel.base.buffer import Buffer
from cython.cimports.morphloom.kernel.base.types import MIX, NONE, TURN_BITS, i64, u32, u64
from cython.cimports.morphloom.kernel.search.records import (
    END_JUNCTION,
    FIRST_INNER_JUNCTION,
    START_JUNCTION,
    UNREACHED,
    Edge,
    Event,
    Junction,
    Task,
)
from cython.cimports.morphloom.kernel.tables.rule import CUT

MAX_JUNCTIONS = cython.declare(u32, 2_000_000)
MAX_EDGES = cython.declare(u32, 4_000_000)
MAX_EVENTS = cython.declare(u32, 8_000_000)
FIRST_BUCKETS = cython.declare(u32, 32)


class Lattice:
    """Past its limits it sets `exhausted` and ignores what is added."""

    def __init__(self) -> None:
        self.junction_storage, self.edge_storage = Buffer(), Buffer()
        self.event_storage, self.bucket_storage, self.task_storage = Buffer(), Buffer(), Buffer()
        self.buckets = cython.cast(
            cython.pointer[u32], self.bucket_storage.refill(cython.sizeof(u32) * FIRST_BUCKETS, 0)
        )
        self.grow(0)

    def reset(self, start: u32, ahead: u32) -> cython.int:
        self.exhausted = False
        self.edge_count = self.event_count = self.task_count = 0
        self.junction_count = FIRST_INNER_JUNCTION
        self.junctions[START_JUNCTION] = self.junctions[END_JUNCTION] = Junction(
            0, 0, 0, start, ahead, 0, 0, 0, NONE, 0, NONE, 0, NONE
        )
        self.bucket_count = FIRST_BUCKETS
        memset(self.buckets, 0, cython.sizeof(u32) * FIRST_BUCKETS)
        return 0

    def grow(self, events: u32) -> cython.int:
        if self.junction_count > MAX_JUNCTIONS or self.edge_count > MAX_EDGES or self.event_count > MAX_EVENTS:
            self.exhausted = True
            return 0
        self.junction_storage.size = self.junction_count * cython.sizeof(Junction)
        self.edge_storage.size = self.edge_count * cython.sizeof(Edge)
        self.event_storage.size = self.event_count * cython.sizeof(Event)
        self.junction_storage.reserve(2 * cython.sizeof(Junction))
        self.edge_storage.reserve(cython.sizeof(Edge))
        self.event_storage.reserve(events * cython.sizeof(Event))
        self.junctions = cython.cast(cython.pointer[Junction], self.junction_storage.data)
        self.edges = cython.cast(cython.pointer[Edge], self.edge_storage.data)
        self.events = cython.cast(cython.pointer[Event], self.event_storage.data)
        self.junction_room = min(self.junction_storage.capacity // cython.sizeof(Junction), MAX_JUNCTIONS + 1)
        self.edge_room = min(self.edge_storage.capacity // cython.sizeof(Edge), MAX_EDGES + 1)
        # The margin is more than a trail, so that the edge that passes the limit still fits.
        self.event_room = min(self.event_storage.capacity // cython.sizeof(Event), MAX_EVENTS + 1024)
        return 0

    def bucket(self, junction: cython.pointer[cython.const[Junction]]) -> cython.pointer[u32]:
        key: u64 = (cython.cast(u64, junction.state) << 32 | junction.position << TURN_BITS | junction.turns) * MIX
        key = (key ^ (key >> 32) ^ junction.filled ^ junction.text_hash) * MIX
        return self.buckets + ((key >> 36) & (self.bucket_count - 1))  # the high bits are mixed best

    def find_or_add(self, wanted: cython.pointer[cython.const[Junction]]) -> u32:
        bucket = self.bucket(wanted)
        found: u32 = bucket[0]
        while found:
            known = self.junctions + found
            if (
                known.position == wanted.position
                and known.state == wanted.state
                and known.turns == wanted.turns
                and known.slot_number == wanted.slot_number
                and known.filled == wanted.filled
                and known.text_hash == wanted.text_hash
            ):
                return found
            found = known.next_in_bucket
        if self.junction_count == self.junction_room:
            self.grow(0)
        if self.exhausted:
            return END_JUNCTION
        found = self.junction_count
        self.junction_count += 1
        added = self.junctions + found
        added.filled, added.text_hash, added.state = wanted.filled, wanted.text_hash, wanted.state
        added.position, added.slot_number, added.turns = wanted.position, wanted.slot_number, wanted.turns
        added.ahead, added.reached = wanted.ahead, UNREACHED
        added.capture, added.last_edge, added.waiting, added.best = wanted.capture, NONE, 0, NONE
        added.next_in_bucket, bucket[0] = bucket[0], found
        if self.junction_count > self.bucket_count:
            self.bucket_count *= 4
            self.buckets = cython.cast(
                cython.pointer[u32], self.bucket_storage.refill(cython.sizeof(u32) * self.bucket_count, 0)
            )
            for index in range(FIRST_INNER_JUNCTION, self.junction_count):
                bucket = self.bucket(self.junctions + index)
                self.junctions[index].next_in_bucket, bucket[0] = bucket[0], index
        return found

    def schedule(self, junction: u32, promise: i64) -> cython.int:
        """Adds to a binary heap of tasks."""
        if (self.task_count + 1) * cython.sizeof(Task) > self.task_storage.capacity:
            self.task_storage.size = self.task_count * cython.sizeof(Task)
            self.task_storage.reserve(cython.sizeof(Task))
        tasks = cython.cast(cython.pointer[Task], self.task_storage.data)
        at: u32 = self.task_count
        self.task_count += 1
        while at and tasks[(at - 1) // 2].promise > promise:
            tasks[at] = tasks[(at - 1) // 2]
            at = (at - 1) // 2
        tasks[at] = Task(promise, junction)
        return 0

    def next_task(self) -> Task:
        """Removes the most promising one."""
        tasks = cython.cast(cython.pointer[Task], self.task_storage.data)
        self.task_count -= 1
        first, last = tasks[0], tasks[self.task_count]
        at: u32 = 0
        while 2 * at + 1 < self.task_count:
            below: u32 = 2 * at + 1
            below += tasks[below + 1].promise < tasks[below].promise
            if tasks[below].promise >= last.promise:
                break
            tasks[at] = tasks[below]
            at = below
        tasks[at] = last
        return first

    def add_edge(
        self, source: u32, target: u32, cost: i64, trail: cython.pointer[cython.const[Event]], length: u32
    ) -> cython.int:
        if self.edge_count == self.edge_room or self.event_count + length > self.event_room:
            self.grow(length)
        if self.exhausted:
            return 0
        events = self.events + self.event_count
        cuts: u32 = 0
        for index in range(length):
            events[index] = trail[index]
            cuts += trail[index].flags & CUT != 0
        self.edges[self.edge_count] = Edge(
            cost, source, self.junctions[target].last_edge, self.event_count, length, cuts
        )
        self.junctions[target].last_edge = self.edge_count
        self.edge_count += 1
        self.event_count += length
        return 0
