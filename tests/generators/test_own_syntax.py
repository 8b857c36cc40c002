"""Generating from pairs whose translation has an analysis of its own. All are model-written."""

import random
import sys
from dataclasses import replace

import pytest

from cmtrees import DependencyTree, MixedSentence, Models, Word, generate, project
from cmtrees.core.dependencies import tree_fault
from cmtrees.core.tagsets import UPOS_TAGS, split_label
from cmtrees.generators.theories.choosing import THEORIES
from cmtrees.io.formats.generated import format_sentence


def analysis(text):
    """From form/lemma/UPOS/head/relation, and any features after another slash."""
    rows = ([*row.split("/"), "_"] for row in text.split())
    return DependencyTree(tuple(Word(*r[:3], "_", r[5], int(r[3]), r[4]) for r in rows))


@pytest.fixture
def analysed(make_pair):
    def make(tree, english, translation, links):
        own = analysis(translation)
        pair = make_pair(tree, " ".join(own.forms()), links)
        return replace(pair, dependencies=analysis(english), translation_dependencies=own)

    return make


PRESENT = "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
PAST = "Mood=Ind|Tense=Past|VerbForm=Fin"
OWL = (
    "(S (NP (EX There)) (VP (VBZ is) (NP (DT an) (NN owl))"
    " (PP (IN near) (NP (DT the) (NN barn)))))",
    f"There/there/PRON/2/expl is/be/VERB/0/root/{PRESENT} an/a/DET/4/det owl/owl/NOUN/2/nsubj "
    "near/near/ADP/7/case the/the/DET/7/det barn/barn/NOUN/2/obl",
    f"Hay/haber/VERB/0/root/{PRESENT} un/uno/DET/3/det búho/búho/NOUN/1/obj/Number=Sing "
    "cerca/cerca/ADV/1/advmod del/del/ADP/6/case granero/granero/NOUN/4/obl/Number=Sing",
    "0-0 2-1 3-2 4-3 6-5",
)
SNOW = (
    "(S (NP (NN Snow)) (VP (VBD covered) (NP (DT the) (NN road))))",
    f"Snow/snow/NOUN/2/nsubj covered/cover/VERB/0/root/{PAST} "
    "the/the/DET/4/det road/road/NOUN/2/obj",
    "सड़क/सड़क/NOUN/4/obl पर/पर/ADP/1/case बर्फ़/बर्फ़/NOUN/4/nsubj जम/जमना/VERB/0/root "
    "गई/जाना/AUX/4/aux/Aspect=Perf|VerbForm=Part",
    "0-2 3-0",
)
SAVED = (
    "(S (NP (NNS Doctors)) (VP (VBD saved) (NP (NP (NNP Ravi) (POS 's)) (NN life))"
    " (NP (NN today))))",
    f"Doctors/doctor/NOUN/2/nsubj/Number=Plur saved/save/VERB/0/root/{PAST} "
    "Ravi/Ravi/PROPN/5/nmod:poss 's/'s/PART/3/case life/life/NOUN/2/obj "
    "today/today/NOUN/2/obl:unmarked",
    "डॉक्टरों/डॉक्टर/NOUN/7/nsubj ने/ने/ADP/1/case आज/आज/NOUN/7/obl रवि/रवि/PROPN/6/nmod:poss "
    "की/का/ADP/4/case जान/जान/NOUN/7/obj बचाई/बचाना/VERB/0/root/Aspect=Perf|Gender=Fem",
    "0-0 1-6 2-3 3-4 4-5 5-2",
)


def sentences(pair, code, **options):
    options = {"theories": THEORIES, "k": None, "dependencies": True} | options
    return {" ".join(one.tokens): one for one in generate([pair], pair=f"en-{code}", **options)}


def arcs(sentence):
    words = sentence.dependencies.words
    return {w.form: (words[w.head - 1].form if w.head else "", w.deprel) for w in words}


def test_a_translation_keeps_its_own_tree(analysed):
    pair = analysed(*OWL)
    (found,) = project([pair], pair="en-es", dependencies=True)
    words = found.translation.dependencies.words
    assert tuple(replace(word, misc="_") for word in words) == pair.translation_dependencies.words
    assert found.translation.tree.tags()[0] == "VBZ"


def test_projection_can_still_be_asked_for(analysed):
    pair, models = analysed(*OWL), Models(translation_parser="projection")
    plain = replace(pair, translation_dependencies=None)
    asked, unasked = (
        next(project([one], pair="en-es", dependencies=True, models=own))
        for one, own in ((pair, models), (plain, None))
    )
    assert asked == unasked and asked.translation.dependencies.words[0].lemma == "_"


def test_unlinked_words_stand_in_their_own_phrase(analysed):
    (found,) = project([analysed(*SNOW)], pair="en-hi")
    text = str(found.translation.tree)
    assert "(PP (NP (NN सड़क)) (IN पर))" in text and "(VP (VP (VB जम)) (VBN गई))" in text


def test_an_arc_across_a_switch_is_that_of_the_frame(analysed):
    found = sentences(analysed(*SNOW), "hi")["road पर बर्फ़ जम गई"]
    assert arcs(found)["road"] == ("जम", "obl") and arcs(found)["पर"] == ("road", "case")


def test_a_borrowed_verb_loses_its_ending_to_the_light_verb(analysed):
    found = sentences(analysed(*SAVED), "hi")["डॉक्टरों ने आज रवि की life save की"]
    save, light = found.dependencies.words[-2:]
    assert (save.lemma, save.feats, save.deprel) == ("save", "VerbForm=Inf", "compound")
    assert (light.lemma, light.feats, light.deprel) == ("करना", "Aspect=Perf|Gender=Fem", "root")
    assert found.dependencies.words[5].head == 8


def test_no_english_subtype_lands_on_a_word_of_the_translation(analysed):
    found = sentences(analysed(*SAVED), "hi", without="all")
    assert arcs(found["Doctors saved Ravi 's life आज"])["आज"] == ("saved", "obl")


def test_conllu_has_the_written_text_and_every_lemma(analysed):
    found = sentences(analysed(*OWL), "es")["Hay un owl cerca del granero"]
    lines = format_sentence(found, "conllu").splitlines()
    assert lines[1:3] == [f"# text = {found.text}", f"# confidence = {found.confidence:.4f}"]
    rows = [line.split("\t") for line in lines[3:-1]]
    assert [row[2] for row in rows] == "haber uno owl cerca _ de el granero".split()
    assert "PronType=Art" in rows[6][5]


def test_no_phrase_switches_where_the_analyses_disagree(analysed):
    pair = analysed(
        "(S (NP (NP (NNS Millions)) (PP (IN of) (NP (JJ young) (NNS people)))) (VP (VBD came)))",
        "Millions/million/NOUN/5/nsubj of/of/ADP/4/case young/young/ADJ/4/amod "
        "people/person/NOUN/1/nmod came/come/VERB/0/root",
        "लाखों/लाख/NUM/3/nummod जवान/जवान/ADJ/3/amod लोग/लोग/NOUN/4/nsubj आए/आना/VERB/0/root",
        "0-0 2-1 3-2 4-3",
    )
    bad = "लाखों of young people आए"
    assert bad in sentences(pair, "hi", without="disagreement")
    assert bad not in sentences(pair, "hi")


def test_a_set_phrase_switches_whole(make_pair, mix):
    tree = "(S (NP (NNS Owls)) (PP (IN for) (NP (NN example))) (VP (VBP hunt)))"
    pair = make_pair(tree, "Búhos por ejemplo cazan", "0-0 1-1 2-2 3-3")
    found = mix(pair, "en-es", THEORIES)
    assert "Búhos for example cazan" in found
    assert not any("por example" in text or "for ejemplo" in text for text in found)


def test_a_noun_seldom_loses_its_plural_or_replaces_one_of_another_gender(analysed):
    def scores(gender):
        pair = analysed(
            "(S (NP (CD Three) (NNS years)) (VP (VBD passed)))",
            "Three/three/NUM/2/nummod years/year/NOUN/3/nsubj passed/pass/VERB/0/root",
            f"तीन/तीन/NUM/2/nummod बरस/बरस/NOUN/3/nsubj/Gender={gender} बीते/बीतना/VERB/0/root",
            "0-0 1-1 2-2",
        )
        return {text: one.score for text, one in sentences(pair, "hi").items()}

    same, other = scores("Masc"), scores("Fem")
    assert same["तीन year बीते"] < same["तीन years बीते"]
    assert other["तीन years बीते"] < same["तीन years बीते"]
    assert other["Three बरस बीते"] == same["Three बरस बीते"]


def test_an_adverb_that_stands_for_a_noun_phrase_is_no_oblique(analysed):
    pair = analysed(
        "(S (ADVP (RB Sadly)) (NP (NNS owls)) (VP (VBP hunt)))",
        "Sadly/sadly/ADV/3/advmod owls/owl/NOUN/3/nsubj hunt/hunt/VERB/0/root",
        "Por/por/ADP/2/case desgracia/desgracia/NOUN/4/obl búhos/búho/NOUN/4/nsubj "
        "cazan/cazar/VERB/0/root",
        "0-1 1-2 2-3",
    )
    assert arcs(sentences(pair, "es")["Sadly búhos cazan"])["Sadly"] == ("cazan", "advmod")


def test_a_phrase_with_a_finite_verb_is_a_verb_phrase(analysed):
    pair = analysed(
        "(S (NP (PRP She)) (VP (VBZ is) (ADJP (JJ fond) (PP (IN of) (NP (JJ old) (NNS owls))))))",
        "She/she/PRON/3/nsubj is/be/AUX/3/cop fond/fond/ADJ/0/root of/of/ADP/6/case "
        "old/old/ADJ/6/amod owls/owl/NOUN/3/obl",
        f"A/a/ADP/2/case ella/él/PRON/4/obl le/él/PRON/4/iobj gustan/gustar/VERB/0/root/{PRESENT} "
        "búhos/búho/NOUN/4/nsubj viejos/viejo/ADJ/5/amod",
        "0-1 2-3 4-5 5-4",
    )
    tree = sentences(pair, "es")["A ella le gustan old owls"].tree
    (parent,) = (node for node in tree.subtrees() if "gustan" in [c.word for c in node.children])
    assert parent.label.startswith("VP")


def test_a_doubtful_analysis_lowers_the_confidence(analysed):
    sure = analysed(*SNOW)
    words = tuple(replace(w, misc="Conf=0.40") for w in sure.translation_dependencies.words)
    doubtful = replace(sure, translation_dependencies=DependencyTree(words))
    high, low = (sentences(one, "hi")["road पर बर्फ़ जम गई"].confidence for one in (sure, doubtful))
    assert 0 < low < high <= 1


def test_a_treebank_keeps_its_foreign_words_and_loses_stale_transliterations(analysed):
    pair = analysed(*SNOW)
    miscs = "Lang=ur|Translit=sarak", "Translit=para", "_", "_", "_"
    words = (
        replace(w, misc=m) for w, m in zip(pair.translation_dependencies.words, miscs, strict=True)
    )
    pair = replace(pair, translation_dependencies=DependencyTree(tuple(words), line=1))
    kept = sentences(pair, "hi")["सड़क पर snow जम गई"].dependencies.words
    assert [word.misc for word in kept[:2]] == ["Lang=ur|Translit=sarak", "Lang=hi|Translit=para"]
    for one in sentences(pair, "hi", romanize=True).values():
        assert not any(word.misc_value("Translit") for word in one.dependencies.words)


SMALL = Models.of_size("small")


def test_every_format_has_the_same_sentences_from_given_trees_and_links(noisy_pairs):
    pairs = [replace(one, dependencies=None) for one in noisy_pairs("en-hi", 20)]
    plain, whole = (
        list(generate(pairs, pair="en-hi", models=SMALL, dependencies=wanted))
        for wanted in (False, True)
    )
    assert [getattr(one, "tree", None) for one in plain] == [
        getattr(one, "tree", None) for one in whole
    ]
    words = [w for one in whole if isinstance(one, MixedSentence) for w in one.dependencies.words]
    assert any(word.language == "hi" and word.lemma != "_" for word in words)


def test_a_pair_that_needs_a_model_changes_no_other(noisy_pairs):
    *pairs, last = noisy_pairs("en-hi", 20)
    alone = list(generate(pairs, pair="en-hi", models=SMALL))
    beside = generate([*pairs, replace(last, tree=None)], pair="en-hi", models=SMALL)
    assert list(beside)[: len(alone)] == alone


def test_a_verb_is_analysed_without_its_pronouns():
    pair = "I am reading it at home.", "Estoy leyéndolo en casa."
    (found,) = project([pair], pair="en-es", models=SMALL, dependencies=True)
    verb = found.translation.dependencies.words[1]
    assert (verb.form, verb.lemma, verb.feats) == ("leyéndolo", "leer", "VerbForm=Ger")


def random_analysis(forms, rng):
    order = rng.sample(range(1, len(forms) + 1), len(forms))
    heads = {word: rng.choice(order[:n] or [0]) for n, word in enumerate(order)}
    relations = "nsubj obj obl nmod amod advmod case det aux cop mark conj cc flat compound".split()
    tags = sorted(set(UPOS_TAGS) - {"PUNCT"})
    return DependencyTree(
        tuple(
            Word(
                form,
                form,
                rng.choice(tags),
                "_",
                "_",
                head,
                rng.choice(relations) if head else "root",
            )
            for form, (_, head) in zip(forms, sorted(heads.items()), strict=True)
        )
    )


def has_verb(node):
    return any(child.label.startswith(("VB", "VP", "MD")) for child in node.children)


@pytest.mark.parametrize(("code", "style"), [("hi", "plain"), ("es", "plain"), ("hi", "speech")])
def test_any_two_analyses_give_whole_and_valid_trees(noisy_pairs, tmp_path, code, style):
    rng, written = random.Random(0), []
    for pair in noisy_pairs(f"en-{code}", 300):
        sides = [random_analysis(side, rng) for side in (pair.english, pair.translation)]
        pair = replace(pair, dependencies=sides[0], translation_dependencies=sides[1])
        options = {"theories": THEORIES, "k": 6, "dependencies": True, "style": style}
        for one in generate([pair], pair=f"en-{code}", **options):
            if not isinstance(one, MixedSentence):
                assert not one.faulty
                continue
            assert one.tree.words() == one.dependencies.forms() == one.tokens
            assert tree_fault(one.dependencies.heads()) is None
            for node in one.tree.subtrees():
                is_own = any(tag.endswith(("_h", "_s")) for tag in node.tags())
                assert split_label(node.label)[0] != "VP" or has_verb(node) or not is_own
            written.append(format_sentence(one, "conllu", len(written)))
            assert f"# text = {one.text}\n" in written[-1]
    assert len(written) > 200
    (path := tmp_path / "mixed.conllu").write_text("".join(written), "utf-8")
    udtools = pytest.importorskip("udtools")
    assert (
        udtools.Validator(lang="ud", level=3, output=sys.stderr)
        .validate_files([str(path)])
        .passed()
    )
