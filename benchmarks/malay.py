"""The id and ms lemmatisers against nlp-id, PySastrawi and PyStemmer: accuracy, distinct words, and running text.

pip install nlp-id PySastrawi PyStemmer

One thread. nlp-id pins its dependencies, so the peers may live in another environment: PEER_PYTHON names its
interpreter.
"""

import json
import re
import subprocess
import sys

from harness import MEGABYTE, MORPHLOOM, arguments, measure, repeated, report
from peers import PEER_PYTHON, words_a_second

import morphloom
from morphloom.authoring.scoring.evaluation import evaluate, is_right
from morphloom.authoring.scoring.gold import read_gold

# What loads each tool, and what lemmatises `words` with it.
OURS = "import morphloom; ours = morphloom.load('id'); ours.lemmatize('membaca')", "ours.lemmatize_batch(words)"
PEERS = {
    "nlp-id": ("from nlp_id.lemmatizer import Lemmatizer; stem = Lemmatizer().lemmatize", "list(map(stem, words))"),
    "PySastrawi": (
        "from Sastrawi.Stemmer.StemmerFactory import StemmerFactory; stem = StemmerFactory().create_stemmer().stem",
        "list(map(stem, words))",
    ),
    "PyStemmer": (
        "import Stemmer; stemmer = Stemmer.Stemmer('indonesian')",
        "stemmer.stemWords(list(map(str.lower, words)))",
    ),
}
ANSWERS = "import json, sys; words = json.load(sys.stdin); {}; print(json.dumps({}))"
# PyStemmer at its fastest: a line's words in one call, a cache with room for all, and no punctuation to put back.
STEM_TEXT = r"""
import re, sys, Stemmer
stem, words = Stemmer.Stemmer("indonesian", 1_000_000).stemWords, re.compile(r"\w+(?:-\w+)*").findall
for line in sys.stdin:
    sys.stdout.write(" ".join(stem(words(line.lower()))) + "\n")
"""


def accuracy(data, work):
    print(f"{'':<24}", *(f"{name:>10}" for name in ("morphloom", *PEERS)))
    for path in sorted([*data.glob("gold/id/*.tsv"), *data.glob("gold/ms/*.tsv")]):
        gold = read_gold(path, "lemmatize", "utf-8")
        words, shares = list(gold.answers), [evaluate(morphloom.load(path.parent.name), path, "lemmatize").accuracy]
        for program in PEERS.values():
            command = [PEER_PYTHON, "-c", ANSWERS.format(*program)]
            done = subprocess.run(command, input=json.dumps(words), stdout=subprocess.PIPE, text=True, check=True)
            answers = zip(words, json.loads(done.stdout), strict=True)
            shares.append(sum(is_right(gold, word, answer) for word, answer in answers) / len(words))
        print(f"{path.parent.name + '/' + path.stem:<24}", *(f"{share:10.1%}" for share in shares), flush=True)


def words(data, work):
    text = (data / "text/id.txt").read_text(encoding="utf-8")
    distinct, listing = dict.fromkeys(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)*", text)), work / "indonesian_words.txt"
    listing.write_text("\n".join(distinct), encoding="utf-8")
    ours = words_a_second(sys.executable, OURS, listing, runs=5)
    print(f"{len(distinct):,} distinct words, loading not timed\n{'morphloom':<16} {ours:12,.0f} words/s")
    for peer, program in PEERS.items():
        theirs = words_a_second(PEER_PYTHON, program, listing, runs=3)
        print(f"{peer:<16} {theirs:12,.0f} words/s {ours / theirs:6.1f}×", flush=True)


def text(data, work):
    once = data / "text/id.txt"
    for corpus, note in (
        (once, "not repeated"),
        (repeated(once.read_bytes(), 20 * MEGABYTE, work / "id_20.txt"), "repeated"),
    ):
        ours = measure([*MORPHLOOM, "lemmatize", "id", "--threads", "1"], corpus).cpu
        theirs = measure([PEER_PYTHON, "-c", STEM_TEXT], corpus, env={"PYTHONUTF8": "1"}).cpu
        report(
            f"lemmatize id, {corpus.stat().st_size / MEGABYTE:.1f} MB, {note}, with start-up", ours, "PyStemmer", theirs
        )


SECTIONS = {section.__name__: section for section in (accuracy, words, text)}

if __name__ == "__main__":
    options = arguments(__doc__, SECTIONS)
    morphloom.load("id")
    for name in options.only:
        SECTIONS[name](options.data, options.work)
