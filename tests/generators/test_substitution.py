import json
import random
from collections import Counter
from pathlib import Path

import pytest

import cmtrees
from cmtrees import CmtreesError, Models, SentencePair, Skipped, parse_tree
from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.experiments.rewriting import measure_rewriting, score_rewritings
from cmtrees.generators.preference.lexicon import Lexicon
from cmtrees.generators.preference.model import load_preference
from cmtrees.generators.preference.substitution import Substitutions
from cmtrees.generators.preference.swapped import apply_swaps
from cmtrees.generators.preference.unlisted import LoanFinder
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.languages import load_language
from cmtrees.scoring.bleu import bleu

HINDI = load_language("hi")
EXAM = "शिक्षक/NOUN/5/nsubj ने/ADP/1/case परीक्षा/NOUN/5/obl में/ADP/3/case पूछा/VERB/0/root"
TREEBANK = """\
# sent_id = shop-7
# text = Compró la guitarra azul del marinero.
1\tCompró\tcomprar\tVERB\t_\tTense=Past\t0\troot\t0:root\t_
2\tla\tel\tDET\t_\tGender=Fem\t3\tdet\t3:det\t_
3\tguitarra\tguitarra\tNOUN\t_\tGender=Fem\t1\tobj\t1:obj\t_
4\tazul\tazul\tADJ\t_\t_\t3\tamod\t3:amod\t_
5-6\tdel\t_\t_\t_\t_\t_\t_\t_\t_
5\tde\tde\tADP\t_\t_\t7\tcase\t7:case\t_
6\tel\tel\tDET\t_\t_\t7\tdet\t7:det\t_
7\tmarinero\tmarinero\tNOUN\t_\t_\t3\tnmod\t3:nmod\tSpaceAfter=No
8\t.\t.\tPUNCT\t_\t_\t1\tpunct\t1:punct\t_

"""


def tree_of(text):
    rows = [row.split("/") for row in text.split()]
    return DependencyTree(tuple(Word(f, upos=u, head=int(h), deprel=r) for f, u, h, r in rows))


def mixes(text, code, **options):
    tree = tree_of(text)
    pair = SentencePair((), tree.forms(), dependencies=tree)
    options = {"k": None, **options}
    found = cmtrees.generate([pair], pair=f"en-{code}", from_language=code, **options)
    return [one for one in found if not isinstance(one, Skipped)]


class Parser:
    def parse(self, sentences):
        return [tree_of(EXAM) for _ in sentences]


def test_a_treebank_keeps_its_trees_and_stays_valid(cli, write, tmp_path):
    udtools = pytest.importorskip("udtools")
    output, source = tmp_path / "mixed.conllu", write("es.conllu", TREEBANK)
    command = "generate", "--pair", "en-es", "--from", "es", source, "--all"
    assert cli(*command, "--format", "conllu", "-o", output).status == 0
    assert udtools.Validator(lang="ud", level=2).validate_files([str(output)]).passed()
    trees = {tree.comment_value("text"): tree for tree in cmtrees.read_dependencies(output)}
    assert list(trees) == cli(*command, "--format", "text").out.splitlines()
    assert not any("guitar blue" in text for text in trees)
    tree = trees["Compró la blue guitar del sailor."]
    assert [one for one in tree.comments if "shop-7" in one] == ["# source_sent_id = shop-7"]
    assert tree.heads() == (0, 4, 4, 1, 7, 7, 4, 1)
    assert tree.words[0] == Word(
        "Compró", "comprar", "VERB", "_", "Tense=Past", 0, "root", "_", "Lang=es"
    )
    assert tree.words[6] == Word(
        "sailor", "sailor", "NOUN", "_", "Number=Sing", 4, "nmod", "_", "Lang=en|SpaceAfter=No"
    )


def test_phrases_of_any_length_leave_a_tree_and_the_kept_words_arcs():
    entries = {
        "किताब": {"any": [("text book", "NOUN NOUN", 0.5), ("book", "NOUN", 0.5)]},
        "नई किताब": {"any": [("novel", "NOUN", 0.3), ("brand new book", "ADV ADJ NOUN", 0.3)]},
        "किताब की किताब": {"any": [("meta book", "NOUN NOUN", 1)]},
    }
    tags, rng, sizes = {"किताब": "NOUN", "नई": "ADJ", "की": "ADP"}, random.Random(0), Counter()
    lexicon = Lexicon(entries, frozenset(), 0, LoanFinder({}, (), HINDI))
    for _ in range(100):
        forms, order = rng.choices(list(tags), k=5), rng.sample(range(1, 6), 5)
        heads = {word: rng.choice(order[:n]) if n else 0 for n, word in enumerate(order)}
        tree = tree_of(" ".join(f"{f}/{tags[f]}/{heads[n]}/dep" for n, f in enumerate(forms, 1)))
        ways = Substitutions(tree, HINDI, lexicon, load_preference(HINDI))
        found = list(ways.search(None))
        scores = [score for _, score in found]
        assert len(found) == ways.count()
        assert scores == pytest.approx(sorted(scores, reverse=True))
        for swaps, _ in found:
            mixed, sources = apply_swaps(tree, swaps, HINDI)
            assert tree_fault(mixed.heads()) is None
            sizes[len(mixed.words)] += 1
            for word, source in zip(mixed.words, sources, strict=True):
                old = heads[source + 1]
                if word.misc == "Lang=hi" and old - 1 in sources:
                    assert sources[word.head - 1] == old - 1
    assert {4, 5, 6} <= set(sizes)


@pytest.mark.parametrize(
    ("code", "text", "stays"),
    [
        ("hi", "किताब/NOUN/3/obj मुझे/PRON/3/iobj दो/VERB/0/root", "दो"),
        ("hi", "गंभीर/PROPN/3/nsubj गेंद/NOUN/3/obj लाया/VERB/0/root", "गंभीर"),
        ("hi", "शिक्षक/NOUN/0/root की/ADP/1/case तुलना/NOUN/1/case में/ADP/1/case", "तुलना"),
        ("es", "pan/NOUN/0/root y/CCONJ/3/cc miel/NOUN/1/conj", "y"),
        ("es", "la/DET/2/det canción/NOUN/0/root Azul/ADJ/2/amod", "Azul"),
        (
            "es",
            "buenos/ADJ/2/amod días/NOUN/0/root ,/PUNCT/4/punct marinero/NOUN/2/vocative",
            "días",
        ),
    ],
)
def test_a_word_without_its_usual_sense_stays(code, text, stays):
    found = mixes(text, code)
    assert found
    assert all(stays in one.tokens for one in found)


def test_number_is_kept():
    for noun, english in (("canción", "song"), ("canciones", "songs")):
        (found,) = mixes(f"sin/ADP/2/case {noun}/NOUN/0/root", "es")
        assert found.text == f"sin {english}"


def test_the_likeliest_come_in_order_and_samples_follow_the_seed():
    best = mixes(EXAM, "hi", k=20, likeliest=True)
    assert best[0].text == "teacher ने exam में पूछा"
    assert best[0].languages == ("en", "hi", "en", "hi", "hi")
    assert 1 > best[0].score > best[1].score >= best[2].score > 0
    samples = [mixes(EXAM, "hi", k=2, seed=seed) for seed in (*range(10), 0)]
    assert samples[0] == samples[-1]
    assert len({tuple(one.text for one in sample) for sample in samples}) > 1


def test_no_mix_is_far_less_likely_than_the_best():
    every, words = mixes(EXAM, "hi"), len(EXAM.split())
    best = max(one.score for one in every)
    likely = {one.text for one in every if (one.score / best) ** words >= 0.1}
    assert len(likely) < min(len(every), 5)
    assert {one.text for one in mixes(EXAM, "hi", k=5)} == likely


def test_an_english_word_takes_no_hindi_subtype():
    found = mixes("मदद/NOUN/2/compound:lvc करो/VERB/0/root", "hi")
    assert {one.text: one.dependencies.words[0].deprel for one in found}["help करो"] == "compound"


@pytest.mark.parametrize("columns", [10, 2])
def test_a_treebanks_contractions_stay_whole_in_every_style(cli, write, columns):
    rows = (row.split("\t") for row in TREEBANK.split("\n"))
    bare = ("\t".join(row[:columns] + ["_"] * len(row[columns:])) for row in rows)
    source = write("es.conllu", "\n".join(bare))
    command = "generate", "--pair", "en-es", "--from", "es", source, "--models", "small"
    for style in ("plain", "chat", "speech"):
        text = cli(*command, "--style", style, "--format", "text").out.lower()
        assert " del " in text and " de el " not in text


def test_text_is_parsed_and_may_be_romanised():
    lines = ["शिक्षक ने परीक्षा में पूछा", " "]
    options = {"pair": "en-hi", "from_language": "HI", "k": 1, "likeliest": True, "romanize": True}
    found, blank = cmtrees.generate(lines, models=Models(dependency_parser=Parser()), **options)
    assert found.text.startswith("teacher ne exam m")
    assert found.text.isascii()
    assert str(found.tree).startswith("(ROOT (D (D (NOUN_e teacher) (ADP_h ne))")
    assert (blank.line, blank.reason) == (2, "empty side")


def test_a_translator_supplies_the_english_side():
    class Everything:
        def translate(self, sentences):
            return ["the teacher sang" if "गाया" in text else "" for text in sentences]

        def parse(self, sentences):
            return [parse_tree("(ROOT (S (NP (DT the) (NN teacher)) (VP (VBD sang))))")]

        def align(self, pairs):
            return [[(1, 0), (2, 1)]]

    model = Everything()
    models = Models(translator=model, parser=model, aligner=model)
    options = {"pair": "en-hi", "from_language": "hi", "translate": True, "theories": ["matrix"]}
    *found, last = cmtrees.generate(["शिक्षक गाया", "नमस्ते"], models=models, **options)
    assert "teacher गाया" in [one.text for one in found]
    assert {one.english for one in found} == {("the", "teacher", "sang")}
    assert (last.line, last.reason) == (2, "not translated")


def test_workers_give_the_same_bytes_in_every_format(cli, write):
    source = write("hi.conllu", format_conllu(tree_of(EXAM)) * 260)
    command = "generate", "--pair", "en-hi", "--from", "hi", source, "-k", 2, "--format"
    alone = cli(*command, "jsonl").out
    assert [json.loads(line)["line"] for line in alone.splitlines()[::2]] == list(range(1, 261))
    assert cli(*command, "jsonl", "--jobs", 2).out == alone
    for name in ("trees", "text", "tagged", "conllu"):
        assert "teacher" in cli(*command, name).out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "es"], "Give --from hi"),
        (["--from", "hi", "--theory", "ec"], "Add --translate"),
        (["--from", "hi", "--switch-rate", "0.3"], "--switch-rate needs an English side"),
        (["--from", "hi", "--alignments", __file__], "reads one Hindi file"),
    ],
)
def test_what_cannot_work_is_refused(cli, write, options, cause):
    run = cli("generate", "--pair", "en-hi", write("hi.txt", "नमस्ते\n"), *options)
    assert run.status
    assert cause in " ".join(run.err.split())


def test_a_language_without_a_lexicon_is_refused():
    profile = Path(__file__).parents[2] / "examples" / "de.toml"
    with pytest.raises(CmtreesError, match="German has no lexicon"):
        cmtrees.generate(["Hallo"], pair=str(profile), from_language="de")


def test_bleu_and_switched_words_are_counted_as_defined():
    assert bleu([("abcde", "abcdx")]) == pytest.approx(100 * (4 / 5 * 3 / 4 * 2 / 3 / 2) ** 0.25)
    assert bleu([("abcd", "abcdefgh")]) == pytest.approx(100 / 2.718281828)
    assert bleu([("aaaa", "abcd")]) == 0
    assert score_rewritings([("abcdef", "XYcdef", "Xbcdef")])["replaced_f1"] == pytest.approx(
        200 / 3
    )


def test_the_measure_counts_a_sentence_without_output_as_copied():
    class Verbs:
        def parse(self, sentences):
            return [tree_of("वह/PRON/2/nsubj आ/VERB/0/root रहा/AUX/2/aux है/AUX/2/aux")]

    lines, models = [("वह आ रहा है", "वह आ रहा है bro")], Models(dependency_parser=Verbs())
    scores = measure_rewriting(lines, pair="en-hi", models=models)
    assert scores["bleu"] == scores["copy_bleu"] == pytest.approx(100 * 2.718281828**-0.25)
