"""Where the two sentences are not word for word, nothing may be lost or doubled."""

from itertools import pairwise

from cmtrees.generators.projection.agreement import disagreements, nucleus
from cmtrees.generators.projection.neighbours import (
    enclosing_verb,
    host,
    is_finite,
    unlinked,
)
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.safeguards.safeguard import Bonds, Reach, binds
from cmtrees.languages.language import Role

_NEGATIVES = frozenset({"no", "neither", "nor", "nobody", "nothing", "none"})
_SURE = 0.9
_TIGHT = frozenset({"root", "nsubj", "csubj", "obj", "iobj", "ccomp", "nmod", "amod", "acl"})
_ARGUMENTS = frozenset({"NP", "PP", "S", "SBAR", "D"})


@binds("Me like los perros, from “I like dogs” and “me gustan los perros”")
def disagreement(paired: PairedTree) -> Bonds:
    """Where the two analyses disagree about a word's head, it switches only with both heads."""
    for english, word in disagreements(paired):
        # A parser's doubtful arc, or a loose one, says little about the translation.
        main = nucleus(word)
        if main.analysis and main.analysis.confidence >= _SURE and main.analysis.relation in _TIGHT:
            yield english, english.governor
            yield word, main.governor


@binds("Old perros persiguen gatos negros")
def unlinked_meaning(paired: PairedTree) -> Bonds:
    """The meaningful words of a clause that have no link all come from the same side."""
    implied = dict(paired.implied)
    clauses: dict[Token | None, list[Token]] = {}
    for side in (ENGLISH, TRANSLATION):
        for word in unlinked(paired, side, *MEANINGFUL):
            if word not in implied:
                clauses.setdefault(_finite_verb(word), []).append(word)
    for words in clauses.values():
        if words[0].side != words[-1].side:
            yield from pairwise(words)


def _finite_verb(word: Token) -> Token | None:
    verb = enclosing_verb(word)
    while verb is not None and verb.governor is not None and not is_finite(verb):
        verb = verb.governor
    return verb


@binds("Perros llegaron last, for anoche", Reach.NEARBY)
def loose_phrase(paired: PairedTree) -> Bonds:
    """A content word with no link goes with its neighbours, so a loose phrase switches whole."""
    for word in paired.words[ENGLISH]:
        if word.role is Role.CONTENT and (governor := word.governor) is not None:
            modifies_loosely = not governor.is_linked and word.phrase not in _ARGUMENTS
            if modifies_loosely or not word.is_linked:
                yield word, governor
    for word in unlinked(paired, TRANSLATION, Role.CONTENT):
        hosts = [host(paired, word, step, across=False) for step in (-1, 1)]
        # A whole phrase with no link goes with the phrase round it.
        if not any(other and other.is_linked for other in hosts):
            hosts.append(word.parent_head)
        yield from ((word, other) for other in hosts)


@binds("where he was anoche night")
def dropped_link(paired: PairedTree) -> Bonds:
    """Words that translate each other share a language, even if the tree lost their link."""
    yield from paired.doubts
    for english, translation in paired.matches:
        if english[0].role in MEANINGFUL and not english[0].is_linked:
            yield from pairwise((*english, *translation))


@binds("दुकान open है, from “not open” and बंद", Reach.ALL)
def hidden_negation(paired: PairedTree) -> Bonds:
    """Negation that only one side has holds on to the predicate, which holds it on the other."""
    english, translation = (
        [word for word in words if word.role is Role.NEGATION or word.lower in _NEGATIVES]
        for words in paired.words
    )
    if len(english) == len(translation):
        return
    for negation in max(english, translation, key=len):
        if not negation.link_score:
            verb = enclosing_verb(negation)
            for word in paired.words[ENGLISH]:
                if word is verb or (word.governor is verb and word.upos in ("ADJ", "ADV")):
                    yield negation, word
            for step in (-1, 1):
                near = host(paired, negation, step, across=False)
                yield negation, near if near and near.upos not in ("NOUN", "PROPN") else None
