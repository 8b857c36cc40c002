import pytest

from cmtrees.core.dependencies import Word
from cmtrees.core.penn_tags import penn_tag


@pytest.mark.parametrize(
    "row",
    [
        "ghar NOUN obj _ NN",
        "casas NOUN obj Number=Plur NNS",
        "hai AUX aux _ VB",
        "है AUX cop Number=Sing|Person=3|Tense=Pres VBZ",
        "गया VERB root Aspect=Perf VBN",
        "era AUX cop Mood=Ind|Tense=Imp|VerbForm=Fin VBD",
        "gelip VERB advcl VerbForm=Conv VBG",
        "can AUX aux VerbForm=Fin MD",
        "mejor ADJ amod Degree=Cmp JJR",
        "mi DET det Poss=Yes PRP$",
        "qué PRON obj PronType=Int WP",
        "的 PART case _ POS",
        "nahi PART advmod _ RB",
        "up ADP compound:prt _ RP",
        "₹ SYM obj _ $",
        "। PUNCT punct _ .",
        "... PUNCT punct _ :",
        "zzz X dep _ FW",
    ],
)
def test_a_words_tag_follows_from_its_analysis(row):
    form, upos, deprel, feats, tag = row.split()
    assert penn_tag(Word(form, upos=upos, feats=feats, deprel=deprel)) == tag


def test_the_side_of_the_head_tells_quotation_marks_and_markers_apart():
    words = Word('"', upos="PUNCT"), Word("zu", upos="PART", deprel="mark")
    assert [penn_tag(word, before_head=True) for word in words] == ["``", "TO"]
    assert [penn_tag(word) for word in words] == ["''", "IN"]
