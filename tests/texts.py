"""Texts for tests: the shipped examples, and seeded made-up prose of any length."""

import random
from importlib.resources import files

from hypothesis import strategies as st

ENGLISH = (files("gistline") / "examples" / "night-trains.txt").read_text(encoding="utf-8")
CHINESE = (files("gistline") / "examples" / "sponge-city.txt").read_text(encoding="utf-8")

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
_JOINTS = ["the", "of the", "and", "with", "from", "to", "was", "", ""]


def made_up_english(sentences, seed=0, vocabulary=400):
    rng = random.Random(seed)
    words = ["".join(rng.choices(_SYLLABLES, k=3)) + "k" for _ in range(vocabulary)]
    weights = [1 / (rank + 5) for rank in range(vocabulary)]

    def sentence():
        chosen = rng.choices(words, weights, k=rng.randint(5, 14))
        return (
            " ".join(" ".join(f"{word} {rng.choice(_JOINTS)}" for word in chosen).split()).capitalize()
            + " now."
        )

    return "".join(sentence() + ("\n\n" if rng.random() < 0.2 else " ") for _ in range(sentences)).strip()


def made_up_chinese(sentences, seed=0):
    rng = random.Random(seed)
    words = [chr(rng.randrange(0x6C00, 0x7400)) + chr(rng.randrange(0x6C00, 0x7400)) for _ in range(1500)]

    def sentence():
        return (
            "，".join("".join(rng.choices(words, k=rng.randint(4, 8))) for _ in range(rng.randint(1, 3)))
            + "。"
        )

    return "".join(sentence() + ("\n" if rng.random() < 0.2 else "") for _ in range(sentences)).strip()


_TROUBLE = [
    *" \n\n\r\t..。，,!?\"'“”()-#|*\u00a0\u3000\ufeff\ud800",
    "1. ",
    " . ",
    "Dr.",
    "The",
    "it",
    "雨水",
    "他",
    "```",
    "x" * 30,
]

# Arbitrary Unicode, mixed with the marks that the splitters look at.
AWKWARD = st.lists(
    st.one_of(st.sampled_from(_TROUBLE), st.sampled_from(_TROUBLE), st.text(max_size=4)), max_size=60
).map("".join)
