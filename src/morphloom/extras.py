"""Tells a user how to install the extra `compile`, which the plain install leaves out."""

import sys
import sysconfig
from importlib.util import find_spec

from morphloom.errors import MorphloomError

COMPILE_EXTRA = ("lark", "pygraphviz", "pynini", "pywrapfst", "wordfreq")  # the modules that it brings
PYNINI_WHEELS = "linux-x86_64"


class MissingPackageError(MorphloomError, ModuleNotFoundError):
    """Raised for a call that needs a package which is not installed."""


def require(*modules: str) -> None:
    """Fails before any work is begun, and also for a module that only a worker process would import."""
    for module in modules:
        if find_spec(module) is None:
            raise MissingPackageError(how_to_install(module), name=module)


def how_to_install(module: str | None) -> str:
    """pip finds the extra in the copy that is installed, so the line needs neither an index entry nor the sources."""
    package = (module or "").partition(".")[0]
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if package not in COMPILE_EXTRA:
        return f"this needs the package {package}. Install it with: {python} -m pip install {package}"
    lines = [f'{python} -m pip install "morphloom[compile]"']
    if sysconfig.get_platform() != PYNINI_WHEELS and find_spec("pynini") is None:
        lines.insert(0, "conda install -c conda-forge pynini")  # pip has no wheel of it for this platform
    need = f"this needs the package {package}, which comes with the extra `compile`. Install it with:"
    return "\n  ".join([need, *lines])
