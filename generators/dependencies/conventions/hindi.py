"""Light verbs, vector verbs, genitives and particles, as the HDTB and Bhat treebanks have them."""

from itertools import pairwise

from cmtrees.generators.dependencies.conventions import hindi_verbs as verbs
from cmtrees.generators.dependencies.conventions.tokens import (
    EditableTree,
    EditableWord,
    dependents,
    is_under,
    promote,
)

_GENITIVES = frozenset("का की के".split())
_TAGS = {
    word: tag
    for tag, words in {
        "ADJ": "अच्छा अच्छी अच्छे ठीक बुरा बुरी सही गलत ग़लत खुश ख़ुश तैयार बंद शुरू शामिल खत्म ख़त्म",
        "NOUN": "पता मदद काम बात प्यार कोशिश ज़रूरत जरूरत इस्तेमाल उम्मीद याद डर",
        "PRON": "मुझे तुम्हें हमें उसे सब सभी",
    }.items()
    for word in words.split()
}
_LIGHT = verbs.BECOME | verbs.DO
_LIGHT_AFTER_HINDI = verbs.VERB_FORMS - verbs.GO
_NOMINALS = ("NOUN", "PROPN", "PRON")


def is_known_verb(form: str) -> bool:
    return form in verbs.VERB_FORMS or form in verbs.COPULAS


def looks_verbal(form: str) -> bool:
    return form not in _TAGS and bool(verbs.VERB_ENDING.search(form))


def _mend_verbs(sentence: EditableTree) -> None:
    words = [token for token in sentence if token.upos != "PART"]
    for first, second in pairwise(words):
        if second.language != "hi" or second.upos not in ("VERB", "AUX"):
            continue
        is_hindi = first.language == "hi"
        if first.upos == "VERB" and not is_known_verb(first.form):
            if second.form in (_LIGHT_AFTER_HINDI if is_hindi else _LIGHT):
                # मौत हो गई, save किया: the light verb heads the clause.
                promote(sentence, second, first, "compound")
                second.upos = "VERB"
                first.upos = "NOUN" if is_hindi else first.upos
            elif is_hindi and second.form in verbs.COPULAS and not looks_verbal(first.form):
                first.upos = "NOUN"
                second.relation = "cop" if second.head is first else second.relation
        elif is_hindi and first.upos != "AUX":
            helps = first.form in verbs.BARE_STEMS and second.form in verbs.AFTER_STEM
            if first.upos == "VERB" and first.form.endswith(("ना", "नी", "ने")):
                helps |= second.form in verbs.AFTER_INFINITIVE
            if helps:
                promote(sentence, first, second, "aux")
                first.upos, second.upos = "VERB", "AUX"
    for first, second in pairwise(words):
        # तैयार हो गया: a form of होना with a vector verb is no copula.
        becomes = (
            first.form == "हो" and second.form in verbs.GO and first.relation in ("cop", "aux")
        )
        if becomes and first.head is not None and first.head.upos != "VERB":
            promote(sentence, first, first.head, "xcomp")
            promote(sentence, first, second, "aux")
            first.upos, second.upos = "VERB", "AUX"


def mend_hindi(sentence: EditableTree) -> None:
    _mend_verbs(sentence)
    for place, token in enumerate(sentence):
        if token.language != "hi":
            continue
        before = sentence[place - 1] if place else None
        head = token.head
        if token.upos in ("ADJ", "ADV", "NOUN", "PROPN", "INTJ"):
            token.upos = _TAGS.get(token.form, token.upos)
        if token.relation == "fixed" and head is not None and head.head is not None:
            token.head, token.relation = head.head, head.relation
        elif token.upos == "DET" and token.relation == "advmod":
            token.upos = "ADV"
        elif token.upos == "DET" and token.relation in ("nsubj", "obj", "obl", "root"):
            token.upos = "PRON"
        elif token.upos == "DET" and token.relation == "amod":
            token.relation = "det"
        elif token.form == "एक" and token.relation == "det":
            token.upos, token.relation = "NUM", "nummod"
        elif token.upos == "PRON" and token.relation == "det":
            token.upos = "DET"
        elif token.form in verbs.COPULAS and token.form != "हो":
            token.upos = "AUX"
        elif token.form == "तो" and before and before.upos in (*_NOMINALS, "ADP", "ADV"):
            host = before.head if before.upos == "ADP" else before
            if host is not None and not dependents(sentence, token) and head is not None:
                token.upos, token.relation, token.head = "PART", "advmod", host
        elif token.form in _GENITIVES and token.relation == "case" and head is not None:
            _attach_possessor(sentence, head, place)
        elif token.form == "क्या" and head is not None and token.relation in ("nsubj", "obl"):
            subjects = sum(other.relation == "nsubj" for other in dependents(sentence, head))
            token.relation = "advmod" if subjects > 1 else token.relation


def _attach_possessor(sentence: EditableTree, possessor: EditableWord, place: int) -> None:
    """In "X का Y", X modifies a noun of Y, whatever its English link did."""
    if possessor.head is None or possessor.upos not in _NOMINALS or possessor.relation == "conj":
        return
    if possessor.head.upos in _NOMINALS and sentence.index(possessor.head) > place:
        return
    for token in sentence[place + 1 :]:
        if token.upos in ("NOUN", "PROPN"):
            if not is_under(token, possessor):
                possessor.head, possessor.relation = token, "nmod"
            return
        if token.upos not in ("ADJ", "NUM", "DET"):
            return
