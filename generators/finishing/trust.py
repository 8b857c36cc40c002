"""How far each word's place in a generated tree can be trusted."""

from cmtrees.generators.projection.agreement import disagreements, nucleus
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token

# About the share of such arcs that are right, in the Parallel Universal Dependencies treebanks.
_ENGLISH, _LINKED, _UNLINKED = 0.9, 0.7, 0.4
_IN_DISPUTE = 0.7


def word_trust(paired: PairedTree) -> dict[int, float]:
    """From 0 to 1, by each word's bit. It is less where the two analyses disagree."""
    disputed = {one for source, word in disagreements(paired) for one in (source, nucleus(word))}
    own = dict.fromkeys(paired.words[ENGLISH], _ENGLISH)
    own |= {word: _of_own_arc(word) for word in paired.words[TRANSLATION]}
    return {word.bit: sure * (_IN_DISPUTE if word in disputed else 1) for word, sure in own.items()}


def _of_own_arc(word: Token) -> float:
    if word.analysis is None:
        return _UNLINKED + (_LINKED - _UNLINKED) * word.link_score
    return word.analysis.confidence
