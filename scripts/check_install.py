"""Checks an installed wheel: each built-in language comes compiled, and passes its examples with no compiler."""

import sys

import morphloom
from morphloom.loading.shipped import open_shipped
from morphloom.locations import IS_INSTALLED
from morphloom.packs.folder import built_in_packs


def faults() -> list[str]:
    if not IS_INSTALLED:
        return [f"{morphloom.__file__} is a checkout. Run this with the Python that has the wheel."]
    if missing := [name for name in built_in_packs() if open_shipped(name) is None]:
        return [f"{name} does not come compiled. Run `make seeds`, and build again." for name in missing]
    return [one.diff() for name in built_in_packs() for one in morphloom.check_examples(name) if not one.passed]


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
