"""From a variant to the sentence that the user gets, with its trees and provenance."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cmtrees.core.dependencies import DependencyTree, Multiword
from cmtrees.core.pairs import MixedSentence
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import MIXED, NO_LANGUAGE
from cmtrees.generators.dependencies.arcs import Arcs, analysed_arcs
from cmtrees.generators.dependencies.mixed import mixed_dependencies
from cmtrees.generators.dependencies.projecting import Projector
from cmtrees.generators.finishing.trust import word_trust
from cmtrees.generators.preference.sampling import Variant
from cmtrees.generators.projection.labels import PairLabels
from cmtrees.generators.projection.paired import TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.trees import TreeReader
from cmtrees.generators.romanization import romanize_sentence
from cmtrees.languages.multiwords import find_contractions, find_multiwords


class SentenceMaker:
    """Makes the sentences of one pair. With `spelling`, the translation's words are romanised."""

    def __init__(
        self,
        paired: PairedTree,
        *,
        dependencies: bool = False,
        spelling: random.Random | None = None,
    ) -> None:
        self._paired = paired
        self._reader = TreeReader(paired)
        self._trust = word_trust(paired)
        self._spelling = spelling
        self.labels = PairLabels(paired, paired.pair.tags) if paired.pair.tags else None
        self._arcs: Arcs | None = None
        english, own = paired.pair.dependencies, paired.pair.translation_dependencies
        if dependencies and english is not None:
            self._arcs = (
                analysed_arcs(paired, english, own) if own else Projector(paired, english).arcs
            )

    def mixed(self, variant: Variant, score: float) -> MixedSentence:
        theory, words = variant
        if theory != "ec":  # whose words are exactly those of the pair
            words = _recased(words)
        return self._sentence(words, self._reader.tree(words), theory, score)

    def unmixed(self, side: int, *, tagged: bool = False) -> MixedSentence:
        """One side whole, with the tree that projection gives it, and if asked language tags."""
        words = self._paired.words[side]
        return self._sentence(words, TreeReader(self._paired, tagged=tagged).tree(words), "none")

    def _sentence(
        self, words: Sequence[Token], tree: Tree, theory: str, score: float | None = None
    ) -> MixedSentence:
        paired, pair = self._paired, self._paired.pair
        codes = [language.code for language in paired.languages]
        tokens = [word.form for word in words]
        if self._spelling is not None:
            tokens = self._romanized(words)
            tree = _respelled(tree, iter(tokens))
        dependencies: DependencyTree | None = None
        if self._arcs is not None:
            dependencies = mixed_dependencies(paired, self._arcs, words, tokens)
        languages = [
            MIXED if w.parts else codes[w.side] if w.has_language else NO_LANGUAGE for w in words
        ]
        origins = [(codes[w.side], w.position) if w.position >= 0 else None for w in words]
        return MixedSentence(
            line=pair.line,
            tokens=tuple(tokens),
            languages=tuple(languages),
            origins=tuple(origins),
            tree=tree,
            english=pair.english,
            translation=pair.translation,
            links=paired.links,
            theory=theory,
            dependencies=dependencies,
            score=score,
            fields=pair.fields,
            tags=self.labels.carry(words) if self.labels else None,
            multiwords=self._multiwords(words, tokens, dependencies),
            confidence=round(sum([self._trust[w.bit] for w in words]) / len(words), 4),
        )

    def _multiwords(
        self, words: Sequence[Token], tokens: Sequence[str], tree: DependencyTree | None
    ) -> tuple[Multiword, ...]:
        """Those of the input that stand here whole, and those that the translation's words are."""
        language, given = self._paired.languages[TRANSLATION], self._paired.pair.multiwords
        codes = [language.code if word.side == TRANSLATION else None for word in words]
        # A treebank has split what it wants split.
        own = self._paired.pair.translation_dependencies
        found: list[Multiword] = []
        if not (any(given[TRANSLATION:]) or (own and own.line)):
            find: Any = find_multiwords if tree else find_contractions
            found = find(tree or tokens, codes, language)
        if any(given):
            places = {(w.side, w.position): n for n, w in enumerate(words) if w.form == tokens[n]}
            for side, multiwords in enumerate(given):
                for start, end, form, *_ in multiwords:
                    at = [places.get((side, position), -1) for position in range(start, end)]
                    if at[0] >= 0 and at == list(range(at[0], at[0] + len(at))):
                        found.append(Multiword(at[0], at[-1] + 1, form))
        return tuple(sorted(found))

    def _romanized(self, words: Sequence[Token]) -> list[str]:
        pair = self._paired.pair
        places = {word.position: i for i, word in enumerate(words) if word.side == TRANSLATION}
        return romanize_sentence(
            [word.form for word in words],
            self._paired.languages[TRANSLATION],
            rng=self._spelling,
            english=pair.english,
            links=[(e, places[t]) for e, t in pair.links or () if t in places],
        )


def translation_spelled(sentence: MixedSentence, spellings: Sequence[str]) -> list[str]:
    """Its tokens, with each of the translation's as `spellings` has the word at that position."""
    words = zip(sentence.tokens, sentence.origins, strict=True)
    return [spellings[at[1]] if at and at[0] != "en" else token for token, at in words]


def _recased(words: list[Token]) -> list[Token]:
    """A word that has its capital only for opening its own sentence loses it further on."""
    recased, opens = [], True
    for word in words:
        is_common = word.upos != "PROPN" and word.has_language and word.lower != "i"
        if (
            word.position == 0
            and not opens
            and is_common
            and (word.parts or [word.form])[0].istitle()
        ):
            word = replace(word, form=word.lower)
        recased.append(word)
        opens = word.tag in (".", "``") or (opens and not word.has_language)
    return recased


def _respelled(tree: Tree, tokens: Iterator[str]) -> Tree:
    if tree.word is not None:
        return Tree(tree.label, (), next(tokens))
    return Tree(tree.label, tuple([_respelled(child, tokens) for child in tree.children]))
