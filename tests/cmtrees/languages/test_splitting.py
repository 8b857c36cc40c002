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


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("hi", "वह टाटा प्रा. लि. में है। ^श्री. एम. एस. राव आए।"),
        ("hi", "सेन. फ्लेक ने बात की। ^वह घर गया. ^फिर सो गया।"),
        ("hi", '"जल्दी आओ!" पापा ने ज़ोर से कहा। ^"कब?" ^मैं चुप रहा।'),
        ("hi", 'वह "रुको!" कहकर भागा। ^सबने "जय हो!" का नारा लगाया।'),
        ("hi", '"मैं आऊँगा।" ^उसने कहा कि वह आएगा।'),
        ("hi", "jeet gaye. ^#Kohli ne maara. #win ^Kal milte hain. ^₹500 dena. ^www.a.in pe dekho"),
        ("hi", "M.Sc aur b.tech kiya. ^Ph.D karna hai. ^notes.txt bit.ly/3aB pe hai"),
        ("hi", "dr. rao ko rs. 500 do. ^iOS17.2 aa gaya. ^ghar pe h.^kal aana"),
        (
            "es",
            "Llego a las 6 p. m. ^Avísame. ^Hay té, café, etc. ^¿Vienes? ^Sí, a las 7 a.m. hoy.",
        ),
        ("es", "El Ing. Ruiz vive en Av. Los Pinos. ^Es del año 50 a. C. y es de la sra. Paz."),
        ("es", "—¿Vienes? —preguntó. ^¿Sí?, dijo. ^Vive en EE. UU. ^Ella no."),
        ("en", "At 5 p.m. Monday the U.S. Senate met in the U.S. ^It voted, e.g. The Bill."),
        ("en", '"Hurry up!" Mom said on the phone. ^"Why?" ^Nobody knew.'),
        ("de", "Am 3. Juni kam z. B. Karl V. an. ^Ich bin 25. ^Du auch? ^„Ja.“ ^„Komm!“, rief er."),
        ("tr", "M.Ö. 5. yüzyılda II. Murat yoktu. ^Doç. Dr. Kaya geldi."),
        ("zh", "“别迟到！”妈妈在电话里说。^这场7.5级地震很大。^“好。”^他走了。"),
        ("bn", '"দেরি করো না!" মা বললেন। ^ড. সেন এলেন।'),
    ],
)
def test_abbreviations_quotations_and_hashtags(code, marked):
    found = split_sentences(marked.replace("^", ""), load_language("en"), load_language(code))
    assert found == [piece.strip() for piece in marked.split("^")]
