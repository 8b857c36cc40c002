"""The clauses of a dependency tree, each known by its finite verb. Places count from 0."""

from collections.abc import Sequence

from cmtrees.core.dependencies import DependencyTree, Word

_AUXILIARIES = ("aux", "cop")
_SUBJECTS = ("nsubj", "csubj")
_MAIN = ("root", "parataxis")
_SUBORDINATE = ("ccomp", "advcl", "acl", "csubj", "conj")
_NON_FINITE = frozenset({"VerbForm=Inf", "VerbForm=Ger", "VerbForm=Conv", "VerbForm=Part"})


def finite_verbs(tree: DependencyTree, looks_non_finite: Sequence[bool]) -> list[int | None]:
    """For each word, the finite verb of its clause, or None if the clause has none.

    An infinitive or a participle belongs to the clause above it. So does a subordinate clause
    without a verb. Words that no root leads to, as in a cycle, are in no clause.
    """
    words, dependents = tree.words, tree.dependents()
    verbs: list[int | None] = [None] * len(words)
    for place in tree.top_down():
        word, own = words[place], _own_verb(place, words, dependents[place], looks_non_finite)
        is_own = own is not None or word.relation in _MAIN
        verbs[place] = own if is_own or not word.head else verbs[word.head - 1]
    return verbs


def _own_verb(
    place: int, words: Sequence[Word], dependents: Sequence[int], looks_non_finite: Sequence[bool]
) -> int | None:
    word = words[place]
    if word.relation in (*_AUXILIARIES, "xcomp", "reparandum"):
        return None
    auxiliaries = [one for one in dependents if words[one].relation in _AUXILIARIES]
    # The outermost auxiliary bears the tense, on whichever side of the verb they stand.
    verbs = sorted(auxiliaries, key=lambda one: -abs(one - place))
    verbs += [place] * (word.upos in ("VERB", "AUX"))
    for verb in verbs:
        if "VerbForm=Fin" in words[verb].feats.split("|"):
            return verb
    if not verbs:
        return None
    below = [words[one] for one in dependents]
    if word.relation in _MAIN or any(one.relation in _SUBJECTS for one in below):
        return verbs[0]
    is_finite = (
        (auxiliaries or word.relation in _SUBORDINATE)
        and not looks_non_finite[verbs[0]]
        and _NON_FINITE.isdisjoint(words[verbs[0]].feats.split("|"))
        and not any(one.relation == "mark" and one.upos in ("PART", "ADP") for one in below)
    )
    return verbs[0] if is_finite else None
