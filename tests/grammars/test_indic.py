"""Bengali and Hindi. Each rule's own examples stand beside it in the grammar, and test_examples.py runs those."""

import random
import re
import unicodedata
from pathlib import Path

import pytest
import wordfreq

import morphloom
from morphloom.locations import GRAMMARS

ZWSP, ZWNJ, ZWJ = "\u200b", "\u200c", "\u200d"
# Other ways to type a normalised Bengali word.
RETYPINGS = {
    "য\u09bc": "\u09df",
    "ড\u09bc": "\u09dc",
    "ঢ\u09bc": "\u09dd",
    "\u09cb": "\u09c7\u09be",
    "\u09cc": "\u09c7\u09d7",
    "আ": "অ\u09be",
    "ৎ": "ত\u09cd",
}


def nfc(text):
    return unicodedata.normalize("NFC", text)


@pytest.fixture(scope="module")
def bn():
    return morphloom.load("bn")


@pytest.fixture(scope="module")
def hi():
    return morphloom.load("hi")


def real_words(code, count):
    script = {"bn": "[\u0981-\u09dd]+", "hi": "[\u0901-\u094d]+"}[code]
    words = [word for word in wordfreq.top_n_list(code, 20_000) if re.fullmatch(script, word)]
    return random.Random(6).sample(words, count)


def retyped(word, rng):
    for usual, other in RETYPINGS.items():
        if rng.random() < 0.7:
            word = word.replace(usual, other)
    place = rng.randrange(len(word) + 1)
    stray = "" if word.startswith("র্য") else rng.choice(["", ZWSP, ZWNJ, ZWNJ * 2])
    return word[:place] + stray + word[place:]


def reading(language, word):
    return [
        (analysis.cost, [(part.lemma, part.role) for part in analysis.parts]) for analysis in language.analyze(word)
    ]


@pytest.mark.parametrize(
    ("words", "lemmas"),
    [
        ("বাংলাদেশের ভারতের কলকাতাতে ঢাকায়", "বাংলাদেশ ভারত কলকাতা ঢাকা"),
        ("আমাকে তোমাকে তাঁদের", "আমাকে তোমাকে তাঁদের"),
        ("শাকিব রাকিব হাবিব", "শাকিব রাকিব হাবিব"),
        ("গল্প শিল্প সরকার মাটি", "গল্প শিল্প সরকার মাটি"),
        ("করেছিলেন করিতেছিল করব করার", "করা করা করা করা"),
        ("শুনলাম কিনেছে উঠবে ভেবেছি", "শোনা কেনা ওঠা ভাবা"),
        ("দেখাচ্ছে ঘুমিয়েছিল খাওয়াবেন", "দেখানো ঘুমানো খাওয়ানো"),
        ("গেলাম এসেছে হচ্ছে দিলেন ছিল", "যাওয়া আসা হওয়া দেওয়া থাকা"),
        ("COVID-19-এর ইউ’র 2020-তে ৫-এর Facebookএ", "COVID-19 ইউ 2020 ৫ Facebook"),
        (f"কলে{ZWNJ}{ZWNJ}জের র{ZWJ}্যাপারের", f"কলেজ র{ZWJ}্যাপার"),
    ],
)
def test_bengali_lemmas(bn, words, lemmas):
    assert bn.lemmatize_text(words) == nfc(lemmas)


@pytest.mark.parametrize(
    ("words", "lemmas"),
    [
        ("लड़कों लड़कियाँ किताबें भाषाओं कमरे", "लड़का लड़की किताब भाषा कमरा"),
        ("करेंगे किया गई लिखते बनाकर", "कर कर जा लिख बना"),
        ("उनको मुझे बड़ी", "वह मैं बड़ा"),
        ("दिल्ली पानी कहानी जनता", "दिल्ली पानी कहानी जनता"),
    ],
)
def test_hindi_lemmas(hi, words, lemmas):
    assert hi.lemmatize_text(words) == nfc(lemmas)


def test_analysis_names_each_slot(bn):
    (analysis,) = bn.analyze("ছেলেগুলোকেও")
    assert analysis.lemma == "ছেলে"
    assert [(part.role, part.span) for part in analysis.parts] == [
        ("stem", (0, 4)),
        ("plural", (4, 8)),
        ("case", (8, 10)),
        ("emphatic", (10, 11)),
    ]


def test_the_inventory_spans_the_papers(run):
    assert int(re.search(r"suffixes: ([\d,]+)", run("info", "bn").text)[1].replace(",", "")) >= 292


@pytest.mark.parametrize("code", ["bn", "hi"])
def test_paper_against_brute_force(code):
    # The brute force counts characters as they are typed, so these words must fold to themselves.
    words = [word for word in real_words(code, 2000) if not re.search("ৎ|অা|াে|ঁা|ব়|[कखगजफ]़|ं[ेोा]|ँा|[अआएा][ाेोैौॉॅ]|ेा", word)]
    suffixes = morphloom.compile(Path(GRAMMARS, code, "words.grm"))["SUFFIXES"]
    rng = random.Random(1)
    vocabulary = {word[:end] for word in words for end in range(1, len(word) + 1) if rng.random() < 0.4}
    paper = morphloom.load(code, preset="paper", vocab=vocabulary)

    def longest_suffix(word):
        for end in range(2, len(word)):
            if word[:end] in vocabulary and suffixes.apply(word[end:]) is not None:
                return [word[:end], word[end:]]
        return [word]

    expected = list(map(longest_suffix, words))
    assert paper.segment_batch(words) == expected
    assert 100 < sum(len(parts) == 2 for parts in expected) < len(words) - 100


def test_paper_with_a_vocabulary_from_text(run, tmp_path):
    (tmp_path / "train.bn").write_text("কলকাতা একটি শহর। সে ক বলে।\n", encoding="utf-8")
    run("vocab", "bn", "train.bn", "-o", "words.tsv", cwd=tmp_path)
    done = run("segment", "bn", "--preset", "paper", "--vocab", "words.tsv", stdin="কলকাতাতে ঢাকাতে কের\n", cwd=tmp_path)
    assert done.text == "কলকাতা@@ তে ঢাকাতে কের\n"


def test_a_users_name_stays_whole_and_declines():
    assert morphloom.load("bn").segment("জিলিমাংকে") == ["জিলিমাং", "কে"]
    own = morphloom.load("bn", vocab=["জিলিমাংকে", "দেশ", "দেশের"])
    assert own.segment_batch(["জিলিমাংকে", "জিলিমাংকের", "দেশের"]) == [["জিলিমাংকে"], ["জিলিমাংকে", "র"], ["দেশ", "ের"]]


def test_every_variant_has_one_spelling_and_one_analysis(bn):
    rng = random.Random(2)
    words = bn.normalize_batch([*real_words("bn", 3000), "আষাঢ়ের", "বিদ্যুৎকে", "হঠাৎই", "আ", "জিদ্"])
    # ৎ and ত্ are two things before a letter that ত joins.
    for word in (word for word in words if not re.search("ৎ[তথনবমযর]", word)):
        variant = retyped(word, rng)
        assert bn.normalize(variant) == word, ascii(variant)
        assert reading(bn, variant) == reading(bn, word) != [], ascii(variant)
        assert bn.lemmatize(variant) == bn.lemmatize(word), ascii(variant)
        assert "".join(bn.segment(variant)) == variant


def test_hindi_nuktas_do_not_change_the_analysis(hi):
    assert hi.lemmatize_batch(["फिल्मों", "फ\u093cिल्मों", "\u095eिल्मों"]) == ["फिल्म"] * 3
    assert hi.lemmatize_batch(["लड\u093cके", "ल\u095cके"]) == ["लड\u093cका"] * 2


@pytest.mark.parametrize("text", ["ফ্যামিলিপ্রবলেমের", f"র{ZWJ}্যাপার", "সত্য রত্ন আত্মা", f"👩{ZWJ}💻 می{ZWNJ}خواهم Text, 1.5।"])
def test_normalising_keeps_what_is_meant(bn, text):
    assert bn.normalize_text(text) == text


@pytest.mark.parametrize("code", ["bn", "hi"])
def test_any_sequence_of_the_script_survives(code):
    language, rng = morphloom.load(code), random.Random(3)
    first = {"bn": 0x980, "hi": 0x900}[code]
    alphabet = [*map(chr, range(first, first + 0x80)), *(ZWSP + ZWNJ + ZWJ) * 4, *"-’'A1 ।"]
    text = "\n".join("".join(rng.choices(alphabet, k=rng.randint(1, 8))) for _ in range(5000))
    assert morphloom.join(language.segment_text(text)) == text
    assert language.lemmatize_text(text).count("\n") == language.normalize_text(text).count("\n") == 4999


def test_segment_and_join_keep_the_bytes(run):
    rng = random.Random(4)
    lines = [" ".join(retyped(word, rng) for word in rng.sample(real_words("bn", 400), 40)) for _ in range(3)]
    data = ("\ufeffদেশের COVID-19-এর ইউ’র শেষে৷\r\n" + "৷\r\n".join(lines)).encode()
    segmented = run("segment", "bn", stdin=data).stdout
    assert segmented.decode().startswith("\ufeffদেশ@@ ের COVID-19@@ -এর ইউ@@ ’র শেষ@@ ে৷\r\n")
    assert run("join", stdin=segmented).stdout == data


def test_the_tokeniser_keeps_words_and_abbreviations(bn):
    words = real_words("bn", 500)
    assert bn.tokenize(" ".join(words)) == words
    assert bn.tokenize("লে. কর্নেল (অব.) COVID-19-এর কথা বলেন৷") == (
        ["লে.", "কর্নেল", "(", "অব.", ")", "COVID-19-এর", "কথা", "বলেন", "৷"]
    )


def test_the_quicker_lemma_rule_agrees_with_the_full_one(bn):
    words = real_words("bn", 3000)
    assert bn.lemmatize_batch(words) == [bn.analyze(word)[0].lemma for word in words]
