import json
import random
import tracemalloc
from contextlib import suppress

import nltk
import pytest

from cmtrees import format_sentence
from cmtrees.cli.reports.scores import format_scores
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.corpora.grammar import Grammar
from cmtrees.io.dependency_files import read_dependencies
from cmtrees.io.formats.bhat import is_masked, normalise
from cmtrees.io.formats.conllu import format_conllu, read_conllu
from cmtrees.io.mixed_text import read_mixed
from cmtrees.pipeline.convert import convert_dependencies
from cmtrees.pipeline.evaluate import evaluate
from cmtrees.pipeline.stats import corpus_statistics
from cmtrees.scoring.summaries import summarise

TWEET = {
    "tweet": ["nayi", "car", ":)"],
    "norm": ["नई", "_", "_"],
    "pos": ["ADJ", "NOUN", "SYM"],
    "parent": ["2", "0", "2"],
    "drel": ["amod", "root", "discourse"],
    "lid": ["hi", "en", "univ"],
    "deleted": True,
}
CONLLU = (
    "# sent_id = 7\n"
    "1-2\tnayicar\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tnayi\t_\tADJ\t_\t_\t2\tamod\t_\tLang=hi\n"
    "2\tcar\t_\tNOUN\t_\t_\t0\troot\t_\tLang=en\n"
    "2.1\thai\t_\tAUX\t_\t_\t_\t_\t2:cop\t_\n"
    "3\t:)\t_\tSYM\t_\t_\t2\tdiscourse\t_\t_\n\n"
)
COLUMNS = (
    "1\tnayi\tनई\tADJ\tJJ\tNP\t2\tamod\thi\t_\n"
    "2\tcar\t_\tNOUN\tNN\tNP\t0\troot\ten\t_\n"
    "3\t:)\t_\tSYM\tSYM\tNP\t2\tdiscourse\tuniv\t_\n\n"
)
TREE = "(ROOT (NP (JJ_h nayi) (NN_e car) (SYM :-RRB-)))"
RECORD = {"tokens": TWEET["tweet"], "languages": ["hi", "en", "other"], "tree": TREE}
SAMPLES = {
    "conllu": CONLLU * 2,
    "hiencs": CONLLU.replace("Lang=", "") * 2,
    "ten columns": COLUMNS * 2,
    "json": json.dumps({"7": TWEET, "8": TWEET}),
    "indented json": json.dumps({"7": TWEET, "8": TWEET}, indent=1),
    "trees": f"{TREE}\n" * 2,
    "jsonl": f"{json.dumps(RECORD)}\n" * 2,
    "tagged": "nayi/hi car/en :)/other\n" * 2,
    "word lines": "word\tlang\n" + "nayi\tHI\ncar\tEN\n:)\tuniv\n\n" * 2,
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("windows", [False, True])
def test_every_format_gives_the_same_words_and_languages(write, name, windows):
    text = "\ufeff\r\n" + SAMPLES[name].replace("\n", "\r\n") if windows else SAMPLES[name]
    upos = (None,) * 3 if name in ("tagged", "word lines") else ("ADJ", "NOUN", "SYM")
    read = read_mixed(write("corpus", text))
    expected = (("nayi", "car", ":)"), ("hi", "en", None), upos)
    assert [(one.tokens, one.languages, one.upos) for one in read] == [expected] * 2


@pytest.mark.parametrize("row", ["{} {}", "{},{}", "{};{}", '"{}","{}"', '"{}"\t"{}"', "\t{}\t{}"])
def test_word_lines_with_other_separators(write, row):
    text = "\n".join(row.format(*cells) for cells in [("nayi", "hi"), (",", "other"), ("a", "en")])
    (sentence,) = read_mixed(write("a", f"# first\n{text}"))
    assert (sentence.tokens, sentence.languages) == (("nayi", ",", "a"), ("hi", None, "en"))


def test_conllu_is_written_back_as_it_was_read(write):
    unspaced = write("a", CONLLU.rstrip() + "\n" + CONLLU)
    assert [format_conllu(sentence) for sentence in read_conllu(unspaced)] == [CONLLU] * 2


@pytest.mark.parametrize("name", ["json", "ten columns"])
def test_bhats_normalised_words(write, name):
    sentence = next(read_dependencies(write("a", SAMPLES[name])))
    assert sentence.heads() == (2, 0, 2)
    assert normalise(sentence).forms() == ("नई", "car", ":)")
    assert normalise(sentence).comment_value("text") == "नई car :)"


def test_only_withheld_words_are_masked(write):
    filled_in = TWEET | {"deleted": False}
    tweets = {"a": TWEET, "b": filled_in, "c": filled_in | {"tweet": ["n", "c", ":)"]}}
    sentences = read_dependencies(write("a", json.dumps(tweets)))
    assert list(map(is_masked, sentences)) == [False, False, True]


def test_words_that_look_like_syntax_stay_words(write):
    tagged = next(read_mixed(write("a", "(/other and/or/en //other a\u00a0b/hi\n")))
    assert tagged.tokens == ("(", "and/or", "/", "a\u00a0b")
    lines = next(read_mixed(write("b", "{\tother\n#\tother\n#tag\ten\n(\tother\n1\tother\n")))
    assert lines.tokens == ("{", "#", "#tag", "(", "1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLLU.replace("\t_\tLang=en", ""), "line 4: the row has 8 tab-separated columns"),
        (CONLLU.replace("\t", " "), "line 2: the row has 1 tab-separated"),
        (CONLLU.replace("2\tamod", "9\tamod"), "line 3: the head 9 is out of range"),
        (CONLLU.replace("2\tamod", "-1\tamod"), "line 3: the head '-1'"),
        (CONLLU.replace("3\t:)", "5\t:)"), "line 6: the word's id"),
        (json.dumps({"7": TWEET | {"parent": ["2", "0", "9"]}}), "tweet '7' has the head '9'"),
        (json.dumps({"7": TWEET | {"pos": ["X"]}}), "tweet '7' has 3 words but not as many"),
        (SAMPLES["json"][:-9], "line 1: the JSON is broken"),
        ('{"a":' + "[" * 100_000, "nested too deeply"),
        (SAMPLES["jsonl"] + '{"tokens": ["a"]}', "line 3: it has 0 labels for 1 tokens"),
        (SAMPLES["tagged"] + "a/hi b", "line 3: 'b' has no language"),
        ("the/DT cat/NN\n", "its words have no languages"),
        ("just some words\n", "its words have no languages"),
        ("(S (NN tea))", "none of its words has a language"),
        ("\n \n", "no sentences"),
    ],
    ids=range(15),
)
def test_faults_are_named(write, text, message):
    with pytest.raises(InputError, match=message):
        list(read_mixed(write("corpus", text)))


PIECES = list('()\t\n\r /_#{}[]",:|\\0²\u2028\u00a0\ufeff')
PIECES += ["", "\n\n", "-1", "9" * 30, "null", "\\ud83d", "-NONE-", "(HYPH )"]


@pytest.mark.parametrize("name", SAMPLES)
def test_fuzzed_files_give_a_result_or_a_message(write, name):
    rng = random.Random(name)
    clean = write("clean", SAMPLES[name])
    params = write("a.prm", "DELETE_LABEL ROOT")
    successes = 0
    for _ in range(200):
        text = SAMPLES[name]
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(PIECES) + text[place + rng.choice((0, 1, 1, 4)) :]
        path = write("fuzzed", text)
        with suppress(CmtreesError):
            assert json.dumps(corpus_statistics(path).summary(), allow_nan=False)
            successes += 1
        with suppress(CmtreesError):
            corpus_statistics(path, grammar=(grammar := Grammar()))
            assert nltk.PCFG.fromstring("\n".join(grammar.lines()).encode().decode())
        with suppress(CmtreesError):
            for result in convert_dependencies([path], normalised=True, language_tags=True):
                if result.tree:
                    written = str(result.tree).encode().decode()
                    assert len(nltk.Tree.fromstring(written).leaves()) == len(result.sentence.words)
        for files, options in (((path, clean), {}), ((clean, path), {"params": params})):
            with suppress(CmtreesError):
                assert format_scores(summarise(evaluate(*files, **options), resamples=2))
    assert 0 < successes < 200


def test_a_corpus_sentence_is_formatted_or_says_what_it_lacks(write):
    sentence = next(read_mixed(write("a", SAMPLES["tagged"])))
    assert format_sentence(sentence, "tagged") == "nayi/hi car/en :)/other\n"
    assert json.loads(format_sentence(sentence, "jsonl"))["text"] == "nayi car :)"
    assert format_sentence(next(read_mixed(write("b", TREE))), "trees") == f"{TREE}\n"
    assert format_sentence(next(read_mixed(write("c", CONLLU))), "conllu") == CONLLU
    for name, message in [("trees", "no bracketed"), ("conllu", "no dep"), ("json", "jsonl")]:
        with pytest.raises(CmtreesError, match=message):
            format_sentence(sentence, name)


@pytest.mark.parametrize("name", ["trees", "json"])
def test_leading_blank_lines_are_not_held(write, name):
    path = write("a", "\n" * 50_000 + SAMPLES[name])
    tracemalloc.start()
    sentences = list(read_mixed(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(sentences) == 2 and peak < 1_500_000
