"""Conjunctions, discourse markers and tags, which people switch by themselves."""

from collections.abc import Iterator, Sequence
from functools import cache

from cmtrees.generators.projection.neighbours import is_modifier, neighbour
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.insertions import Stretches
from cmtrees.generators.theories.theory import differ
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Language, Role


def markers(paired: PairedTree) -> Iterator[Stretches]:
    """Listed markers of the two sides that are linked, or that stand unlinked in the same place."""
    english = [one for one in _listed(paired, ENGLISH) if _stands_apart(one, paired)]
    translation = _listed(paired, TRANSLATION) if english else []
    links = set(paired.pair.links or ())
    for words in english:
        for others in translation:
            inside = (*words, *others)
            if any(w.match and w.match[1 - w.side][0] not in inside for w in inside):
                continue
            linked = any((a.position, b.position) in links for a in words for b in others)
            if (linked or _share_a_place(words, others, paired)) and differ(words, others):
                yield words, others, next(w for w in words[::-1] if w.governor not in words)


@cache
def _phrases(language: Language) -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = {}
    conjunctions = [w for w, roles in language.function_words.items() if Role.CONJUNCTION in roles]
    for phrase in sorted({*usage(language).discourse_markers, *conjunctions}):
        phrases.setdefault(phrase.split()[0], []).append(phrase.split())
    return phrases


def _listed(paired: PairedTree, side: int) -> list[Sequence[Token]]:
    """Those that are no part of a longer one."""
    words, phrases = paired.words[side], _phrases(paired.languages[side])
    found: list[Sequence[Token]] = []
    for start, first in enumerate(words):
        if first.lower in phrases and not (found and found[-1][-1].position >= start):
            lengths = [
                len(parts)
                for parts in phrases[first.lower]
                if [word.lower for word in words[start : start + len(parts)]] == parts
            ]
            found += [words[start : start + max(lengths)]] if lengths else []
    return found


def _stands_apart(words: Sequence[Token], paired: PairedTree) -> bool:
    """Whether it is a marker here, unlike "so" in "so big" or "you know" in "do you know him"."""
    first, after = words[0], neighbour(paired, words[-1], 1)
    if len(words) == 1:
        if first.tag in ("UH", "CC") or after is None or after.role is Role.PUNCTUATION:
            return not first.is_verb and not (first.upos == "ADJ" and first.phrase == "ADJP")
        modifies = is_modifier(first) and first.governor is after and first.tag != "IN"
        return not (first.is_verb or first.upos == "NOUN" or modifies)
    before = neighbour(paired, first, -1)
    if before and before.governor in words and before.role in (Role.AUXILIARY, Role.NEGATION):
        return False
    if after is None or after.role is Role.PUNCTUATION or not words[-1].is_verb:
        return True
    opens_complement = after.role in (Role.RELATIVE, Role.SUBORDINATOR) or after.tag == "WRB"
    objects = (w for w in paired.words[ENGLISH][after.position :] if w.governor is words[-1])
    return not opens_complement and all(w.phrase not in ("NP", "PP") for w in objects)


def _share_a_place(english: Sequence[Token], others: Sequence[Token], paired: PairedTree) -> bool:
    """Whether the words on one side of them translate each other, or both sentences end there."""
    for edge, step in ((0, -1), (-1, 1)):
        one, other = (_next_word(words[edge], step, paired) for words in (english, others))
        if one is other or (one and other and one.match and one.match is other.match):
            return True
    return False


def _next_word(word: Token, step: int, paired: PairedTree) -> Token | None:
    other = neighbour(paired, word, step)
    while other is not None and other.role is Role.PUNCTUATION:
        other = neighbour(paired, other, step)
    return other
