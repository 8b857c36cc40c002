"""Words for a treebank that gives only their first letters, so that its trees can be learnt."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from random import Random

from cmtrees.core.dependencies import DependencyTree, Word

# Of the words that were seen after the last one, this share is drawn if any of them fits.
_FOLLOWING = 0.85


def _kinds(word: Word) -> list[tuple[str, ...]]:
    """From the closest match to the loosest."""
    letter, relation = word.form[0].lower(), word.relation
    return [(letter, word.upos, relation), (letter, word.upos), (word.upos,)]


class Rebuilder:
    """A masked word becomes its standard form, or else a donor's word of the same kind."""

    def __init__(self, donors: Iterable[DependencyTree]) -> None:
        self._forms: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for tree in donors:
            for last, word in pairwise((Word(""), *tree.words)):
                form = word.form if word.upos == "PROPN" or word.form == "I" else word.form.lower()
                if form.isalpha():
                    for kind in (*_kinds(word), (f"{last.form.lower()} ", *_kinds(word)[1])):
                        self._forms[kind][form] += 1

    def rebuilt(self, tree: DependencyTree, rng: Random) -> DependencyTree:
        words = [Word("")]
        for word in tree.words:
            form = word.misc_value("Norm") or word.form
            if form == word.form and len(form) == 1 and form.isalpha():
                form = self._drawn(word, words[-1].form, rng)
            words.append(replace(word, form=form.capitalize() if word.form.isupper() else form))
        return DependencyTree(tuple(words[1:]))

    def _drawn(self, word: Word, last: str, rng: Random) -> str:
        following = [(f"{last.lower()} ", *_kinds(word)[1])] * (rng.random() < _FOLLOWING)
        for kind in (*following, *_kinds(word)):
            if forms := self._forms.get(kind):
                return rng.choices(list(forms), list(forms.values()))[0]
        return word.form
