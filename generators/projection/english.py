"""What an English tree says about its words: their roles, and the words that govern them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from cmtrees.core.spacing import LOW_QUOTES
from cmtrees.core.tagsets import to_upos
from cmtrees.core.trees import Tree
from cmtrees.generators.projection.paired import ENGLISH, Token
from cmtrees.languages.language import Language, Role


@dataclass(slots=True, eq=False)
class Phrase:
    label: str
    start: int
    end: int
    head: Token
    children: "list[Phrase | Token]"

    def phrases(self) -> "list[Phrase]":
        """Itself and all those under it, level by level."""
        found = [self]
        for phrase in found:
            found += [child for child in phrase.children if isinstance(child, Phrase)]
        return found


def _ranks(labels: str) -> dict[str, int]:
    """Earlier labels make better heads; those joined by commas are equally good."""
    groups = labels.split()
    return {label: 100 - rank for rank, group in enumerate(groups) for label in group.split(",")}


_VERBS = "VB,VBD,VBG,VBN,VBP,VBZ"
_NOUNS = "NN,NNS,NNP,NNPS"
# Heads are content words, as in Universal Dependencies, except that "be" heads its clause.
_HEAD_RANKS = {
    label: _ranks(ranks)
    for labels, ranks in {
        "VP": f"VP {_VERBS} MD",
        "S SINV SQ": f"VP SQ {_VERBS} S,SINV,SBARQ ADJP",
        "SBAR SBARQ": "S,SQ,SINV SBAR FRAG",
        "PP WHPP": "NP,WHNP S,SBAR PP ADJP,ADVP",
        "NP NML NX WHNP": f"{_NOUNS} NP,NML,NX,WHNP PRP $ CD,QP",
        "ADJP WHADJP": "JJ,JJR,JJS VBN,VBG ADJP",
        "ADVP WHADVP": "RB,RBR,RBS,WRB ADVP",
        "QP": "$ CD",
    }.items()
    for label in labels.split()
}
_RIGHTMOST_HEADS = frozenset(f"{_NOUNS},CD,JJ,JJR,JJS,RB,RBR,RBS".split(","))
_UPOS_RANKS = {
    upos: rank - 50
    for upos, rank in _ranks("VERB NOUN,PROPN ADJ PRON,NUM,SYM AUX,ADV,X,INTJ DET ADP,PART").items()
}
_ROLE_OF_TAG = {
    tag: role
    for role, tags in {
        Role.ADPOSITION: "IN TO POS ADP",
        Role.DETERMINER: "DT PDT DET",
        Role.AUXILIARY: "MD",
        Role.PRONOUN: "PRP PRON",
        Role.POSSESSIVE: "PRP$",
        Role.RELATIVE: "WDT WP WP$",
        Role.CONJUNCTION: "CC CCONJ",
        Role.SUBORDINATOR: "SCONJ",
        Role.PARTICLE: "RP EX PART",
    }.items()
    for tag in tags.split()
}
_ADPOSITION_PARTS = ("ADJ", "VERB")
_DEMONSTRATIVES = frozenset({"this", "that", "these", "those"})
_HAS_LANGUAGE = regex.compile(r"(?![@#]|https?:|www\.|\S+@|[:;=]\S{1,2}$).*\p{L}").match
_IS_PUNCTUATION = regex.compile(r"(?:(?![%&#@])[\p{P}`|])+").fullmatch
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}¿¡`]+").fullmatch


@lru_cache(maxsize=1 << 14)
def _spelling(form: str) -> tuple[str, bool, bool]:
    return form.lower().replace("’", "'"), bool(_HAS_LANGUAGE(form)), bool(_IS_PUNCTUATION(form))


def make_words(forms: tuple[str, ...], side: int) -> list[Token]:
    """Words that know only what their spelling tells, which is all there is to punctuation."""
    words: list[Token] = []
    open_quotes: set[str] = set()
    for position, form in enumerate(forms):
        lower, has_language, is_punctuation = _spelling(form)
        word = Token(form, lower, side, position, has_language, words)
        if is_punctuation:
            word.role, word.upos = Role.PUNCTUATION, "PUNCT"
            if form in ('"', "'", *LOW_QUOTES.values()):
                open_quotes ^= {form}
            word.leans_left = not (_OPENING(form) or form in open_quotes)
            if LOW_QUOTES.get(form) in open_quotes:
                word.leans_left = True
                open_quotes.remove(LOW_QUOTES[form])
        words.append(word)
    return words


def analyse(tree: Tree, forms: tuple[str, ...], english: Language) -> tuple[list[Token], Phrase]:
    """The words of a tree under `ROOT`, and its phrases with their heads."""
    words = make_words(forms, ENGLISH)
    return words, _phrase(tree, iter(words), english)


def _phrase(node: Tree, remaining: Iterator[Token], english: Language) -> Phrase:
    ranks = _HEAD_RANKS.get(node.label, {})
    children: list[Phrase | Token] = []
    heads: list[Token] = []
    best_rank = -1
    for child in node.children:
        label, _, form = child
        if form is None:
            phrase = _phrase(child, remaining, english)
            children.append(phrase)
            word = phrase.head
        else:
            word = next(remaining)
            word.tag = word.phrase = label
            word.upos = word.upos or to_upos(label)
            children.append(word)
        heads.append(word)
        rank = ranks.get(label) or _UPOS_RANKS.get(word.upos, 0)
        if form is None and node.label == "D":
            rank = 0  # a flat tree's head is always one of the node's own words
        if rank > best_rank or (rank == best_rank and label in _RIGHTMOST_HEADS):
            head, best_rank = word, rank
    for child_phrase, word in zip(children, heads, strict=True):
        if word is not head:
            word.governor = head
        if child_phrase is word:
            _assign_role(word, node.label, english)
    head.phrase = node.label
    first, last = children[0], children[-1]
    start = first.position if isinstance(first, Token) else first.start
    end = last.position + 1 if isinstance(last, Token) else last.end
    return Phrase(node.label, start, end, head, children)


def _assign_role(word: Token, parent: str, english: Language) -> None:
    if word.role is Role.PUNCTUATION and word.tag != "POS":
        return
    listed = english.function_words.get(word.lower, ())
    role = _ROLE_OF_TAG.get(word.tag, Role.CONTENT)
    if Role.NEGATION in listed:
        role, word.upos = Role.NEGATION, "ADV" if word.lower == "never" else "PART"
    elif role is Role.CONTENT:
        if word.upos == "PUNCT":
            word.upos = "SYM"
        elif parent == "PP" and word.governor is not None and word.upos in _ADPOSITION_PARTS:
            role, word.upos = Role.ADPOSITION, "ADP"  # due to, according to, including
        elif Role.AUXILIARY in listed and word.is_verb:
            if word.governor is not None and word.governor.is_verb and parent != "SBAR":
                role, word.upos = Role.AUXILIARY, "AUX"
            elif word.lower in english.copulas:
                word.upos = "AUX"
    elif role is Role.ADPOSITION:
        if parent == "QP":
            role, word.upos = Role.CONTENT, "ADV"
        elif parent in ("SBAR", "VP"):
            role, word.upos = Role.SUBORDINATOR, "PART" if word.tag == "TO" else "SCONJ"
        else:
            word.upos = "PART" if word.tag == "POS" else "ADP"
    elif role is Role.DETERMINER and Role.DETERMINER not in listed:
        if word.lower not in _DEMONSTRATIVES:
            role = Role.QUANTIFIER
        elif word.governor is None:
            role, word.upos = Role.PRONOUN, "PRON"
    elif role is Role.RELATIVE and word.governor is None:
        word.upos = "PRON"
    word.role = role
    word.leans_left = word.tag in ("POS", "RP") or is_contraction(word)


def is_contraction(word: Token) -> bool:
    """Whether a word is the second half of one written word: n't, 's, or gon-na."""
    if word.tag == "POS" or word.lower in ("n't", "nt"):
        return True
    return (word.lower[0] == "'" and word.has_language) or (word.tag == "TO" and word.lower != "to")
