"""The steps that gather a blend's sentences: generated, from a treebank, or parsed by a teacher."""

import json
import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import regex

from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import MixedSentence, SentencePair
from cmtrees.core.word_languages import language_misc
from cmtrees.experiments.building.fitness import is_fit
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.texts import stored_pairs
from cmtrees.generators.finishing.sentences import SentenceMaker
from cmtrees.generators.normalization.normalizer import normal_forms
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.restyling import language_tags
from cmtrees.io.files import read_lines
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.output import open_output
from cmtrees.languages import load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.parsers import load_parser
from cmtrees.pipeline.generate import generate
from cmtrees.pipeline.sentences import TextInput

_FILE = "pool.jsonl"
_HELD_OUT = 50
_LONGEST = 45
_SWAPPED_SHARE = 0.3
# Devanagari's vowel signs are marks, and no letters.
_WORD = regex.compile(r"'*\p{L}[\p{L}\p{M}']*")


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The keys of an `Ingredient` that decide its pool."""

    sentences: str
    theories: tuple[str, ...]
    frame: str | None
    k: int
    normalize: bool
    keep: float


@dataclass(frozen=True)
class PoolPlan:
    pair: str
    language: str | None
    columns: tuple[str, ...]
    choice: Choice

    @property
    def mixed_language(self) -> Language:
        return language_of(self.pair)


def language_of(pair: str) -> Language:
    return load_language("en") if pair == "en" else load_pair(pair)


class Pooled(NamedTuple):
    """A sentence as plain data. Those of one pair are all `held_out`, or none is."""

    words: list[list[Any]]
    tree: str | None
    english: Sequence[str]
    links: list[tuple[int, int]]
    held_out: bool
    is_fit: bool

    def draft(self) -> Draft:
        words = (
            Word(f, upos=u, head=h, deprel=r, misc=language_misc(c)) for f, u, h, r, c in self.words
        )
        tree = parse_tree(self.tree) if self.tree else None
        draft = Draft.of_trees(DependencyTree(tuple(words)), tree)
        draft.english, draft.links = self.english, [(e, draft[t]) for e, t in self.links]
        return draft


def _pooled(draft: Draft, key: Sequence[str], language: Language, *, projected: bool) -> Pooled:
    ids: dict[object, int] = {word: number for number, word in enumerate(draft, 1)}
    return Pooled(
        [[w.form, w.upos, ids.get(w.head, 0), w.relation, w.language] for w in draft],
        str(draft.tree(language_tags(language))) if draft[0].path else None,
        draft.english,
        [(english, ids[word] - 1) for english, word in draft.links],
        zlib.crc32(" ".join(key).encode()) % _HELD_OUT == 0,
        not projected or is_fit(draft, language),
    )


def _write(pool: Iterable[Pooled], folder: Path) -> Notes:
    counts: Counter[bool] = Counter()
    with open_output(folder / _FILE) as stream:
        for one in pool:
            counts[one.is_fit] += 1
            stream.write(json.dumps(one, ensure_ascii=False) + "\n")
        if not counts:
            raise CmtreesError("no sentence is left. Give more data, or other data.")
    return {"trees": counts.total(), "left_out": {"unlikely dependencies": counts[False]}}


def stored_pool(folder: Path) -> Iterator[Pooled]:
    return (Pooled(*json.loads(text)) for _, text in read_lines(folder / _FILE))


def make_generated(plan: PoolPlan, work: Work) -> Notes:
    language, choice = plan.mixed_language, plan.choice
    pairs = stored_pairs(work.inputs["pairs"])
    sentences: Iterable[Any]
    if choice.sentences == "mixed":
        options: Any = {"theories": choice.theories, "frame": choice.frame, "k": choice.k}
        sentences = generate(pairs, pair=plan.pair, dependencies=True, **options)
    else:
        sentences = (one for pair in pairs for one in _sides(pair, language, choice))

    def pool() -> Iterator[Pooled]:
        for one in sentences:
            if not (isinstance(one, MixedSentence) and one.dependencies):
                continue
            if not tree_fault(one.dependencies.heads()):
                draft = Draft.of_sentence(one, language.code)
                yield _pooled(draft, one.english, language, projected=True)

    return _write(pool(), work.folder)


def _sides(pair: SentencePair, language: Language, choice: Choice) -> Iterator[MixedSentence]:
    try:
        maker = SentenceMaker(project_pair(pair, language), dependencies=True)
    except CmtreesError:
        return
    side = maker.unmixed(ENGLISH if choice.sentences == "english" else TRANSLATION, tagged=True)
    if choice.sentences != "swapped":
        yield side
        return
    rng = random.Random(" ".join(pair.english))
    for _ in range(choice.k):
        tokens, codes = list(side.tokens), list(side.languages)
        for english, place in side.links:
            if codes[place] == language.code and rng.random() < _SWAPPED_SHARE:
                tokens[place], codes[place] = pair.english[english], "en"
        if "en" in codes:
            yield replace(side, tokens=tuple(tokens), languages=tuple(codes))


def make_given(
    plan: PoolPlan, files: Sequence[Path], size: int | None, teacher: str | None, work: Work
) -> Notes:
    language = plan.mixed_language
    text = TextInput(
        pair=plan.pair if plan.pair != "en" else None,
        columns=plan.columns or None,
        checks_language=False,
    )
    read = [one for file in files for one in text.read(file)]
    contents = (one.dependencies for one in read if one.dependencies and len(one.words) <= _LONGEST)
    trees = list(islice({tree.forms(): tree for tree in contents}.values(), size))
    if teacher:
        parser = load_parser(
            work.inputs.get("teacher", teacher), pair=plan.pair, device=work.device
        )
        trees = _taught(trees, parser, language, plan.choice)
    trees = [_labelled(tree, plan.language) for tree in trees if not tree_fault(tree.heads())]
    drafts = (
        (tree, draft)
        for tree in trees
        for draft in (
            _mixed(tree, plan) if plan.choice.sentences == "mixed" else [Draft.of_trees(tree)]
        )
    )
    pool = (_pooled(draft, tree.forms(), language, projected=False) for tree, draft in drafts)
    notes = _write(pool, work.folder)
    notes["left_out"]["unreadable"] = sum(bool(one.fault) for one in read)
    return notes


def _mixed(tree: DependencyTree, plan: PoolPlan) -> Iterator[Draft]:
    pair, code = SentencePair((), tree.forms(), dependencies=tree), plan.mixed_language.code
    for one in generate([pair], pair=plan.pair, from_language=code, k=plan.choice.k):
        if isinstance(one, MixedSentence) and one.dependencies:
            yield Draft.of_trees(one.dependencies)


def _labelled(tree: DependencyTree, code: str | None) -> DependencyTree:
    """A treebank of one language does not name it on each word."""
    if code is None or "-" in code:
        return tree
    words = (
        replace(w, misc=language_misc(code if _WORD.fullmatch(w.form) else None))
        for w in tree.words
    )
    return replace(tree, words=tuple(words))


def _taught(
    trees: Sequence[DependencyTree], parser: Any, language: Language, choice: Choice
) -> list[DependencyTree]:
    """The teacher's surest parses. Of the input, only words and languages are kept."""
    typed = [
        DependencyTree(tuple(Word(w.form, misc=language_misc(w.language)) for w in tree.words))
        for tree in trees
    ]
    parses = parser.annotate(typed)
    if choice.normalize:
        normal = [_with_forms(one.tree, normal_forms(one.tree, language)) for one in parses]
        again = zip(parser.annotate(normal, use_upos=False), typed, strict=True)
        parses = [one._replace(tree=_with_forms(one.tree, own.forms())) for one, own in again]
    # Long sentences are the less sure, so each length is compared with its own kind.
    by_length: dict[int, list[Any]] = {}
    for one in sorted(parses, key=lambda one: -one.confidence):
        by_length.setdefault(len(one.tree.words), []).append(one.tree)
    return [tree for some in by_length.values() for tree in some[: round(len(some) * choice.keep)]]


def _with_forms(tree: DependencyTree, forms: Sequence[str]) -> DependencyTree:
    words = zip(tree.words, forms, strict=True)
    return replace(tree, words=tuple(replace(word, form=form) for word, form in words))
