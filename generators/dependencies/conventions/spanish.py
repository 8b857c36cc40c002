"""The tags and relations that a Spanish word's form or article gives away."""

import re

from cmtrees.generators.dependencies.conventions.tokens import EditableTree

_SUBORDINATORS = frozenset(["cuando", "porque", "si"])
_CLITICS = frozenset("me te le nos les".split())
_ARTICLES = frozenset("el la un una los las mi tu su del al".split())
_ADVERBS = re.compile(
    ".*mente|aqu[ií]|a[hl]+[ií]|a[cl]+á|d[oó]nde|cu[aá]ndo|hoy|ahora|ayer|entonces|siempre|más|menos"
    "|a?fuera|a?dentro|arriba|abajo|antes|atrás|cerca|lejos|tanto|no|nunca|mal|bien|ya"
)


def mend_spanish(sentence: EditableTree) -> None:
    for place, token in enumerate(sentence):
        if token.language != "es":
            continue
        form, before = token.form.lower(), sentence[max(place - 1, 0)]
        is_marked = before.head is token and before.relation in ("case", "det")
        if is_marked and token.upos == "ADV" and not _ADVERBS.fullmatch(form):
            token.upos = "NOUN"
            token.relation = "obl" if token.relation == "advmod" else token.relation
        elif is_marked and before.form.lower() in _ARTICLES and token.upos in ("VERB", "PRON"):
            # Before the main verb, "la" is rather a clitic.
            if token.head and not form.endswith(("ar", "er", "ir", "se", "que", "cual", "cuales")):
                token.upos = "NOUN"
                token.relation = "obj" if token.relation == "compound" else token.relation
        elif form in _CLITICS and (token.relation == "nsubj" or form[0] == "l"):
            token.relation = "iobj" if token.head else token.relation
        elif (
            token.upos in ("ADJ", "NOUN")
            and form.endswith(("ando", "iendo"))
            and before.upos == "AUX"
        ):
            token.upos = "VERB"
            before.relation = "aux" if before.head is token else before.relation
        elif form in _SUBORDINATORS and token.relation in ("advmod", "mark"):
            token.upos, token.relation = "SCONJ", "mark"
        elif token.upos == "DET" and token.relation == "advmod":
            token.upos = "ADV"
        elif token.upos == "DET" and token.relation in ("nsubj", "obj", "obl", "root"):
            token.upos = "PRON"
        elif token.upos == "DET" and token.relation in ("amod", "nmod:poss"):
            token.relation = "det"
