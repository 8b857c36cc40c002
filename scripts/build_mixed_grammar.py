"""Tells which projected trees are too unlike Hindi or Spanish to learn from."""

from cmtrees.converters.lifting import lift_arcs
from cmtrees.generators.dependencies.conventions.tokens import EditableTree, EditableWord
from cmtrees.generators.dependencies.conventions.verbs import is_known_verb, looks_verbal
from cmtrees.languages import load_language

_HINDI = load_language("hi")
_BEFORE_THEIR_HEADS = frozenset(
    "amod det nummod nmod nmod:poss compound obj iobj obl xcomp".split()
)


def _is_unlikely_hindi(token: EditableWord, sentence: EditableTree) -> bool:
    head = token.head
    if token.language != "hi" or head is None:
        return False
    if token.upos == "VERB":
        return not (is_known_verb(token.form, _HINDI) or looks_verbal(token.form, _HINDI))
    if token.relation == "aux" and head.language == "hi":
        return head.upos not in ("VERB", "AUX") and token.form not in _HINDI.copulas
    precedes = sentence.index(token) < sentence.index(head)
    if token.relation in ("case", "cop"):
        return precedes
    return token.relation in _BEFORE_THEIR_HEADS and head.language == "hi" and not precedes


def _is_unlikely_spanish(token: EditableWord, sentence: EditableTree) -> bool:
    head = token.head
    if token.language != "es" or head is None:
        return False
    if token.relation in ("case", "det", "mark", "cc", "aux"):
        return sentence.index(token) > sentence.index(head)
    return token.relation == "compound" and head.language == "es"


def is_fit(sentence: EditableTree) -> bool:
    """Ask before any romanising."""
    ids = {token: number for number, token in enumerate(sentence, 1)}
    heads = [ids[token.head] if token.head else 0 for token in sentence]
    crossing = [t for t, a, b in zip(sentence, heads, lift_arcs(heads), strict=True) if a != b]
    faults = sum(
        token.relation == "dep"
        or (token in crossing and token.upos != "PUNCT")
        or _is_unlikely_hindi(token, sentence)
        or _is_unlikely_spanish(token, sentence)
        for token in sentence
    )
    # Else few long sentences would be left.
    return faults <= len(sentence) // 14
