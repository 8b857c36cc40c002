"""Conjunctions, discourse markers and tags, which people switch by themselves."""

from collections.abc import Iterator, Sequence
from functools import cache

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.roles import Phrases
from cmtrees.generators.theories.insertions import Stretches
from cmtrees.generators.theories.theory import differ
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Language, Role


def markers(paired: PairedTree) -> Iterator[Stretches]:
    """Listed markers of the two sides that are linked, or that stand unlinked in the same place."""
    found = [_listed(paired.languages[s]).find(paired.words[s]) for s in (ENGLISH, TRANSLATION)]
    english = list(filter(_stands_apart, found[ENGLISH]))
    translation = list(found[TRANSLATION]) if english else []
    links = set(paired.pair.links or ())
    for words in english:
        for others in translation:
            inside = (*words, *others)
            if any(w.match and w.match[1 - w.side][0] not in inside for w in inside):
                continue
            linked = any((a.position, b.position) in links for a in words for b in others)
            if (linked or _share_a_place(words, others)) and differ(words, others):
                yield words, others, next(w for w in words[::-1] if w.governor not in words)


@cache
def _listed(language: Language) -> Phrases:
    conjunctions = [w for w, roles in language.function_words.items() if Role.CONJUNCTION in roles]
    return Phrases({*usage(language).discourse_markers, *conjunctions})


def _stands_apart(words: Sequence[Token]) -> bool:
    """Whether it is a marker here, unlike "so" in "so big" or "you know" in "do you know him"."""
    first, after = words[0], words[-1].neighbour(1)
    if len(words) == 1:
        if first.tag in ("UH", "CC") or after is None or after.role is Role.PUNCTUATION:
            return not first.is_verb and not (first.upos == "ADJ" and first.phrase == "ADJP")
        modifies = first.is_modifier and first.governor is after and first.tag != "IN"
        return not (first.is_verb or first.upos == "NOUN" or modifies)
    before = first.neighbour(-1)
    if before and before.governor in words and before.role in (Role.AUXILIARY, Role.NEGATION):
        return False
    if after is None or after.role is Role.PUNCTUATION or not words[-1].is_verb:
        return True
    opens_complement = after.role in (Role.RELATIVE, Role.SUBORDINATOR) or after.tag == "WRB"
    objects = (w for w in after.sentence[after.position :] if w.governor is words[-1])
    return not opens_complement and all(w.phrase not in ("NP", "PP") for w in objects)


def _share_a_place(english: Sequence[Token], others: Sequence[Token]) -> bool:
    """Whether the words on one side of them translate each other, or both sentences end there."""
    for edge, step in ((0, -1), (-1, 1)):
        one, other = (_next_word(words[edge], step) for words in (english, others))
        if one is other or (one and other and one.match and one.match is other.match):
            return True
    return False


def _next_word(word: Token, step: int) -> Token | None:
    other = word.neighbour(step)
    while other is not None and other.role is Role.PUNCTUATION:
        other = other.neighbour(step)
    return other
