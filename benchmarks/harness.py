"""Times whole processes and prints ratios. Every benchmark builds on this."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

MORPHLOOM = [sys.executable, "-m", "morphloom"]
MEGABYTE = 1_000_000
# A child's peak memory starts at its parent's, so a small launcher does the measuring.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("", used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1000, file=sys.stderr)
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def arguments(description, sections=(), add_options=lambda parser: None, languages=()):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds text/, gold/ and parallel/")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "morphloom-benchmarks"))
    if sections:
        parser.add_argument("--only", nargs="+", choices=list(sections), default=list(sections))
    add_options(parser)
    if languages:
        parser.add_argument("--languages", nargs="+", choices=list(languages), default=list(languages))
    parsed = parser.parse_args()
    parsed.work.mkdir(parents=True, exist_ok=True)
    return parsed


def measure(command, stdin=os.devnull, stdout=os.devnull, *, runs=3, env=None):
    """The best of `runs`, since noise only ever adds time."""
    usages = []
    for _ in range(runs):
        with open(stdin, "rb") as source, open(stdout, "wb") as sink:
            done = subprocess.run(
                [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)],
                stdin=source,
                stdout=sink,
                stderr=subprocess.PIPE,
                env=os.environ | (env or {}),
            )
        if done.returncode:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
        usages.append(Usage(*map(float, done.stderr.split()[-3:])))
    return Usage(*map(min, zip(*usages, strict=True)))


def in_turns(commands_and_inputs, rounds):
    """The best processor time of each. Taking turns lets a busy spell on the host hit them alike."""
    times = [[measure(*one, runs=1).cpu for one in commands_and_inputs] for _ in range(rounds)]
    return list(map(min, zip(*times, strict=True)))


def repeated(text, size, path):
    """Writes whole lines of `text`, over and over, up to `size` bytes."""
    if not path.exists():
        with path.open("wb") as stream:
            for start in range(0, size, len(text)):
                stream.write(text[: text.rfind(b"\n", 0, size - start) + 1])
    return path


def print_row(*cells, heading=False):
    """A row of a Markdown table. Numbers get three digits."""
    texts = [f"{cell:#.3g}" if isinstance(cell, float) and cell >= 0.1 else cell for cell in cells]
    row = "| " + " | ".join(f"{text:.3f}" if isinstance(text, float) else text for text in texts) + " |"
    print(f"\n{row}\n|---|{'--:|' * (len(cells) - 1)}" if heading else row, flush=True)


def report(label, ours, peer, theirs, unit="s"):
    print(f"{label:<52} {ours:8.3f} {unit}   {peer:<24} {theirs:8.3f} {unit}   {theirs / ours:6.1f}×", flush=True)
