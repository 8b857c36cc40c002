"""What each word of the translation must share its language with."""

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import BOTH, TRANSLATION, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.safeguards.ties import Reason, Tie, Ties, enclosing_verb, head_leaf

_INFLECTING = (Role.PRONOUN, Role.QUANTIFIER)
_VERB_HELPERS = (Role.AUXILIARY, Role.LIGHT_VERB, Role.NEGATION, Role.CLITIC, Role.REFLEXIVE)


def tie_linked_word(ties: Ties, word: Token) -> None:
    english = word.leaf.head
    if word.lower in ties.language.contractions and english is not None:
        ties.tie(word, english.governor, Reason.DEMAND)
    elif word.role in (Role.NEGATION, Role.CLITIC) and english and english.upos != "INTJ":
        ties.tie(word, enclosing_verb(word.leaf), Reason.VERB_GROUP)
    elif english is not None:
        _tie_oblique(ties, word, _noun_of(english))


def _noun_of(english: Token) -> Token | None:
    """The noun that a word is, or whose case its translation agrees with."""
    if english.role is Role.ADPOSITION:
        return english.governor and english.governor.governor
    return english.governor if english.phrase == english.tag else english


def _tie_oblique(ties: Ties, word: Token, noun: Token | None) -> None:
    """A word whose form shows the postposition after its noun cannot do without it."""
    if word.role not in _INFLECTING and not word.lower.endswith(ties.language.oblique_endings):
        return
    last = noun.leaf.words[TRANSLATION][-1] if noun and noun.leaf.side == BOTH else word
    following = ties.neighbour(max(word, last, key=lambda one: one.position), 1)
    if following is not None and following.role is Role.ADPOSITION and following.leans_left:
        ties.needs(word, following, Reason.OBLIQUE)


def tie_unlinked_word(ties: Ties, word: Token) -> None:
    role, step = word.role, -1 if word.leans_left else 1
    host = ties.host(word, step, across=True)
    phrase_head = word.leaf.host.head if word.leaf.host else None
    parent_head = word.leaf.parent.head if word.leaf.parent else None
    before = len(ties.ties)
    if role is Role.CONTENT or role is Role.CONJUNCTION:
        hosts = [ties.host(word, way, across=role is Role.CONJUNCTION) for way in (-1, 1)]
        # A whole phrase with no link goes with the phrase round it.
        if not any(other and other.leaf.side == BOTH for other in hosts):
            hosts.append(parent_head)
        for other in hosts:
            ties.tie(word, other, Reason.THIN_LINKS)
    elif role is Role.ADPOSITION:
        _tie_adposition(ties, word, phrase_head or (host and host.leaf.head), host)
    elif role in _VERB_HELPERS or role is Role.PRONOUN:
        may_modify = Role.DETERMINER in ties.language.function_words.get(word.lower, ())
        if role is not Role.PRONOUN or may_modify:
            ties.tie(word, host, Reason.VERB_GROUP)
        if role is Role.PRONOUN or not (host and host.leaf.head and host.leaf.head.is_verb):
            ties.tie(word, enclosing_verb(word.leaf), Reason.VERB_GROUP)
    elif role in (Role.SUBORDINATOR, Role.RELATIVE):
        _tie_subordinator(ties, word, parent_head if word.leaf.host else None, host)
    else:
        reason = Reason.THIN_LINKS if role in MEANINGFUL else Reason.DEMAND
        in_noun_phrase = parent_head is not None and not parent_head.is_verb
        ties.tie(word, host, reason)
        if in_noun_phrase and role is not Role.PARTICLE:
            ties.tie(word, parent_head, Reason.DEMAND)
            _tie_oblique(ties, word, parent_head)
    if len(ties.ties) == before and word.leaf.parent is not None:
        ties.ties.append(Tie(word.leaf, head_leaf(word.leaf.parent), Reason.THIN_LINKS))


def _tie_adposition(ties: Ties, word: Token, marked: Token | None, host: Token | None) -> None:
    for step in (-1, 1):
        neighbour = ties.neighbour(word, step)
        if neighbour is not None and neighbour.role is Role.ADPOSITION:
            ties.tie(word, neighbour, Reason.DEMAND)
    if host is not None and host.leaf.side != BOTH:
        ties.tie(word, host, Reason.THIN_LINKS)
    elif marked is not None and marked.upos in ("ADJ", "ADV"):
        ties.tie(word, marked, Reason.THIN_LINKS)  # "really" is "de verdad", not "verdad"
    elif marked is not None:
        demander = _demander(ties, word, marked)
        ties.tie(word, demander, Reason.DEMAND)
        if marked.is_verb or word.lower in ties.language.contractions:
            ties.tie(word, marked, Reason.DEMAND)
        elif not demander.is_verb:
            ties.needs(marked, word, Reason.DEMAND)


def _demander(ties: Ties, adposition: Token, marked: Token) -> Token:
    """The word above a marked one, past any noun that it is a conjunct or an apposition of."""
    passes_nouns = adposition.lower not in ties.language.genitives
    while (above := marked.governor) is not None:
        if above.is_verb or marked.phrase != "NP" or not passes_nouns:
            return above
        marked = above
    return marked


def _tie_subordinator(ties: Ties, word: Token, clause: Token | None, host: Token | None) -> None:
    if clause is not None and clause.governor is not None and word.role is Role.SUBORDINATOR:
        ties.tie(word, clause.governor, Reason.DEMAND)
        ties.needs(clause, word, Reason.DEMAND)
        return
    for other in (host, ties.host(word, -1, across=True), enclosing_verb(word.leaf)):
        ties.tie(word, other, Reason.THIN_LINKS if other is host else Reason.DEMAND)
