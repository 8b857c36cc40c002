import random

import pytest

from cmtrees.languages import load_language
from cmtrees.languages.splitting import split_sentences

LANGUAGES = [load_language(code) for code in ("en", "hi", "es")]


@pytest.mark.parametrize(
    "marked",
    [
        "kya baat hai!!! ^kal milte hain. ^ok?",
        "वह घर गया। ^फिर सो गया | ^डॉ. राव यू.एस. में हैं",
        "Dr. Rao paid 3.50 at www.shop.com/a.b?c=1 today. ^Mr. J. Smith didn't.",
        "so good! 😂😂 #win ^@amit dekha kya? #match https://t.co/x",
        '"Really?" she said. ^"Yes." ^He left.',
        "Hola. ^¿Vienes? ^¡Dímelo!",
        "1. buy milk",
        "socha tha... par nahi gaya.^ab kya",
    ],
)
def test_sentences_start_where_marked(marked):
    expected = [piece.strip() for piece in marked.split("^")]
    assert split_sentences(marked.replace("^", ""), *LANGUAGES) == expected


def test_a_line_break_ends_a_sentence():
    assert split_sentences("good night\r\n\r\nkal milte hain", *LANGUAGES) == [
        "good night",
        "kal milte hain",
    ]


def test_nothing_is_lost_and_no_sentence_is_empty():
    rng, pieces = random.Random(0), [*"ab1.?!।\"'¿(#@😂\n", " ", " ", "Dr.", "http://a.b"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(15)))
        found = split_sentences(text, *LANGUAGES)
        assert all(found) and "".join("".join(found).split()) == "".join(text.split())
