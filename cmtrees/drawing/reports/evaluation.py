"""The page that shows an evaluation: scores, confusions, and each sentence's trees."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from cmtrees.core.sentences import languages_in
from cmtrees.drawing.reports import page
from cmtrees.drawing.reports.charts import column_chart
from cmtrees.drawing.reports.differences import with_clean_trees
from cmtrees.drawing.reports.sentences import Result, sentence_list
from cmtrees.scoring.mixing import count_switches
from cmtrees.scoring.results import Confusions, Evaluation, PhraseEvaluation, TreeEvaluation
from cmtrees.scoring.summaries import (
    SCORE_NAMES,
    Summary,
    comparison_rows,
    copied_scores,
    summarise,
    summary_notes,
)

_FAULTS = ("cycles", "several_roots")
_MOST_SWITCHES = 5
_MOST_CONFUSIONS = 12


def evaluation_report(
    evaluation: Evaluation, *, summary: Summary | None = None, title: str = "Evaluation"
) -> str:
    """An HTML page. `summary` is that of `summarise`, for a caller that has it already."""
    summary = summary or summarise(evaluation)
    names = dict(SCORE_NAMES)
    if isinstance(evaluation, TreeEvaluation):
        evaluation = with_clean_trees(evaluation)
        names["f1"] = "Labelled F1" if evaluation.labelled else "Unlabelled F1"
        main = ["f1", "unlabelled_f1"] if evaluation.labelled else ["f1"]
        tiles = ["f1", "precision", "recall", *["f1_without_language"] * evaluation.labelled]
        charted, columns = [*main, "one_bracket_f1"], [*main, "tagging"]
        tiles += [*charted, "tagging"]
    else:
        is_phrases = isinstance(evaluation, PhraseEvaluation)
        charted = columns = ["phrases_found", "crossing"] if is_phrases else ["las", "uas", "upos"]
        tiles = [*columns, *(one for one in names if one in summary and one not in _FAULTS)]
    copied = copied_scores(summary["copied"])
    shown = {one: names[one] for one in tiles}
    plotted, listed = ({k: names[k] for k in own if k not in copied} for own in (charted, columns))
    results: Sequence[Result] = evaluation.sentences
    switches = [_switches(one) for one in results]
    sections = [
        _totals(summary, shown),
        '<p><a href="#sentences">See the worst sentences, with their trees</a></p>',
        page.section("Paired test", _comparison(summary, shown)),
        page.section(
            "Breakdown", _charts(summary, _by_switches(results, switches, plotted), plotted)
        ),
        page.section("Relations", _relations(summary)),
        page.section("Confusions", _confusions(evaluation)),
        sentence_list(evaluation, switches, listed),
    ]
    subtitle = " ".join([_subtitle(summary), *summary_notes(summary)])
    return page.page(title, subtitle, sections, script=page.asset("sentences.js"))


def _subtitle(summary: Summary) -> str:
    text = f"Sentences: {summary['sentences']:,}."
    if summary["kind"] != "trees":
        left_out = f" Masked or broken gold sentences left out: {summary['left_out']:,}."
        return text + (left_out if summary["left_out"] else "")
    if summary["rules"] == "evalb":
        text += f" By EVALB's rules; errors: {summary['errors']}, skipped: {summary['skipped']}."
    else:
        text += " Punctuation is not scored."
    return text + " One-bracket F1 is the unlabelled score of one bracket round each sentence."


def _totals(summary: Summary, scores: Mapping[str, str]) -> str:
    tiles = []
    for score, name in scores.items():
        interval = summary["intervals"].get(score)
        spread = page.note(f"95%: {interval[0]:.1f} to {interval[1]:.1f}" if interval else "")
        figure = f"<b>{summary[score]:.1f}</b>{spread}"
        if score in copied_scores(summary["copied"]):
            figure = "<b>copied</b>" + page.note("not predicted")
        tiles.append(f'<div class="card">{name}{figure}</div>')
    return f'<div class="tiles">{"".join(tiles)}</div>'


def _comparison(summary: Summary, scores: Mapping[str, str]) -> Iterator[str]:
    header, *rows = comparison_rows(summary.get("comparison", {}), scores)
    if rows:
        table = page.table(["", *header[1:]], rows)
        yield page.card("Against the compared system", "", table, wide=True)


def _switches(one: Result) -> int:
    """By the gold's languages, or by the predicted ones if the gold has none."""
    languages = languages_in(one.gold)
    return count_switches(languages if any(languages) else languages_in(one.predicted))


def _by_switches(
    results: Sequence[Result], switches: Sequence[int], scores: Mapping[str, str]
) -> dict[str, Summary]:
    members = defaultdict(list)
    for one, count in zip(results, switches, strict=True):
        if one.status == "scored":
            members[min(count, _MOST_SWITCHES)].append(one.counts)
    groups = {}
    for count, counts in sorted(members.items()):
        total = counts[0].total(counts)
        name = f"{count}+" if count == _MOST_SWITCHES else str(count)
        groups[name] = {"sentences": len(counts), **{one: getattr(total, one) for one in scores}}
    return groups


def _charts(
    summary: Summary, by_switches: dict[str, Summary], scores: Mapping[str, str]
) -> Iterator[str]:
    def chart(title: str, groups: dict[str, Summary], unit: str) -> str:
        series = [(scores[key], {name: own[key] for name, own in groups.items()}) for key in scores]
        sizes = {name: f"n = {group[unit]:,}" for name, group in groups.items()}
        markup = column_chart(sizes, series, top=100)
        return page.card(title, f"n is the number of {unit}.", markup)

    if not by_switches:
        return
    yield chart("By sentence length", summary["by_length"], "sentences")
    if set(by_switches) == {"0"}:
        explanation = "No sentence switches, or the files do not give the words' languages."
        yield page.card("By number of switches", explanation, "")
    else:
        yield chart("By number of switches", by_switches, "sentences")
    if summary.get("by_distance"):
        yield chart("By distance to the gold head", summary["by_distance"], "words")


def _relations(summary: Summary) -> Iterator[str]:
    rows = [[name, *own.values()] for name, own in summary.get("by_relation", {}).items()]
    if rows:
        table = page.table(["", "Gold", "Predicted", "Precision", "Recall", "F1"], rows)
        yield page.card("By relation", "A word is right if its head is too.", table, wide=True)


def _confusions(evaluation: Evaluation) -> Iterator[str]:
    if isinstance(evaluation, PhraseEvaluation):
        return
    if not isinstance(evaluation, TreeEvaluation):
        explanation = "Words with the right head and the wrong relation"
        yield _confusion_card("Relations", explanation, evaluation.label_confusions())
    elif evaluation.labelled:
        explanation = "Brackets with the right words and the wrong label"
        yield _confusion_card("Labels", explanation, evaluation.label_confusions())
    yield _confusion_card(
        "Tags", "Words with the wrong part of speech", evaluation.tag_confusions()
    )


def _confusion_card(title: str, explanation: str, confusions: Confusions) -> str:
    total = confusions.total()
    commonest = confusions.most_common(_MOST_CONFUSIONS)
    rows = [[*labels, count, f"{count / total:.1%}"] for labels, count in commonest]
    table = page.table(["Gold", "Predicted", "Times", "Share"], rows, labels=2) if rows else ""
    rest = f" The {len(rows)} commonest pairs:" if len(rows) < len(confusions) else ""
    return page.card(title, f"{explanation}: {total:,}.{rest}", table)
