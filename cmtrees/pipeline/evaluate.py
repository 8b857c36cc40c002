"""Scoring a file of predictions against a gold file."""

from collections.abc import Sequence
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.bhat import is_masked, normalise
from cmtrees.core.formats.brackets import parse_tree, split_trees
from cmtrees.core.formats.dependency_files import DEPENDENCY_FORMATS, parse_dependencies
from cmtrees.core.formats.files import PathLike
from cmtrees.core.formats.sources import DESCRIPTIONS, Source, open_source
from cmtrees.scoring.attachment import count_attachments
from cmtrees.scoring.brackets import choose_tag_comparison, count_brackets
from cmtrees.scoring.evalb import read_parameters
from cmtrees.scoring.evalb_files import score_like_evalb
from cmtrees.scoring.results import (
    DependencyEvaluation,
    Evaluation,
    SentenceResult,
    TreeEvaluation,
)
from cmtrees.scoring.words import WordsDifferError, check_file_sizes

_SAME_WORDS_CURE = "Parse the gold sentences in their order, tokenised as they are"


def evaluate(
    gold: PathLike, predicted: PathLike, *, labelled: bool = True, params: PathLike | None = None
) -> Evaluation:
    """Score two files of bracketed trees, or two of dependency trees.

    `params` is an EVALB parameter file. `cmtrees.scoring.summaries.summarise` gives the figures.
    """
    if str(gold) == str(predicted) == "-":
        raise CmtreesError("only one of the two files can be standard input. Name the other.")
    ours, theirs = _open(gold), _open(predicted)
    if (ours.format == "trees") != (theirs.format == "trees"):
        cause = f"it holds {DESCRIPTIONS[theirs.format]}, but {gold} {DESCRIPTIONS[ours.format]}"
        raise InputError(predicted, None, cause, "Flatten the dependency trees with convert-deps")
    if ours.format != "trees":
        if params is not None:
            raise InputError(gold, None, "EVALB cannot score dependencies", "Leave out --params")
        return _score_dependencies(ours, theirs)
    if params is None:
        evaluation = _score_trees(ours, theirs)
    else:
        evaluation = score_like_evalb(ours, theirs, read_parameters(params))
    if labelled and evaluation.labelled:
        return evaluation
    sentences = [replace(one, counts=one.counts.without_labels()) for one in evaluation.sentences]
    return replace(evaluation, sentences=sentences, labelled=False)


def _open(path: PathLike) -> Source:
    source = open_source(path)
    if source.format not in ("trees", *DEPENDENCY_FORMATS):
        cause = f"it holds {DESCRIPTIONS[source.format]}, which cannot be scored"
        raise InputError(path, None, cause, "Give bracketed trees or CoNLL-U")
    return source


def _score_trees(gold: Source, predicted: Source) -> TreeEvaluation:
    ours, theirs = (
        [(n, parse_tree(text, path=source.path, line=n)) for n, text in split_trees(source.lines)]
        for source in (gold, predicted)
    )
    tags = choose_tag_comparison([tree for _, tree in ours], [tree for _, tree in theirs])
    sentences = []
    for (gold_line, gold_tree), (line, tree) in zip(ours, theirs, strict=False):
        try:
            counts = count_brackets(gold_tree, tree, tags=tags)
        except WordsDifferError as error:
            cause = _words_differ(error, gold, gold_line, ours, theirs)
            raise InputError(predicted.path, line, cause, _SAME_WORDS_CURE) from None
        sentences.append(SentenceResult(line, counts.tokens, gold_tree, tree, counts))
    check_file_sizes(gold.path, predicted.path, ours, theirs)
    return TreeEvaluation(sentences, tags=tags)


def _score_dependencies(gold: Source, predicted: Source) -> DependencyEvaluation:
    every_gold, theirs = list(parse_dependencies(gold)), list(parse_dependencies(predicted))
    ours = _gold_that_was_parsed(every_gold, theirs)
    sentences = []
    for gold_tree, tree in zip(ours, theirs, strict=False):
        if None in (heads := gold_tree.heads()):
            line = _line_of_word(gold_tree, heads.index(None))
            raise InputError(gold.path, line, "the word has no head", "Give the gold file first")
        if gold_tree.forms() != tree.forms() == normalise(gold_tree).forms():
            gold_tree = normalise(gold_tree)
        try:
            counts = count_attachments(gold_tree, tree)
        except WordsDifferError as error:
            gold_line, line = (_line_of_word(one, error.position) for one in (gold_tree, tree))
            cause = _words_differ(error, gold, gold_line, ours, theirs)
            raise InputError(predicted.path, line, cause, _SAME_WORDS_CURE) from None
        sentences.append(SentenceResult(tree.line, counts.words, gold_tree, tree, counts))
    check_file_sizes(gold.path, predicted.path, ours, theirs)
    return DependencyEvaluation(sentences, len(every_gold) - len(ours))


def _gold_that_was_parsed(
    gold: list[DependencyTree], predicted: list[DependencyTree]
) -> list[DependencyTree]:
    """Predictions may lack what `convert-deps` leaves out: masked sentences and broken trees."""
    if len(gold) == len(predicted):
        return gold
    whole = [sentence for sentence in gold if not is_masked(sentence)]
    sound = [[one for one in some if not tree_fault(one.heads())] for some in (gold, whole)]

    def agreement(some: list[DependencyTree]) -> int:
        pairs = zip(some, predicted, strict=True)
        return sum(
            theirs.forms() in (ours.forms(), normalise(ours).forms()) for ours, theirs in pairs
        )

    fitting = [some for some in (whole, *sound) if len(some) == len(predicted)]
    return max(fitting, key=agreement, default=gold)


def _line_of_word(sentence: DependencyTree, position: int) -> int | None:
    if sentence.line is None:
        return None
    position = min(position, len(sentence.words) - 1)
    other_rows = sum(before <= position for before, _ in sentence.other_rows)
    return sentence.line + len(sentence.comments) + other_rows + position


def _words_differ(
    error: WordsDifferError,
    gold: Source,
    gold_line: int | None,
    ours: Sequence[object],
    theirs: Sequence[object],
) -> str:
    cause = f"{error.cause} ({gold.path}{f', line {gold_line}' if gold_line else ''})"
    if len(ours) != len(theirs):
        cause += f", and the file has {len(theirs)} sentences where the gold has {len(ours)}"
    return cause
