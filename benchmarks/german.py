"""German against charsplit-fst, compound-split and HanTa: accuracy, and distinct words a second on one thread.

pip install charsplit-fst compound-split HanTa

Loading is not timed, for any of them. charsplit-fst needs Python 3.12, so the peers may live in another environment:
PEER_PYTHON names its interpreter.
"""

import re
import sys

from harness import arguments
from peers import PEER_PYTHON, output_lines, words_a_second

import morphloom
from morphloom.authoring.scoring.evaluation import is_right
from morphloom.authoring.scoring.gold import read_gold

OURS = "import morphloom; de = morphloom.load('de'); de.segment_batch(['Haustür'])", "de.segment_batch(words)"
PEERS = {
    "charsplit-fst": (
        "import charsplit_fst; split = charsplit_fst.Splitter().split_compound",
        "list(map(split, words))",
    ),
    "compound-split": ("from compound_split.char_split import split_compound as split", "list(map(split, words))"),
}
HANTA = """
from HanTa.HanoverTagger import HanoverTagger
tagger = HanoverTagger("morphmodel_ger.pgz")
for line in open(0):
    print(tagger.analyze(line.strip())[0])
"""
CHARSPLIT = """
from compound_split.char_split import split_compound
for word in open(0).read().split():
    score, first, _ = split_compound(word)[0]
    print(word[: len(first)] + "|" + word[len(first) :] if score > 0 and len(first) < len(word) else word)
"""


def accuracy(options):
    for name, peer, program in ("compounds_wikidata", "compound-split", CHARSPLIT), ("lemmas_pud", "HanTa", HANTA):
        path = options.data / f"gold/de/{name}.tsv"
        gold, ours = read_gold(path), morphloom.evaluate(morphloom.load("de"), path).accuracy
        answers = zip(gold.answers, output_lines([PEER_PYTHON, "-c", program], list(gold.answers)), strict=True)
        theirs = sum(is_right(gold, word, answer) for word, answer in answers) / len(gold.answers)
        print(f"{name:<20} morphloom {ours:.1%}   {peer} {theirs:.1%}")


def speed(options):
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(options.data.glob("text/de_*.txt")))
    words, listing = dict.fromkeys(re.findall(r"[^\W\d_]{4,}", text)), options.work / "german_words.txt"
    listing.write_text("\n".join(words), encoding="utf-8")
    ours = words_a_second(sys.executable, OURS, listing, runs=5)
    print(f"{len(words):,} distinct words\n{'morphloom':<16} {ours:12,.0f} words/s")
    for peer, program in PEERS.items():
        theirs = words_a_second(PEER_PYTHON, program, listing, runs=2)
        print(f"{peer:<16} {theirs:12,.0f} words/s {ours / theirs:6.1f}×", flush=True)


if __name__ == "__main__":
    sections = {"accuracy": accuracy, "speed": speed}
    chosen = arguments(__doc__, sections)
    for section in chosen.only:
        sections[section](chosen)
