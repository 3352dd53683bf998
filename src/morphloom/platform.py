"""What differs between Linux, macOS and Windows. Every run imports this, so each function imports what it needs."""

import os
import sys

from morphloom.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import IO

FOLDER_ENDS = ("/", os.sep)
SECONDS_BETWEEN_LOOKS = 0.001  # at a pipe on Windows
REPLACING_PAUSES = (0.01, 0.03, 0.1, 0.3)  # seconds


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def after_fork_in_child(action: "Callable[[], object]") -> None:
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=action)


def cache_folder() -> str:
    if chosen := os.environ.get("MORPHLOOM_CACHE"):
        return chosen
    from platformdirs import user_cache_dir

    try:
        folder = user_cache_dir("morphloom", appauthor=False)
    except RuntimeError:
        folder = "~"  # as older versions of platformdirs begin it
    if folder.startswith("~"):
        from morphloom.errors import MorphloomError

        raise MorphloomError("this user has no home folder to hold the cache. Name one in MORPHLOOM_CACHE.")
    return folder


def with_slashes(path: str) -> str:
    """A local path as URLs and archives spell it."""
    return path.replace(os.sep, "/")


def relative_path(path: str | os.PathLike[str], start: str | os.PathLike[str]) -> str:
    """With slashes. No relative path leads to another drive, so one there stays absolute."""
    try:
        return with_slashes(os.path.relpath(path, start))
    except ValueError:
        return with_slashes(os.path.abspath(path))


def command_line(arguments: "Sequence[str]") -> str:
    """Quoted for the user's shell."""
    if sys.platform == "win32":
        from subprocess import list2cmdline

        return list2cmdline(arguments)
    import shlex

    return shlex.join(arguments)


def expand_globs(names: "Iterable[str]") -> list[str]:
    """Does what Windows' shells leave to the program. A glob that matches nothing stays, to be reported."""
    if sys.platform != "win32":
        return list(names)
    from glob import glob

    # A bracket is an ordinary character there.
    return [path for name in names for path in sorted(glob(name.replace("[", "[[]"))) or [name]]


def file_identity(file: str | os.PathLike[str] | int, facts: os.stat_result) -> tuple[int, int | str]:
    """The same for all names of a file. Some of Windows' network drives give every file the number 0."""
    if facts.st_ino or isinstance(file, int):
        return facts.st_dev, facts.st_ino
    return facts.st_dev, os.path.normcase(os.path.realpath(file))


def named_descriptor(path: str | os.PathLike[str]) -> int | None:
    """1 for /dev/stdout, and for any other name of that descriptor."""
    if sys.platform == "win32":
        return {"/dev/stdout": 1, "/dev/stderr": 2}.get(with_slashes(os.fspath(path)))
    name = os.path.abspath(path)
    while os.path.exists(name):
        folder, number = os.path.split(name)
        if number.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(number)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def file_contents(path: str | os.PathLike[str]) -> memoryview:
    """Mapped, except on Windows, where a file cannot be replaced or removed for as long as it is."""
    with open(path, "rb") as stream:
        if sys.platform == "win32" or not os.fstat(stream.fileno()).st_size:  # empty, or a pipe
            return memoryview(stream.read())
        import mmap

        return memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))


def read_at(descriptor: int, size: int, offset: int) -> bytes:
    """Leaves the file's position where it was."""
    if sys.platform != "win32":
        return os.pread(descriptor, size, offset)
    position = os.lseek(descriptor, 0, os.SEEK_CUR)
    os.lseek(descriptor, offset, os.SEEK_SET)
    data = os.read(descriptor, size)
    os.lseek(descriptor, position, os.SEEK_SET)
    return data


def copy_permissions(source: str | os.PathLike[str], draft: str | os.PathLike[str]) -> None:
    """Windows has only the read-only flag, which would keep a draft from being removed."""
    if sys.platform != "win32" and os.path.exists(source):
        os.chmod(draft, os.stat(source).st_mode & 0o7777)


def move_over(draft: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """`os.replace`. Windows refuses while either file is open, as a new one often is in a virus scanner."""
    if sys.platform != "win32":
        os.replace(draft, target)
        return
    import errno
    import time

    for pause in (0, *REPLACING_PAUSES):
        time.sleep(pause)
        try:
            os.replace(draft, target)
        except PermissionError:
            continue
        return
    cause = "it is read-only, or open in a program or as standard input. Close it, or name another output"
    raise PermissionError(errno.EACCES, cause, os.fspath(target))


def release_files(error: BaseException) -> None:
    """Closes the files that failed work still holds, since Windows would not remove their folder."""
    if sys.platform == "win32":
        import gc
        import traceback

        traceback.clear_frames(error.__traceback__)
        gc.collect()


def standardise_streams() -> None:
    """Text is written as UTF-8 with LF, whatever the locale. Python turns that into a console's own characters."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    if sys.platform == "win32" and hasattr(sys.stderr, "reconfigure"):  # a code page has few of a message's words
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the reader has gone."""
    import errno

    is_invalid_write = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid_write)


if sys.platform == "win32":

    def ready_streams(streams: "Sequence[IO[bytes]]", seconds: float | None) -> "list[IO[bytes]]":
        """Those that can be read without waiting, as soon as there is one. Only sockets can be waited for here."""
        import time

        start = time.perf_counter()
        while True:
            ready, waited = list(filter(_is_ready, streams)), time.perf_counter() - start
            if ready or (seconds is not None and waited >= seconds):
                return ready
            # A pipe holds 4 kB, so sleeping after each read would hold up a quick writer.
            time.sleep(0 if waited < SECONDS_BETWEEN_LOOKS else SECONDS_BETWEEN_LOOKS)

    def _is_ready(stream: "IO[bytes]") -> bool:
        import _winapi
        import msvcrt

        try:
            return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(stream.fileno()))[0])
        except OSError:  # a pipe that has ended, a file or a console
            return not stream.isatty()

else:

    def ready_streams(streams: "Sequence[IO[bytes]]", seconds: float | None) -> "list[IO[bytes]]":
        """Those that can be read without waiting, as soon as there is one."""
        import select

        poll = select.poll()  # `select.select` fails in a process with a thousand open files
        for stream in streams:
            poll.register(stream, select.POLLIN)
        events = poll.poll(None if seconds is None else 1000 * seconds)
        ready = [descriptor for descriptor, event in events if event != select.POLLNVAL]  # a terminal on macOS
        return [stream for stream in streams if stream.fileno() in ready]
