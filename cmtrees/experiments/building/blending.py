"""The step that draws a training set from several pools, and makes it like posts or speech."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.core.trees import Tree
from cmtrees.corpora.splits import Split
from cmtrees.experiments.building.pools import Pooled, language_of, stored_pool
from cmtrees.experiments.recipe import Blend
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.treebanks import write_treebank
from cmtrees.generators.dependencies.conventions.tokens import to_tree
from cmtrees.generators.romanization import load_romanizer
from cmtrees.generators.styles import splicing
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.restyling import add_talk, language_tags, respell
from cmtrees.languages.multiwords import find_multiwords, with_multiwords

_DEV_WORDS = 5000


class Blender:
    """Every source gets the same edits. Unless the blend is `across`, they keep to that source."""

    def __init__(
        self, blend: Blend, pairs: Sequence[str], pools: Sequence[list[Pooled]], dependencies: bool
    ) -> None:
        self._blend, self._pools, self._dependencies = blend, pools, dependencies
        self._languages, self._rng = list(map(language_of, pairs)), random.Random(0)
        self._shares = [
            one.share * bool(pool) for one, pool in zip(blend.sources, pools, strict=True)
        ]
        self._decks: list[list[Pooled]] = [[] for _ in pools]
        found = defaultdict(set)
        for form, upos, _, _, code in (
            word for pool in pools for one in pool for word in one.words
        ):
            if code and len(form) > 2:
                found[code, upos].add(form if upos == "PROPN" else form.lower())
        self._lexicon = {key: sorted(forms) for key, forms in found.items()}

    def _draw(self, source: int, *, roman: bool) -> Draft:
        if not (deck := self._decks[source]):
            deck += self._rng.sample(self._pools[source], len(self._pools[source]))
        draft, language = deck.pop().draft(), self._languages[source]
        is_typed = roman or (
            self._blend.sources[source].styles != ("plain",) and self._rng.random() < 0.5
        )
        if self._blend.across and language.romanizer and is_typed:
            splicing.restore_loans(draft, load_romanizer(language))
        draft.english, draft.links = (), ()
        return draft

    def _partner(self, source: int, *, roman: bool) -> Draft:
        if self._blend.across:
            own = self._languages[source]
            shares = [
                s * (one is own) for s, one in zip(self._shares, self._languages, strict=True)
            ]
            (source,) = self._rng.choices(range(len(shares)), shares)
        return self._draw(source, roman=roman)

    def sentence(self) -> Tree | DependencyTree:
        rng, across = self._rng, self._blend.across
        (number,) = rng.choices(range(len(self._shares)), self._shares)
        source, language = self._blend.sources[number], self._languages[number]
        style, roman = rng.choice(source.styles), rng.random() < source.romanize
        draft = self._draw(number, roman=roman)
        if style != "plain":
            is_english = all(word.language in ("en", None) for word in draft)
            if rng.random() < (0.4 if across and is_english else 0.07):
                splicing.graft(draft, self._partner(number, roman=roman), rng)
            if len(draft) < 12 and rng.random() < 0.25:
                splicing.join(draft, self._partner(number, roman=roman), language, rng)
            if rng.random() < 0.3:
                codes = ("en", language.code) if across else ()
                splicing.swap_words(draft, self._lexicon, codes, rng)
            add_talk(draft, language, style, rng, either=across)
        respell(draft, language, style, rng, roman=roman)
        for word in draft:
            # A name in Roman letters is spelled alike in both languages. Generated trees tell.
            is_name = word.upos == "PROPN" and (self._dependencies or style != "plain" or roman)
            if (is_name and word.form[0] < "\u0250") or not any(map(str.isalpha, word.form)):
                word.language = (
                    None if word.upos in ("PROPN", "NUM", "PUNCT", "SYM") else word.language
                )
        if not self._dependencies:
            return draft.tree(language_tags(language))
        tree = to_tree(list(draft))
        if rng.random() < 0.6:
            # Treebanks split del and verlo, and raw text has them whole.
            found = find_multiwords(tree, [word.language for word in draft], language)
            tree = replace(with_multiwords(tree, found), other_rows=())
        return tree


def make_blend(
    blend: Blend, pairs: Sequence[str], split: Split, dependencies: bool, work: Work
) -> Notes:
    pools = [
        [
            one
            for one in stored_pool(work.inputs[str(number)])
            if one.held_out == (split == "dev") and (one.is_fit if dependencies else one.tree)
        ]
        for number in range(len(pairs))
    ]
    if not any(pools):
        raise CmtreesError(f"no source has a sentence for the {split} split. Give more data.")
    blender = Blender(blend, pairs, pools, dependencies)

    def trees(words: int) -> Iterator[Tree | DependencyTree]:
        while words > 0:
            yield (tree := blender.sentence())
            words -= len(tree.words() if isinstance(tree, Tree) else tree.words)

    size = blend.words if split == "train" else min(blend.words, _DEV_WORDS)
    return write_treebank(trees(size), work.folder, None, Counter())
