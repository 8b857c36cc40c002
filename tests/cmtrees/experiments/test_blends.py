from random import Random

import pytest

from cmtrees import load_parser
from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.experiments.building.blending import Blender, _tag_check
from cmtrees.experiments.building.fitness import is_fit
from cmtrees.experiments.building.pools import PoolPlan, _labelled, _relabelled, pooled_draft
from cmtrees.experiments.building.rebuilding import Rebuilder
from cmtrees.experiments.recipe import Blend, Choice, Edits, Ingredient
from cmtrees.io.formats.conllu import read_conllu
from cmtrees.languages import load_pair


def pooled(text, code, english="", links=""):
    rows = [row.split("/") for row in text.split()]
    words = (
        Word(f, f.lower(), t, head=int(h), deprel=r, misc="_" if t == "PUNCT" else f"Lang={code}")
        for f, t, h, r in rows
    )
    return DependencyTree(tuple(words), (f"# english = {english}", f"# links = {links}"))


# ऑफिस is a loan, which a mixing blend spells and labels as English.
HINDI = pooled(
    "मैं/PRON/4/nsubj ऑफिस/NOUN/4/obl में/ADP/2/case पढ़ता/VERB/0/root हूँ/AUX/4/aux ।/PUNCT/4/punct",
    "hi",
    "I read in the office .",
    "0-0 4-1 2-2 1-3",
)
ENGLISH = pooled(
    "Ann/PROPN/2/nsubj reads/VERB/0/root the/DET/5/det old/ADJ/5/amod books/NOUN/2/obj "
    ",/PUNCT/7/punct too/ADV/2/advmod ./PUNCT/2/punct",
    "en",
)
SPANISH = pooled("Voy/VERB/0/root a/ADP/4/case el/DET/4/det cine/NOUN/1/obl", "es")


def blend(*, across, count=600, **edits):
    sources = [
        Ingredient(data="hi", share=1, styles=("chat",), romanize=0.5, own_scheme=True),
        Ingredient(data="en", share=1, styles=("chat", "speech")),
        Ingredient(data="es", share=1, styles=("chat", "speech")),
    ]
    recipe = Blend(words=1, sources=tuple(sources), across=across, edits=Edits(**edits))
    plans = [PoolPlan(pair, None, (), Choice()) for pair in ("en-hi", "en-hi", "en-es")]
    blender = Blender(recipe, plans, [[HINDI], [ENGLISH], [SPANISH]], True)
    return [blender.sentence() for _ in range(count)]


def languages(trees):
    return {frozenset(filter(None, (word.language for word in tree.words))) for tree in trees}


@pytest.mark.parametrize("across", [False, True])
def test_noise_leaves_one_tree_and_is_repeatable(across):
    trees = blend(across=across)
    assert {tree_fault(tree.heads()) for tree in trees} == {None}
    assert all(w.form and (w.head == 0) == (w.deprel == "root") for t in trees for w in t.words)
    assert len({tree.forms() for tree in trees}) > len(trees) / 3
    assert trees[:50] == blend(across=across, count=50)


def test_the_unmixed_control_never_mixes_even_with_loans():
    def english_loans(trees):
        return [w for t in trees for w in t.words if (w.form, w.language) == ("office", "en")]

    unmixed, mixed = blend(across=False), blend(across=True)
    assert languages(unmixed) == {frozenset([code]) for code in ("en", "hi", "es")}
    assert english_loans(mixed) and not english_loans(unmixed)
    assert frozenset(["en", "hi"]) in languages(mixed)


def test_a_word_keeps_its_lemma_and_its_scheme_through_every_edit():
    words = [word for tree in blend(across=True) for word in tree.words]
    typed = {word.form.lower() for word in words if word.lemma == "पढ़ता"}
    assert {"पढ़ता", "padhta"} <= typed
    assert {word.misc_value("Scheme") for word in words if word.lemma == "पढ़ता"} == {"hi"}
    assert {word.misc_value("Scheme") for word in words if word.lemma == "reads"} == {None}
    swapped = [word for word in words if word.form == "books" and word.deprel == "obl"]
    assert "_" in {word.lemma for word in swapped} <= {"_", "books"}


def test_run_on_text_is_long_and_has_no_marks_between_its_sentences():
    trees = blend(across=True, count=60, run_on=1.0, join=0.0)
    assert {tree_fault(tree.heads()) for tree in trees} == {None}
    assert 80 < max(len(tree.words) for tree in trees) < 130
    assert not any(word.form in ".।" for tree in trees for word in tree.words[:-4])


def test_a_masked_word_takes_its_standard_form_or_a_word_of_its_letter_and_kind():
    masked = DependencyTree(
        (
            Word("B", upos="NOUN", head=3, deprel="obj"),
            Word("k", upos="ADV", head=3, deprel="advmod", misc="Lang=hi|Norm=कब"),
            Word("r", upos="VERB", head=0, deprel="root"),
            Word("?", upos="PUNCT", head=3, deprel="punct"),
        )
    )
    other = pooled("Cats/NOUN/2/obj see/VERB/0/root", "en")
    for seed in range(5):
        rebuilt = Rebuilder([other, ENGLISH]).rebuilt(masked, Random(seed))
        assert rebuilt.forms() == ("Books", "कब", "reads", "?")
        assert rebuilt.heads() == masked.heads()


def test_relabelling_matches_a_form_a_tag_and_a_relation():
    words = [Word("Le", upos="PRON", deprel="obj"), Word("lo", upos="PRON", deprel="obj")]
    assert [_relabelled(w, {"le/*/obj": "iobj"}, True).deprel for w in words] == ["iobj", "obj"]


def test_a_hindi_modifier_after_its_noun_is_unfit():
    def fits(text):
        return is_fit(pooled_draft(pooled(text, "hi")), load_pair("en-hi"))

    assert fits("काली/ADJ/2/amod बिल्ली/NOUN/0/root है/AUX/2/cop")
    assert not fits("बिल्ली/NOUN/0/root काली/ADJ/1/amod है/AUX/1/cop")


SELF_TRAINING = """
[data.es]
pair = "en-es"
text = "pairs.tsv"
[data.posts]
train = "posts.txt"
language = "en-es"
[data.real]
test = "real.conllu"
[blends.first]
words = 300
sources = [{ share = 1, data = "es", sentences = "swapped", styles = "speech" }]
[blends.second]
words = 300
sources = [
    { share = 1, data = "es", sentences = "translation" },
    { share = 1, data = "posts", teacher = "teacher" },
]
[parsers.teacher]
kind = "pat"
data = "first"
encoder = ""
lstm_layers = 1
lstm_size = 8
epochs = 1
[parsers.pupil]
kind = "pat"
data = "second"
start_from = "teacher"
epochs = 1
[tables.real]
test = "real"
columns = [{ name = "UAS", measure = "uas" }]
rows = [{ name = "Pupil", parser = "pupil" }]
"""


def test_a_pupil_learns_from_text_that_its_teacher_parsed(cli, toy, write):
    write("posts.txt", "".join(f"lobos hear {number} owls\n" for number in range(20)))
    write("taught.toml", SELF_TRAINING)
    run = cli("experiment", "taught.toml")
    assert run.status == 0, run.err
    found = [
        t.forms() for f in toy.folder.glob("steps/treebank-*/*.conllu") for t in read_conllu(f)
    ]
    assert any(forms[:2] == ("lobos", "hear") and forms[2].isdigit() for forms in found)


def test_a_teacher_may_not_give_a_common_word_a_tag_that_people_never_gave_it():
    def sentence(form, upos):
        return DependencyTree((Word(form, upos=upos, misc="Lang=es"),))

    agrees = _tag_check([[sentence("hay", "VERB")] * 30 + [sentence("sobre", "ADP")] * 3])
    assert agrees(sentence("Hay", "VERB")) and not agrees(sentence("Hay", "PRON"))
    assert agrees(sentence("sobre", "NOUN"))


def test_a_model_is_built_without_its_tables(cli, toy, write):
    write("posts.txt", "".join(f"zorros see {number} cows\n" for number in range(20)))
    write("taught.toml", SELF_TRAINING.partition("[tables")[0])
    run = cli("experiment", "taught.toml", "--build", "pupil")
    assert run.status == 0, run.err
    assert load_parser(run.out.strip()).parse([["zorros"]])[0].heads() == (0,)
    assert not list(toy.folder.glob("steps/scores-*"))
    assert "pupil" in cli("experiment", "taught.toml", "--build", "pupl").err


def test_a_monolingual_word_gets_its_language_even_with_vowel_signs():
    tree = DependencyTree(tuple(map(Word, ["मैं", "n't", "'s", "'", "42", "।"])))
    assert [word.language for word in _labelled(tree, "hi").words] == [*["hi"] * 3, *[None] * 3]
