"""EVALB's way with files: a blank line is skipped, and a faulty one is counted and left out."""

from cmtrees.core.errors import InputError
from cmtrees.core.trees import ROOT, Tree
from cmtrees.io.formats.brackets import parse_tree, split_trees
from cmtrees.io.sources import Source
from cmtrees.scoring.brackets import BracketCounts
from cmtrees.scoring.evalb import Parameters, count_like_evalb
from cmtrees.scoring.results import SentenceResult, TreeEvaluation, TreeResult
from cmtrees.scoring.words import WordsDifferError, check_file_sizes


def score_like_evalb(gold: Source, predicted: Source, parameters: Parameters) -> TreeEvaluation:
    ours, theirs = _evalb_lines(gold), _evalb_lines(predicted)
    for longer, shorter in ((ours, theirs), (theirs, ours)):
        while len(longer) > len(shorter) and not longer[-1][1].strip():
            longer.pop()
    check_file_sizes(gold.path, predicted.path, ours, theirs)
    sentences, errors = [], 0
    for (_, gold_text), (line, text) in zip(ours, theirs, strict=True):
        sentences.append(result := _evalb_sentence(gold_text, text, line, parameters))
        errors += result.status == "error"
        if errors > parameters.max_errors + 1:  # EVALB, too, lets one more than MAX_ERROR pass.
            cause = f"{result.reason}; with {errors} such sentences, MAX_ERROR is passed"
            raise InputError(predicted.path, line, cause, "Mend them or raise MAX_ERROR")
    return TreeEvaluation(sentences, parameters.labelled, parameters=parameters)


def _evalb_lines(source: Source) -> list[tuple[int, str]]:
    """A tree a line, blank lines included, unless the file spreads its trees over lines."""
    lines = list(source.lines)
    trees = list(split_trees(lines, source.path))
    written = sum(bool(line.strip()) for _, line in lines)
    opened = sum(line.count("(") != line.count(")") for _, line in lines)
    return trees if len(trees) < written and 2 * opened > len(trees) else lines


def _evalb_sentence(gold_text: str, text: str, line: int, parameters: Parameters) -> TreeResult:
    gold = predicted = Tree(ROOT)
    counts, reason = None, None
    try:
        # A line may hold several trees or none, so one more node goes round it.
        gold = parse_tree(f"({ROOT} {gold_text})", clean=False, path="gold")
        predicted = parse_tree(f"({ROOT} {text})", clean=False, path="predicted")
        counts = count_like_evalb(gold, predicted, parameters)
    except WordsDifferError as error:
        reason = error.cause
    except InputError as error:
        reason = f"in the {error.path} file, {error.cause}"
    length = parameters.length(gold)
    if counts:
        return SentenceResult(line, length, gold, predicted, counts)
    if reason:
        return SentenceResult(line, length, gold, predicted, BracketCounts(), "error", reason)
    return SentenceResult(line, length, gold, predicted, BracketCounts(), "skipped", "no words")
