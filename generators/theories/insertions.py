"""Content words and islands that may stand in a frame of the other language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cmtrees.generators.projection.neighbours import is_finite
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.theories.switches import Kind, Switch, exchange
from cmtrees.generators.theories.theory import differ
from cmtrees.languages.language import Role

_ISLANDS = frozenset("NP NML PP ADJP ADVP S SBAR SQ SBARQ SINV INTJ D".split())
_LONGEST_COMPOUND = 5
_REPLACEABLE = (Role.CONTENT, Role.QUANTIFIER, Role.PRONOUN)

Stretches = tuple[Sequence[Token], Sequence[Token], Token]
"""English words, the words that translate them, and the English head."""


def compounds(paired: PairedTree, *, loose: bool) -> Iterator[Stretches]:
    """Each noun, adjective or adverb, alone and with the modifiers beside it.

    If `loose`, a stretch may take in content words that have no link.
    """
    english, translation = paired.words
    for start, first in enumerate(english):
        if not _is_open_class(first) or (first.match and first.match[ENGLISH][0] is not first):
            continue
        low, high = len(translation), 0
        for end, last in enumerate(english[start : start + _LONGEST_COMPOUND], start + 1):
            if last.match:
                low = min(low, last.match[TRANSLATION][0].position)
                high = max(high, last.match[TRANSLATION][-1].position + 1)
                if last.match[ENGLISH][-1] is not last:
                    continue
            if last.form == "-":
                continue
            if not _is_open_class(last) or not (last.match or loose):
                break
            words, others = english[start:end], translation[low:high]
            head = _head_of(words)
            # What follows the head would stand before it in many a frame.
            if head is None or (head is not last and last.upos not in ("PROPN", "NUM", "ADP")):
                continue
            if others and _is_whole(others, words, loose) and differ(words, others):
                yield words, others, head
                if head.upos in ("ADV", "ADJ") and (marked := with_adposition(others)):
                    yield words, marked, head
                for wider in _widened(others, paired) if loose and head.upos != "PROPN" else ():
                    yield words, wider, head


def _is_open_class(word: Token) -> bool:
    if word.role is not Role.CONTENT or word.tag == "WRB":
        return word.tag == "RP" and word.governor is not None and word.governor.upos == "AUX"
    modifies_noun = word.is_modifier and word.governor is not None and not word.governor.is_verb
    return not word.is_verb or (modifies_noun and word.tag in ("VBN", "VBG"))


def _head_of(words: Sequence[Token]) -> Token | None:
    """The word that the others depend on, or the last if they all modify one word outside."""
    tops = [word for word in words if word.governor not in words and word.form != "-"]
    if len(tops) == 1 or all(w.is_modifier and w.governor is tops[0].governor for w in tops):
        return tops[-1] if tops else None
    return None


def _is_whole(others: Sequence[Token], english: Sequence[Token], loose: bool) -> bool:
    """Whether a stretch of the translation says no more than the English words do."""
    if others[0].role not in _REPLACEABLE or others[-1].role not in _REPLACEABLE:
        return False
    return all(
        word.match[ENGLISH][0] in english
        if word.match
        else word.role is Role.ADPOSITION or word.form == "-" or (loose and _is_loose(word))
        for word in others
    )


def _is_loose(word: Token | None) -> bool:
    return bool(word and word.role is Role.CONTENT and not word.match and not word.is_verb)


def with_adposition(words: Sequence[Token]) -> Sequence[Token]:
    """With the unlinked adposition that makes a modifier of them, as in "with speed"."""
    before, after = words[0].neighbour(-1), words[-1].neighbour(1)
    if after and after.role is Role.ADPOSITION and after.leans_left and not after.match:
        return [*words, after]
    if before and before.role in (Role.QUANTIFIER, Role.DETERMINER) and not before.match:
        words, before = [before, *words], before.neighbour(-1)
    if before and before.role is Role.ADPOSITION and not before.leans_left and not before.match:
        return [before, *words]
    return []


def _widened(words: Sequence[Token], paired: PairedTree) -> Iterator[Sequence[Token]]:
    """With the unlinked word on either side, as "dinner" is all of "night's meal"."""
    sentence, genitives = paired.words[TRANSLATION], paired.languages[TRANSLATION].genitives
    for edge, step in ((words[0], -1), (words[-1], 1)):
        other = edge.neighbour(step)
        if other and other.lower in genitives and not other.match:
            other = other.neighbour(step)
        if other and _is_loose(other):
            places = words[0].position, words[-1].position, other.position
            yield sentence[min(places) : max(places) + 1]


def insertion(kind: Kind, frame: int, stretches: Stretches) -> Switch:
    """Words that have no place of their own there hang where the replaced ones did."""
    switch = exchange(kind, frame, *stretches)
    placed = [word.is_linked for word in switch.said if word.match]
    if not (placed and all(placed)):
        switch.said = [moved(word, switch.sides[frame][-1].leaf) for word in switch.said]
    return switch


def moved(
    word: Token, leaf: Node, form: str = "", tag: str = "", feats: str | None = None
) -> Token:
    """A copy of a word for another place in the tree, perhaps in another form."""
    copy = replace(word, form=form or word.form, lower=form.lower() or word.lower)
    copy.leaf, copy.tag = leaf, word.tag if word.tag == word.upos else tag or word.tag
    copy.feats, copy.is_linked = feats or word.feats, leaf.side == BOTH
    return copy


def islands(paired: PairedTree) -> Iterator[Stretches]:
    """Phrases and finite clauses that can stand whole where the other language has theirs."""
    for node in paired.nodes:
        head = node.head
        if node.label not in _ISLANDS or node.side != BOTH or node.added or not node.children:
            continue
        if head is None or head.governor is None or head.role is not Role.CONTENT:
            continue
        english, translation = map(without_end_marks, node.words)
        if head.is_verb:
            stands_alone = is_finite(head)
        else:
            # One word is an island only if it also does without the other side's article.
            stands_alone = len(english) > len(head.leaf.words[ENGLISH]) or any(
                word.role is Role.DETERMINER for word in translation[:1]
            )
        has_a_side = node.label in ("PP", "SBAR") or node.words[ENGLISH][-1].tag == "POS"
        fits = stands_alone and (not has_a_side or _is_in_place(node, head.governor))
        if fits and english and translation and differ(english, translation):
            yield english, translation, head


def without_end_marks(words: Sequence[Token]) -> Sequence[Token]:
    start, end = 0, len(words)
    while start < end and words[start].role is Role.PUNCTUATION:
        start += 1
    while start < end and words[end - 1].role is Role.PUNCTUATION:
        end -= 1
    return words[start:end]


def _is_in_place(node: Node, governor: Token) -> bool:
    """An island stands where the frame has it: "of the plan" cannot go before its noun."""
    if not governor.is_linked:
        return False
    english, translation = (
        node.words[side][0].position < governor.leaf.words[side][0].position
        for side in (ENGLISH, TRANSLATION)
    )
    return english == translation
