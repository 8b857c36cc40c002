"""The tables that `evaluate` prints."""

from collections.abc import Iterator, Sequence

from cmtrees.cli.reports.tables import format_table
from cmtrees.scoring.summaries import (
    SCORE_NAMES,
    Summary,
    comparison_rows,
    copied_scores,
    summary_notes,
)

# The scores of the tables that have a row for each sentence or group.
_BRIEF = (
    "precision", "recall", "f1", "unlabelled_f1", "one_bracket_f1", "tagging",
    "uas", "las", "upos", "phrases_found", "crossing",
)  # fmt: skip
_HEADINGS = {
    "dependencies": "Dependencies. Sentences: {sentences}. Words: {words}.",
    "phrases": "Brackets against dependency trees. Sentences: {sentences}. Gold phrases: {gold}.",
}
_TAGS = {
    "whole": "",
    "without language": " Only one side has language tags, so tagging ignores them.",
    "upos": " Penn tags are mapped to UPOS.",
}


def format_scores(summary: Summary) -> str:
    return "\n\n".join(_sections(summary))


def _sections(summary: Summary) -> Iterator[str]:
    # Without labels, these two would only repeat F1.
    repeats = () if summary.get("labelled", True) else ("f1_without_language", "unlabelled_f1")
    scores = [score for score in SCORE_NAMES if score in summary and score not in repeats]
    void = copied_scores(summary["copied"])
    columns = [one for one in _BRIEF if one in scores and one not in void]
    if "per_sentence" in summary:
        rows = {str(one["sentence"]): one for one in summary["per_sentence"]}
        yield _breakdown("Sentence", rows, ["length", "status", *columns])
    yield "\n".join([_heading(summary), *summary_notes(summary)])
    yield _totals(summary, scores)
    yield _breakdown("Length", summary["by_length"], ["sentences", *columns])
    if "by_distance" in summary:
        columns = ["words", "uas", "las", "uas_without_punctuation", "las_without_punctuation"]
        yield _breakdown("Head distance", summary["by_distance"], columns)
    if "by_relation" in summary:
        columns = ["gold", "predicted", "precision", "recall", "f1"]
        yield _breakdown("Relation", summary["by_relation"], columns)
    if "comparison" in summary:
        yield format_table(comparison_rows(summary["comparison"], {x: _name(x) for x in scores}))


def _heading(summary: Summary) -> str:
    if summary["kind"] != "trees":
        heading = _HEADINGS[summary["kind"]].format_map(summary)
        if summary.get("switching_arcs"):
            heading += f" Arcs across a switch: {summary['switching_arcs']}."
        if summary["left_out"]:
            heading += f" Masked or broken gold sentences left out: {summary['left_out']}."
        return heading
    brackets = "Labelled" if summary["labelled"] else "Unlabelled"
    if summary["rules"] == "evalb":
        return f"{brackets} brackets, by EVALB's rules."
    heading = f"{brackets} brackets, without punctuation. Sentences: {summary['sentences']}."
    return heading + _TAGS[summary["tags_compared"]]


def _totals(summary: Summary, scores: Sequence[str]) -> str:
    short, intervals = summary.get("up_to_cutoff"), summary["intervals"]
    header = ["", "All", "95% interval" if intervals else ""]
    rows = [[*header, f"Length <= {short['cutoff']}"] if short else header]
    for key in ("sentences", "errors", "skipped", "scored", *scores) if short else scores:
        row = [_name(key), summary[key], _interval(intervals[key]) if key in intervals else ""]
        if key in copied_scores(summary["copied"]):
            rows.append([_name(key), "copied"])
        else:
            rows.append([*row, short[key]] if short else row)
    return format_table(rows)


def _breakdown(title: str, groups: dict[str, Summary], columns: Sequence[str]) -> str:
    rows = [[name, *map(group.get, columns)] for name, group in groups.items()]
    return format_table([[title, *map(_name, columns)], *rows])


def _name(key: str) -> str:
    return SCORE_NAMES.get(key, key.capitalize())


def _interval(interval: Sequence[float]) -> str:
    return f"{interval[0]:.2f} to {interval[1]:.2f}"
