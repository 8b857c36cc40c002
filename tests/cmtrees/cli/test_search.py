"""`search`, and `stats --theories`, whose counter-examples it lists. The text is model-written."""

import json

import pytest

import cmtrees

# A speaker, and words as form/UPOS/head/relation/language.
SENTENCES = [
    ("ANA", "el/DET/3/det/es red/ADJ/3/amod/en carro/NOUN/4/nsubj/es llegó/VERB/0/root/es"),
    ("BEN", "I/PRON/2/nsubj/en saw/VERB/0/root/en la/DET/4/det/es house/NOUN/2/obj/en"),
    ("BEN", "वह/PRON/3/nsubj/hi phone/NOUN/3/obj/en खरीदेगा/VERB/0/root/hi"),
    ("ANA", "she/PRON/2/nsubj/en said/VERB/0/root/en वह/PRON/5/nsubj/hi tea/NOUN/5/obj/en "
     "पीता/VERB/2/ccomp/hi है/AUX/5/aux/hi"),
]  # fmt: skip


@pytest.fixture
def treebank(write):
    lines = []
    for number, (speaker, words) in enumerate(SENTENCES, 1):
        lines += [f"# sent_id = s{number}", f"# speaker = {speaker}"]
        for place, word in enumerate(words.split(), 1):
            form, upos, head, relation, code = word.split("/")
            lines.append(f"{place}\t{form}\t_\t{upos}\t_\t_\t{head}\t{relation}\t_\tLang={code}")
        lines.append("")
    return write("talk.conllu", "\n".join(lines) + "\n")


@pytest.fixture
def found(cli):
    def run(*arguments):
        run = cli("search", *arguments, "--format", "jsonl")
        assert run.status == 0, run.err
        return [json.loads(line)["match"] for line in run.out.splitlines()]

    return run


@pytest.mark.parametrize(
    ("conditions", "matches"),
    [
        ("--word S*,tea", ["saw", "she", "said", "tea"]),
        ("--upos noun --language English", ["house", "phone", "tea"]),
        ("--upos NOUN --switched --speaker ANA", ["carro", "tea"]),
        ("--relation obj", ["house", "phone", "tea"]),
        ("--relation obj --switched", ["phone", "tea"]),
        ("--head-upos NOUN --head-language es", ["el", "red"]),
        ("--head-word saw", ["I", "house"]),
        ("--matrix hi --language en", ["phone", "tea"]),
        ("--breaks equivalence", ["red", "phone", "tea"]),
        ("--breaks loose-equivalence", ["red"]),
        ("--breaks matrix-order", ["red"]),
        ("--breaks matrix-words", ["la"]),
    ],
)
def test_conditions(found, treebank, conditions, matches):
    assert found(treebank, *conditions.split()) == matches


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.trees", "(S (PRP_e my) (NN_s tía) (VB_e cooks))\n"),
        ("a.txt", "my/en tía/es cooks/en\n"),
        ("a.conll", "my\ten\ntía\tes\ncooks\ten\n"),
        ("a.jsonl", '{"tokens": ["my", "tía", "cooks"], "languages": ["en", "es", "en"]}\n'),
    ],
)
def test_switches_are_found_in_any_corpus(found, write, name, text):
    assert found(write(name, text), "--switched") == ["tía", "cooks"]


def test_phrases_and_plain_text(found, write):
    trees = write("a.trees", "(S (NP (DT_e the) (NN_h chai)) (VP (VB_e hit) (NP (PRP_e me))))")
    assert found(trees, "--phrase", "NP") == ["the chai", "me"]
    assert found(trees, "--phrase", "NP,VP", "--switched") == ["the chai"]
    assert found(write("a.txt", "You know, ya fui.\n"), "--word", "you know") == ["You know"]


def test_the_concordance_the_counts_and_the_table(cli, treebank):
    run = cli("search", treebank, "--relation", "amod")
    assert " ".join(run.out.split()) == "1 amod es→en el [red] <carro> llegó"
    assert "Found 1 match, in 1 of 4 sentences." in run.err
    counts = cli("search", treebank, "--relation", "obj", "--count").out.splitlines()
    assert " ".join(counts[1].split()) == "hi→en, before its head 2 66.67"
    row = cli("search", treebank, "--relation", "amod", "--format", "tsv").out.split("\t")
    assert row[2:7] == ["s1", "ANA", "el", "red", "carro llegó"]


def test_each_sentence_is_written_once_for_draw(cli, treebank):
    text = cli("search", treebank, "--word", "she,tea", "--format", "conllu").out
    assert text.count("# sent_id") == 1
    assert "ccomp" in cli("draw", stdin=text).out


def test_in_python(treebank):
    (match,) = cmtrees.search(treebank, relation=["amod"], switched=True)
    assert (match.words, match.head, match.direction) == (("red",), 2, "es→en")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "nothing to search for"),
        ("--upos NUON", "Perhaps you meant 'NOUN'"),
        ("--phrase NP", "no bracketed trees"),
        ("--phrase NP --relation obj", "no arcs"),
        ("--word la --format trees", "Use --format conllu"),
        ("--word la --count --format tsv", "--count prints a table"),
    ],
)
def test_a_bad_search_names_its_cause(cli, treebank, options, cause):
    run = cli("search", treebank, *options.split())
    assert run.status != 0 and cause in run.err


def test_a_relation_that_the_corpus_lacks_gets_a_warning(cli, treebank):
    assert "has no relation 'amdo'. It has amod," in cli("search", treebank, "--relation=amdo").err


def test_stats_counts_the_counter_examples_that_search_lists(cli, found, treebank):
    (corpus,) = json.loads(cli("stats", treebank, "--theories", "--json").out)
    theories = corpus["theories"]
    assert theories["clauses"] == {"en": 2, "hi": 2, "es": 1}
    for name, claim in theories["claims"].items():
        assert claim["counter_examples"] == len(found(treebank, "--breaks", name)) > 0
        assert claim["interval"][0] <= claim["holds"] < claim["interval"][1]
    strict = theories["claims"]["equivalence"]
    assert (strict["count"], strict["holds"]) == (5, 40)
    assert (strict["by_relation"]["obj"]["holds"], strict["by_speaker"]["BEN"]["holds"]) == (0, 50)
    table = cli("stats", treebank, "--theories").out
    assert "Speaker ANA" in table and "search FILE --breaks matrix-words" in table


def test_the_theories_need_arcs_and_known_orders(cli, write, treebank):
    assert "no dependency trees" in cli("stats", write("a.txt", "a/en b/es\n"), "--theories").err
    french = write("fr.conllu", treebank.read_text("utf-8").replace("Lang=es", "Lang=fr"))
    assert "the word order of fr is not known" in cli("stats", french, "--theories").err


@pytest.fixture
def analysed(write):
    sentences = [
        ["try try VERB _ 2 compound en", "kiya करना VERB Aspect=Perf|Number=Sing 0 root hi"],
        ["kya क्या PRON PronType=Int,Rel 2 obj hi", "karte करना VERB Number=Plur 0 root hi"],
    ]
    row = "{}\t{}\t{}\t{}\t_\t{}\t{}\t{}\t_\tLang={}\n".format
    rows = ("".join(row(n, *w.split()) for n, w in enumerate(words, 1)) for words in sentences)
    return write("analysed.conllu", "\n".join(rows) + "\n")


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"lemma": "करना"}, ["kiya", "karte"]),
        ({"feature": "number=*"}, ["kiya", "karte"]),
        ({"feature": "Aspect=Perf|Number=Sing"}, ["kiya"]),
        ({"feature": "Aspect=Perf|Number=Plur"}, []),
        ({"feature": "Aspect=Perf,PronType=Rel"}, ["kiya", "kya"]),
        ({"head_lemma": "करना", "language": "en"}, ["try"]),
        ({"head_feature": "Number=Plur"}, ["kya"]),
    ],
)
def test_lemmas_and_features(found, analysed, conditions, words):
    assert [match.words[0] for match in cmtrees.search(analysed, **conditions)] == words
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in conditions.items()]
    assert found(analysed, *flags) == words


def test_what_a_corpus_lacks_of_lemmas_and_features_is_said(cli, treebank, analysed):
    assert "it has no lemmas" in cli("search", treebank, "--lemma", "be").err
    assert "it has no features" in cli("stats", treebank, "--features").err
    assert "no feature 'Case=Nom'" in cli("search", analysed, "--feature", "Case=Nom").err
    assert "Give Tense=Past" in cli("search", analysed, "--feature", "Past").err


def test_stats_counts_lemmas_and_features_in_each_language(cli, analysed):
    (summary,) = json.loads(cli("stats", analysed, "--lemmas", "--features", "--json").out)
    assert summary["lemmas"] == {"en": {"try VERB": 1}, "hi": {"करना VERB": 2, "क्या PRON": 1}}
    assert summary["features"]["hi"]["PronType=Rel PRON"] == 1
    assert "Lemmas in hi" in cli("stats", analysed, "--lemmas").out
    assert "Lemmas" not in cli("stats", analysed).out
