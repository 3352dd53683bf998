"""Every command in every language, on small and large inputs. CPU seconds of whole processes on one thread."""

import json
import subprocess
from functools import cache

import splitter
import texts
import wordfreq
import xopen
from harness import MEGABYTE, MORPHLOOM, arguments, measure, print_row, repeated

import morphloom

ONE_THREAD = ["--threads", "1"]
LARGE = 200 * MEGABYTE
COMMANDS = [
    "segment",
    "segment --parts lemma",
    "segment --format tsv",
    "segment --nbest 3",
    "segment --format jsonl",
    "segment --format moses-lattice",
    "segment --format confusion",
    "segment --column 1",
    "segment --field text",
    "segment .gz",
    "segment .zst",
    "lemmatize",
    "lemmatize --unknown-to",
    "normalize",
    "tokenize",
    "join",
    "vocab",
    "stats",
    "prepare",
]
GOLD = {
    "de": "compounds_wikidata",
    "id": "lemmas_ud",
    "ms": "lemmas_baldwin",
    "bn": "lemmas_banlemma",
    "hi": "lemmas_hdtb",
}


@cache
def inputs(language, data, work):
    """One word, the first 1 MB, all the text, and all of it repeated to 200 MB."""
    text = texts.running_text(language, data)
    sizes = {"word": text.split()[0] + b"\n", "small": text[: text.rindex(b"\n", 0, MEGABYTE) + 1], "all": text}
    for name, content in sizes.items():
        (work / f"{language}.{name}").write_bytes(content)
    return [*(work / f"{language}.{name}" for name in sizes), repeated(text, LARGE, work / f"{language}.large")]


def converted(path, suffix):
    """The same text as JSON Lines, or compressed."""
    target = path.with_name(path.name + suffix)
    if not target.exists():
        with path.open("rb") as source, xopen.xopen(target, "wb") as sink:
            as_json = (json.dumps({"text": row[:-1].decode()}, ensure_ascii=False).encode() + b"\n" for row in source)
            sink.writelines(as_json if suffix == ".jsonl" else iter(lambda: source.read(MEGABYTE), b""))
    return target


def command_line(command, language, path, work):
    name, *options = command.split()
    if command.endswith((".gz", ".zst")):
        path = converted(path, options.pop())
    if "--field" in options:
        path = converted(path, ".jsonl")
    if "--unknown-to" in options:
        options.append(work / "known.tsv")
        measure([*MORPHLOOM, "vocab", language, work / f"{language}.small", "-o", options[-1]], runs=1)
    operands = {"join": [path], "prepare": [language, "--train", path, "-o", work / "prepared"]}
    return [*MORPHLOOM, name, *operands.get(name, [language, path]), *options, *ONE_THREAD]


def commands(options):
    for language in options.languages:
        paths = inputs(language, options.data, options.work)
        size = paths[2].stat().st_size / MEGABYTE
        print_row(language, "one word", "1 MB", f"{size:.1f} MB, not repeated", "200 MB, repeated", heading=True)
        for command in COMMANDS:
            if command != "normalize" or command in morphloom.load(language).tasks:
                lines = [command_line(command, language, path, options.work) for path in paths]
                print_row(
                    command, *(measure(line, runs=runs).cpu for line, runs in zip(lines, (3, 2, 1, 1), strict=True))
                )


def foma_model(language, work):
    """For German the splitter. For the others a bare word list, which is the least that flookup could be asked."""
    if language == "de":
        splitter.compile_for_all(work)
        return work / "splitter.foma"
    words = filter(texts.WORD.fullmatch, wordfreq.top_n_list(language, 200_000))
    (work / "list.txt").write_text("\n".join(words) + "\n")
    script = ["foma", "-q", "-e", "read text list.txt", "-e", "save stack list.foma", "-s"]
    subprocess.run(script, cwd=work, check=True, capture_output=True)
    return work / "list.foma"


def peers(options):
    print_row("text", "segment", "lemmatize", "flookup", "wc -w", "flookup / slower", "slower / wc", heading=True)
    for language in options.languages:
        model, words = foma_model(language, options.work), options.work / "tokens"
        for path, runs in zip(inputs(language, options.data, options.work)[2:], (3, 1), strict=True):
            with path.open("rb") as source, words.open("wb") as sink:
                sink.writelines(texts.tokens(b"".join(lines)) for lines in iter(lambda: source.readlines(MEGABYTE), []))
            ours = [measure([*MORPHLOOM, task, language, path, *ONE_THREAD]).cpu for task in ("segment", "lemmatize")]
            flookup, count = measure(["flookup", "-i", model], words, runs=runs).cpu, measure(["wc", "-w", path]).cpu
            ratios = f"{flookup / max(ours):.1f}×", f"{max(ours) / count:.1f}×"
            print_row(f"{language}, {path.stat().st_size / MEGABYTE:.1f} MB", *ours, flookup, count, *ratios)


def scaling(options):
    print_row("no word repeats", "5 MB", "50 MB", "time", "memory at 5 MB", "at 50 MB", heading=True)
    for language in options.languages:
        text, path, usages = texts.unique_text(language, 50 * MEGABYTE), options.work / "unique", []
        for size in (5 * MEGABYTE, len(text)):
            path.write_bytes(text[: text.rindex(b"\n", 0, size) + 1])
            usages.append(measure([*MORPHLOOM, "segment", language, path, *ONE_THREAD], runs=2))
        small, large = usages
        memory = (f"{usage.megabytes:.0f} MB" for usage in usages)
        print_row(f"segment {language}", small.cpu, large.cpu, f"{large.cpu / small.cpu:.1f}×", *memory)


def others(options):
    print_row("", "evaluate", "tune", "explain", "test", "info", "compile", heading=True)
    for language in options.languages:
        gold = options.data / "gold" / language / f"{GOLD[language]}.tsv"
        word, far = gold.read_text().split()[0], ["-o", options.work / "written.far"]
        calls = {"evaluate": [gold], "tune": [gold, *far], "explain": [word], "test": [], "info": [], "compile": far}
        print_row(language, *(measure([*MORPHLOOM, name, language, *rest], runs=1).cpu for name, rest in calls.items()))
    tagged = (options.data / "tagged/de_gsd-ud-dev.conllu").read_bytes()
    print_row("CoNLL-U", "0.9 MB", "200 MB, repeated", heading=True)
    paths = [repeated(tagged, size, options.work / f"{size}.conllu") for size in (len(tagged), LARGE)]
    print_row("reduce de", *(measure([*MORPHLOOM, "reduce", "de", path, *ONE_THREAD], runs=1).cpu for path in paths))


SECTIONS = {section.__name__: section for section in (peers, commands, scaling, others)}

if __name__ == "__main__":
    chosen = arguments(__doc__, SECTIONS, languages=texts.SOURCES)
    for name in chosen.languages:
        morphloom.load(name)
    for name in chosen.only:
        SECTIONS[name](chosen)
