"""Starts workers, talks to them and ends them.

They are plain subprocesses: forking is unsafe beside threads, and multiprocessing would run the main module again.
"""

import os
import pickle
import re
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Self, cast

from morphloom.compiler.options import Options
from morphloom.compiler.running.limits import ran_out_of_time, was_killed
from morphloom.compiler.running.messages import OUT_OF_MEMORY, Job, Note, Result
from morphloom.platform import ready_streams, usable_cores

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
        # On Windows a full pipe would hold the worker up.
        log = TemporaryFile() if sys.platform == "win32" else None  # noqa: SIM115
        command = [sys.executable, "-P", "-c", script]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log or pipe)
        self._errors = cast(IO[bytes], log or self._process.stderr)
        self._jobs, self.answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)

    def send(self, job: Job) -> None:
        with suppress(OSError):  # `receive` will tell why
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
        errors, text = self._errors, b""
        if not errors.closed:
            if sys.platform == "win32":
                errors.seek(0)
            else:  # a process that another thread forked may hold the pipe open
                os.set_blocking(errors.fileno(), False)
            text = errors.read() or b""
        for stream in (self._jobs, self.answers, errors):
            with suppress(OSError):
                stream.close()
        return text.decode(errors="replace")

    def _cause_of_death(self) -> str:
        errors, status = self.stop().strip(), self._process.returncode
        advice = "Optimize its parts first, or compose them with a smaller input"
        if ran_out_of_time(status, errors):
            return f"was stopped at the limit of {self._options.max_seconds:g} s. {advice}; or raise --max-seconds."
        if status == OUT_OF_MEMORY or re.search("bad_alloc|length_error|MemoryError|allocate memory", errors):
            return f"was stopped at the limit of {self._options.max_megabytes} MB. {advice}; or raise --max-megabytes."
        if was_killed(status):
            return f"was killed, probably because the machine ran out of memory. {advice}; or use fewer --threads."
        return f"could not be compiled: {errors.splitlines()[-1] if errors else f'OpenFst ended with status {status}'}."


class Pool:
    """The first worker starts at once, so that it imports pynini while the grammar is being parsed."""

    def __init__(self, options: Options) -> None:
        self._options, self._size = options, options.threads or min(usable_cores(), MOST_WORKERS)
        self._workers: list[Worker] = []

    def __enter__(self) -> Self:
        self.grow(1)
        return self

    def __exit__(self, *error: object) -> None:
        for worker in self._workers:
            worker.stop()

    def grow(self, wanted: int) -> None:
        while len(self._workers) < min(wanted, self._size):
            self._workers.append(Worker(self._options))

    def wait(self) -> list[Worker]:
        """The workers that have something to say."""
        ready = ready_streams([worker.answers for worker in self._workers], None)
        return [worker for worker in self._workers if worker.answers in ready]
