"""Gold and predicted trees of one sentence, with what differs marked in each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.trees import Tree
from cmtrees.drawing.figures import dependency_figure, tree_figure
from cmtrees.drawing.svg import Picture
from cmtrees.drawing.svg_arcs import dependency_picture
from cmtrees.drawing.svg_trees import tree_picture
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.scoring.attachment import is_labelled_alike
from cmtrees.scoring.brackets import (
    Bracket,
    TagComparison,
    compared_tags,
    scored_brackets,
    scored_words,
    unmatched,
)
from cmtrees.scoring.results import TreeEvaluation, TreeResult


def with_clean_trees(evaluation: TreeEvaluation) -> TreeEvaluation:
    """EVALB's trees keep their traces and function tags, which would show as differences."""

    def clean(one: TreeResult) -> TreeResult:
        if one.status != "scored":
            return one
        return replace(one, gold=_clean(one.gold), predicted=_clean(one.predicted))

    if not evaluation.parameters:
        return evaluation
    return replace(evaluation, sentences=list(map(clean, evaluation.sentences)))


def _clean(line: Tree) -> Tree:
    has_words = set(line.tags()) - {"-NONE-"}
    tree = line.children[0] if len(line.children) == 1 else line
    return parse_tree(str(tree)) if has_words else line


def tree_differences(
    gold: Tree, predicted: Tree, *, labelled: bool, tags: TagComparison
) -> tuple[Picture, Picture]:
    """Marks the brackets that find no partner, and the tags that differ, by the default rules."""
    marks: list[set[int]] = [set(), set()]
    if len(gold.words()) == len(predicted.words()):
        kept = scored_words(gold)
        pairs = zip(compared_tags(gold, predicted, tags), kept, strict=True)
        wrong_tags = [counts and ours != theirs for (ours, theirs), counts in pairs]
        ours, theirs = scored_brackets(gold, kept), scored_brackets(predicted, kept)
        for side, tree, own, other in ((0, gold, ours, theirs), (1, predicted, theirs, ours)):
            wrong = unmatched(own, other, lambda a, b: a == b or not labelled)
            marks[side].update(_marked_nodes(tree, kept, Counter(wrong), wrong_tags))
    return (
        tree_picture(tree_figure(gold), marked=marks[0]),
        tree_picture(tree_figure(predicted), marked=marks[1]),
    )


def _marked_nodes(
    tree: Tree, kept: Sequence[bool], wrong: Counter[Bracket], wrong_tags: Sequence[bool]
) -> Iterator[int]:
    among_kept = [0, *accumulate(map(int, kept))]
    for place, node in enumerate(tree_figure(tree).nodes):
        if not node.children:
            if wrong_tags[node.start]:
                yield place
            continue
        # The scorer says what the label counts as: ROOT as nothing, and PRT as ADVP.
        for _, _, label in scored_brackets(Tree(node.label, (Tree("", word=""),)), [True]):
            bracket = among_kept[node.start], among_kept[node.end], label
            if wrong[bracket]:
                wrong[bracket] -= 1
                yield place


def dependency_differences(
    gold: DependencyTree, predicted: DependencyTree
) -> tuple[Picture, Picture]:
    """Marks the arcs that LAS counts as wrong, and the tags that differ."""
    pairs = list(enumerate(zip(gold.words, predicted.words, strict=True)))
    arcs = {i for i, (a, b) in pairs if not is_labelled_alike(a, b)}
    tags = {i for i, (a, b) in pairs if a.upos != b.upos}
    return (
        dependency_picture(dependency_figure(gold), marked_arcs=arcs, marked_tags=tags),
        dependency_picture(dependency_figure(predicted), marked_arcs=arcs, marked_tags=tags),
    )
