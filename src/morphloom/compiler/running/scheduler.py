"""Groups steps into jobs, and runs in parallel those whose results are needed and not stored."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from morphloom.compiler.diagnostics import Place, error_at, warning_at
from morphloom.compiler.planning.plan import Plan
from morphloom.compiler.planning.steps import Step
from morphloom.compiler.running.messages import Instruction, Job, Note, Result
from morphloom.compiler.running.pool import Pool, Worker, WorkerEnded
from morphloom.compiler.running.store import Store
from morphloom.progress import Progress

# A job costs a round trip and a file, so cheap steps are done again by each job that needs them.
WORTH_A_JOB = 100
ALWAYS_A_JOB = frozenset(("analyzer", "cdrewrite", "load", "optimize", "string_file"))
CHEAP = frozenset(("closure", "concat", "cross", "feature", "invert", "project", "strings", "union", "weigh"))


def compute(plan: Plan, goals: Sequence[Step], store: Store | None, pool: Pool) -> tuple[list[bytes], list[str]]:
    """The goals' FSTs as OpenFst binaries, and the warnings about them. The plan's assertions are checked too."""
    roots = [*plan.assertions, *goals]
    schedule = _Schedule(plan, roots, store)
    with Progress("Compiling rules", len(schedule.bodies), unit="step") as progress:
        results = schedule.run(pool, progress)
    notes = dict.fromkeys(note for step in goals for note in results[step].notes)
    # A function can raise one doubt for each of its calls; the first is enough.
    warnings: dict[Place, str] = {}
    for note in notes:
        step = plan.graph.steps[note.key]
        if (place := _place(step, note)) not in warnings:
            warnings[place] = warning_at(place, _wording(note, plan.generated), step.origin)
    return [results[step].data for step in goals], list(warnings.values())


def _count_uses(steps: Sequence[Step], roots: Sequence[Step]) -> Counter[Step]:
    uses = Counter(roots)
    for step in reversed(steps):
        if step in uses:
            uses.update(step.operands)
    return uses


def flatten_unions(steps: Sequence[Step], roots: Sequence[Step]) -> None:
    """A union that grows rule by rule would otherwise be copied for each."""
    uses = _count_uses(steps, roots)
    for step in reversed(steps):
        if step.operation == "union" and step in uses:
            members, pending = [], list(reversed(step.operands))
            while pending:
                if (member := pending.pop()).operation == "union" and uses[member] == 1:
                    del uses[member]
                    pending += reversed(member.operands)
                else:
                    members.append(member)
            step.operands = members


def job_ends(steps: Sequence[Step], roots: Sequence[Step]) -> set[Step]:
    """The steps that end a job: those that are slow, and those that are named or shared and have work behind them."""
    uses = _count_uses(steps, roots)
    ends, effort = set(roots), dict[Step, int]()
    for step in filter(uses.__contains__, steps):
        own = 1 + len(step.arguments) // 4 if step.operation in CHEAP else WORTH_A_JOB
        effort[step] = own + sum(effort[operand] for operand in step.operands if operand not in ends)
        if step.operation in ALWAYS_A_JOB or effort[step] >= WORTH_A_JOB and (step.is_named or uses[step] > 1):
            ends.add(step)
    return ends


class _Schedule:
    def __init__(self, plan: Plan, roots: Sequence[Step], store: Store | None) -> None:
        self.plan, self.roots, self.store = plan, set(roots), store
        self.steps = list(plan.graph.steps.values())
        self.positions = {step: position for position, step in enumerate(self.steps)}
        flatten_unions(self.steps, roots)
        self.ends = job_ends(self.steps, roots)
        self.results: dict[Step, Result] = {}
        self.bodies: dict[Step, list[Step]] = {}  # each job that must run, by its last step
        self.inputs: dict[Step, list[Step]] = {}
        self.users: dict[Step, set[Step]] = defaultdict(set)  # the unfinished jobs that need a result
        self.depths: dict[Step, int] = {}
        for step in reversed(self.steps):
            if step in self.roots or step in self.users:
                self._need(step)
        self.awaited = {end: sum(step not in self.results for step in self.inputs[end]) for end in self.bodies}
        self.ready = sorted(self._priority(end) for end, count in self.awaited.items() if not count)

    def run(self, pool: Pool, progress: Progress) -> dict[Step, Result]:
        idle: list[Worker] = []
        busy: dict[Worker, Step] = {}
        while self.ready or busy:
            while self.ready and idle:
                worker, end = idle.pop(), self.steps[heapq.heappop(self.ready)[1]]
                busy[worker] = end
                worker.send(self._job(end))
            pool.grow(len(busy) + len(self.ready))
            for worker in pool.wait():
                try:
                    answer = worker.receive()
                except WorkerEnded as cause:
                    name, place = busy.get(worker, next(iter(self.bodies))).origin
                    raise error_at(place, f"the rule {name} {cause}") from None
                if isinstance(answer, Note):
                    step = self.plan.graph.steps[answer.key]
                    raise error_at(_place(step, answer), _wording(answer, self.plan.generated), step.origin)
                if answer is not None:
                    self._finish(busy.pop(worker), answer)
                    progress.advance()
                idle.append(worker)
        return self.results

    def _need(self, end: Step) -> None:
        if self.store and (entry := self.store.get(end.key)):
            self.results[end] = Result(entry[1], [Note(*note) for note in entry[0]])
            return
        body, seen = [end], {end}
        for step in body:
            fresh = [operand for operand in dict.fromkeys(step.operands) if operand not in seen]
            seen.update(fresh)
            body += (operand for operand in fresh if operand not in self.ends)
        self.bodies[end] = sorted(body, key=self.positions.__getitem__)
        self.inputs[end] = sorted(seen.difference(body), key=self.positions.__getitem__)
        self.depths[end] = 1 + max((self.depths[user] for user in self.users[end]), default=0)
        for step in self.inputs[end]:
            self.users[step].add(end)

    def _priority(self, end: Step) -> tuple[int, int]:
        """The longest chain of waiting jobs goes first."""
        return -self.depths[end], self.positions[end]

    def _job(self, end: Step) -> Job:
        instructions = [
            Instruction(step.key, step.operation, [operand.key for operand in step.operands], step.arguments)
            for step in self.bodies[end]
        ]
        return Job(instructions, {step.key: self.results[step].data for step in self.inputs[end]})

    def _finish(self, end: Step, result: Result) -> None:
        inherited = [note for step in self.inputs[end] for note in self.results[step].notes]
        notes = list(dict.fromkeys(inherited + result.notes))
        if end.operation.startswith("assert"):  # it has been told what to expect
            notes = [note for note in notes if not note.is_emptiness]
        self.results[end] = Result(result.data, notes)
        if self.store:
            self.store.put(end.key, notes, result.data)
        for step in self.inputs[end]:
            self.users[step].remove(end)
            if not self.users[step] and step not in self.roots:
                del self.results[step]
        for user in self.users[end]:
            self.awaited[user] -= 1
            if not self.awaited[user]:
                heapq.heappush(self.ready, self._priority(user))


def _place(step: Step, note: Note) -> Place:
    return Place(step.table, note.line, 1) if step.table and note.line else step.place


def _wording(note: Note, generated: Mapping[str, int]) -> str:
    return note.message.translate({label: f"[{name}]" for name, label in generated.items()})
