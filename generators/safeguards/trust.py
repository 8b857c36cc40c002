"""How safe a switch is. The theories allow more than the links of a loose translation bear out,
so sampling discounts the places where the two sentences are not built alike."""

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import BOTH, TRANSLATION, PairedTree, Token

_DOUBTFUL = 0.1
_SUSPECT = 0.01
# Shorter endings are too common among nouns to tell a verb by.
_TELLING_ENDING = 4


def trust(head: Token, paired: PairedTree) -> float:
    """A factor on the weight of switching an English word, or the phrase that it heads."""
    governor = head.governor
    if governor is None:
        return 1.0
    if head.leaf.side != BOTH:
        return _DOUBTFUL
    words = head.leaf.words[TRANSLATION]
    if not head.is_verb and (_fills_another_slot(head, paired) or _differs_in_number(head, paired)):
        return _SUSPECT
    if governor.leaf.side != BOTH:
        return _DOUBTFUL
    if head.upos != "PROPN" and any(word.upos != head.upos for word in words):
        return _DOUBTFUL
    gap = abs(words[0].position - governor.leaf.words[TRANSLATION][0].position)
    is_modifier = head.phrase == head.tag and not governor.is_verb
    return _DOUBTFUL if is_modifier and gap > abs(head.position - governor.position) + 2 else 1.0


def _differs_in_number(head: Token, paired: PairedTree) -> bool:
    """The determiner or the verb would then not agree: "el risks"."""
    endings = paired.languages[TRANSLATION].plural_endings
    if not endings or head.tag not in ("NN", "NNS"):
        return False
    return head.leaf.words[TRANSLATION][0].lower.endswith(endings) != (head.tag == "NNS")


def _fills_another_slot(head: Token, paired: PairedTree) -> bool:
    """Whether a noun or adjective is translated by a verb, or an adjective by a marked noun."""
    language, sentence = paired.languages[TRANSLATION], paired.words[TRANSLATION]
    first, last = head.leaf.words[TRANSLATION][0], head.leaf.words[TRANSLATION][-1]
    before = sentence[first.position - 1] if first.position else None
    after = sentence[last.position + 1] if last.position + 1 < len(sentence) else None
    if head.upos == "ADJ" and after and after.role is Role.ADPOSITION and after.leans_left:
        return True
    if before and not before.leans_left and before.lower not in language.copulas:
        if before.role in (Role.AUXILIARY, Role.CLITIC, Role.REFLEXIVE):
            return True
        if before.role in (Role.DETERMINER, Role.POSSESSIVE):
            return False
    endings = [one for one in language.endings.get("VERB", ()) if len(one) >= _TELLING_ENDING]
    return head.upos == "NOUN" and first.lower.endswith(tuple(endings))
