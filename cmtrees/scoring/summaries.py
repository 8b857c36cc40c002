"""An evaluation's figures as plain data: what `evaluate --json` prints. Scores are percentages."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.scoring.attachment import score_by_distance, universal_features
from cmtrees.scoring.brackets import BracketCounts
from cmtrees.scoring.counts import Counts, percent
from cmtrees.scoring.resampling import RESAMPLES, confidence_intervals, paired_test
from cmtrees.scoring.results import (
    DependencyEvaluation,
    Evaluation,
    PhraseEvaluation,
    SentenceResult,
    TreeEvaluation,
    TreeResult,
)

Summary = dict[str, Any]

# In the order in which they are shown.
SCORE_NAMES = {
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "f1_without_language": "F1 without language tags",
    "unlabelled_f1": "Unlabelled F1",
    "one_bracket_f1": "One-bracket F1",
    "complete_match": "Complete match",
    "tagging": "Tagging",
    "tagging_without_language": "Tagging without language tags",
    "tagging_with_punctuation": "Tagging with punctuation",
    "average_crossing": "Average crossing",
    "no_crossing": "No crossing",
    "two_or_fewer_crossing": "2 or fewer crossing",
    "uas": "UAS",
    "las": "LAS",
    "upos": "UPOS",
    "lemmas": "Lemmas",
    "features": "Features",
    "uas_without_punctuation": "UAS without punctuation",
    "las_without_punctuation": "LAS without punctuation",
    "upos_without_punctuation": "UPOS without punctuation",
    "uas_conll_x": "UAS by CoNLL-X's rules",
    "las_conll_x": "LAS by CoNLL-X's rules",
    "words_f1": "Words (F1)",
    "language_accuracy": "Language accuracy",
    "las_across_switches": "LAS across a switch",
    "las_within_languages": "LAS within a language",
    "cycles": "Sentences with a cycle",
    "several_roots": "Sentences with several roots",
    "phrases_found": "Phrases found",
    "crossing": "Crossing",
}
_BRACKET_SCORES = (
    "precision", "recall", "f1", "f1_without_language", "unlabelled_f1", "one_bracket_f1",
    "complete_match", "tagging", "tagging_without_language",
)  # fmt: skip
_ATTACHMENT_SCORES = (
    "uas", "las", "upos",
    "uas_without_punctuation", "las_without_punctuation", "upos_without_punctuation",
    "uas_conll_x", "las_conll_x",
)  # fmt: skip
# The scores that mean nothing once each of these is copied from the gold.
_COPIED_SCORES = {
    "upos": ("upos", "upos_without_punctuation"),
    "languages": ("language_accuracy",),
    "lemmas": ("lemmas",),
    "features": ("features",),
    "tags": ("tagging", "tagging_without_language", "tagging_with_punctuation"),
}
# No tagger is faultless on this many words.
_TOO_MANY_FOR_NO_FAULT = 500
_LENGTH_BANDS = {"1-10": 10, "11-20": 20, "21-30": 30, "31-40": 40, "41+": float("inf")}


def summarise(
    evaluation: Evaluation, *, per_sentence: bool = False, resamples: int = RESAMPLES, seed: int = 0
) -> Summary:
    """With `resamples=0` there are no confidence intervals."""
    scores = _score_names(evaluation)
    if isinstance(evaluation, TreeEvaluation):
        summary = _tree_summary(evaluation, scores)
    elif isinstance(evaluation, PhraseEvaluation):
        totals = _values(evaluation.total(), ("sentences", "gold", "predicted", *scores))
        summary = {"kind": "phrases", **totals, "left_out": evaluation.left_out}
    else:
        summary = _dependency_summary(evaluation, scores)
    summary["copied"] = _copied(evaluation)
    sentences: Sequence[SentenceResult[Any, Any]] = evaluation.sentences
    scored = [one for one in sentences if one.status == "scored"]
    counts = [one.counts for one in scored] if resamples else []
    summary["intervals"] = confidence_intervals(counts, scores, resamples=resamples, seed=seed)
    bands = defaultdict(list)
    for one in sorted(scored, key=lambda one: one.length):
        band = next(name for name, most in _LENGTH_BANDS.items() if one.length <= most)
        bands[band].append(one.counts)
    summary["by_length"] = {
        band: {"sentences": len(members), **_values(members[0].total(members), scores)}
        for band, members in bands.items()
    }
    if per_sentence:
        summary["per_sentence"] = [
            _sentence_summary(number, one, scores) for number, one in enumerate(sentences, 1)
        ]
    return summary


def compare(
    first: Evaluation, second: Evaluation, *, resamples: int = RESAMPLES, seed: int = 0
) -> Summary:
    """The paired test, on the sentences that were scored for both systems."""
    if type(first) is not type(second):
        raise CmtreesError("one system has brackets and one dependencies. Give both in one format.")
    sides: list[Sequence[SentenceResult[Any, Any]]] = [first.sentences, second.sentences]
    both = [
        (ours.counts, theirs.counts)
        for ours, theirs in zip(*sides, strict=True)
        if ours.status == theirs.status == "scored"
    ]
    void = {"one_bracket_f1", *copied_scores([*_copied(first), *_copied(second)])}
    shared = set(_score_names(second)) - void
    scores = [score for score in _score_names(first) if score in shared]
    tests = paired_test(
        [pair[0] for pair in both],
        [pair[1] for pair in both],
        scores,
        resamples=resamples,
        seed=seed,
    )
    return {score: test._asdict() for score, test in tests.items()}


def comparison_rows(tests: Summary, names: Mapping[str, str]) -> list[list[Any]]:
    """A header, and a row for each of the named scores that `compare` has tested."""
    rows = [["Paired test", "Predicted", "Compared", "Difference", "95% interval", "p"]]
    for score, name in names.items():
        if test := tests.get(score):
            figures = test["first"], test["second"], f"{test['difference']:+.2f}"
            interval = "{:.2f} to {:.2f}".format(*test["interval"])
            rows.append([name, *figures, interval, f"{test['p_value']:.3g}"])
    return rows


def copied_scores(copied: Iterable[str]) -> set[str]:
    """The scores that a summary's `copied` makes void."""
    return {score for name in copied for score in _COPIED_SCORES[name]}


def summary_notes(summary: Summary) -> list[str]:
    """What a reader must know to take the figures rightly."""
    notes = []
    if "words_f1" in summary:
        notes.append("The two files cut the text differently, so UAS, LAS and UPOS are F1 scores.")
    if copied := summary.get("copied"):
        names = " and ".join(name.replace("upos", "UPOS tags") for name in copied)
        wanted = ("languages" if name == "languages" else "upos" for name in copied)
        flags = " ".join(f"--predict-{name}" for name in dict.fromkeys(wanted))
        notes.append(
            f"The {names} are the gold's on every word: they were copied, not predicted. "
            f"To score them, parse with {flags}."
        )
    return notes


def _copied(evaluation: Evaluation) -> list[str]:
    """What is faultless, on many words or in a file that says that it kept its input's."""
    kept: Collection[str] = ()
    if isinstance(evaluation, PhraseEvaluation):
        return []
    if isinstance(evaluation, TreeEvaluation):
        brackets = evaluation.total()
        found = {"tags": (brackets.correct_tags, brackets.words)}
    else:
        arcs, kept = evaluation.total(), evaluation.kept
        found = {
            "upos": (arcs.tags, arcs.words),
            "languages": (arcs.languages, arcs.words_with_language),
        }
        scored = {"lemmas": arcs.right_lemmas, "features": arcs.right_features}
        found |= {n: (scored[n], arcs.words) for n in _score_names(evaluation) if n in scored}
    return [
        name
        for name, (right, words) in found.items()
        if right == words >= (1 if name in kept else _TOO_MANY_FOR_NO_FAULT)
    ]


def _score_names(evaluation: Evaluation) -> tuple[str, ...]:
    if isinstance(evaluation, PhraseEvaluation):
        return "phrases_found", "crossing"
    if isinstance(evaluation, DependencyEvaluation):
        total = evaluation.total()
        words = (word for one in evaluation.sentences for word in one.predicted.words)
        gold = [word for one in evaluation.sentences for word in one.gold.words]
        applies = {
            "lemmas": any(word.lemma != "_" for word in gold),
            "features": any(map(universal_features, gold)),
            "words_f1": total.unpaired_gold + total.unpaired_predicted,
            "language_accuracy": total.words_with_language and any(word.language for word in words),
            "las_across_switches": total.switching_arcs,
            "las_within_languages": total.switching_arcs and total.unmixed_arcs,
        }
        return (*_ATTACHMENT_SCORES, *filter(applies.get, applies))
    # Under EVALB's rules the two sides need not have the same punctuation.
    return (*_BRACKET_SCORES, *(() if evaluation.parameters else ("tagging_with_punctuation",)))


def _tree_summary(evaluation: TreeEvaluation, scores: Sequence[str]) -> Summary:
    summary = {
        "kind": "trees",
        "rules": "evalb" if evaluation.parameters else "default",
        "labelled": evaluation.labelled,
        "tags_compared": evaluation.tags,
        **_tree_totals(evaluation.sentences, scores),
    }
    if evaluation.parameters:
        cutoff = evaluation.parameters.cutoff
        short = [one for one in evaluation.sentences if one.length <= cutoff]
        summary["up_to_cutoff"] = {"cutoff": cutoff, **_tree_totals(short, scores)}
    return summary


def _tree_totals(sentences: Sequence[TreeResult], scores: Sequence[str]) -> Summary:
    total = BracketCounts.total(one.counts for one in sentences)
    statuses = Counter(one.status for one in sentences)
    return {
        "sentences": len(sentences),
        "scored": statuses["scored"],
        "errors": statuses["error"],
        "skipped": statuses["skipped"],
        **_values(total, scores),
        "average_crossing": total.crossing / max(total.sentences, 1),
        "no_crossing": percent(total.uncrossed, total.sentences),
        "two_or_fewer_crossing": percent(total.crossed_at_most_twice, total.sentences),
        **_bracket_counts(total),
    }


def _bracket_counts(counts: BracketCounts) -> Summary:
    return {
        "matched_brackets": counts.matched,
        "gold_brackets": counts.gold,
        "predicted_brackets": counts.predicted,
        "crossing_brackets": counts.crossing,
        "words": counts.words,
        "correct_tags": counts.correct_tags,
    }


def _dependency_summary(evaluation: DependencyEvaluation, scores: Sequence[str]) -> Summary:
    sentences = evaluation.sentences
    bands = score_by_distance([one.gold for one in sentences], [one.predicted for one in sentences])
    sizes = ("sentences", "words", "switching_arcs", "unmixed_arcs")
    totals = (*sizes, *scores, "cycles", "several_roots")
    gold, predicted, right = evaluation.relation_counts()
    return {
        "kind": "dependencies",
        **_values(evaluation.total(), totals),
        "left_out": evaluation.left_out,
        "by_distance": {
            band: _values(counts, ("words", "words_without_punctuation", *_ATTACHMENT_SCORES))
            for band, counts in bands.items()
            if counts.words
        },
        "by_relation": {
            name: {
                "gold": gold[name],
                "predicted": predicted[name],
                "precision": percent(right[name], predicted[name]),
                "recall": percent(right[name], gold[name]),
                "f1": percent(2 * right[name], gold[name] + predicted[name]),
            }
            for name in sorted(gold | predicted, key=lambda name: (-gold[name], name))
        },
    }


def _sentence_summary(number: int, one: SentenceResult[Any, Any], scores: Sequence[str]) -> Summary:
    summary = {"sentence": number, "line": one.line, "length": one.length, "status": one.status}
    if one.status != "scored":
        return {**summary, "reason": one.reason}
    brackets = _bracket_counts(one.counts) if isinstance(one.counts, BracketCounts) else {}
    return {**summary, **_values(one.counts, scores), **brackets}


def _values(counts: Counts, names: Sequence[str]) -> Summary:
    return {name: getattr(counts, name) for name in names}
