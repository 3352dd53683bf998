"""What a word's pronunciation says of a proposed split."""

import re
from enum import Enum, auto

STRESS, SECONDARY_STRESS = "ˈ", "ˌ"
# Transcriptions of one sound that vary from entry to entry.
ALIKE = [("[ʔː͡ ]|\\|.*", ""), ("ɐ̯|ʁ", "r"), ("ɐ", "ər"), ("[nmŋ][̩̍]", "ən"), ("l̩", "əl"), (".̯", "j"), ("ɡ", "g")]
_nuclei = re.compile("[aeiouyøœɛɪɔʊʏəɑæɒʌɜãõ]").findall
_written_nuclei = re.compile("ei|ai|au|äu|eu|ie|aa|ee|oo|[aeiouyäöüé]").findall


class Sound(Enum):
    UNKNOWN = auto()
    TWO_STRESSES = auto()  # Bahn·hof
    EARLY_STRESS = auto()  # Haus·halt
    LATE_STRESS = auto()  # Kombi·nation, as in most loan words
    OTHER_HEAD = auto()  # Kai·ser: the end does not sound like that word


def sound_of_split(word, head, pronunciations):
    sounds, head_sounds = (_plain(pronunciations.get(one, "")) for one in (word, head))
    if STRESS not in sounds:
        return Sound.UNKNOWN
    head_sounds = re.sub("[ˈˌ]", "", head_sounds)
    syllables = len(_nuclei(head_sounds) or _written_nuclei(head.lower())) or 1
    is_reduced = set(_nuclei(sounds)[-syllables:]) == {"ə"}
    if is_reduced or not re.sub("[ˈˌ]", "", sounds).endswith(head_sounds):
        return Sound.OTHER_HEAD
    after_stress = sounds.partition(STRESS)[2]
    if len(_nuclei(after_stress)) <= syllables:
        return Sound.LATE_STRESS
    last_stressed = re.split("[ˈˌ]", after_stress)[-1]
    return Sound.TWO_STRESSES if len(_nuclei(last_stressed)) <= syllables else Sound.EARLY_STRESS


def _plain(sounds):
    for pattern, replacement in ALIKE:
        sounds = re.sub(pattern, replacement, sounds)
    return sounds
