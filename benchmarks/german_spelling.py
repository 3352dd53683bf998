"""German spelling against its gold files and on edited text, and the speed of `normalize`, `tokenize` and `reduce`."""

import re
from collections import Counter

from harness import MEGABYTE, MORPHLOOM, arguments, measure, repeated

import morphloom

# Each gold file, the kinds that count (all if none), and the preset.
GOLD = [
    ("spelling_wordlists", (), "default"),
    ("spelling_laws", (), "default"),
    ("spelling_umlauts", (), "default"),
    ("spelling_languagetool", ("ss", "triple"), "default"),
    ("spelling_languagetool", ("other", "multiword"), "default"),
    ("spelling_numbers", (), "default"),
    ("spelling_optional", (), "paper"),
    ("keep_wordlists", (), "default"),
    ("keep_laws", (), "default"),
    ("keep_names", (), "default"),
]
# Edited text of today, and the column that holds it.
EDITED = [
    ("text/de_news.txt", 0),
    ("text/de_laws_new.txt", 0),
    ("parallel/de-en.newstest2009.dev.tsv", 0),
    ("parallel/de-en.newstest2010.test.tsv", 0),
    ("parallel/de-en.wmt.train.tsv", 1),
    ("retrieval/de-wiki/documents.txt", 0),
]
TOKEN = re.compile(r"\w+(?:-\w+)*")


def accuracy(options):
    for name, kinds, preset in GOLD:
        answers = {}
        for line in (options.data / f"gold/de/{name}.tsv").read_text(encoding="utf-8").splitlines():
            word, expected, kind = line.split("\t")
            if not kinds or kind in kinds:
                answers.setdefault(word, []).append(expected)
        found = morphloom.load("de", preset=preset).normalize_batch(list(answers))
        right = sum(new in expected for new, expected in zip(found, answers.values(), strict=True))
        label = f"{name} {', '.join(kinds)}"
        print(f"{label:<42} {preset:<8} {right:5} of {len(answers):5}  {right / len(answers):8.2%}")


def harm(options):
    """Lists every change to edited text. Some mend an old spelling, so the list has to be read."""
    de = morphloom.load("de")
    for name, column in EDITED:
        rows = (options.data / name).read_text(encoding="utf-8").splitlines()
        text = "\n".join(row.split("\t")[column] for row in rows)
        tokens = TOKEN.findall(text)
        in_lines = TOKEN.findall(de.normalize_text(text))
        for way, respelt in [("in lines", in_lines), ("word by word", de.normalize_batch(tokens))]:
            changes = Counter(pair for pair in zip(tokens, respelt, strict=True) if pair[0] != pair[1])
            rate = changes.total() / len(tokens) * 100_000
            print(f"{name}, {way}: {changes.total()} changes in {len(tokens):,} tokens, {rate:.1f} per 100,000")
            for (old, new), count in changes.most_common():
                print(f"{count:6}  {old} → {new}")


def speed(options):
    text = b"".join(path.read_bytes() for path in sorted(options.data.glob("text/de_*.txt")))
    tagged = (options.data / "tagged/de_gsd-ud-dev.conllu").read_bytes()
    running = repeated(text, 20 * MEGABYTE, options.work / "german-20.txt")
    conllu = repeated(tagged, 20 * MEGABYTE, options.work / "german-20.conllu")
    for command, path in [("normalize", running), ("tokenize", running), ("reduce", conllu)]:
        usage = measure([*MORPHLOOM, command, "de", "--threads", "1", path])
        rate = path.stat().st_size / MEGABYTE / usage.cpu
        print(f"{command} de, {path.name:<20} {usage.cpu:6.2f} CPU s {rate:6.1f} MB/s {usage.megabytes:6.0f} MB")


if __name__ == "__main__":
    sections = {"accuracy": accuracy, "harm": harm, "speed": speed}
    options = arguments(__doc__, sections)
    for section in options.only:
        sections[section](options)
