"""A word's Penn tag, from its Universal Dependencies analysis, in any language."""

import unicodedata

from cmtrees.core.dependencies import Word

PLAIN_TAGS = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH", "NOUN": "NN",
    "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "SCONJ": "IN", "SYM": "SYM",
}  # fmt: skip
_WH = {"ADV": "WRB", "DET": "WDT", "PRON": "WP"}
_DEGREES = {"Cmp": "R", "Sup": "S"}
_MARKS = {
    **dict.fromkeys(".?!।॥¿¡。？！؟۔", "."), **dict.fromkeys(",，、،", ","),
    **dict.fromkeys("([{（【", "-LRB-"), **dict.fromkeys(")]}）】", "-RRB-"),
}  # fmt: skip
_QUOTES = frozenset("\"'`“”‘’«»„‚「」『』《》")


def penn_tag(word: Word, *, before_head: bool = False) -> str:
    """From its form, UPOS, relation and any features; no other word plays a part.

    `before_head` tells an opening quotation mark from a closing one, and the "to" of an
    infinitive from a particle that ends a clause. Without features, a noun is NN and a verb VB.
    """
    features, upos = word.features(), word.upos
    if upos == "PUNCT":
        return _mark_tag(word.form, before_head)
    if upos in ("VERB", "AUX"):
        return _verb_tag(features, upos)
    if upos == "PART":
        if word.relation == "mark":
            return "TO" if before_head else "IN"
        is_adverb = word.relation == "advmod" or "Polarity" in features
        return "POS" if word.relation == "case" else "RB" if is_adverb else "RP"
    if upos == "ADP" and word.relation == "compound":
        return "RP"
    if upos == "SYM" and unicodedata.category(word.form[-1:] or " ") == "Sc":
        return "$"
    tag, kinds = PLAIN_TAGS.get(upos, "FW"), features.get("PronType", "").split(",")
    if upos in _WH and ("Int" in kinds or "Rel" in kinds):
        tag = "WDT" if upos == "PRON" and kinds == ["Rel"] else _WH[upos]
    elif upos == "PRON" and kinds == ["Dem"]:
        tag = "EX" if word.relation == "expl" else "DT"
    if upos in ("PRON", "DET") and ("Poss" in features or word.deprel.endswith(":poss")):
        return "WP$" if tag.startswith("W") else "PRP$"
    if tag in ("NN", "NNP"):
        return tag + "S" * (features.get("Number") in ("Plur", "Ptan"))
    return tag + _DEGREES.get(features.get("Degree", ""), "") if tag in ("JJ", "RB") else tag


def _verb_tag(features: dict[str, str], upos: str) -> str:
    form, tense, aspect = (features.get(name) for name in ("VerbForm", "Tense", "Aspect"))
    if form == "Inf" or features.get("Mood") == "Imp":
        return "VB"
    if form in ("Ger", "Conv", "Vnoun"):
        return "VBG"
    if form == "Part" or (aspect and not form and not tense):
        return "VBN" if tense == "Past" or aspect == "Perf" else "VBG"
    if upos == "AUX" and form == "Fin" and not tense and "Mood" not in features:
        return "MD"
    if tense in ("Past", "Imp", "Pqp"):
        return "VBD"
    if tense == "Pres":
        return "VBZ" if (features.get("Person"), features.get("Number")) == ("3", "Sing") else "VBP"
    return "VB"


def _mark_tag(form: str, before_head: bool) -> str:
    if _QUOTES.issuperset(form):
        return "``" if before_head else "''"
    return ":" if form.startswith("..") else _MARKS.get(form[:1], ":")
