"""Runs a function over the blocks of a corpus on several threads, in order and in constant memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack

from morphloom.files import PathLike, open_output
from morphloom.guard import guarded
from morphloom.hints import Any, TypeVar
from morphloom.platform import usable_cores
from morphloom.progress import Progress
from morphloom.text.blocks import Block, naming_bad_bytes, read_blocks, total_size

Result = TypeVar("Result")

MAX_DEFAULT_THREADS = 16  # beyond this, reading and writing are the bottleneck


def default_threads() -> int:
    return min(usable_cores(), MAX_DEFAULT_THREADS)


def map_blocks(
    work: Callable[[Block], Result], blocks: Iterable[Block], threads: int | None = None
) -> Iterator[Result]:
    threads = threads or default_threads()

    def checked(block: Block) -> Result:
        with naming_bad_bytes(block):
            return work(block)

    with ExitStack() as stack:
        pool: Any = None
        running: deque[Any] = deque()
        for block in blocks:
            if threads == 1 or not (block.is_full or running):
                yield checked(block)
                continue
            if pool is None:
                from concurrent.futures import ThreadPoolExecutor  # slow to import

                pool = ThreadPoolExecutor(threads)
                stack.callback(pool.shutdown, wait=False, cancel_futures=True)  # an interrupt must not wait
            running.append(pool.submit(checked, block))
            while len(running) > (3 * threads if block.is_full else 0):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def map_files(
    work: Callable[[Block], Result],
    paths: Sequence[PathLike],
    *,
    encoding: str = "utf-8",
    threads: int | None = None,
    whole_lines: bool = False,
    keep_bom: bool = False,
    show_progress: bool = True,
) -> Iterator[Result]:
    blocks = read_blocks(paths, encoding, whole_lines=whole_lines, keep_bom=keep_bom)
    with Progress("", total_size(paths), delay=1.0 if show_progress else float("inf")) as progress:
        for size, result in map_blocks(lambda block: (len(block.data), work(block)), blocks, threads):
            yield result
            progress.advance(size)


def rewrite_files(
    work: Callable[[Block], bytes | Iterable[bytes]],
    paths: Sequence[PathLike],
    output: PathLike | None,
    *,
    encoding: str = "utf-8",
    threads: int | None = None,
    whole_lines: bool = False,
    keep_bom: bool = False,
) -> None:
    with open_output(output) as stream, guarded(paths):
        # A bar would be torn up by text on the same terminal.
        show_progress = output is not None or not stream.isatty()
        for data in map_files(
            work,
            paths,
            encoding=encoding,
            threads=threads,
            whole_lines=whole_lines,
            keep_bom=keep_bom,
            show_progress=show_progress,
        ):
            stream.writelines([data] if isinstance(data, bytes) else data)
            if output is None:
                stream.flush()
