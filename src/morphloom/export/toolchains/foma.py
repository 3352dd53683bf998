"""AT&T text for foma, which has no weights."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from morphloom.export.job import Job, Written, as_lines, run_program
from morphloom.export.toolchains.att import States, grouped, save_att

UNWEIGHTED = (
    "foma has no weights, so it gives every analysis in no order, the best among them, and +? if there is none."
)


def _compiling(att: Path, binary: Path) -> list[str]:
    return ["foma", "-q", "-e", f"read att {att}", "-e", f"save stack {binary}", "-s"]


def write(job: Job) -> Written:
    states = States(job, weighted=False)
    path = save_att(job, states.rows(), states.symbols, " ", weighted=False)
    command = f"{shlex.join(_compiling(path, job.path('.foma')))}\necho WORD | flookup -i {job.quoted('.foma')}"
    return Written([path], command, [UNWEIGHTED, *states.limits])


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    run_program(*_compiling(job.path(".att"), scratch / "a.foma"), package="foma")
    output = run_program("flookup", "-i", scratch / "a.foma", package="foma", stdin=as_lines(words))
    return [[row[-1] for row in rows if row[-1] != "+?"] for rows in grouped(output)]
