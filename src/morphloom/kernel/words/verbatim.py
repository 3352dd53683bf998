"""Finds *verbatim* text, which is written for machines and must not be respelt, split or tokenised.

There are two sorts. Tags, placeholders and inline code are *bracketed*, and may hold spaces. Addresses, paths, file
names, handles, attributes and dates are *runs* of letters, with signs between them that give them away.
"""

import cython
from cython.cimports.libc.string import memchr, memcmp, strlen
from cython.cimports.morphloom.kernel.base.ascii import is_capital, is_digit, is_small
from cython.cimports.morphloom.kernel.base.types import ASCII_END, Bytes, u8, u32
from cython.cimports.morphloom.kernel.words.folding import Folding, read_code
from cython.cimports.morphloom.kernel.words.records import IN_WORD, INVISIBLE, JOINER, Extent

MAX_BRACKETED_BYTES = cython.declare(cython.size_t, 1 << 14)
MAX_ENTITY_BYTES = cython.declare(cython.size_t, 10)
MAX_EXTENSION_LETTERS = cython.declare(cython.size_t, 4)  # in capitals, since a word in capitals may follow a dot
MAX_SHORT_STEM = cython.declare(cython.size_t, 2)  # before one letter, as in an abbreviation
MIN_MONTH_LETTERS = cython.declare(cython.size_t, 3)
STRETCH_BYTES = cython.declare(cython.size_t, 4096)  # that are searched for a bracket at once

Run = cython.struct(
    data=Bytes,
    size=cython.size_t,
    start=cython.size_t,
    at=cython.size_t,  # the byte that is looked at
    end=cython.size_t,  # of what belongs to the run even if it stops here; `start` while there is nothing
    slashes=cython.size_t,
    is_verbatim=cython.bint,
    is_address=cython.bint,  # verbatim and with a slash, so that more signs belong to it
    before_letter=cython.bint,  # of the sign at `at`
    after_letter=cython.bint,
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def byte_at(data: Bytes, size: cython.size_t, at: cython.size_t) -> u8:
    return data[at] if at < size else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def begins(data: Bytes, size: cython.size_t, prefix: cython.p_const_char) -> cython.bint:
    return size > strlen(prefix) and memcmp(data, prefix, strlen(prefix)) == 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def letter_width(folding: Folding, data: Bytes, size: cython.size_t, at: cython.size_t) -> cython.size_t:
    """The bytes of the character at `at` if it is a letter, a digit or a hyphen that only typesetters use; else 0."""
    if at >= size:
        return 0
    if data[at] < ASCII_END:
        return folding.characters[data[at]] & IN_WORD != 0
    code: u32 = 0
    width = read_code(data + at, size - at, cython.address(code))
    return width if width and folding.describe(code) & (IN_WORD | INVISIBLE | JOINER) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def tag_end(data: Bytes, size: cython.size_t, start: cython.size_t) -> cython.size_t:
    """`<a href="x y">`, `</a>`, `<!-- x -->`; not `a<b and C>d`. Returns 0 if there is no tag at `start`."""
    first = byte_at(data, size, start + 1 + (byte_at(data, size, start + 1) == ord("/")))
    holds_anything: cython.bint = first in b"!?%"
    if not (holds_anything or is_small(first) or is_capital(first)):
        return 0
    quote: u8 = 0
    has_space: cython.bint = False
    has_value: cython.bint = False
    has_prose: cython.bint = False
    for at in range(start + 1, size):
        byte = data[at]
        if byte in b"<\n\r\t":
            break
        if quote:
            quote = 0 if byte == quote else quote
        elif byte == ord(">"):
            return at + 1 if holds_anything or has_value or not has_prose else 0
        elif byte in b"\"'" and data[at - 1] in b"= " and not holds_anything:
            quote = byte
        has_space |= byte == ord(" ")
        has_value |= byte == ord("=")
        has_prose |= has_space and (is_capital(byte) or byte >= ASCII_END or byte in b",.")
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def placeholder_end(data: Bytes, size: cython.size_t, start: cython.size_t) -> cython.size_t:
    """`{name}`, and with spaces `{{ name }}`, `{% if %}` or `${ name }`; not the braces of JSON or of prose."""
    second = byte_at(data, size, start + 1)
    takes_spaces: cython.bint = second in b"{%#" or (start > 0 and data[start - 1] in b"$#%")
    is_double: cython.size_t = second == ord("{")
    for at in range(start + 1 + is_double, size):
        if data[at] == ord("}"):
            return at + 1 + (is_double if byte_at(data, size, at + 1) == ord("}") else 0)
        if data[at] in b"{\n\r\t" or (data[at] in b' "' and not takes_spaces):
            break
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def code_end(data: Bytes, size: cython.size_t, start: cython.size_t) -> cython.size_t:
    """Markdown's code between backticks; not the backticks that are typed for apostrophes or quotation marks."""
    if (start > 0 and data[start - 1] not in b" \t\n([") or byte_at(data, size, start + 1) in b" `":
        return 0
    for at in range(start + 1, size):
        if data[at] in b"`\n\r\t":
            return at + 1 if data[at] == ord("`") and data[at - 1] != ord(" ") else 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bracketed_at(data: Bytes, size: cython.size_t, at: cython.size_t, first: cython.size_t) -> Extent:
    """Its end is 0 if the bracket at `at` opens nothing. A sign before it counts from `first` on."""
    size = min(size, at + MAX_BRACKETED_BYTES)
    if data[at] == ord("<"):
        return Extent(at, tag_end(data, size, at))
    if data[at] == ord("`"):
        return Extent(at, code_end(data, size, at))
    return Extent(at - (at > first and data[at - 1] in b"$#%"), placeholder_end(data, size, at))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_bracketed(data: Bytes, size: cython.size_t, at: cython.size_t) -> Extent:
    """The first from `at` on, or an empty extent at `size`."""
    first = at
    bracket: u8
    while at < size:
        stop: cython.size_t = min(at + STRETCH_BYTES, size)
        nearest = stop
        for bracket in b"<{`":
            place = cython.cast(Bytes, memchr(data + at, bracket, nearest - at))
            nearest = nearest if place == cython.NULL else place - data
        if nearest < stop:
            found = bracketed_at(data, size, nearest, first)
            if found.end:
                return found
        at = nearest + (nearest < stop)
    return Extent(size, size)


def next_glued(data: Bytes, size: cython.size_t, at: cython.size_t) -> Extent:
    """The next chunks that are one, because the spaces between them are bracketed; or an empty extent at `size`."""
    found = next_bracketed(data, size, at)
    while found.start < size and memchr(data + found.start, ord(" "), found.end - found.start) == cython.NULL:
        found = next_bracketed(data, size, found.end)
    while at < found.start < size and data[found.start - 1] > ord(" "):
        found.start -= 1
    while found.end < size and data[found.end] > ord(" "):
        following: cython.size_t = bracketed_at(data, size, found.end, 0).end if data[found.end] in b"<{`" else 0
        found.end = following or found.end + 1
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def closed_by(data: Bytes, size: cython.size_t, at: cython.size_t, closer: u8) -> cython.size_t:
    """Just after the `closer` that matches the sign at `at`, or 0 if white space or that sign comes first."""
    for index in range(at + 1, size):
        if data[index] == closer:
            return index + 1
        if data[index] <= ord(" ") or data[index] == data[at]:
            break
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def entity_end(data: Bytes, size: cython.size_t, at: cython.size_t) -> cython.size_t:
    for index in range(at + 1, min(size, at + MAX_ENTITY_BYTES)):
        byte = data[index]
        if not (is_small(byte) or is_capital(byte) or is_digit(byte) or byte == ord("#")):
            return index + 1 if byte == ord(";") and index > at + 2 else 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_extension(data: Bytes, size: cython.size_t, dot: cython.size_t, start: cython.size_t) -> cython.bint:
    """`.de`, `.mp3`, `.PDF`; not what follows in `Ende.Dann`, `z.B` or `1.5`."""
    at = dot + 1
    small: cython.size_t = 0
    capitals: cython.size_t = 0
    while at < size and (is_small(data[at]) or is_capital(data[at]) or is_digit(data[at])):
        small += is_small(data[at])
        capitals += is_capital(data[at])
        at += 1
    if (small and capitals) or capitals == 1 or capitals > MAX_EXTENSION_LETTERS or not small + capitals:
        return False
    if dot > start and is_digit(data[dot - 1]) and is_digit(data[dot + 1]):  # 1.5km
        return False
    is_in_longer_word: cython.bint = 0xC3 <= byte_at(data, size, at) <= 0xC5  # an accented Latin letter follows
    return not is_in_longer_word and (at - dot > 2 or dot - start > MAX_SHORT_STEM)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_date(folding: Folding, data: Bytes, start: cython.size_t, end: cython.size_t) -> cython.bint:
    """Numbers with hyphens between them, and perhaps a time or a month: `2021-03-04`, `1990-95`, `4-Mar-21`."""
    if not is_digit(data[start]) or not is_digit(data[end - 1 - (data[end - 1] == ord("Z"))]):
        return False
    hyphens: cython.size_t = 0
    others: cython.size_t = 0
    code: u32 = 0
    for at in range(start + 1, end):
        if read_code(data + at, end - at, cython.address(code)):
            if folding.describe(code) & JOINER:
                hyphens += 1
            elif not (is_digit(data[at]) or data[at] in b".,:/+TZ"):
                others += 1
    if not others:
        return hyphens > 0
    has_day: cython.bint = data[start + 1] == ord("-") or data[start + 2] == ord("-")
    return hyphens == 2 and others >= MIN_MONTH_LETTERS and has_day and is_digit(data[end - 2])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_enclosed(run: cython.pointer[Run], end: cython.size_t) -> cython.bint:
    """Takes all up to `end`, unless that is 0, and stands on its last byte."""
    if end:
        run.at, run.end, run.is_verbatim = end - 1, end, True
    return end != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_slash(run: cython.pointer[Run]) -> cython.bint:
    """One between two words means "or", and so do several between capitalised ones."""
    run.slashes += 1
    opens_path: cython.bint = run.end == run.start and run.before_letter
    closes_path: cython.bint = run.slashes > 1 and run.after_letter and not run.before_letter
    run.is_verbatim |= opens_path or closes_path
    if run.is_verbatim:
        run.is_address, run.end = True, run.at + 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_backslash(run: cython.pointer[Run]) -> cython.bint:
    run.is_verbatim |= run.before_letter
    if run.is_verbatim:
        run.end = run.at + 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_dot(run: cython.pointer[Run], following: u8) -> cython.bint:
    """`a.txt`, `../a`."""
    if run.before_letter:
        run.is_verbatim |= is_extension(run.data, run.size, run.at, run.start)
        return True
    return run.is_verbatim or (run.end == run.start and following in b"./\\")


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_colon(run: cython.pointer[Run], following: u8) -> cython.bint:
    """`https://`, `C:/`."""
    is_scheme: cython.bint = following == ord("/") and byte_at(run.data, run.size, run.at + 2) == ord("/")
    is_drive: cython.bint = following in b"/\\" and run.at == run.start + 1
    run.is_verbatim |= run.after_letter and (is_scheme or is_drive)
    return run.is_verbatim


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_handle(run: cython.pointer[Run], sign: u8, following: u8) -> cython.bint:
    """`@name`, `#topic`; not `#1`, nor a doubled sign."""
    is_name: cython.bint = following == ord("_") or (
        run.before_letter and (sign == ord("@") or not is_digit(following))
    )
    run.is_verbatim |= is_name and not (run.at and run.data[run.at - 1] == sign)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_variable(run: cython.pointer[Run], sign: u8, following: u8) -> cython.bint:
    """`$name`, `%s`, `%1$s`, `%(name)s`."""
    is_numbered: cython.bint = is_digit(following) and byte_at(run.data, run.size, run.at + 2) == ord("$")
    run.is_verbatim |= run.end == run.start and (is_small(following) or is_capital(following) or is_numbered)
    if run.is_verbatim and run.data[run.start] == sign:
        run.end = run.at + 1
    if following == ord("("):
        take_enclosed(run, closed_by(run.data, run.size, run.at + 1, ord(")")))
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_underscore(run: cython.pointer[Run], following: u8) -> cython.bint:
    """One capital and one gap make a word that is meant for all genders, in several languages."""
    if run.after_letter and run.before_letter:
        is_capitalised: cython.bint = is_capital(run.data[run.start]) and not is_capital(run.data[run.at - 1])
        run.is_verbatim |= not (is_capitalised and is_small(following))
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_equals(run: cython.pointer[Run], following: u8) -> cython.bint:
    """`a=b`, `a="b"`. The value goes on after a space if its quotation mark does not close before."""
    if run.after_letter and following in b"\"'":
        take_enclosed(run, closed_by(run.data, run.size, run.at + 1, following) or run.at + 2)
    elif run.after_letter and run.before_letter:
        run.is_verbatim = True
    elif run.is_address:
        run.end = run.at + 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take_sign(run: cython.pointer[Run]) -> cython.bint:
    """Like each function that it calls, notes what the sign at `at` shows, and returns whether the run goes on."""
    sign: u8 = run.data[run.at]
    following: u8 = byte_at(run.data, run.size, run.at + 1)
    if sign in b":," and run.after_letter and is_digit(run.data[run.at - 1]) and is_digit(following):
        return True  # within a number or a time
    if sign == ord("/"):
        return take_slash(run)
    if sign == ord("\\"):
        return take_backslash(run)
    if sign == ord("."):
        return take_dot(run, following)
    if sign == ord(":"):
        return take_colon(run, following)
    if sign in b"@#":
        return take_handle(run, sign, following)
    if sign in b"$%":
        return take_variable(run, sign, following)
    if sign == ord("_"):
        return take_underscore(run, following)
    if sign == ord("="):
        return take_equals(run, following)
    if sign == ord("&"):
        take_enclosed(run, entity_end(run.data, run.size, run.at))
        return True
    if sign == ord("(") and run.is_address:
        return take_enclosed(run, closed_by(run.data, run.size, run.at, ord(")")))
    if sign == ord("~") and run.is_address:
        run.end = run.at + 1
    return sign in b"-+~" or (run.is_address and sign in b"?!*',;|")


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_run(
    folding: Folding, data: Bytes, size: cython.size_t, start: cython.size_t, is_verbatim: cython.p_int
) -> cython.size_t:
    """Returns where the run at `start` ends, without the punctuation after it."""
    run = Run(data, size, start, start, start, 0, False, False, False, False)
    run.is_verbatim = begins(data + start, size - start, b"www.") or begins(data + start, size - start, b"mailto:")
    is_plain_path: cython.bint = False  # so far only small letters and digits
    while run.at < size:
        width = letter_width(folding, data, size, run.at)
        if width:
            is_plain_path = (is_plain_path or run.at == start) and (is_small(data[run.at]) or is_digit(data[run.at]))
            run.at += width
            run.end = run.at
            continue
        run.before_letter = letter_width(folding, data, size, run.at + 1) != 0
        run.after_letter = run.end == run.at != start
        if data[run.at] == ord(".") and run.before_letter and run.end == start != run.at:  # a word after an ellipsis
            is_verbatim[0] = run.is_verbatim
            return run.at + 1
        if not take_sign(cython.address(run)):
            break
        run.at += 1
    if run.end == start:
        is_verbatim[0] = False
        return max(run.at, start + 1)
    is_verbatim[0] = run.is_verbatim | ((run.slashes > 1 and is_plain_path) or is_date(folding, data, start, run.end))
    return run.end if is_verbatim[0] else run.at


def next_verbatim(folding: Folding, data: Bytes, size: cython.size_t, at: cython.size_t) -> Extent:
    """The first of either sort from `at` on, or an empty extent at `size`."""
    is_verbatim: cython.int = False
    first = at
    while at < size:
        if data[at] in b"<{`":
            found = bracketed_at(data, size, at, first)
            if found.end:
                return found
        # A path does not begin in `16./17.` or `(a)/b`.
        may_open_path: cython.bint = (
            at == 0 or data[at - 1] <= ord(" ") or data[at - 1] >= ASCII_END or data[at - 1] in b"\"'([>:*"
        )
        if data[at] in b"\\@#$%&" or (data[at] in b"/.~" and may_open_path) or letter_width(folding, data, size, at):
            end = read_run(folding, data, size, at, cython.address(is_verbatim))
            if is_verbatim:
                return Extent(at, end)
            at = end
        else:
            at += 1
    return Extent(size, size)
