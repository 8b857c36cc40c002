"""The steps that gather a blend's sentences: generated, from a treebank, or parsed by a teacher.

A pool is CoNLL-U. Its comments hold what else a sentence has, such as its bracketed tree.
"""

import random
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import Any

import regex

from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
from cmtrees.core.word_languages import language_misc
from cmtrees.experiments.building.fitness import is_fit
from cmtrees.experiments.building.rebuilding import Rebuilder
from cmtrees.experiments.recipe import Choice
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.texts import stored_pairs
from cmtrees.generators.dependencies.conventions.tokens import to_tree
from cmtrees.generators.finishing.sentences import SentenceMaker
from cmtrees.generators.normalization.normalizer import normal_forms
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION
from cmtrees.generators.projection.pairing import paired_or_skipped
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.restyling import language_tags
from cmtrees.io.dependency_files import read_dependencies
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.conllu import format_conllu, read_conllu
from cmtrees.io.formats.links import format_links, parse_links
from cmtrees.io.output import open_output
from cmtrees.languages import load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.languages.mixtures import load_mixture
from cmtrees.parsers import load_parser
from cmtrees.pipeline.generate import generate
from cmtrees.pipeline.sentences import TextInput

_FILE = "pool.conllu"
_HELD_OUT = 50
_LONGEST = 60
_SWAPPED_SHARE = 0.3
# Devanagari's vowel signs are marks, and no letters.
_WORD = regex.compile(r"['’]*\p{L}[\p{L}\p{M}'’-]*")


@dataclass(frozen=True)
class PoolPlan:
    """`language` is that of unmixed data, and `pair` holds the languages that it is mixed in."""

    pair: str
    language: str | None
    columns: tuple[str, ...]
    choice: Choice
    relabel: Mapping[str, str] = field(default_factory=dict)


def languages_of(pair: str) -> tuple[Language, ...]:
    return (load_language("en"),) if pair == "en" else load_mixture(pair)


def pooled_draft(pooled: DependencyTree) -> Draft:
    tree = pooled.comment_value("tree")
    draft = Draft.of_trees(pooled, parse_tree(tree) if tree else None)
    draft.english = (pooled.comment_value("english") or "").split()
    draft.links = [(e, draft[t]) for e, t in parse_links(pooled.comment_value("links") or "")]
    return draft


def _pooled(draft: Draft, key: Sequence[str], language: Language, *, fit: bool) -> DependencyTree:
    """The sentences of one `key` are all held out, or none is."""
    notes = {
        "split": "train" if zlib.crc32(" ".join(key).encode()) % _HELD_OUT else "dev",
        "tree": draft[0].path and draft.tree(language_tags(language)),
        "english": " ".join(draft.english),
        "links": format_links([(e, draft.index(word)) for e, word in draft.links if word in draft]),
        "unfit": not fit,
    }
    comments = tuple(f"# {name} = {value}" for name, value in notes.items() if value)
    return replace(to_tree(list(draft)), comments=comments)


def _write(pool: Iterable[DependencyTree], folder: Path) -> Notes:
    counts: Counter[bool] = Counter()
    with open_output(folder / _FILE) as stream:
        for one in pool:
            counts[bool(one.comment_value("unfit"))] += 1
            stream.write(format_conllu(one))
        if not counts:
            raise CmtreesError("no sentence is left. Give more data, or other data.")
    return {"trees": counts.total(), "left_out": {"unlikely dependencies": counts[True]}}


def stored_pool(folder: Path) -> Iterator[DependencyTree]:
    return read_conllu(folder / _FILE)


def make_generated(plan: PoolPlan, work: Work) -> Notes:
    language, choice = load_pair(plan.pair), plan.choice
    pairs = stored_pairs(work.inputs["pairs"])
    sentences: Iterable[Any]
    if choice.sentences == "mixed":
        options: Any = {"theories": choice.theories, "frame": choice.frame, "k": choice.k}
        sentences = generate(pairs, pair=plan.pair, dependencies=True, **options)
    else:
        sentences = (one for pair in pairs for one in _sides(pair, language, choice))

    def pool() -> Iterator[DependencyTree]:
        for one in sentences:
            if not (isinstance(one, MixedSentence) and one.dependencies):
                continue
            if not tree_fault(one.dependencies.heads()):
                draft = Draft.of_sentence(one, language.code)
                yield _pooled(draft, one.english, language, fit=is_fit(draft, language))

    return _write(pool(), work.folder)


def _sides(pair: SentencePair, language: Language, choice: Choice) -> Iterator[MixedSentence]:
    if isinstance(paired := paired_or_skipped(pair, language), Skipped):
        return
    maker = SentenceMaker(paired, dependencies=True)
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
    plan: PoolPlan, files: Sequence[Path], donors: Sequence[Path], size: int | None, work: Work
) -> Notes:
    language, choice = languages_of(plan.pair)[-1], plan.choice
    if choice.sentences == "rebuilt":
        rebuilder = Rebuilder(tree for file in donors for tree in read_dependencies(file))
        read: list[Any] = [tree for file in files for tree in read_dependencies(file)]
    else:
        pair = plan.pair if plan.pair != "en" else None
        text = TextInput(
            pair=pair, columns=plan.columns or None, split_sentences=True, checks_language=False
        )
        found = (one for file in files for one in text.read(file))
        read = [one.dependencies for one in found if one.dependencies or one.fault]
    distinct = {tree.forms(): tree for tree in read if tree and len(tree.words) <= _LONGEST}
    trees = [_labelled(tree, plan.language) for tree in islice(distinct.values(), size)]
    if choice.teacher and choice.sentences != "rebuilt":
        trees = _taught(trees, plan, work)
    has_features = any(word.feats.count("|") for tree in trees for word in tree.words)

    def pool() -> Iterator[DependencyTree]:
        rng = random.Random(0)
        for tree in (one for one in trees if not tree_fault(one.heads())):
            words = (_relabelled(word, plan.relabel, has_features) for word in tree.words)
            versions: Iterable[DependencyTree] = [tree := replace(tree, words=tuple(words))]
            if any(not word.deprel for word in tree.words):
                continue
            if choice.sentences == "rebuilt":
                versions = (rebuilder.rebuilt(tree, rng) for _ in range(choice.k))
            elif choice.sentences == "mixed":
                versions = _mixed(tree, plan)
            for one in versions:
                yield _pooled(Draft.of_trees(one), tree.forms(), language, fit=True)

    is_featured = choice.teacher and choice.sentences == "rebuilt"
    notes = _write(_with_features(list(pool()), plan, work) if is_featured else pool(), work.folder)
    notes["left_out"]["unreadable"] = read.count(None)
    return notes


def make_retaught(plan: PoolPlan, work: Work) -> Notes:
    """Generated sentences with a teacher's dependencies in place of the projected ones."""
    taught = _taught(list(stored_pool(work.inputs["pool"])), plan, work)
    kept = ("# split", "# english", "# links")
    pool = (replace(t, comments=tuple(c for c in t.comments if c.startswith(kept))) for t in taught)
    return _write(pool, work.folder)


def _mixed(tree: DependencyTree, plan: PoolPlan) -> Iterator[DependencyTree]:
    pair, code = SentencePair((), tree.forms(), dependencies=tree), load_pair(plan.pair).code
    for one in generate([pair], pair=plan.pair, from_language=code, k=plan.choice.k):
        if isinstance(one, MixedSentence) and one.dependencies:
            yield one.dependencies


def _labelled(tree: DependencyTree, code: str | None) -> DependencyTree:
    """A treebank of one language does not name it on each word."""
    if code is None or "-" in code:
        return tree
    words = (
        replace(w, misc=language_misc(code if _WORD.fullmatch(w.form) else None))
        for w in tree.words
    )
    return replace(tree, words=tuple(words))


def _relabelled(word: Word, rules: Mapping[str, str], has_features: bool) -> Word:
    """Spliced among others, a word that has a lemma is taken to have all of its features."""
    name = f"{word.form.lower()}/{word.upos}/{word.deprel}"
    relation = next((new for old, new in rules.items() if fnmatchcase(name, old)), word.deprel)
    return replace(word, deprel=relation, lemma=word.lemma if has_features else "_")


def _teacher(plan: PoolPlan, work: Work) -> Any:
    name = work.inputs.get("teacher", str(plan.choice.teacher))
    return load_parser(name, pair=plan.pair if plan.pair != "en" else None, device=work.device)


def _with_features(
    trees: Sequence[DependencyTree], plan: PoolPlan, work: Work
) -> Iterator[DependencyTree]:
    """With the teacher's features, from which a word gets its Penn tag."""
    for tree, parse in zip(trees, _teacher(plan, work).annotate(trees), strict=True):
        words = zip(tree.words, parse.tree.words, strict=True)
        yield replace(tree, words=tuple(replace(own, feats=new.feats) for own, new in words))


def _taught(trees: Sequence[DependencyTree], plan: PoolPlan, work: Work) -> list[DependencyTree]:
    """The teacher's surest parses. Of the input's columns, only words and languages are kept."""
    choice, parser = plan.choice, _teacher(plan, work)
    typed = [
        DependencyTree(
            tuple(Word(w.form, misc=language_misc(w.language)) for w in tree.words), tree.comments
        )
        for tree in trees
    ]
    parses = parser.annotate(typed)
    if choice.normalize:
        language = languages_of(plan.pair)[-1]
        normal = [one.tree.with_forms(normal_forms(one.tree, language)) for one in parses]
        again = zip(parser.annotate(normal, use_upos=False), typed, strict=True)
        parses = [one._replace(tree=one.tree.with_forms(own.forms())) for one, own in again]
    # Long sentences are the less sure, so each length is compared with its own kind.
    by_length: dict[int, list[Any]] = {}
    for one in sorted(parses, key=lambda one: -one.confidence):
        by_length.setdefault(len(one.tree.words), []).append(one.tree)
    return [tree for some in by_length.values() for tree in some[: round(len(some) * choice.keep)]]
