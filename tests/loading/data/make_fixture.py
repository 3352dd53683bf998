"""Packs files that the installed morphloom makes, with its answers, for test_compatibility.py.

Run it once for each new format, as `python make_fixture.py made-by-VERSION.tar.xz`. Never make a fixture again.
Names of `MADE` after that give a fixture of those alone. For an earlier version, copy it into that version's tests.
"""

import json
import shlex
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))
from conftest import TOY_FILES, write_files

BYTE_FILES = TOY_FILES | {
    "toy.grm": TOY_FILES["toy.grm"].replace(".utf8", ""),
    "pack.toml": 'labels = "byte"' + TOY_FILES["pack.toml"],
}
SOURCES = {
    **{f"toy/{name}": text for name, text in TOY_FILES.items()},
    **{f"bytes/{name}": text for name, text in BYTE_FILES.items()},
    "rules.grm": """export ANALYSE = Optimize[StringFile['forms.tsv', utf8, utf8] | ("Rat" ("s" : "[Gen]") <2>)];""",
    "forms.tsv": "Türen\tTür[Pl]\nBoote\tBoot[Pl]\t0.5\nBoote\tBoot[Dat]\t1.5\n",
    "gold.tsv": "Rathaus\tRathaus\nHaustür\tHaustür\nHausboot\tHausboot\nBootshaus\tBoots|haus\nRatstür\tRats|tür\n",
    "train.tsv": "Das Haus, das Boot.\tThe house, the boat.\nBoote am Rathaus\tBoats at the hall\nTür Tür\tdoor door\n",
    "test.tsv": "Das Hausboot.\tThe houseboat.\n",
    "recipe.toml": """steps = [
        "tokenize",
        { step = "unknown", forms = ["variant", "lemma", "relative", "parts"] },
        { step = "segment", marker = "+" },
        "hybrid",
    ]""",
    "firms.txt": "Hausboot+Ratstür\nBootshaus/Haustür\nStraßerat's\nBoote.\nTürboot\nRat-Haustür\n",
    "firms.tsv": "Hausboot+Ratstür Haus Boot Haus Boot\tThe firm\nRat Tür Rat Tür Boote Straßerat\tThe rest\n",
    "firms.toml": """steps = [
        { step = "replace", characters = { "+" = "-", "/" = "-" } },
        { step = "unknown", forms = ["variant", "simpler", "lemma", "parts"] },
        { step = "segment", vocabulary = "training" },
        "normalize",
        "lemmatize",
        "singletons",
    ]""",
}
INPUTS = {
    "text.txt": "Ratstür HAUSBOOTE, Strassenx & Straßerat.\nCafe\u0301tür Rathaus Haustür Boote Bootshaus Bustor\n",
    "words.txt": "Türen\nBoote\nRats\nhaus\nboote\ntür\n",
    "vocab.txt": "Bus\t5\nTor\t3\nRat\t2\nHaus\t1\n",
    "keep.txt": "Rathaus\n",
    "names.txt": "Hausboot+Ratstür Bootshaus/Haustür Haus+Boot Straßerat's Boote. Rat-Haustür\n"
    "Hausboot Ratstür Bootshaus Haustür Straßerat Boote Türboot Türboot, Hausboot, Ratstür, Boote,\n",
}
MADE = {
    "toy.far": "compile toy -o toy.far",
    "bytes.far": "compile bytes -o bytes.far",
    "rules.far": "compile rules.grm -o rules.far",
    "tuned.far": "tune toy.far gold.tsv --held-back 0 --set weights.filler=2.5 -o tuned.far",
    "prepared": "prepare toy.far --train train.tsv --test test.tsv --recipe recipe.toml --protect keep.txt"
    " --lowercase --escape -o prepared",
    "protected": "prepare toy --train firms.tsv --recipe firms.toml --protect firms.txt -o protected",
}
OF_EACH_PACK = [
    "segment {} text.txt",
    "segment {} text.txt --nbest 3 --parts lemma",
    "segment {} text.txt --format jsonl",
    "segment {} text.txt --format moses-lattice",
    "segment {} text.txt --preset paper",
    "segment {} text.txt --vocab vocab.txt --protect keep.txt",
    "lemmatize {} text.txt",
    "normalize {} text.txt",
    "tokenize {} text.txt",
    "apply {} vocabulary.words words.txt --nbest 2",
]
QUESTIONS = [
    *(question.format(far) for far in ("toy.far", "bytes.far", "tuned.far") for question in OF_EACH_PACK),
    "apply rules.far ANALYSE words.txt --nbest 2",
    "prepare prepared text.txt",
    "prepare protected names.txt",
    "stats prepared",
    "stats prepared --format json",
]


def answer(command, folder):
    program = "import sys; sys.modules['lxml'] = None; import morphloom.__main__"  # 0.1.0 draws no chart beside lxml
    arguments = [sys.executable, "-c", program, *shlex.split(command)]
    return subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def anonymous(member):
    return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)


def main(fixture, *subjects):
    made = subjects or MADE
    questions = [question for question in QUESTIONS if question.split()[1] in made]
    with tempfile.TemporaryDirectory() as work, tarfile.open(fixture, "x:xz", preset=9) as packed:
        folder = write_files(Path(work), SOURCES | INPUTS)
        for name in made:
            answer(MADE[name], folder)
        answers = {question: answer(question, folder) for question in questions}
        write_files(folder, {"answers.json": json.dumps(answers, ensure_ascii=False, indent=1)})
        for name in (*made, *INPUTS, "answers.json"):
            packed.add(folder / name, name, filter=anonymous)


if __name__ == "__main__":
    main(*sys.argv[1:])
