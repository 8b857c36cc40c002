"""Penn and Universal part-of-speech tags, and the language tag on a label (`NP_h`)."""

from typing import Literal, get_args

Upos = Literal[
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM",
    "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
]  # fmt: skip
UPOS_TAGS: tuple[str, ...] = get_args(Upos)

_PENN_TAGS_BY_UPOS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD LS",
    "PART": "TO POS",
    "PRON": "PRP PRP$ WP WP$ EX",
    "PROPN": "NNP NNPS ADD",
    "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SYM": "SYM $ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "FW GW XX",
}
PENN_TO_UPOS = {penn: upos for upos, tags in _PENN_TAGS_BY_UPOS.items() for penn in tags.split()}
PHRASE_LABELS = frozenset(
    "ROOT S SBAR SBARQ SINV SQ ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP RRC UCP "
    "VP WHADJP WHADVP WHNP WHPP X EDITED META D".split()
)


def to_upos(tag: str) -> str:
    """The Universal tag for a Penn or Universal tag that carries no language tag."""
    return tag if tag in UPOS_TAGS else PENN_TO_UPOS.get(tag, "X")


def split_label(label: str) -> tuple[str, str | None]:
    """`NP_h` gives `("NP", "h")`, and `NP` gives `("NP", None)`."""
    category, _, tag = label.rpartition("_")
    return (category, tag) if category and tag.islower() else (label, None)


def join_label(category: str, tag: str | None) -> str:
    return f"{category}_{tag}" if tag else category
