"""Grammatical words come and go with the word that calls for them."""

from cmtrees.generators.projection.neighbours import enclosing_verb, host, unlinked
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.safeguard import Bonds, Needs, NotAlone, Reach, binds
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_WITH_NOUNS = (Role.DETERMINER, Role.POSSESSIVE, Role.QUANTIFIER)
_MARKERS = (Role.ADPOSITION, Role.SUBORDINATOR)
_INFLECTING = (Role.PRONOUN, Role.QUANTIFIER)


@binds("I saw dog, without the article")
def determiner(paired: PairedTree) -> Bonds:
    """A determiner or particle with no link goes with its noun."""
    for word in unlinked(paired, ENGLISH, *_WITH_NOUNS):
        if word.governor is not None and not _is_spare_article(word, paired):
            yield word, word.governor
            yield word, host(paired, word, 1, across=False)
    for word in unlinked(paired, TRANSLATION, *_WITH_NOUNS, Role.PARTICLE):
        yield word, host(paired, word)
        noun = word.parent_head
        if noun is not None and not noun.is_verb and word.role is not Role.PARTICLE:
            yield word, noun


@binds("the garden में")
def spare_article(paired: PairedTree) -> Bonds:
    """If the translation's language has no articles, one comes only in an English clause."""
    for word in unlinked(paired, ENGLISH, Role.DETERMINER):
        if (noun := word.governor) and _is_spare_article(word, paired):
            before = word.neighbour(-1)
            is_marker = before and before.role is Role.ADPOSITION and before.governor is noun
            yield word, before if is_marker else noun.governor or noun


def _is_spare_article(word: Token, paired: PairedTree) -> bool:
    is_article = Role.DETERMINER in paired.languages[ENGLISH].function_words.get(word.lower, ())
    return is_article and usage(paired.languages[TRANSLATION]).bare_nouns


@binds("She listened la radio, without “to”")
def english_marker(paired: PairedTree) -> Bonds:
    """An English preposition or complementiser with no link goes with the word that demands it."""
    for word in paired.words[ENGLISH]:
        if word.role not in _MARKERS or (marked := word.governor) is None:
            continue
        beside = (word.neighbour(step) for step in (-1, 1))
        halves = [w for w in beside if w and (w.role, w.governor) == (word.role, marked)]
        yield from ((word, half) for half in halves)
        above = marked.governor
        if word.tag == "TO" and word.upos == "PART" and word.is_linked:
            continue
        if word.upos == "PART" or above is None:
            yield word, marked
            if word.tag == "POS" and not word.is_linked:
                yield word, above
        elif not any(one.is_linked for one in (word, *halves)):
            yield word, above
            if word.role is Role.SUBORDINATOR or not above.is_verb:
                yield word, marked


@binds("Kenji कहानी सुनाई, without ने")
def case_marker(paired: PairedTree) -> Bonds:
    """An adposition of the translation with no link goes with the word that demands it."""
    language = paired.languages[TRANSLATION]
    for word in unlinked(paired, TRANSLATION, Role.ADPOSITION):
        beside = (word.neighbour(step) for step in (-1, 1))
        yield from ((word, other) for other in beside if other and other.role is Role.ADPOSITION)
        near = host(paired, word)
        marked = (word.leaf.host and word.leaf.host.head) or (near and near.leaf.head)
        if near is not None and not near.is_linked:
            yield word, near
        elif marked is None:
            yield word, word.parent_head
        elif marked.upos in ("ADJ", "ADV"):
            yield word, marked  # "really" is "de verdad", not "verdad"
        else:
            demander = _demander(marked, is_genitive=word.lower in language.genitives)
            yield word, demander
            if marked.is_verb or word.lower in language.contractions:
                yield word, marked
            elif not demander.is_verb:
                yield Needs(marked, word)


def _demander(marked: Token, *, is_genitive: bool) -> Token:
    """The word above a marked one, past any noun that it is a conjunct or an apposition of."""
    while (above := marked.governor) is not None:
        if above.is_verb or marked.phrase != "NP" or is_genitive:
            return above
        marked = above
    return marked


@binds("del the house")
def fused_article(paired: PairedTree) -> Bonds:
    """An adposition with an article inside it goes with its noun."""
    for word in paired.words[TRANSLATION]:
        if word.lower in paired.languages[TRANSLATION].contractions and word.leaf.head:
            yield word, word.leaf.head.governor


@binds("I went a the store")
def lone_adposition(paired: PairedTree) -> Bonds:
    """An adposition shares its language with the word that it marks, or with the one above."""
    for word in paired.words[ENGLISH]:
        is_adposition = word.tag == "TO" or (word.role is Role.ADPOSITION and word.upos != "PART")
        if is_adposition and word.is_linked and (marked := word.governor) and marked.governor:
            yield NotAlone(word, (marked, marked.governor))


@binds("Ana said que que the dogs ran")
def unlinked_connective(paired: PairedTree) -> Bonds:
    """A conjunction or relative word with no link goes with the words that it joins."""
    for side in (ENGLISH, TRANSLATION):
        for word in unlinked(paired, side, Role.CONJUNCTION):
            yield from ((word, host(paired, word, step)) for step in (-1, 1))
    for word in unlinked(paired, TRANSLATION, Role.SUBORDINATOR, Role.RELATIVE):
        if word.lower in usage(paired.languages[TRANSLATION]).discourse_markers:
            continue
        clause = word.parent_head if word.leaf.host else None
        if clause is not None and clause.governor is not None and word.role is Role.SUBORDINATOR:
            yield word, clause.governor
            yield Needs(clause, word)
        else:
            yield from ((word, host(paired, word, step)) for step in (-1, 1))
            yield word, enclosing_verb(word)


@binds("किसी broke the window", Reach.ALL)
def oblique_form(paired: PairedTree) -> Bonds:
    """A word whose form shows the postposition after its noun cannot do without it."""
    endings = paired.languages[TRANSLATION].oblique_endings
    for word in paired.words[TRANSLATION] if endings else ():
        if word.role in _INFLECTING or word.lower.endswith(endings):
            noun = _noun_of(word)
            last = noun.leaf.words[TRANSLATION][-1] if noun and noun.is_linked else word
            marker = max(word, last, key=lambda one: one.position).neighbour(1)
            if marker is not None and marker.role is Role.ADPOSITION and marker.leans_left:
                yield Needs(word, marker)


def _noun_of(word: Token) -> Token | None:
    """The English noun that a word translates, or whose case it agrees with."""
    english = word.leaf.head
    if english is None:
        return word.parent_head if word.role in _WITH_NOUNS else None
    if english.role is Role.ADPOSITION:
        return english.governor and english.governor.governor
    return english.governor if english.is_modifier else english
