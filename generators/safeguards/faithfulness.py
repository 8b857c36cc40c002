"""Nothing lost, nothing doubled: the ties that hold under every theory."""

from itertools import pairwise

from cmtrees.core.language import Role
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL, QUOTES
from cmtrees.generators.safeguards.english_ties import tie_english_word
from cmtrees.generators.safeguards.ties import Reason, Tie, Ties, enclosing_verb, head_leaf
from cmtrees.generators.safeguards.translation_ties import tie_linked_word, tie_unlinked_word

_PAIRED_MARKS = QUOTES | set("()[]{}")


def find_ties(paired: PairedTree) -> Ties:
    ties = Ties(paired)
    unlinked: list[Node] = []
    implied = dict(paired.implied)
    for words in paired.words:
        for word in words:
            if word.role is Role.PUNCTUATION:
                _tie_punctuation(ties, word)
            elif word.side == ENGLISH:
                tie_english_word(ties, word)
            elif word.leaf.side == BOTH:
                tie_linked_word(ties, word)
            else:
                tie_unlinked_word(ties, word)
            if word.leaf.side != BOTH and word.role in MEANINGFUL and word not in implied:
                unlinked.append(word.leaf)
    ties.ties += [Tie(*leaves, Reason.MEANING) for leaves in pairwise(unlinked)]
    _tie_hidden_negation(ties, unlinked)
    for links, reason in (
        (paired.implied, Reason.VERB_GROUP),
        (paired.doubts, Reason.THIN_LINKS),
    ):
        for english, word in links:
            ties.tie(english, word, reason)
    return ties


def _tie_hidden_negation(ties: Ties, unlinked: list[Node]) -> None:
    """Where only one side negates, the other has it inside a word: "not open" is "बंद"."""
    words = [word for leaf in unlinked for word in leaf.words[leaf.side]]
    negations = [word for word in words if word.role is Role.NEGATION]
    if len({word.side for word in negations}) != 1:
        return
    for negation in negations:
        verb = enclosing_verb(negation.leaf)
        predicates = [
            word
            for word in ties.words[ENGLISH]
            if word is verb or (word.governor is verb and word.upos in ("ADJ", "ADV"))
        ]
        neighbours = [ties.host(negation, step, across=False) for step in (-1, 1)]
        for other in (*predicates, *neighbours):
            ties.tie(negation, other, Reason.THIN_LINKS)


def _tie_punctuation(ties: Ties, word: Token) -> None:
    leaf, parent = word.leaf, word.leaf.parent
    if word.form == "-" and word.side == ENGLISH and word.tag != ":":
        for step in (-1, 1):
            ties.tie(word, ties.neighbour(word, step), Reason.HYPHEN)
    elif leaf.side == BOTH and (word.side == TRANSLATION or word.leaf.head is not word):
        return
    elif word.form in _PAIRED_MARKS:
        ties.followers.append((leaf, head_leaf(ties.root)))
        ties.paired_marks |= leaf.bit
    elif parent is not None:
        ties.followers.append((leaf, parent if parent.reordered else head_leaf(parent)))
