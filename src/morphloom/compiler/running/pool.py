"""Starts workers, talks to them and ends them.

They are plain subprocesses: forking is unsafe beside threads, and multiprocessing would run the main module again.
"""

import os
import pickle
import re
import selectors
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import IO, Self, cast

from morphloom.compiler.options import Options
from morphloom.compiler.running.messages import OUT_OF_MEMORY, Job, Note, Result

MOST_WORKERS = 8


class WorkerEnded(Exception):
    """Its message completes the sentence "The rule …"."""


class Worker:
    def __init__(self, options: Options) -> None:
        self._options = options
        path = [os.fspath(entry) for entry in sys.path]
        settings = options.arc_type, options.max_megabytes, options.max_seconds
        script = (
            f"import sys; sys.path[:] = {path!a}; from morphloom.compiler.running.worker import serve; serve{settings}"
        )
        pipe = subprocess.PIPE
        self._process = subprocess.Popen([sys.executable, "-P", "-c", script], stdin=pipe, stdout=pipe, stderr=pipe)
        self._jobs, self.answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def send(self, job: Job) -> None:
        with suppress(BrokenPipeError):  # `receive` will tell why
            pickle.dump(job, self._jobs)
            self._jobs.flush()

    def receive(self) -> Result | Note | None:
        try:
            answer: Result | Note | None = pickle.load(self.answers)
        except (EOFError, pickle.UnpicklingError):
            self._process.wait()
            raise WorkerEnded(self._cause_of_death()) from None
        if isinstance(answer, Note) and not answer.message:
            reason = re.findall("ERROR: (.*)", self.stop()) or ["no reason given"]
            return answer._replace(message=f"OpenFst refuses this: {reason[0]}.")
        return answer

    def stop(self) -> str:
        """Returns what the worker wrote to standard error."""
        self._process.kill()
        self._process.wait()
        errors, text = cast(IO[bytes], self._process.stderr), b""
        if not errors.closed:
            os.set_blocking(errors.fileno(), False)  # a process that another thread forked may hold the pipe open
            text = errors.read() or b""
        for stream in (self._jobs, self.answers, errors):
            with suppress(BrokenPipeError):
                stream.close()
        return text.decode(errors="replace")

    def _cause_of_death(self) -> str:
        errors, status = self.stop().strip(), self._process.returncode
        advice = "Optimize its parts first, or compose them with a smaller input"
        if status == -signal.SIGPROF:
            return f"was stopped at the limit of {self._options.max_seconds:g} s. {advice}; or raise --max-seconds."
        if status == OUT_OF_MEMORY or re.search("bad_alloc|length_error|MemoryError|allocate memory", errors):
            return f"was stopped at the limit of {self._options.max_megabytes} MB. {advice}; or raise --max-megabytes."
        if status == -signal.SIGKILL:
            return f"was killed, probably because the machine ran out of memory. {advice}; or use fewer --threads."
        return f"could not be compiled: {errors.splitlines()[-1] if errors else f'OpenFst ended with status {status}'}."


class Pool:
    """The first worker starts at once, so that it imports pynini while the grammar is being parsed."""

    def __init__(self, options: Options) -> None:
        if find_spec("pynini") is None:
            raise ModuleNotFoundError("compiling a grammar needs pynini", name="pynini")
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._options, self._size = options, options.threads or min(cores, MOST_WORKERS)
        self._selector = selectors.DefaultSelector()
        self._workers: list[Worker] = []

    def __enter__(self) -> Self:
        self.grow(1)
        return self

    def __exit__(self, *error: object) -> None:
        self._selector.close()
        for worker in self._workers:
            worker.stop()

    def grow(self, wanted: int) -> None:
        while len(self._workers) < min(wanted, self._size):
            self._workers.append(worker := Worker(self._options))
            self._selector.register(worker.answers, selectors.EVENT_READ, worker)

    def wait(self) -> list[Worker]:
        """The workers that have something to say."""
        return [key.data for key, _ in self._selector.select()]
