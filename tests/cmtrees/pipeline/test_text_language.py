import pytest

import cmtrees
from cmtrees.pipeline.sentences import TextInput

ENGLISH = [f"We walked {n} miles to the old station." for n in range(2, 9)]
ROMANISED = ["tumhara phone kahan hai yaar", "mujhe kuch samajh nahi aaya", "good morning"]
DEVANAGARI = ["आज weather अच्छा है", "तुम कब आओगे"]
SPANGLISH = ["mi hermano trabaja en el warehouse", "no quiero ir a la party", "that is so true"]
FRENCH = ["nous avons perdu les clés", "elle travaille dans une banque", "je ne sais pas pourquoi"]


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (ROMANISED, ["parse"], "looks like Hindi, not English. Parse it with --pair en-hi"),
        (DEVANAGARI, ["parse", "--pair", "en-es"], "--pair en-hi"),
        (SPANGLISH, ["normalize", "--pair", "en-hi"], "--pair en-es"),
        (FRENCH, ["parse", "--pair", "en-es"], "looks like French"),
    ],
)
def test_a_whole_text_in_another_language_stops(cli, write, lines, options, message):
    run = cli(*options, write("a.txt", "\n".join(lines)), "--models", "small")
    assert run.status != 0 and message in run.err and not run.out


@pytest.mark.parametrize("stray", [ROMANISED[1], DEVANAGARI[1], "mi hermano no quiere venir hoy"])
def test_a_stray_sentence_is_named_and_keeps_its_place(stray):
    first, second, *rest = cmtrees.parse([ENGLISH[0], stray, *ENGLISH], model="small-english-span")
    assert "line 2: it looks like" in second.detail
    assert all(one.tree for one in (first, *rest))


def test_given_languages_are_trusted(write):
    lines = [" ".join(f"{word}/hi" for word in line.split()) for line in DEVANAGARI]
    path = write("a.txt", "\n".join(lines))
    assert all(one.words for one in TextInput(pair="en-es", input_format="tagged").read(path))


def test_real_tweets_raise_no_alarm(shared_data, write):
    posts = (shared_data / "mixed-text/hinglid/validation.txt").read_text().strip().split("\n\n")
    lines = (" ".join(row.split("\t")[0] for row in post.split("\n")) for post in posts)
    read = TextInput(pair="en-hi", tokenized=True).read(write("a.txt", "\n".join(lines)))
    assert [one.fault for one in read if one.fault] == []


def test_a_treebank_loses_no_sentence(write):
    lines = [*ENGLISH, "mi hermano no quiere venir hoy"]
    trees = "".join(f"(S {' '.join(f'(X {word})' for word in line.split())})\n" for line in lines)
    assert all(one.words for one in TextInput().read(write("a.ptb", trees)))
