"""A FAR with one rule, named after the task in capitals."""

from collections.abc import Sequence
from pathlib import Path

from morphloom import __version__
from morphloom.archive.manifest import Manifest
from morphloom.archive.writer import assemble
from morphloom.export.job import Job, Written, as_lines, run_program
from morphloom.export.toolchains.openfst import labelled

PROMPT, ANSWER = "Input string: ", "Output string: "


def _options(job: Job) -> list[str]:
    return [f"--rules={job.task.upper()}", f"--input_mode={job.labels}", f"--output_mode={job.labels}"]


def write(job: Job) -> Written:
    fst, _, limits = labelled(job)
    path = job.save(".far", assemble({job.task.upper(): fst.write_to_string()}, {}, Manifest(morphloom=__version__)))
    return Written(
        [path], f"echo WORD | thraxrewrite-tester --far={job.quoted('.far')} {' '.join(_options(job))}", limits
    )


def answers(job: Job, words: Sequence[str], scratch: Path) -> list[list[str]]:
    command = ["thraxrewrite-tester", f"--far={job.path('.far')}", *_options(job)]
    replies = run_program(*command, package="thrax from conda-forge", stdin=as_lines(words)).split(PROMPT)[1:-1]
    return [[reply.removeprefix(ANSWER).rstrip("\n")] if reply.startswith(ANSWER) else [] for reply in replies]
