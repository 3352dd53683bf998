import unicodedata

import pytest
import wordfreq

import morphloom

AA, E, OH = "\u09be", "\u09c7", "\u09cb"


@pytest.fixture(scope="module")
def bn():
    return morphloom.load("bn")


@pytest.mark.parametrize("word", ["বাজারে", "হাসপাতালে", "পরিবারের", "মাঠে", "রাষ্ট্রের"])
def test_an_e_typed_before_its_consonant_is_not_made_an_o(bn, word):
    place = word.rindex(AA) + 1
    typed = word[:place] + E + word[place:].replace(E, "", 1)
    assert bn.normalize(typed) == word
    assert bn.normalize_text(f"{typed}।") == f"{word}।"


def test_common_words_with_the_halves_of_o_swapped_are_mended(bn):
    common = (unicodedata.normalize("NFC", word) for word in wordfreq.top_n_list("bn", 3000))
    words = bn.normalize_batch([word for word in common if OH in word])
    assert len(words) > 100
    assert bn.normalize_batch([word.replace(OH, AA + E) for word in words]) == words


def test_swapped_signs_stay_in_an_unknown_word(bn):
    word = f"ঝিলিম{AA}{E}ঙ্কর"
    assert bn.normalize(word) == word
