import random

import pytest

from cmtrees import (
    CmtreesError,
    DependencyTree,
    Word,
    label_phrases,
    parse_tree,
    read_dependencies,
    read_trees,
    score_trees,
)
from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS, split_label

RELATIONS = """nsubj csubj obj iobj obl xcomp ccomp advcl acl acl:relcl advmod amod nmod nummod det
case mark aux cop cc conj conj punct flat fixed compound appos expl parataxis discourse reparandum
nsubj:outer dep""".split()
FEATURES = ["_", "_", "PronType=Rel", "VerbForm=Part", "Tense=Past|VerbForm=Fin"]


def sentence(text):
    """Each word is form/UPOS/head/relation, then perhaps its language and its features."""
    words = []
    for item in text.split():
        form, upos, head, deprel, language, feats = [*item.split("/"), "", ""][:6]
        misc = f"Lang={language}" if language else "_"
        words.append(Word(form, "_", upos, "_", feats or "_", int(head), deprel, "_", misc))
    return DependencyTree(tuple(words))


def phrases(tree):
    return tree.word or f"[{tree.label} {' '.join(map(phrases, tree.children))}]"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "We/PRON/3/nsubj will/AUX/3/aux read/VERB/0/root a/DET/5/det book/NOUN/3/obj "
            "of/ADP/7/case poems/NOUN/5/nmod ./PUNCT/3/punct",
            "[S [NP We] [VP will [VP read [NP [NP a book] [PP of [NP poems]]]]] .]",
        ),
        (
            "Ravi/PROPN/5/nsubj ne/ADP/1/case ghar/NOUN/5/obl mein/ADP/3/case khaya/VERB/0/root "
            "tha/AUX/5/aux",
            "[S [NP [NP Ravi] ne] [VP [VP [PP [NP ghar] mein] khaya] tha]]",
        ),
        (
            "Ravi/PROPN/5/obl aur/CCONJ/3/cc Sita/PROPN/1/conj se/ADP/3/case milo/VERB/0/root",
            "[S [VP [PP [NP Ravi aur Sita] se] milo]]",
        ),
        ("ev/NOUN/2/nsubj güzel/ADJ/0/root", "[S [NP ev] [ADJP güzel]]"),
        (
            "voy/AUX/3/aux a/ADP/3/mark ver/VERB/0/root si/SCONJ/5/mark llueve/VERB/3/ccomp",
            "[S [VP voy [VP a ver [SBAR si [S [VP llueve]]]]]]",
        ),
        (
            "cats/NOUN/0/root that/PRON/3/nsubj//PronType=Rel purr/VERB/1/acl:relcl",
            "[NP [NP cats] [SBAR [WHNP that] [S [VP purr]]]]",
        ),
        (
            "she/PRON/2/nsubj sang/VERB/0/root and/CCONJ/5/cc he/PRON/5/nsubj left/VERB/2/conj",
            "[S [S [NP she] [VP sang]] and [S [NP he] [VP left]]]",
        ),
        (
            "truth/NOUN/5/nsubj:outer is/AUX/5/cop that/SCONJ/5/mark we/PRON/5/nsubj "
            "won/VERB/0/root",
            "[S [NP truth] [VP is [SBAR that [S [NP we] [VP won]]]]]",
        ),
        (
            "is/AUX/3/cop it/PRON/3/nsubj hot/ADJ/0/root ?/PUNCT/3/punct",
            "[SQ is [NP it] [ADJP hot] ?]",
        ),
        (
            "pero/CCONJ/4/cc en/ADP/3/reparandum en/ADP/4/case casa/NOUN/0/root",
            "[FRAG pero [PP en en [NP casa]]]",
        ),
    ],
    ids=range(10),
)
def test_phrases(words, expected):
    assert phrases(label_phrases(sentence(words))) == f"[ROOT {expected}]"


def test_a_phrase_is_tagged_where_only_one_language_has_its_order():
    mixed = sentence(
        "main/PRON/5/nsubj/hi new/ADJ/3/amod/en office/NOUN/5/obl/en mein/ADP/3/case/hi "
        "baitha/VERB/0/root/hi"
    )
    assert str(label_phrases(mixed, language_tags=True)) == (
        "(ROOT (S (NP_h (PRP_h main)) "
        "(VP_h (PP_h (NP (JJ_e new) (NN_e office)) (IN_h mein)) (VB_h baitha))))"
    )
    english = sentence("eat/VERB/0/root/en red/ADJ/3/amod/en rice/NOUN/1/obj/en")
    found = [label_phrases(english, language_tags=True, languages=[c]) for c in ("hi", "es")]
    assert list(map(phrases, found)) == [
        "[ROOT [S_e [VP_e eat [NP red rice]]]]",
        "[ROOT [S [VP eat [NP_e red rice]]]]",
    ]


def test_a_languages_rarer_order_is_not_taken_for_anothers():
    afterthought = sentence("khao/VERB/0/root/hi rice/NOUN/1/obj/en")
    assert phrases(label_phrases(afterthought, language_tags=True)) == (
        "[ROOT [S [VP khao [NP_e rice]]]]"
    )


def test_any_tree_keeps_its_words_and_gives_each_vp_a_verb():
    rng = random.Random(0)
    for size in rng.choices(range(1, 13), k=1500):
        order = rng.sample(range(size), size)
        heads = {word: rng.choice(order[:n]) + 1 if n else 0 for n, word in enumerate(order)}
        words = []
        for place in range(size):
            upos = rng.choice([*UPOS_TAGS, "VERB", "VERB", "NOUN", "AUX", "PUNCT"])
            form = rng.choice("(),?") if upos == "PUNCT" else f"w{place}"
            columns = rng.choice(FEATURES), heads[place], rng.choice(RELATIONS)
            words.append(Word(form, "_", upos, "_", *columns, misc=rng.choice(["hi", "en", "_"])))
        given = DependencyTree(tuple(words))
        tree = label_phrases(given)
        assert tree.words() == given.forms()
        assert parse_tree(str(tree)) == tree
        assert set(tree.tags()) <= set(PENN_TO_UPOS)
        for node in tree.subtrees():
            if node.label == "VP":
                assert any(one.label.startswith(("V", "MD")) for one in node.children), str(tree)
        tagged = label_phrases(given, language_tags=True)
        assert [(a, b, split_label(label)[0]) for a, b, label in tagged.spans()] == tree.spans()


def test_a_tree_past_the_limit_of_depth_is_refused():
    words = [Word("w", upos="AUX", head=300, deprel="aux")] * 299 + [Word("w", "_", "VERB", head=0)]
    with pytest.raises(CmtreesError, match="deeper than"):
        label_phrases(DependencyTree(tuple(words)))


def test_the_command_tags_by_its_files_languages(cli, write):
    rows = "1\t{}\t_\tVERB\t_\t_\t0\troot\t_\tLang={}\n2\tit\t_\tPRON\t_\t_\t1\tobj\t_\tLang=en\n\n"
    path = write("a.conllu", rows.format("eat", "en") + rows.format("khao", "hi"))
    assert cli("convert-deps", path, "--labelled").out.startswith("(ROOT (S (VP (VB eat) (NP (PRP")
    tagged = cli("convert-deps", path, "--labelled", "--language-tags").out
    assert tagged.startswith("(ROOT (S_e (VP_e (VB_e eat) (NP_e (PRP_e it)))))")
    assert "no phrases" in cli("convert-deps", path, "--labelled", "--format", "conllu").err


def test_gums_own_brackets_are_found(shared_data):
    folder = shared_data / "constituency" / "gum"
    gold, converted = [], []
    for name in ("GUM_bio_byron", "GUM_fiction_beast", "GUM_news_iodine"):
        gold += read_trees(folder / "const" / f"{name}.ptb")
        converted += map(label_phrases, read_dependencies(folder / "dep" / f"{name}.conllu"))
    assert score_trees(gold, converted).f1 > 88
