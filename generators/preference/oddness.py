"""What people seldom say for reasons of structure, which a model of neighbours cannot see."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.words.lemmas import lemma
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

# In nats.
_PRONOUN_FROM_VERB = 3.0
_DETERMINER_FROM_NOUN = 1.5
_HALF_A_COMPOUND = 1.0
_EVERYDAY_WORD = 1.5
_LOST_PLURAL = 1.0
_OTHER_GENDER = 1.5
_OPEN_CLASSES = ("NOUN", "ADJ", "ADV")


def oddness(
    words: Sequence[Token], paired: PairedTree, is_everyday: Callable[[str], bool]
) -> float:
    sides = {word.leaf: word.side for word in words}
    found = 0.0
    for word in paired.words[ENGLISH]:
        side, head = sides.get(word.leaf), word.governor
        if side is None or head is None or sides.get(head.leaf, side) == side:
            continue
        if word.role is Role.PRONOUN and head.is_verb:
            is_borrowed = any(one.leaf is head.leaf and one.feats for one in words)
            found += _PRONOUN_FROM_VERB * (not is_borrowed)
        elif word.role in (Role.DETERMINER, Role.POSSESSIVE):
            found += _DETERMINER_FROM_NOUN * (side == ENGLISH and head.has_language)
        elif word.is_modifier and word.upos == "NOUN" == head.upos:
            found += _HALF_A_COMPOUND
    genders = usage(paired.languages[TRANSLATION]).noun_genders
    for word in [word for word in words if word.side == ENGLISH and word.upos == "NOUN"]:
        found += _LOST_PLURAL * (word.feats == "Number=Sing")
        # The words round it still agree with the noun that it replaces.
        row = word.match and word.match[TRANSLATION][-1].analysis
        if row and genders and not word.is_modifier:
            noun = lemma(word.lower, "NOUN") if word.tag == "NNS" else word.lower
            own = next((name for name, nouns in genders.items() if noun in nouns), None)
            found += _OTHER_GENDER * bool(own and "Gender=" in row.feats and own not in row.feats)
    if usage(paired.languages[TRANSLATION]).keeps_everyday_words:
        for side, run in groupby([w for w in words if w.has_language], attrgetter("side")):
            first, *rest = run
            if not rest and first.upos in _OPEN_CLASSES:
                found += _EVERYDAY_WORD * (side == TRANSLATION or is_everyday(first.lower))
    return found
