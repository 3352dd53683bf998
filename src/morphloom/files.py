"""Opens users' files: compressed or not, and written all or nothing."""

import codecs
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from morphloom.errors import MorphloomError, UsageError, undecodable
from morphloom.guard import note_inputs, writing
from morphloom.hints import IO
from morphloom.platform import FOLDER_ENDS, copy_permissions, move_over, named_descriptor

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def display_name(path: PathLike) -> str:
    return "standard input" if path == STANDARD_STREAM else os.fspath(path)


def compression(path: PathLike) -> str | None:
    """`gz` for a name that ends in .gz, in any letter case."""
    name = os.fspath(path).lower()
    return name.rpartition(".")[2] if name.endswith(COMPRESSED) else None


def is_url(path: PathLike) -> bool:
    return "://" in os.fspath(path) and not os.path.splitdrive(path)[0] and not os.path.exists(path)


def require_local(output: PathLike) -> None:
    if is_url(output):
        raise UsageError(f"{output} is a URL, and only the text commands and `vocab` write to one. Name a local path.")


def names_shards(name: str) -> bool:
    """Whether an input is a folder, a URL or a glob, and not one file."""
    return os.path.isdir(name) or (not os.path.exists(name) and any(sign in name for sign in ("://", "*", "?", "[")))


def names_folder(output: PathLike) -> bool:
    return os.fspath(output).endswith(FOLDER_ENDS) or os.path.isdir(output)


def foreign_file(path: PathLike) -> MorphloomError:
    return MorphloomError(
        f"{path} would be overwritten, and it is not as an earlier run left it. Move it away, or name another folder."
    )


def digest_file(path: PathLike) -> str:
    from hashlib import file_digest  # slow to import

    with open(path, "rb") as stream:
        return file_digest(stream, "sha256").hexdigest()


def open_input(path: PathLike) -> AbstractContextManager[IO[bytes]]:
    note_inputs([0 if path == STANDARD_STREAM else path])
    if path == STANDARD_STREAM:
        return nullcontext(sys.stdin.buffer)
    return _decompressed(path) if compression(path) else open(path, "rb")


@contextmanager
def _decompressed(path: PathLike) -> Iterator[IO[bytes]]:
    from xopen import xopen

    with xopen(path, "rb", threads=0, format=compression(path)) as stream:
        try:
            yield stream
        except MorphloomError:
            raise
        except Exception as error:  # each codec has exceptions of its own
            raise MorphloomError(f"{path} cannot be decompressed: {error}. Copy or compress it again.") from None


def refuse_utf16(data: bytes, source: str, option: str | None) -> None:
    """Without a BOM it can be valid UTF-8, in which no word would be found."""
    if b"\0" not in (start := data[:512]) or start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    for order, high, low in (("le", start[1::2], start[::2]), ("be", start[::2], start[1::2])):
        # In the alphabets up to Bengali, each character's high byte is below that of a line feed.
        is_alphabetic = sum(byte < 0x0A for byte in high) >= max(3, 0.8 * len(high))
        if is_alphabetic and 0 in high and 4 * low.count(0) < len(low):
            naming = f", or give {option} utf-16-{order}" if option else ""
            raise MorphloomError(f"{source} looks like UTF-16. Save it as UTF-8 text{naming}.")


def read_text(path: PathLike, encoding: str = "utf-8", option: str | None = None) -> str:
    """A whole table or grammar, without a BOM and with LF line ends. `option` is how a user names its encoding."""
    with open_input(path) as stream:
        data = stream.read()
    if codecs.lookup(encoding).name == "utf-8":
        refuse_utf16(data, display_name(path), option)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise undecodable(display_name(path), error, option=option) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def open_output(path: PathLike | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears only once it is whole."""
    if path is None or path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif codec := compression(path):
        from xopen import xopen

        with _destination(path) as raw, xopen(raw, "wb", threads=0, format=codec) as stream:
            yield stream
    else:
        with _destination(path) as raw:
            yield raw


@contextmanager
def _destination(path: PathLike) -> Iterator[IO[bytes]]:
    require_local(path)
    if names_folder(path):
        raise UsageError(f"{path} names a folder, and this output is one file. Add the file's name.")
    if (descriptor := named_descriptor(path)) is not None:  # opening it anew would empty what the shell appends to
        with writing(descriptor), open(descriptor, "wb", closefd=False) as stream:
            yield stream
    elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
        with open(path, "wb") as stream:
            yield stream
    else:
        with writing(path), _atomic(path) as stream:
            yield stream


def replace_file(draft: PathLike, target: PathLike) -> None:
    """The target keeps its permissions."""
    copy_permissions(target, draft)
    move_over(draft, target)


@contextmanager
def _atomic(path: PathLike) -> Iterator[IO[bytes]]:
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".{os.path.basename(target)[:40]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            copy_permissions(target, temporary)
            yield stream
        move_over(temporary, target)
    except OSError as error:
        if error.errno and error.filename in (None, temporary):
            error.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary)
