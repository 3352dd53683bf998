"""The kernel against foma, HFST, lttoolbox and pynini. CPU time of whole processes, on one thread unless said."""

import os
import random
import re
import shutil
import sys
import tempfile
from collections import defaultdict

import splitter
import texts
from harness import MEGABYTE, MORPHLOOM, arguments, in_turns, measure, repeated, report

import morphloom

ONE_THREAD = ["--threads", "1"]
PYNINI_LOOP = """
import sys, pynini
fst = pynini.Fst.read(sys.argv[1])
for line in sys.stdin:
    lattice = pynini.compose(pynini.accep(line.rstrip(), token_type="utf8"), fst)
    print(pynini.shortestpath(lattice).string("utf8") if lattice.num_states() else "")
"""
PYNINI_VOCABULARY = """
import math, sys, pynini
rows = [line.split() for line in open(sys.argv[1])]
rows = [(word, word, str(20 - math.log(int(count)))) for word, count in rows]
pynini.string_map(rows, input_token_type="utf8", output_token_type="utf8").optimize()
"""
COUNTER = """
import collections, sys
counts = collections.Counter()
for line in open(sys.argv[1]):
    counts.update(line.split())
sys.stdout.writelines(f"{word}\\t{count}\\n" for word, count in counts.most_common())
"""


def answers_of(peer, output):
    """Each word's outputs, with their costs where the peer has weights."""
    answers = defaultdict(dict)
    if peer == "lt-proc":
        for word, readings in re.findall(r"\^([^/]+)/([^$*]+)\$", output):
            answers[word] = {text: 0.0 for text in re.sub(r"<W:[^>]*>|\\", "", readings).split("/")}
        return answers
    for word, text, *cost in (line.split("\t") for line in output.splitlines() if line and not line.endswith("+?")):
        answers[word][text] = min(float(cost[0]) if cost else 0.0, answers[word].get(text, 1e9))
    return answers


IDLE_PYTHONS = {
    "python -c pass": "pass",
    "argparse with no arguments": "import argparse; argparse.ArgumentParser().parse_args()",
}


def check_agreement(peer, words, ours, output):
    """Our answer must be among the peer's cheapest, and a word must fail in both or in neither."""
    answers = answers_of(peer, output)
    wrong = [
        word
        for word, best in zip(words, ours, strict=True)
        if (answers[word].get(best, 1e9) > min(answers[word].values()) + 0.005 if answers[word] else best)
    ]
    if wrong:
        sys.exit(f"{peer} disagrees on {len(wrong)} words, among them {wrong[:5]}")


def apply(data, work):
    splitter.compile_for_all(work)
    words, source, output = splitter.distinct_words(data), work / "words.txt", work / "output.txt"
    source.write_text("\n".join(words) + "\n")
    ours = measure([*MORPHLOOM, "apply", work / "splitter.fst", *ONE_THREAD], source, output, runs=5).cpu
    best = output.read_text().splitlines()
    peers = {
        "flookup": ["flookup", "-i", work / "splitter.foma"],
        "hfst-optimized-lookup": ["hfst-optimized-lookup", "-w", work / "splitter.hfstol"],
        "lt-proc": ["lt-proc", "-W", work / "splitter.lt"],
    }
    for peer, command in peers.items():
        theirs = measure(command, source, output, runs=3 if peer == "flookup" else 1).cpu
        check_agreement(peer, words, best, output.read_text())
        report("apply, 300k distinct words; answers agree", ours, peer, theirs)
    theirs = measure([sys.executable, "-c", PYNINI_LOOP, work / "splitter.fst"], source, output, runs=1).cpu
    same = sum(map(str.__eq__, best, output.read_text().splitlines())) / len(best)
    report(f"apply; {same:.2%} the same, as ties may differ", ours, "pynini loop", theirs)


def segment(data, work):
    splitter.compile_for_all(work)
    corpus, tokens, word = work / "de_20.txt", work / "de_20.tokens", work / "word.txt"
    corpus.write_bytes(texts.running_text("de", data))
    tokens.write_bytes(texts.tokens(corpus.read_bytes()))
    word.write_text("arbeitszimmer\n")
    command, flookup = [*MORPHLOOM, "segment", "de", *ONE_THREAD], ["flookup", "-i", work / "splitter.foma"]
    label = f"segment de, {corpus.stat().st_size / MEGABYTE:.1f} MB, not repeated"
    searching = [*command, "--set", "min_length=0"]  # which it is already, but any setting puts the answers aside
    ours, searched, theirs = in_turns([(command, corpus), (searching, corpus), (flookup, tokens)], rounds=7)
    report(label, ours, "flookup", theirs)
    report("the same, without stored answers", searched, "flookup", theirs)
    ours = measure(command, word, runs=30).cpu
    report("one word", ours, "flookup", measure(flookup, word).cpu)
    for name, program in IDLE_PYTHONS.items():
        theirs = measure([sys.executable, "-c", program], runs=30).cpu
        print(f"one word takes {ours / theirs:.1f} times as long as {name} ({theirs:.4f} s)")


def threads(data, work):
    corpus = repeated(texts.running_text("de", data), 200 * MEGABYTE, work / "de.large")
    one, two = (measure([*MORPHLOOM, "segment", "de", "--threads", count, corpus], runs=5).wall for count in (1, 2))
    report("two threads, 200 MB (repeated), wall time", two, "one thread", one)


def vocabulary(data, work):
    draw, common = random.Random(0), list(splitter.common_words())
    words = dict.fromkeys(common)
    while len(words) < 1_000_000:
        words[draw.choice(common[:20_000]) + draw.choice(common[:20_000])] = None
    counts, word = work / "million.tsv", work / "word.txt"
    counts.write_text("".join(f"{entry}\t{max(1, 3_000_000 // rank)}\n" for rank, entry in enumerate(words, 1)))
    word.write_text("arbeitszimmer\n")
    ours = measure([*MORPHLOOM, "segment", "de", "--vocab", counts], word).cpu
    theirs = measure([sys.executable, "-c", PYNINI_VOCABULARY, counts], runs=1).cpu
    report("a 1M-word vocabulary, ready to use", ours, "string_map + optimize", theirs)


def counting(data, work):
    corpus = work / "de_20.txt"
    corpus.write_bytes(texts.running_text("de", data))
    ours = measure([*MORPHLOOM, "vocab", "de", corpus, *ONE_THREAD]).cpu
    report("vocab, not repeated", ours, "Counter", measure([sys.executable, "-c", COUNTER, corpus]).cpu)


def cluster(data, work):
    """Each worker is a process with one thread. The time is that of the command, on a cluster that is running."""
    from distributed import LocalCluster

    shards, times = work / "shards", []
    shards.mkdir(exist_ok=True)
    for index in range(20):
        repeated(texts.running_text("de", data), 50 * MEGABYTE, shards / f"{index}.txt")
    for workers in (1, 2):
        with (
            LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address=None) as running,
            tempfile.TemporaryDirectory(dir=work) as output,
        ):
            command = [*MORPHLOOM, "segment", "de", shards, "-o", output, "--scheduler", running.scheduler_address]
            times.append(measure([*command, *ONE_THREAD], runs=1).wall)
    report("two Dask workers, 1 GB (repeated), wall time", times[1], "one worker", times[0])
    shutil.rmtree(shards)


def first_use(data, work):
    """No folder can be made beneath a device."""
    for language in texts.SOURCES:
        usage = measure([*MORPHLOOM, "segment", language], runs=1, env={"MORPHLOOM_CACHE": f"{os.devnull}/cache"})
        size = len(morphloom.load(language).archive.data) / MEGABYTE
        print(f"{language}: first use with no cache, {usage.wall:.3f} s of wall time; archive, {size:.1f} MB")


def memory(data, work):
    corpus = repeated(texts.running_text("de", data), 1000 * MEGABYTE, work / "de_1000.txt")
    print(f"peak memory, 1 GB (repeated): {measure([*MORPHLOOM, 'segment', 'de'], corpus, runs=1).megabytes:.0f} MB")
    corpus.unlink()


SECTIONS = {
    section.__name__: section for section in (apply, segment, threads, vocabulary, counting, cluster, first_use, memory)
}

if __name__ == "__main__":
    options = arguments(__doc__, SECTIONS)
    morphloom.load("de")
    for name in options.only:
        SECTIONS[name](options.data, options.work)
