"""Mixing a sentence that has no English side, from the language's lexicon."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import exp, inf, log
from statistics import fmean
from typing import get_args

from cmtrees.converters import flatten
from cmtrees.core.dependencies import DependencyTree, Word, has_heads
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
from cmtrees.core.word_languages import NO_LANGUAGE, misc_without_language
from cmtrees.generators.preference.lexicon import Swap, load_lexicon
from cmtrees.generators.preference.model import Preference
from cmtrees.generators.preference.substitution import Substitutions
from cmtrees.generators.preference.swapped import Swapped, apply_swaps
from cmtrees.generators.projection.labels import Carrier
from cmtrees.generators.romanization import romanize_sentence
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import find_multiwords, with_multiwords
from cmtrees.neural.small_files import Size
from cmtrees.pipeline.analyses import parsed
from cmtrees.pipeline.annotate import Item, checked_alone
from cmtrees.pipeline.models import PROJECTION, Models, bare, sized

LEXICON = "lexicon"
"""What stands for the theory of a sentence that was mixed so."""

_MOST_MISSES = 20


def check_lexicon_job(language: Language, options: Mapping[str, object]) -> None:
    """Refuse a language with no lexicon, and any of the `options` that is set."""
    load_lexicon(language)
    if given := [name for name, value in options.items() if value]:
        raise CmtreesError(
            f"{given[0]} needs an English side. Add --translate, or leave it out to mix from the "
            "lexicon."
        )


def with_mixed_parser(models: Models) -> Models:
    """The default dependency parser knows only English."""
    for size in get_args(Size):
        if models.dependency_parser == sized("english-pat", size):
            return replace(models, dependency_parser=sized("mixed-pat", size))
    return models


def annotate_alone(batch: Sequence[Item], language: Language, models: Models) -> list[Item]:
    """The same batch, with a dependency tree of each sentence. A given one is kept."""
    if models.translation_parser in (None, PROJECTION):
        models = replace(models, translation_parser=with_mixed_parser(models).dependency_parser)
    items = list(map(checked_alone, batch))
    unparsed = {
        n: item
        for n, item in enumerate(items)
        if isinstance(item, SentencePair) and not has_heads(item.dependencies)
    }
    given = [
        pair.dependencies or with_multiwords(bare(pair.translation), chain(*pair.multiwords))
        for pair in unparsed.values()
    ]
    for (n, pair), tree in zip(unparsed.items(), parsed(given, language, models), strict=True):
        words = tuple(_unlabelled(word, language) for word in tree.words)
        items[n] = replace(pair, dependencies=replace(tree, words=words))
    return items


def _unlabelled(word: Word, language: Language) -> Word:
    """Whether a word in the language's script has a language is for the mixer to say."""
    is_own = language.is_in_script(word.form)
    return replace(word, misc=misc_without_language(word.misc)) if is_own else word


class LexiconMixer:
    """Makes the mixed sentences of one sentence, which `annotate_alone` has given its tree."""

    def __init__(self, pair: SentencePair, language: Language, preference: Preference) -> None:
        self._pair, self._language = pair, language
        self._tree = pair.dependencies or DependencyTree(())
        self._labels = pair.tags and Carrier(pair.tags, pair.translation, language)
        edges = self._labels.boundaries() if self._labels else set()
        self._ways = Substitutions(self._tree, language, load_lexicon(language), preference, edges)

    def candidate_count(self) -> int:
        return self._ways.count()

    def sentences(
        self, rng: random.Random | None, spelling: random.Random | None, least: float
    ) -> Iterator[MixedSentence | Skipped]:
        """A sample, or without `rng` the likeliest first. With `spelling` they are romanised.

        Each is at `least` so likely beside the best.
        """
        line, seen = self._pair.line, set()
        for swaps, score in self._worthwhile(rng, least):
            swapped = apply_swaps(self._tree, swaps, self._language)
            if (forms := swapped.tree.forms()) in seen:
                continue
            try:
                sentence = self._sentence(swapped, score, spelling)
            except CmtreesError as error:
                detail = f"sentence {line}: {error}. Split it."
                yield Skipped(line, "no flat tree", detail, faulty=True)
                return
            # Romanising makes a loan and its source alike.
            if sentence.tokens not in seen:
                yield sentence
            seen |= {forms, sentence.tokens}
        if not seen:
            yield Skipped(line, "no word to switch", "the lexicon has none of its words, or all")

    def _worthwhile(
        self, rng: random.Random | None, least: float
    ) -> Iterator[tuple[list[Swap], float]]:
        best = next(self._ways.search(None), None) if least else None
        bar, misses = best[1] + log(least) if best else -inf, 0
        for way in self._ways.search(rng):
            if way[1] >= bar:
                yield way
            elif (misses := misses + 1) == _MOST_MISSES:
                break
        # Where chance is spread thinly, the draw may have met nothing near the best.
        yield from [best] if best else []

    def _sentence(
        self, swapped: Swapped, score: float, spelling: random.Random | None
    ) -> MixedSentence:
        tree = self._romanized(swapped, spelling) if spelling else swapped.tree
        codes = [word.language for word in tree.words]
        is_given = self._tree.line is not None or self._tree.other_rows
        multiwords = [] if is_given else find_multiwords(tree, codes, self._language)
        return MixedSentence(
            line=self._pair.line,
            tokens=tree.forms(),
            languages=tuple(code or NO_LANGUAGE for code in codes),
            origins=tuple((self._language.code, source) for source in swapped.sources),
            tree=flatten(tree, language_tags=True),
            english=(),
            translation=self._pair.translation,
            links=(),
            theory=LEXICON,
            dependencies=tree,
            score=round(exp(score / len(self._tree.words)), 4),
            fields=self._pair.fields,
            tags=self._labels.carry([(True, one) for one in swapped.sources])
            if self._labels
            else None,
            multiwords=tuple(multiwords),
            confidence=round(fmean(word.confidence for word in self._tree.words), 4),
        )

    def _romanized(self, swapped: Swapped, rng: random.Random) -> DependencyTree:
        """Without multiword tokens, whose forms would stay in the other script."""
        english, tree = self._ways.english, swapped.tree
        links = [(source, place) for place, source in enumerate(swapped.sources) if english[source]]
        forms = romanize_sentence(
            tree.forms(), self._language, rng=rng, english=english, links=links
        )
        return DependencyTree(tree.words).with_forms(forms)
