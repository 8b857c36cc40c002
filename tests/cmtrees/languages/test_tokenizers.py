import random
import unicodedata
from difflib import SequenceMatcher

import pytest

from cmtrees.io.formats.conllu import read_conllu
from cmtrees.languages import load_language
from cmtrees.languages.tokenizers import split_tokens


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("en", "I can't go, she'll stay.", "I ca n't go , she 'll stay ."),
        (
            "en",
            "We cannot use John’s well-known e-mail",
            "We can not use John ’s well - known e-mail",
        ),
        (
            "en",
            "Dr. Rao, Ph.D., left the U.S. at 9:30.",
            "Dr. Rao , Ph.D. , left the U.S. at 9:30 .",
        ),
        ("en", "It costs $1,250.50 (or 5%)...", "It costs $ 1,250.50 ( or 5 % ) ..."),
        ("en", "Call 555-0199 in the mid-1990s", "Call 555-0199 in the mid-1990s"),
        ("en", "f(x) is \\ fine :)", "f ( x ) is \\ fine :)"),
        ("hi", "विद्यार्थी पढ़ेगा।", "विद्यार्थी पढ़ेगा ।"),
        ("hi", "क्\u200dष और क्\u200cष॥", "क्\u200dष और क्\u200cष ॥"),
        ("hi", "उसने 'शब्द' कहा, धीरे-धीरे.", "उसने ' शब्द ' कहा , धीरे-धीरे ।"),
        ("hi", 'वह बोला, "आओ."', 'वह बोला , " आओ । "'),
        ("hi", "डॉ. राव यू.एस. गए| फिर लौटे|", "डॉ. राव यू.एस. गए । फिर लौटे ।"),
        ("hi", "दाम २.५ रुपये है।वह गया", "दाम २.५ रुपये है । वह गया"),
        ("es", "¿Vienes? ¡Sí, Sr. Díaz!", "¿ Vienes ? ¡ Sí , Sr. Díaz !"),
        ("es", "Es el 3.º de EE.UU. y dámelo", "Es el 3.º de EE.UU. y dámelo"),
    ],
)
def test_tokens(code, text, tokens):
    expected = unicodedata.normalize("NFC", tokens).split(" ")
    assert list(load_language(code).tokenize(text)) == expected


@pytest.mark.parametrize("code", ["en", "hi", "es"])
@pytest.mark.parametrize(
    "whole",
    [
        "https://a.org/x-y?q=1&r=2",
        "www.a-b.in",
        "a.b@c.org",
        "@ravi_9",
        "#मज़ा",
        "👩🏽‍🔬",
        "🇮🇳",
        "❤️",
    ],
)
def test_urls_handles_hashtags_and_emoji_stay_whole(code, whole):
    whole = unicodedata.normalize("NFC", whole)
    assert load_language(code).tokenize(f"a {whole}, b") == ("a", whole, ",", "b")


def test_both_forms_of_a_nukta_letter_give_one_token():
    composed, decomposed = "\u095bरा", "ज\u093cरा"
    for tokenize in load_language("hi").tokenize, split_tokens:
        assert tokenize(composed) == tokenize(decomposed) == (decomposed,)


def test_odd_spaces_separate_raw_words_but_a_no_break_space_stays_in_a_given_token():
    text = "a\tb\u00a0c\u2028d\x85e"
    assert load_language("en").tokenize(text) == tuple("abcde")
    assert split_tokens(text) == ("a", "b\u00a0c", "d", "e")


@pytest.mark.parametrize("code", ["en", "hi", "es"])
def test_no_letter_is_lost_and_no_token_is_blank(code):
    rng = random.Random(0)
    pieces = [*"ab'’-.@#:/() 1\u200b\u00ad¿।|", "n't", "क", "ि", "्", "www.", "😀", "can", "not"]
    for _ in range(1000):
        text = "".join(rng.choices(pieces, k=12))
        tokens = load_language(code).tokenize(text)
        assert all(token.split() == [token] for token in tokens)
        assert [*filter(str.isalnum, "".join(tokens))] == [*filter(str.isalnum, text)]


@pytest.mark.parametrize(
    ("code", "name", "least"),
    [
        ("en", "dependency/en-ewt/en_ewt-ud-dev.conllu", 0.985),
        ("en", "constituency/gum/dep/GUM_news_nasa.conllu", 0.99),
        ("en", "parallel/pud/en_pud-ud-test.conllu", 0.995),
        ("hi", "parallel/pud/hi_pud-ud-test.conllu", 0.99),
    ],
)
def test_tokens_match_the_treebanks(shared_data, code, name, least):
    matched = total = 0
    for sentence in read_conllu(shared_data / name):
        gold = [unicodedata.normalize("NFC", form) for form in sentence.forms()]
        tokens = load_language(code).tokenize(sentence.comment_value("text"))
        matcher = SequenceMatcher(None, gold, tokens, autojunk=False)
        matched += sum(block.size for block in matcher.get_matching_blocks())
        total += len(gold) + len(tokens)
    assert 2 * matched / total >= least


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("en", "See http://a.org/Lake_(Ohio).", "See http://a.org/Lake_(Ohio) ."),
        ("en", "It (see http://a.org/x) helps", "It ( see http://a.org/x ) helps"),
        ("en", "(at www.a.org/b_(c))", "( at www.a.org/b_(c) )"),
        ("hi", "सत्य की जीत होती है||", "सत्य की जीत होती है ॥"),
        ("hi", "वह आया | वह गया ।।", "वह आया । वह गया ॥"),
    ],
)
def test_brackets_in_addresses_and_double_dandas(code, text, tokens):
    assert load_language(code).tokenize(text) == tuple(tokens.split())


@pytest.mark.parametrize(
    ("code", "text", "tokens"),
    [
        ("de", "Vom 2. Juni bis zum 14./15. Juli", "Vom 2. Juni bis zum 14. / 15. Juli"),
        ("de", "Karl IV. starb mit 62.", "Karl IV. starb mit 62 ."),
        ("de", "Das war 1999. Dann kam z. B. mehr", "Das war 1999 . Dann kam z. B. mehr"),
        ("tr", "Otel 3. katta, II. Murat yolunda.", "Otel 3. katta , II. Murat yolunda ."),
        ("es", "Tengo 5. Luego más", "Tengo 5 . Luego más"),
        ("en", "Use C++, C# or Node.js v1.2.", "Use C++ , C# or Node.js v1.2 ."),
        ("en", "See my_list.csv at t.me/a1?b=2.", "See my_list.csv at t.me/a1?b=2 ."),
        ("en", "A B.Tech, an M.Sc. and a Ph.D", "A B.Tech , an M.Sc. and a Ph.D"),
    ],
)
def test_dots_and_signs_that_belong_to_a_word(code, text, tokens):
    assert load_language(code).tokenize(text) == tuple(tokens.split())
