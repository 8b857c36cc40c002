"""The step that draws a training set from several pools, and makes it like posts or speech."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cmtrees.converters import label_phrases
from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError
from cmtrees.core.trees import Tree
from cmtrees.corpora.splits import Split
from cmtrees.experiments.building.pools import PoolPlan, languages_of, pooled_draft, stored_pool
from cmtrees.experiments.recipe import Blend
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.treebanks import write_treebank
from cmtrees.generators.dependencies.conventions.tokens import to_tree
from cmtrees.generators.romanization import load_romanizer
from cmtrees.generators.styles import splicing
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.restyling import add_talk, language_tags, respell, spoken_in
from cmtrees.languages.multiwords import find_multiwords, with_multiwords
from cmtrees.languages.scripts import starts_in_roman

Pool = list[DependencyTree]

_DEV_WORDS = 10_000
_COMMON = 30


class Blender:
    """Every source gets the same edits. Unless the blend is `across`, they keep to that source."""

    def __init__(
        self, blend: Blend, plans: Sequence[PoolPlan], pools: Sequence[Pool], dependencies: bool
    ) -> None:
        self._blend, self._pools, self._dependencies = blend, pools, dependencies
        self._plans, self._rng = plans, random.Random(0)
        self._pairs = [languages_of(plan.pair) for plan in plans]
        self._shares = [
            one.share * bool(pool) for one, pool in zip(blend.sources, pools, strict=True)
        ]
        self._decks: list[Pool] = [[] for _ in pools]
        found = defaultdict(set)
        for word in (word for pool in pools for one in pool for word in one.words):
            if len(form := word.form) > 2 and (code := word.language):
                found[code, word.upos].add(form if word.upos == "PROPN" else form.lower())
        self._lexicon = {key: sorted(forms) for key, forms in found.items()}

    def _happens(self, chance: float) -> bool:
        return self._rng.random() < chance

    def _draw(self, number: int, *, roman: bool) -> Draft:
        if not (deck := self._decks[number]):
            deck += self._rng.sample(self._pools[number], len(self._pools[number]))
        draft, source = pooled_draft(deck.pop()), self._blend.sources[number]
        language, chance = self._pairs[number][-1], self._blend.edits.restore_loans
        is_typed = roman or (source.styles != ("plain",) and self._happens(chance))
        if self._blend.across and language.romanizer and is_typed:
            splicing.restore_loans(draft, load_romanizer(language))
        draft.english, draft.links = (), ()
        for word in draft if source.own_scheme else ():
            word.source = replace(word.source, misc=f"Scheme={source.data}")
        return draft

    def _partner(self, number: int, *, roman: bool) -> Draft:
        if self._blend.across:
            own = self._pairs[number]
            shares = [s * (pair == own) for s, pair in zip(self._shares, self._pairs, strict=True)]
            (number,) = self._rng.choices(range(len(shares)), shares)
        return self._draw(number, roman=roman)

    def _splice(self, draft: Draft, number: int, *, roman: bool) -> None:
        rng, edits, across = self._rng, self._blend.edits, self._blend.across
        pair = self._pairs[number]
        is_other = across and all(word.language in (pair[0].code, None) for word in draft)
        if self._happens(edits.graft_into_other if is_other else edits.graft):
            splicing.graft(draft, self._partner(number, roman=roman), rng)
        if len(draft) < edits.join_below and self._happens(edits.join):
            other = self._partner(number, roman=roman)
            splicing.join(draft, other, spoken_in(other, pair)[-1], rng)
        elif self._happens(edits.run_on):
            last, length = draft.root, rng.randint(0, edits.run_on_words)
            while len(draft) < length:
                other = self._partner(number, roman=roman)
                following = other.root
                splicing.join(draft, other, pair[-1], rng, after=last)
                last = last if following.upos == "PUNCT" else following
            for word in [word for word in draft if word.upos == "PUNCT"]:
                draft.drop(word)
        if self._happens(edits.swap):
            splicing.swap_words(draft, self._lexicon, [one.code for one in pair] * across, rng)

    def sentence(self) -> Tree | DependencyTree:
        rng, edits = self._rng, self._blend.edits
        (number,) = rng.choices(range(len(self._shares)), self._shares)
        source, pair = self._blend.sources[number], self._pairs[number]
        # In a pair without English, the habits are those of the source's own language.
        own = [one for one in pair if one.code == self._plans[number].language != "en"]
        language = (own or pair)[-1]
        style, roman = rng.choice(source.styles), self._happens(source.romanize)
        draft = self._draw(number, roman=roman)
        if style != "plain" and self._happens(source.edited):
            self._splice(draft, number, roman=roman)
            speakers = pair if self._blend.across else spoken_in(draft, pair)
            add_talk(draft, language, style, rng, speakers, edits)
        respell(draft, language, style, rng, roman=roman)
        for word in draft:
            # A name in Roman letters is spelled alike in both languages. Generated trees tell.
            is_name = word.upos == "PROPN" and (self._dependencies or style != "plain" or roman)
            if (is_name and starts_in_roman(word.form)) or not any(map(str.isalpha, word.form)):
                word.language = (
                    None if word.upos in ("PROPN", "NUM", "PUNCT", "SYM") else word.language
                )
            if word.head and not word.source.form:
                # A word that talk has added follows the scheme of its sentence.
                word.source = Word("", misc=word.head.source.misc)
        if not self._dependencies and all(word.tag for word in draft):
            return draft.tree(language_tags(language))
        tree = to_tree(list(draft))
        if self._happens(edits.split_multiwords):
            # Treebanks split del and verlo, and raw text has them whole.
            found = find_multiwords(tree, [word.language for word in draft], language)
            tree = replace(with_multiwords(tree, found), other_rows=())
        if self._dependencies:
            return tree
        return label_phrases(tree, language_tags=True, languages=[one.code for one in pair])


def _tag_check(pools: Sequence[Pool]) -> Callable[[DependencyTree], bool]:
    """Whether a teacher gave no common word a tag that it never has in these pools.

    A pupil would else be taught its teacher's fixed mistakes, against all that people annotated.
    """
    tags: dict[tuple[str | None, str], Counter[str]] = defaultdict(Counter)
    for word in (word for pool in pools for one in pool for word in one.words):
        tags[word.language, word.form.lower()][word.upos] += 1
    common = {key: own for key, own in tags.items() if key[0] and own.total() >= _COMMON}
    return lambda tree: all(
        word.upos in common.get((word.language, word.form.lower()), [word.upos])
        for word in tree.words
    )


def make_blend(
    blend: Blend, plans: Sequence[PoolPlan], split: Split, dependencies: bool, work: Work
) -> Notes:
    def is_wanted(one: DependencyTree) -> bool:
        is_unfit = dependencies and one.comment_value("unfit")
        return not is_unfit and one.comment_value("split") == split

    pools = [list(filter(is_wanted, stored_pool(work.inputs[str(n)]))) for n in range(len(plans))]
    given = [[] if one.teacher else pool for one, pool in zip(blend.sources, pools, strict=True)]
    left_out: Counter[str] = Counter()
    if split == "dev" and any(given):
        # On its own parses, a teacher would outscore any pupil.
        pools = given
    elif any(given):
        agrees, before = _tag_check(given), sum(map(len, pools))
        pools = [own or list(filter(agrees, pool)) for own, pool in zip(given, pools, strict=True)]
        left_out["a teacher's unlikely tag"] = before - sum(map(len, pools))
    if not any(pools):
        raise CmtreesError(f"no source has a sentence for the {split} split. Give more data.")
    blender = Blender(blend, plans, pools, dependencies)

    def trees(words: int) -> Iterator[Tree | DependencyTree]:
        while words > 0:
            yield (tree := blender.sentence())
            words -= len(tree.words() if isinstance(tree, Tree) else tree.words)

    size = blend.words if split == "train" else min(blend.words, _DEV_WORDS)
    return write_treebank(trees(size), work.folder, None, left_out)
