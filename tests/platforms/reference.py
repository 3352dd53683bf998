"""Writes varied texts into a folder, with what each command makes of them here, for another platform to match.

With a second folder, it writes only its answers to the first one's texts there.
"""

import json
import random
import sys
import unicodedata
from pathlib import Path

import morphloom
from morphloom.cli import main
from morphloom.packs.folder import built_in_packs

LINES = 600
ODDITIES = [
    "3,5",
    "😀",
    "https://example.org/a?b=1",
    "\\",
    "[x]",
    "İǅ",
    "\x1a",
    "\x00",
    "a\u00adb",
    "@@",
    "中文",
    "ÿ" * 70,
]
# What follows the language. `{words}` lists some of the words of its text.
COMMANDS = {
    "segment": "segment",
    "nbest": "segment --nbest 3 --format jsonl",
    "lattice": "segment --format moses-lattice",
    "confusion": "segment --format confusion",
    "own-words": "segment --vocab {words}",
    "column": "segment --column 1",
    "field": "segment --field text",
    "lemmatize": "lemmatize",
    "backoff": "lemmatize --unknown-to {words}",
    "normalize": "normalize",
    "tokenize": "tokenize",
    "vocab": "vocab",
}
LACKING = {("id", "normalize"), ("ms", "normalize")}
CASES = [(language, name) for language in built_in_packs() for name in COMMANDS if (language, name) not in LACKING]


def varied_text(language):
    """The words of the pack's tables, also joined, with another's ending, in capitals and decomposed."""
    tables = sorted(path for path in map(Path, morphloom.load(language).archive.sources) if path.suffix == ".tsv")
    rows = [line for path in tables for line in path.read_text(encoding="utf-8").splitlines()]
    words = [word for row in rows if not row.startswith("#") for word in row.split()[:1]]
    draw = random.Random(language)

    def token():
        word, other = draw.choices(words, k=2)
        forms = [word, word + other.lower(), word + other[-2:], f"{word}-{other}", word.upper(), word.title()]
        forms += [unicodedata.normalize("NFD", word), f"„{word}“,", draw.choice(ODDITIES)]
        return draw.choice(forms)

    return "".join(" ".join(token() for _ in range(draw.randrange(12))) + "\n" for _ in range(LINES))


def write_texts(folder):
    for language in built_in_packs():
        text = varied_text(language)
        (folder / f"{language}.txt").write_bytes(text.encode())
        records = "".join(json.dumps({"id": 1, "text": line}) + "\n" for line in text.split("\n"))
        (folder / f"{language}.jsonl").write_bytes(records.encode())
        (folder / f"{language}.words").write_bytes("\n".join(filter(str.isidentifier, text.split()[::2])).encode())


def write_answers(texts, folder):
    """In one process, since an emulator takes seconds to start each."""
    for language, name in CASES:
        command, *options = [part.format(words=texts / f"{language}.words") for part in COMMANDS[name].split()]
        text = texts / f"{language}.{'jsonl' if '--field' in options else 'txt'}"
        files = [text, "-o", folder / f"{language}.{name}.out"]
        assert main([command, language, *map(str, files), *options]) == 0


if __name__ == "__main__":
    texts, *others = map(Path, sys.argv[1:])
    if not others:
        texts.mkdir(exist_ok=True)
        write_texts(texts)
    write_answers(texts, *others or [texts])
