"""The steps that make treebanks: generated from annotated pairs, or taken from files.

A treebank is bracketed trees or CoNLL-U. Flat trees are made from CoNLL-U as they are read, so
the span parser and PaT learn from the very same sentences.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from cmtrees.converters import flatten
from cmtrees.core.dependencies import DependencyTree, Word, tree_fault
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import language_misc
from cmtrees.experiments.building.penn_style import in_one_style
from cmtrees.experiments.recipe import Sentences
from cmtrees.experiments.steps import Notes, Work
from cmtrees.experiments.texts import stored_pairs
from cmtrees.generators.finishing.sentences import SentenceMaker
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION
from cmtrees.generators.projection.pairing import paired_or_skipped
from cmtrees.io.formats.brackets import read_trees
from cmtrees.io.formats.conllu import format_conllu, read_conllu
from cmtrees.io.mixed_text import read_mixed
from cmtrees.io.output import open_output
from cmtrees.io.sources import open_source
from cmtrees.languages import load_pair
from cmtrees.parsers.treebanks import training_trees
from cmtrees.pipeline.convert import convert_dependencies
from cmtrees.pipeline.generate import generate
from cmtrees.pipeline.stats import corpus_statistics

AnyTree = Tree | DependencyTree

_BRACKETS_FILE, _CONLLU_FILE = "treebank.trees", "treebank.conllu"


@dataclass(frozen=True, kw_only=True)
class TreebankPlan:
    """`romanize` is the share of pairs whose translation is written in Roman letters."""

    pair: str
    sentences: Sentences
    dependencies: bool
    romanize: float = 0.0
    theories: tuple[str, ...] = ()
    k: int | None = None


def make_generated(plan: TreebankPlan, max_trees: int | None, work: Work) -> Notes:
    left_out: Counter[str] = Counter()

    def trees(romanize: bool) -> Iterator[AnyTree]:
        pairs = (
            pair
            for pair in stored_pairs(work.inputs["pairs"])
            if (random.Random(pair.line).random() < plan.romanize) == romanize
        )
        for one in _sentences(pairs, plan, romanize):
            if isinstance(one, Skipped):
                left_out[one.reason] += 1
            elif one.tree and not plan.dependencies:
                yield one.tree
            elif one.dependencies and not tree_fault(one.dependencies.heads()):
                yield one.dependencies
            else:
                left_out["no sound dependency tree"] += 1

    made = chain(trees(romanize=False), trees(romanize=True) if plan.romanize else ())
    return write_treebank(made, work.folder, max_trees, left_out)


def _sentences(
    pairs: Iterable[SentencePair], plan: TreebankPlan, romanize: bool
) -> Iterator[SentencePair | MixedSentence | Skipped]:
    if plan.sentences == "english":
        yield from pairs
    elif plan.sentences == "mixed":
        options: Any = {"theories": plan.theories, "k": plan.k, "dependencies": plan.dependencies}
        yield from generate(pairs, pair=plan.pair, romanize=romanize, **options)
    else:
        language = load_pair(plan.pair)
        sides = (ENGLISH, TRANSLATION) if plan.sentences == "unmixed" else (ENGLISH,)
        for pair in pairs:
            if isinstance(paired := paired_or_skipped(pair, language), Skipped):
                yield paired
                continue
            spelling = random.Random(f"spelling {pair.line}") if romanize else None
            maker = SentenceMaker(paired, dependencies=plan.dependencies, spelling=spelling)
            yield from map(maker.unmixed, sides)


def holds_brackets(path: Path) -> bool:
    return open_source(path).format == "trees"


def make_given(
    files: Sequence[Path],
    size: int | None,
    normalised: bool,
    keep_masked: bool,
    restyle: bool,
    work: Work,
) -> Notes:
    left_out: Counter[str] = Counter()

    def trees() -> Iterator[AnyTree]:
        if holds_brackets(files[0]):
            given = (tree for file in files for tree in training_trees(file, work.report))
            yield from in_one_style(given) if restyle else given
            return
        if open_source(files[0]).format == "words":
            for one in (one for file in files for one in read_mixed(file)):
                labelled = zip(one.tokens, map(language_misc, one.languages), strict=True)
                yield DependencyTree(tuple(Word(word, misc=misc) for word, misc in labelled))
            return
        for read in convert_dependencies(files, normalised=normalised, keep_masked=keep_masked):
            if read.tree is None:
                left_out["broken tree" if read.fault else "masked words"] += 1
            else:
                yield read.sentence

    return write_treebank(trees(), work.folder, size, left_out)


def write_treebank(
    trees: Iterable[AnyTree], folder: Path, size: int | None, left_out: Counter[str]
) -> Notes:
    """Past `size`, a seeded sample is kept, in its order."""
    texts, name = [], _BRACKETS_FILE
    for tree in trees:
        if isinstance(tree, DependencyTree):
            name = _CONLLU_FILE
            texts.append(format_conllu(tree))
        else:
            texts.append(f"{tree}\n")
    if not texts:
        reasons = ", ".join(f"{reason} {count:,}" for reason, count in left_out.items())
        raise CmtreesError(f"no sentence is left ({reasons}). Give more data, or other data.")
    if size is not None and len(texts) > size:
        texts = [texts[n] for n in sorted(random.Random(0).sample(range(len(texts)), size))]
    with open_output(folder / name) as stream:
        stream.writelines(texts)
    return {"trees": len(texts), "left_out": left_out}


def treebank_file(folder: Path) -> Path:
    path = folder / _BRACKETS_FILE
    return path if path.exists() else folder / _CONLLU_FILE


def constituency_trees(folder: Path) -> Iterator[Tree]:
    path = treebank_file(folder)
    return read_trees(path) if path.name == _BRACKETS_FILE else map(flatten, read_conllu(path))


def dependency_trees(folder: Path) -> Iterator[DependencyTree]:
    return read_conllu(folder / _CONLLU_FILE)


def make_statistics(work: Work) -> Notes:
    summary = corpus_statistics(treebank_file(work.inputs["treebank"])).summary()
    return {name: summary[name] for name in ("trees", "height", "rhs_length")}
