"""What Moses cannot read as text."""

EMPTY_CHOICE = "*EPS*"
ESCAPED_EMPTY_CHOICE = "&#42;EPS*"
BLANK = "&#32;"  # the one word of a blank line's lattice: Moses stops reading at an empty one, and cdec skips it
ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
ESCAPE_TABLE = str.maketrans(ESCAPES)
