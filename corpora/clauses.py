"""The clauses of a dependency tree, each known by its finite verb."""

from collections.abc import Sequence

from cmtrees.core.dependencies import Word
from cmtrees.scoring.attachment import relation

_AUXILIARIES = ("aux", "cop")
_SUBJECTS = ("nsubj", "csubj")
_MAIN = ("root", "parataxis")
_SUBORDINATE = ("ccomp", "advcl", "acl", "csubj", "conj")
_NON_FINITE = frozenset({"VerbForm=Inf", "VerbForm=Ger", "VerbForm=Conv", "VerbForm=Part"})


def dependents_of(words: Sequence[Word]) -> list[list[int]]:
    """Places count from 0, here and below."""
    dependents: list[list[int]] = [[] for _ in words]
    for place, word in enumerate(words):
        if word.head:
            dependents[word.head - 1].append(place)
    return dependents


def finite_verbs(words: Sequence[Word], looks_non_finite: Sequence[bool]) -> list[int | None]:
    """For each word, the finite verb of its clause, or None if the clause has none.

    An infinitive or a participle belongs to the clause above it. So does a subordinate clause
    without a verb. Words that no root leads to, as in a cycle, are in no clause.
    """
    dependents = dependents_of(words)
    verbs: list[int | None] = [None] * len(words)
    waiting: list[tuple[int, int | None]]
    waiting = [(place, None) for place, word in enumerate(words) if word.head == 0]
    while waiting:
        place, above = waiting.pop()
        own = _own_verb(place, words, dependents[place], looks_non_finite)
        verbs[place] = own if own is not None or relation(words[place]) in _MAIN else above
        waiting += [(dependent, verbs[place]) for dependent in dependents[place]]
    return verbs


def _own_verb(
    place: int, words: Sequence[Word], dependents: Sequence[int], looks_non_finite: Sequence[bool]
) -> int | None:
    word = words[place]
    if relation(word) in (*_AUXILIARIES, "xcomp", "reparandum"):
        return None
    auxiliaries = [one for one in dependents if relation(words[one]) in _AUXILIARIES]
    # The outermost auxiliary bears the tense, on whichever side of the verb they stand.
    verbs = sorted(auxiliaries, key=lambda one: -abs(one - place))
    verbs += [place] * (word.upos in ("VERB", "AUX"))
    for verb in verbs:
        if "VerbForm=Fin" in words[verb].feats.split("|"):
            return verb
    if not verbs:
        return None
    below = [words[one] for one in dependents]
    if relation(word) in _MAIN or any(relation(one) in _SUBJECTS for one in below):
        return verbs[0]
    is_finite = (
        (auxiliaries or relation(word) in _SUBORDINATE)
        and not looks_non_finite[verbs[0]]
        and _NON_FINITE.isdisjoint(words[verbs[0]].feats.split("|"))
        and not any(relation(one) == "mark" and one.upos in ("PART", "ADP") for one in below)
    )
    return verbs[0] if is_finite else None
