"""A process that runs jobs. OpenFst cannot be interrupted or held to a limit, but a process can."""

import fcntl
import gc
import os
import pickle
import resource
import signal
import sys

import pynini

from morphloom.compiler.operations import OPERATIONS
from morphloom.compiler.operations.context import Context, Fault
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
    _end_with_parent()
    _limit_memory(megabytes)
    gc.disable()  # jobs make no cycles
    answer: Result | Note | None = None
    try:
        while True:
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
            job = pickle.load(sys.stdin.buffer)
            signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process
            answer = run_job(job, arc_type)
    except MemoryError:
        os._exit(OUT_OF_MEMORY)


def _end_with_parent() -> None:
    """Standard error is a pipe that is read only afterwards. It must not block, and closing it sends SIGIO."""
    fcntl.fcntl(sys.stderr, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(sys.stderr, fcntl.F_SETFL, os.O_NONBLOCK | os.O_ASYNC)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    for fatal in (signal.SIGIO, signal.SIGPROF):
        signal.signal(fatal, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [fatal])


def _limit_memory(megabytes: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY or soft > megabytes << 20:
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, hard))
