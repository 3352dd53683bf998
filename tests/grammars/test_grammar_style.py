"""The built-in grammars are what pack writers copy, so they must read well."""

import re
from pathlib import Path

import pytest

from morphloom.packs.folder import GRAMMARS

FOLDERS = sorted({path.relative_to(GRAMMARS).parts[0] for path in Path(GRAMMARS).rglob("*.grm")})
HABITS = {
    "an import name of one or two letters": r"^\s*import\s+'[^']*'\s+as\s+\w{1,2}\s*;",
    "a slot closed by hand, where InSlot would name it once": r"^[^#]*\[</\w+>\]",
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("folder", FOLDERS)
def test_no_grammar_has(folder, habit):
    places = [
        f"{path}:{number}"
        for path in Path(GRAMMARS, folder).rglob("*.grm")
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1)
        if re.search(HABITS[habit], line)
    ]
    assert not places, habit
