"""Weighted AT&T text for HFST."""

from collections.abc import Sequence
from pathlib import Path

from morphloom.export.job import Job, Written, as_lines, run_program
from morphloom.export.toolchains.att import States, grouped, save_att


def write(job: Job) -> Written:
    states = States(job)
    command = (
        f"hfst-txt2fst {job.quoted('.att')} | hfst-fst2fst -w -o {job.quoted('.hfstol')}\n"
        f"echo WORD | hfst-optimized-lookup -n 1 {job.quoted('.hfstol')}"
    )
    return Written([save_att(job, states.rows(), states.symbols, "@_SPACE_@")], command, states.limits)


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    run_program("hfst-txt2fst", job.path(".att").absolute(), "-o", scratch / "a.hfst", package="hfst")
    run_program("hfst-fst2fst", "-w", scratch / "a.hfst", "-o", scratch / "a.hfstol", package="hfst")
    output = run_program(
        "hfst-optimized-lookup", "-n", "1", scratch / "a.hfstol", package="hfst", stdin=as_lines(words)
    )
    return [[row[1] for row in rows if row[-1] != "+?"] for rows in grouped(output)]
