"""Holds a worker to its limits, as far as the system can. Only Linux limits its memory and ends it with its parent."""

import os
import signal
import sys

if sys.platform == "win32":
    import faulthandler

    def confine(megabytes: int) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on

    def limit_time(seconds: float | None) -> None:
        """By the clock. OpenFst holds the GIL, which this watchdog does not need."""
        if seconds is None:
            faulthandler.cancel_dump_traceback_later()
        else:
            faulthandler.dump_traceback_later(seconds, exit=True)

    def ran_out_of_time(status: int, errors: str) -> bool:
        return "Timeout (" in errors

    def was_killed(status: int) -> bool:
        return False

else:
    import fcntl
    import resource

    def confine(megabytes: int) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
        for fatal in (signal.SIGIO, signal.SIGPROF):
            signal.signal(fatal, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [fatal])
        # Standard error is a pipe that is read only afterwards, so it must not block.
        os.set_blocking(sys.stderr.fileno(), False)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":  # elsewhere SIGIO is not fatal, and this limit leaves out what `malloc` maps
            fcntl.fcntl(sys.stderr, fcntl.F_SETOWN, os.getpid())  # closing the pipe sends SIGIO
            fcntl.fcntl(sys.stderr, fcntl.F_SETFL, os.O_NONBLOCK | os.O_ASYNC)
            soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
            if soft == resource.RLIM_INFINITY or soft > megabytes << 20:
                resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, hard))

    def limit_time(seconds: float | None) -> None:
        """In processor time. The timer's signal ends the process."""
        signal.setitimer(signal.ITIMER_PROF, seconds or 0)

    def ran_out_of_time(status: int, errors: str) -> bool:
        return status == -signal.SIGPROF

    def was_killed(status: int) -> bool:
        return status == -signal.SIGKILL
