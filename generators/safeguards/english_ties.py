"""What each English word must share its language with."""

from cmtrees.core.language import Role
from cmtrees.generators.projection.english import is_contraction
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.safeguards.ties import Reason, Ties

_ARGUMENTS = frozenset({"NP", "PP", "S", "SBAR", "D"})


def tie_english_word(ties: Ties, word: Token) -> None:
    role, governor, linked = word.role, word.governor, word.leaf.side == BOTH
    if word.leans_left and is_contraction(word):
        ties.tie(word, ties.neighbour(word, -1), Reason.CONTRACTION)
    if governor is None:
        return
    if role is Role.CONTENT:
        if word.upos == "PROPN" == governor.upos and _in_one_name(ties, word, governor):
            ties.tie(word, governor, Reason.NAME)
        elif not linked or (governor.leaf.side != BOTH and word.phrase not in _ARGUMENTS):
            ties.tie(word, governor, Reason.THIN_LINKS)
        elif governor.is_verb and Role.PARTICLE in ties.english_roles.get(word.lower, ()):
            ties.tie(word, governor, Reason.IDIOM)
        elif word.tag == "WRB" or (word.is_verb and _leans_on_verb(word, governor)):
            ties.tie(word, governor, Reason.VERB_GROUP)
    elif word.tag == "RP":
        ties.tie(word, governor, Reason.IDIOM)
    elif role is Role.PRONOUN:
        if not _is_free_subject(ties, word, governor):
            ties.tie(word, governor, Reason.VERB_GROUP)
    elif role in (Role.AUXILIARY, Role.NEGATION, Role.PARTICLE, Role.RELATIVE):
        ties.tie(word, governor, Reason.VERB_GROUP)
    elif role in (Role.ADPOSITION, Role.SUBORDINATOR):
        _tie_english_marker(ties, word, governor)
    elif role is Role.CONJUNCTION:
        conjuncts = [w for step in (-1, 1) if (w := ties.host(word, step, across=True))]
        if linked and conjuncts:
            ties.ban_alone(word, *conjuncts)
        else:
            for other in (governor, *conjuncts):
                ties.tie(word, other, Reason.THIN_LINKS)
    elif not linked:
        ties.tie(word, governor, Reason.THIN_LINKS if role in MEANINGFUL else Reason.DEMAND)
        ties.tie(word, ties.host(word, 1, across=False), Reason.DEMAND)


def _tie_english_marker(ties: Ties, word: Token, marked: Token) -> None:
    """A preposition or complementiser, between the word that it marks and the one above."""
    above = marked.governor
    halves = [
        other
        for step in (-1, 1)
        if (other := ties.neighbour(word, step))
        and (other.role, other.governor) == (word.role, marked)
    ]
    for half in halves:
        ties.tie(word, half, Reason.DEMAND)
    if word.upos == "PART" or above is None:
        ties.tie(word, marked, Reason.DEMAND)
        if word.tag == "POS" and word.leaf.side != BOTH:
            ties.tie(word, above, Reason.DEMAND)
    elif word.leaf.side == BOTH:
        ties.ban_alone(word, marked, above)
    elif not any(half.leaf.side == BOTH for half in halves):
        ties.tie(word, above, Reason.DEMAND)
        if word.role is Role.SUBORDINATOR:
            ties.tie(word, marked, Reason.DEMAND)
        elif not above.is_verb:
            # With no adposition on the other side, the two translate together: "in a row".
            reason = Reason.DEMAND if _is_marked_in_translation(ties, marked) else Reason.THIN_LINKS
            ties.tie(word, marked, reason)


def _is_marked_in_translation(ties: Ties, noun: Token) -> bool:
    return any(
        other.role is Role.ADPOSITION
        for word in noun.leaf.words[TRANSLATION]
        for other in ties.words[TRANSLATION][max(word.position - 3, 0) : word.position + 2]
    )


def _in_one_name(ties: Ties, word: Token, governor: Token) -> bool:
    first, last = sorted((word.position, governor.position))
    between = ties.words[ENGLISH][first + 1 : last]
    return all(other.upos == "PROPN" or other.lower in ("of", "the", "-") for other in between)


def _is_free_subject(ties: Ties, word: Token, governor: Token) -> bool:
    translation = word.leaf.words[TRANSLATION]
    if len(translation) != 1 or translation[0].lower not in ties.language.free_pronouns:
        return False
    following = ties.neighbour(translation[0], 1)
    marked = following is not None and following.role is Role.ADPOSITION
    return word.position < governor.position and not marked


def _leans_on_verb(verb: Token, governor: Token) -> bool:
    """Whether a verb shares its governor's subject or auxiliary, and so takes its form from it."""
    if verb.phrase == "VP":
        return governor.is_verb
    return verb.phrase == "S" and governor.upos in ("VERB", "AUX", "ADJ") and not is_finite(verb)


def is_finite(verb: Token) -> bool:
    if verb.tag in ("VBD", "VBP", "VBZ"):
        return True
    return any(
        child.label in ("MD", "VBD", "VBP", "VBZ")
        for phrase in verb.leaf.ancestors()
        if phrase.head is verb
        for child in phrase.children
    )
