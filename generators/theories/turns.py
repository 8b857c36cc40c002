"""The points at which a sentence can go on in the other language."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, product

from cmtrees.generators.projection.neighbours import is_finite
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.placement import NOMINAL
from cmtrees.generators.theories.switches import Turn
from cmtrees.languages.language import Role

_GRAMMATICAL = frozenset({
    Role.ADPOSITION, Role.DETERMINER, Role.AUXILIARY, Role.LIGHT_VERB, Role.CLITIC, Role.REFLEXIVE,
    Role.PARTICLE, Role.NEGATION, Role.POSSESSIVE, Role.PUNCTUATION,
})  # fmt: skip
_CUTS_IN_A_GAP = 3


def find_turns(paired: PairedTree) -> Iterator[Turn]:
    """Wherever both sentences have said the same things so far, between two phrases."""
    leaves = [
        word.leaf
        for word in paired.words[ENGLISH]
        if word.leaf.side == BOTH and word.leaf.head is word and word.role is not Role.PUNCTUATION
    ]
    said = list(accumulate([leaf.words[TRANSLATION][-1].position + 1 for leaf in leaves], max))
    firsts = [leaf.words[TRANSLATION][0].position for leaf in leaves]
    unsaid = list(accumulate(firsts[::-1], min))[::-1]
    clause_starts = {
        node.words[ENGLISH][0].position
        for node in paired.nodes
        if node.children and node.label[:1] == "S" and node.head and _is_free_clause(node.head)
    }
    opened = list(map(_after_opening, paired.words))
    for left, right, done, next_up in zip(leaves, leaves[1:], said, unsaid[1:], strict=False):
        # A speaker who says a word twice has started again, and may do so in either language.
        restarts = left.text(ENGLISH).lower() == right.text(ENGLISH).lower()
        if done > next_up or (_is_inside_noun_phrase(left, right) and not restarts):
            continue
        gap_end = right.words[ENGLISH][0].position, next_up
        gap_start = left.words[ENGLISH][-1].position + 1, done
        cuts = map(_cuts, paired.words, gap_start, gap_end)
        for (english, translation), frame in product(product(*cuts), (TRANSLATION, ENGLISH)):
            places, other = (english, translation), 1 - frame
            resumes = _after_least_run(paired.words[other], places[other])
            if resumes is not None and (restarts or opened[frame] <= places[frame]):
                opens_clause = restarts or english in clause_starts
                resumes = max(resumes, gap_end[other] + 1)
                yield Turn(frame, places, (gap_start, gap_end), resumes, opens_clause)


def _is_free_clause(verb: Token) -> bool:
    """Whether a verb is finite, and its clause modifies no noun."""
    modifies_noun = verb.governor is not None and verb.governor.upos in ("NOUN", "PROPN", "PRON")
    return verb.is_verb and is_finite(verb) and not (modifies_noun and verb.phrase == "SBAR")


def _is_inside_noun_phrase(left: Node, right: Node) -> bool:
    parent = left.parent
    return bool(parent and parent.label in NOMINAL and parent in right.path and left.label != "CC")


def _cuts(words: Sequence[Token], start: int, end: int) -> list[int]:
    """A postposition, a clitic or a comma is never parted from the word before it."""
    places = [place for place in range(start, end + 1) if not words[place].leans_left]
    return places[: _CUTS_IN_A_GAP - 1] + places[_CUTS_IN_A_GAP - 1 :][-1:]


def _is_full(word: Token) -> bool:
    return word.role not in _GRAMMATICAL and word.upos != "AUX"


def _after_opening(words: Sequence[Token]) -> int:
    """A sentence does not turn after nothing but a pronoun or grammatical words."""
    full = (word for word in words if _is_full(word) and word.role is not Role.PRONOUN)
    return next((word.position + 1 for word in full), len(words))


def _after_least_run(words: Sequence[Token], start: int) -> int | None:
    """The new language supplies two words or more, and not only grammatical ones.

    One word alone is an insertion, unless it is a verb or a pronoun that ends the sentence.
    """
    spoken, has_full_word, last = 0, False, words[start]
    for word in islice(words, start, None):
        if word.role is not Role.PUNCTUATION:
            spoken, has_full_word, last = spoken + 1, has_full_word or _is_full(word), word
            if spoken > 1 and has_full_word:
                return word.position + 1
    return len(words) if has_full_word and (last.is_verb or last.role is not Role.CONTENT) else None
