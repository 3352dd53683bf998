"""A process that runs jobs. OpenFst cannot be interrupted or held to a limit, but a process can."""

import gc
import os
import pickle
import sys

import pynini

from morphloom.compiler.operations import OPERATIONS
from morphloom.compiler.operations.context import Context, Fault
from morphloom.compiler.running.limits import confine, limit_time
from morphloom.compiler.running.messages import OUT_OF_MEMORY, Job, Note, Result

PYNINI_ERRORS = (pynini.FstOpError, pynini.FstArgError, pynini.FstIOError, pynini.FstStringCompilationError)


def run_job(job: Job, arc_type: str) -> Result | Note:
    """A Note is an error. If its message is empty, OpenFst has written the cause to standard error."""
    fsts = {key: pynini.Fst.read_from_string(data) for key, data in job.inputs.items()}
    last_users = {operand: step.key for step in job.instructions for operand in step.operands}
    notes: list[Note] = []
    for key, operation, operands, arguments in job.instructions:
        try:
            fsts[key] = OPERATIONS[operation](Context(key, arc_type, notes), *map(fsts.get, operands), *arguments)
        except Fault as fault:
            return Note(key, *fault.args)
        except PYNINI_ERRORS:
            return Note(key, "")
        if fsts[key].properties(pynini.ERROR, False) == pynini.ERROR:
            return Note(key, "")
        for operand in operands:
            if last_users[operand] == key:
                fsts.pop(operand, None)
    return Result(fsts[key].write_to_string(), notes)


def serve(arc_type: str, megabytes: int, seconds: float) -> None:
    """Answers each pickled job on standard input, after a None that says that it is ready."""
    confine(megabytes)
    gc.disable()  # jobs make no cycles
    answer: Result | Note | None = None
    try:
        while True:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            job = pickle.load(sys.stdin.buffer)
            limit_time(seconds)
            answer = run_job(job, arc_type)
            limit_time(None)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
