"""Bengali and Hindi lemmas, against bkit and apertium-hin: accuracy, and distinct words a second on one thread.

apt-get install apertium-hin lttoolbox
pip install 'bkit[lemma]==0.0.9' gdown

bkit may live in another environment: PEER_PYTHON names its interpreter. Loading is not timed, for any of them.
"""

import os
import sys

import regex
import wordfreq
from harness import arguments, measure
from peers import PEER_PYTHON, output_lines, words_a_second

import morphloom
from morphloom.authoring.scoring.evaluation import answers_of, is_right
from morphloom.authoring.scoring.gold import read_gold

APERTIUM = ["lt-proc", "/usr/share/apertium/apertium-hin/hin.automorf.bin"]
# bkit raises an error on some words, which then count as unchanged.
BKIT = """
from bkit.lemmatizer import lemmatize
def lemma(word):
    try:
        return lemmatize(word)
    except Exception:
        return word
"""
BKIT_SAMPLE = 10  # it is timed on every tenth word


def bkit_lemmas(words):
    return output_lines([PEER_PYTHON, "-c", f"{BKIT}\nfor line in open(0): print(lemma(line.strip()))"], words)


def apertium_lemmas(words):
    """The first analysis of each word, or the word if there is none."""
    escaped = [regex.sub(r"[][^$/<>{}@\\]", r"\\\g<0>", word) for word in words]
    analyses = [regex.fullmatch(r"\^[^/]*/([^*<]+)<[^^]*\$", line) for line in output_lines(APERTIUM, escaped)]
    return [found[1] if found else word for word, found in zip(words, analyses, strict=True)]


def accuracy(options):
    for code, peer, lemmas_of in ("bn", "bkit", bkit_lemmas), ("hi", "apertium-hin", apertium_lemmas):
        for path in sorted(options.data.glob(f"gold/{code}/lemmas_*.tsv")):
            gold = read_gold(path)
            words = list(gold.answers)
            presets = {preset: morphloom.load(code, preset=preset) for preset in ("default", "paper")}
            outputs = {preset: answers_of(language, "lemmatize", words) for preset, language in presets.items()}
            print(f"{code}/{path.stem}, {len(words):,} words")
            for name, lemmas in (outputs | {peer: lemmas_of(words)}).items():
                right = {word: is_right(gold, word, lemma) for word, lemma in zip(words, lemmas, strict=True)}
                kinds = {"all": words} | {k: [w for w in words if gold.kinds[w] == k] for k in ("inflected", "plain")}
                shares = (f"{kind} {sum(map(right.get, some)) / len(some):6.1%}" for kind, some in kinds.items())
                print(f"  {name:<14}", *shares, sep="   ", flush=True)


def listing(words, path):
    path.write_text("\n".join(words) + "\n", encoding="utf-8")
    return path


def compare(code, words, peer, theirs, options):
    program = f"import morphloom; run = morphloom.load('{code}').lemmatize_batch; run(['x'])", "run(words)"
    ours = words_a_second(sys.executable, program, listing(words, options.work / f"{code}_words.txt"), runs=5)
    print(f"{code}, {len(words):,} words: {ours:12,.0f} words/s   {peer:<14} {theirs:9,.0f}   {ours / theirs:6.1f}×")


def speed(options):
    text = "".join(path.read_text(encoding="utf-8") for path in sorted(options.data.glob("text/bn_*.txt")))
    words = list(dict.fromkeys(regex.findall(r"\p{Bengali}+", text)))
    sample = listing(words[::BKIT_SAMPLE], options.work / "bkit_words.txt")
    theirs = words_a_second(PEER_PYTHON, (BKIT, "list(map(lemma, words))"), sample, runs=3)
    compare("bn", words, "bkit", theirs, options)

    words = [word for word in wordfreq.get_frequency_dict("hi") if regex.fullmatch(r"\p{Devanagari}+", word)]
    seconds = measure(APERTIUM, listing(words, options.work / "hi_words.txt")).cpu - measure(APERTIUM).cpu
    compare("hi", words, "apertium-hin", len(words) / seconds, options)


SECTIONS = {"accuracy": accuracy, "speed": speed}

if __name__ == "__main__":
    options = arguments(__doc__, SECTIONS)
    # Importing bkit downloads NLTK's sentence splitter unless its folder exists. The lemmatiser does not use it.
    (options.work / "nltk/tokenizers/punkt/PY3").mkdir(parents=True, exist_ok=True)
    os.environ["NLTK_DATA"] = str(options.work / "nltk")
    for section in options.only:
        SECTIONS[section](options)
