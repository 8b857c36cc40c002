"""From what PaT has chosen for a sentence to the ten columns of its words."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.validity import Column, Mender, with_external_tag
from cmtrees.languages.language import Language
from cmtrees.languages.scripts import possible_language
from cmtrees.parsers.interface import Parse
from cmtrees.parsers.lemmas import Lemmatizer
from cmtrees.parsers.vocabulary import Scored

_IMPOSSIBLE = -1e8


class ScoredMender(Mender):
    """A change costs what it loses of the parser's log probability."""

    def __init__(self, heads: Scored, relations: Scored, tags: Scored) -> None:
        super().__init__(heads.values, relations.values, tags.values)
        self._scored = {"heads": heads, "relations": relations, "tags": tags}

    def alternatives(self, column: Column, word: int) -> Iterator[tuple[Any, float]]:
        values, scores, names = self._scored[column]
        now = values[word]
        for number in np.argsort(-scores[word], kind="stable").tolist():
            if scores[word, number] < _IMPOSSIBLE:
                return
            yield names[number], float(scores[word, names.index(now)] - scores[word, number])


class Choices:
    """Whatever `given` already has, besides heads and relations, outranks the parser's choice."""

    def __init__(
        self, given: DependencyTree, heads: Scored, relations: Scored, tags: Scored
    ) -> None:
        self.given, self.heads, self.relations, self.tags = given, heads, relations, tags
        self._misc = [
            [one for one in word.misc.split("|") if one != "_" and not one.startswith("Conf=")]
            for word in given.words
        ]
        self._languages = [""] * len(given.words)
        self._mender: Mender | None = None
        self._usage: Collection[str] = ()
        self._subtypes: dict[str, frozenset[str]] = {}
        for place, word in enumerate(given.words):
            if word.upos != "_":
                tags.values[place], tags.scores[place] = word.upos, -np.inf

    def name_languages(self, guesses: Sequence[str], languages: Sequence[Language]) -> None:
        self._subtypes = {one.code: one.conventions.subtypes for one in languages}
        for place, (word, guess) in enumerate(zip(self.given.words, guesses, strict=True)):
            if word.misc_value("Lang") is not None:
                self._languages[place] = word.language or ""
            elif code := possible_language(word.form, guess, languages):
                self._languages[place] = code
                self._misc[place].insert(0, f"Lang={code}")

    def make_valid(self, usage: Collection[str]) -> None:
        """`usage` has each language's subtypes and features: `hi acl:relcl`, `hi DET Case=Acc`."""
        self._mender, self._usage = ScoredMender(self.heads, self.relations, self.tags), usage
        self._mender.mend()

    def _in_use(self, feats: str, upos: str, language: str) -> str:
        """An English noun before a Hindi postposition has no case."""
        own = (one for one in feats.split("|") if f"{language} {upos} {one}" in self._usage)
        return ("|".join(own) or "_") if language else feats

    def _own_relation(self, relation: str, language: str) -> str:
        """Without a subtype that the language was not seen with, or that is only another's."""
        owners = [code for code, own in self._subtypes.items() if relation in own]
        is_foreign = owners and language in self._subtypes and language not in owners
        is_own = not language or (f"{language} {relation}" in self._usage and not is_foreign)
        return relation if is_own or relation.endswith(":outer") else relation.partition(":")[0]

    def parse(
        self, features: Sequence[str], lemmatizer: Lemmatizer | None
    ) -> Parse[DependencyTree]:
        arcs = self.heads.chosen_scores() + self.relations.chosen_scores()
        if any(word.feats != "_" for word in self.given.words):
            features = [word.feats for word in self.given.words]
        elif self._mender:
            features = list(map(self._in_use, features, self.tags.values, self._languages))
        words = []
        for place, word in enumerate(self.given.words):
            lemma, feats, language = word.lemma, features[place], self._languages[place]
            upos, relation = self.tags.values[place], self.relations.values[place]
            if lemma == "_" and lemmatizer:
                lemma = lemmatizer.lemma(word.form, upos, language)
            if self._mender:
                feats = with_external_tag(feats, self._mender.external_tag(place))
                relation = self._own_relation(relation, language)
            misc = "|".join([*self._misc[place], f"Conf={math.exp(arcs[place]):.2f}"])
            arc = self.heads.values[place], relation
            words.append(Word(word.form, lemma, upos, word.xpos, feats, *arc, word.deps, misc))
        score = (arcs + self.tags.chosen_scores()).mean()
        return Parse(replace(self.given, words=tuple(words)), math.exp(score))
