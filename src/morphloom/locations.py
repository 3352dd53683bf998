"""Where the package's own data lies: inside it once it is installed, and beside src/ in a checkout."""

import os

PACKAGE = os.path.dirname(__file__)
IS_INSTALLED = os.path.isdir(os.path.join(PACKAGE, "grammars"))
HOME = PACKAGE if IS_INSTALLED else os.path.dirname(os.path.dirname(PACKAGE))

GRAMMARS = os.path.join(HOME, "grammars")
ARCHIVES = os.path.join(PACKAGE, "archives")
ARCHIVE_SUFFIX = ".far"


def seed_path(name: str) -> str:
    """Where a checkout keeps a built-in language's archive without its tables."""
    return os.path.join(HOME, "build", "seeds", name + ARCHIVE_SUFFIX)
