"""Scoring a file of predictions against a gold file."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cmtrees.converters import flatten
from cmtrees.core.dependencies import KEPT_COMMENT, DependencyTree, Word, tree_fault
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.trees import Tree
from cmtrees.io.dependency_files import DEPENDENCY_FORMATS, parse_dependencies
from cmtrees.io.formats.bhat import is_masked, normalise
from cmtrees.io.formats.brackets import parse_tree, split_trees
from cmtrees.io.sources import DESCRIPTIONS, Source, open_source
from cmtrees.scoring.attachment import count_aligned
from cmtrees.scoring.brackets import choose_tag_comparison, count_brackets, style_difference
from cmtrees.scoring.evalb import read_parameters
from cmtrees.scoring.evalb_files import score_like_evalb
from cmtrees.scoring.phrases import count_phrases
from cmtrees.scoring.results import (
    DependencyEvaluation,
    Evaluation,
    PhraseEvaluation,
    SentenceResult,
    TreeEvaluation,
)
from cmtrees.scoring.token_alignment import Aligned, Tokenisation, align_tokens, first_difference
from cmtrees.scoring.words import WordsDifferError, check_file_sizes, check_same_words

_SAME_WORDS_CURE = "Parse the gold sentences in their order, tokenised as they are"
_GOLD_CURE = "Give the gold file first"
_STYLE_CURE = (
    "Give the dependency treebank itself as the gold, or use convert-deps --labelled or "
    "parse --format flat to get one style, or score with --unlabelled"
)
_SAME_TEXT_CURE = "Parse the gold text, whole and in its order"


def evaluate(
    gold: PathLike, predicted: PathLike, *, labelled: bool = True, params: PathLike | None = None
) -> Evaluation:
    """Score bracketed trees against gold trees of either kind, or dependency trees against theirs.

    `params` is an EVALB parameter file. `cmtrees.scoring.summaries.summarise` gives the figures.
    """
    if str(gold) == str(predicted) == "-":
        raise CmtreesError("only one of the two files can be standard input. Name the other.")
    ours, theirs = _open(gold), _open(predicted)
    if ours.format == "trees" != theirs.format:
        cause = f"it holds {DESCRIPTIONS[theirs.format]}, but {gold} {DESCRIPTIONS[ours.format]}"
        raise InputError(predicted, None, cause, "Bracket the predictions with convert-deps")
    if ours.format != "trees":
        if params is not None:
            raise InputError(gold, None, "EVALB cannot score dependencies", "Leave out --params")
        return (_score_phrases if theirs.format == "trees" else _score_dependencies)(ours, theirs)
    if params is None:
        evaluation = _score_trees(ours, theirs)
    else:
        evaluation = score_like_evalb(ours, theirs, read_parameters(params))
    if labelled and evaluation.labelled:
        scored = evaluation.sentences
        if differ := style_difference((s.gold for s in scored), (s.predicted for s in scored)):
            raise InputError(predicted, None, differ, _STYLE_CURE)
        return evaluation
    sentences = [replace(one, counts=one.counts.without_labels()) for one in evaluation.sentences]
    return replace(evaluation, sentences=sentences, labelled=False)


def _open(path: PathLike) -> Source:
    source = open_source(path)
    if source.format not in ("trees", *DEPENDENCY_FORMATS):
        cause = f"it holds {DESCRIPTIONS[source.format]}, which cannot be scored"
        raise InputError(path, None, cause, "Give bracketed trees or CoNLL-U")
    return source


def _numbered_trees(source: Source) -> list[tuple[int, Tree]]:
    return [
        (n, parse_tree(one, path=source.path, line=n))
        for n, one in split_trees(source.lines, source.path)
    ]


def _score_trees(gold: Source, predicted: Source) -> TreeEvaluation:
    ours, theirs = _numbered_trees(gold), _numbered_trees(predicted)
    tags = choose_tag_comparison([tree for _, tree in ours], [tree for _, tree in theirs])
    sentences = []
    for (gold_line, gold_tree), (line, tree) in zip(ours, theirs, strict=False):
        try:
            counts = count_brackets(gold_tree, tree, tags=tags)
        except WordsDifferError as error:
            cause = _words_differ(error.cause, gold, gold_line, ours, theirs)
            raise InputError(predicted.path, line, cause, _SAME_WORDS_CURE) from None
        sentences.append(SentenceResult(line, counts.tokens, gold_tree, tree, counts))
    check_file_sizes(gold.path, predicted.path, ours, theirs)
    return TreeEvaluation(sentences, tags=tags)


def _score_phrases(gold: Source, predicted: Source) -> PhraseEvaluation:
    every_gold, theirs = list(parse_dependencies(gold)), _numbered_trees(predicted)
    words = [DependencyTree(tuple(map(Word, tree.words()))) for _, tree in theirs]
    ours = _gold_that_was_parsed(every_gold, Tokenisation(words))
    sentences = []
    for sentence, (line, tree) in zip(ours, theirs, strict=False):
        try:
            check_same_words(sentence.forms(), tree.words())
            flat = flatten(sentence, language_tags=True)
        except WordsDifferError as error:
            cause = _words_differ(error.cause, gold, sentence.line, ours, theirs)
            raise InputError(predicted.path, line, cause, _SAME_WORDS_CURE) from None
        except CmtreesError as error:
            if None in sentence.heads():
                raise InputError(gold.path, sentence.line, str(error), _GOLD_CURE) from None
            continue
        counts = count_phrases(sentence, tree)
        sentences.append(SentenceResult(line, len(sentence.words), flat, tree, counts))
    check_file_sizes(gold.path, predicted.path, ours, theirs)
    return PhraseEvaluation(sentences, len(every_gold) - len(sentences))


def _score_dependencies(gold: Source, predicted: Source) -> DependencyEvaluation:
    every_gold, theirs = list(parse_dependencies(gold)), list(parse_dependencies(predicted))
    their_tokens = Tokenisation(theirs)
    ours = _gold_that_was_parsed(every_gold, their_tokens)
    for tree in ours:
        if None in (heads := tree.heads()):
            line = _line_of_word(tree, heads.index(None))
            raise InputError(gold.path, line, "the word has no head", _GOLD_CURE)
    if _alike(ours, theirs):
        aligned = [Aligned(tree, [], [tree]) for tree in theirs]
    else:
        our_tokens = Tokenisation(ours)
        _check_same_text(gold, predicted, our_tokens, their_tokens)
        aligned = align_tokens(our_tokens, their_tokens)
    sentences = [
        SentenceResult(one.tree.line, len(tree.words), tree, one.tree, count_aligned(tree, one))
        for tree, one in zip(ours, aligned, strict=True)
    ]
    return DependencyEvaluation(
        sentences,
        len(every_gold) - len(ours),
        Counter(word.relation for one in aligned for word in one.unpaired),
        frozenset(
            name for one in theirs for name in (one.comment_value(KEPT_COMMENT) or "").split()
        ),
    )


def _alike(ours: Sequence[DependencyTree], theirs: Sequence[DependencyTree]) -> bool:
    """Whether the two have the same words in the same sentences."""
    try:
        for gold, predicted in zip(ours, theirs, strict=False):
            check_same_words(gold.forms(), predicted.forms())
    except WordsDifferError:
        return False
    return len(ours) == len(theirs)


def _check_same_text(
    gold: Source, predicted: Source, ours: Tokenisation, theirs: Tokenisation
) -> None:
    if (offset := first_difference(ours, theirs)) is None:
        return
    wanted, found = ours.place_at(offset), theirs.place_at(offset)
    if wanted is None or found is None:
        check_file_sizes(gold.path, predicted.path, ours.sentences, theirs.sentences)
        cause = f"its text {'ends before' if wanted else 'goes on after'} that of {gold.path}"
        raise InputError(predicted.path, None, cause, _SAME_TEXT_CURE)
    gold_line, line = (
        _line_of_word(side.sentences[place.sentence], place.position)
        for side, place in ((ours, wanted), (theirs, found))
    )
    forms = theirs.word(found).form[:40], ours.word(wanted).form[:40]
    cause = "word {} is {!r} where the gold has {!r}".format(found.position + 1, *forms)
    cause = _words_differ(cause, gold, gold_line, ours.sentences, theirs.sentences)
    raise InputError(predicted.path, line, cause, _SAME_TEXT_CURE)


def _gold_that_was_parsed(
    gold: list[DependencyTree], predicted: Tokenisation
) -> list[DependencyTree]:
    """Predictions may lack what `convert-deps` leaves out: masked sentences and broken trees.

    They may also have the normalised words.
    """
    whole = [sentence for sentence in gold if not is_masked(sentence)]
    sound = [[one for one in some if not tree_fault(one.heads())] for some in (gold, whole)]
    theirs = predicted.sentences
    options = []
    for some in (gold, whole, *sound):
        options += [some, list(map(normalise, some))]
        if len(some) == len(theirs):
            pairs = zip(some, options[-1], theirs, strict=True)
            options.append([a if a.forms() == tree.forms() else b for a, b, tree in pairs])
            if _alike(options[-1], theirs):
                return options[-1]

    def agreement(some: list[DependencyTree]) -> tuple[float, int]:
        offset = first_difference(Tokenisation(some), predicted)
        return math.inf if offset is None else offset, len(some)

    return max(options, key=agreement)


def _line_of_word(sentence: DependencyTree, position: int) -> int | None:
    if sentence.line is None:
        return None
    position = min(position, len(sentence.words) - 1)
    other_rows = sum(before <= position for before, _ in sentence.other_rows)
    return sentence.line + len(sentence.comments) + other_rows + position


def _words_differ(
    cause: str,
    gold: Source,
    gold_line: int | None,
    ours: Sequence[object],
    theirs: Sequence[object],
) -> str:
    cause += f" ({gold.path}{f', line {gold_line}' if gold_line else ''})"
    if len(ours) != len(theirs):
        cause += f", and the file has {len(theirs)} sentences where the gold has {len(ours)}"
    return cause
