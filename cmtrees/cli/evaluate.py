"""`cmtrees evaluate`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console
from cmtrees.cli.paths import READS, READS_CORPUS, WRITES
from cmtrees.cli.report_options import check_report_path, write_report
from cmtrees.core.errors import CmtreesError
from cmtrees.io.output import write_text


def evaluate(
    gold: Annotated[
        Path, READS_CORPUS, typer.Argument(help="Gold trees: bracketed, CoNLL-U or Bhat's.")
    ],
    predicted: Annotated[
        Path, READS_CORPUS, typer.Argument(help="Predicted trees of the same text.")
    ],
    unlabelled: Annotated[
        bool, typer.Option("--unlabelled", "--unlabeled", help="Ignore the brackets' labels.")
    ] = False,
    params: Annotated[
        Path | None,
        READS,
        typer.Option(help="Score exactly as EVALB does with this parameter file."),
    ] = None,
    compare: Annotated[
        Path | None,
        READS_CORPUS,
        typer.Option(help="A second system's predictions, for a paired test."),
    ] = None,
    per_sentence: Annotated[
        bool, typer.Option("--per-sentence", help="Give each sentence's scores too.")
    ] = False,
    resamples: Annotated[
        int, typer.Option(min=0, max=1_000_000, help="For the intervals and the paired test.")
    ] = 1000,
    seed: Annotated[int, typer.Option(min=0, help="For the resampling.")] = 0,
    report: Annotated[
        Path | None,
        WRITES,
        typer.Option(help="Write an HTML page with plots and each sentence's trees."),
    ] = None,
    as_json: options.AsJson = False,
) -> None:
    """Score predicted trees against gold trees.

    Brackets of any style can be scored against dependency trees, by phrases found and crossing.
    """
    from cmtrees.cli.reports.scores import format_scores
    from cmtrees.pipeline.evaluate import evaluate as evaluate_files
    from cmtrees.scoring import summaries

    if compare and (not resamples or str(gold) == "-"):
        raise CmtreesError("--compare needs a named gold file, and --resamples above 0.")
    check_report_path(report)
    evaluation = evaluate_files(gold, predicted, labelled=not unlabelled, params=params)
    summary = summaries.summarise(
        evaluation, per_sentence=per_sentence, resamples=resamples, seed=seed
    )
    if compare:
        other = evaluate_files(gold, compare, labelled=not unlabelled, params=params)
        summary["comparison"] = summaries.compare(evaluation, other, resamples=resamples, seed=seed)
    for sentence in evaluation.sentences:
        if sentence.status == "error":
            console.print(f"{predicted}, line {sentence.line}: left out: {sentence.reason}.")
    if report:
        from cmtrees.drawing.reports.evaluation import evaluation_report

        names = (predicted.name, gold.name) if predicted.name != gold.name else (predicted, gold)
        title = "{} against {}".format(*("standard input" if n == "-" else n for n in names))
        write_report(report, evaluation_report(evaluation, summary=summary, title=title))
        if str(report) == "-":
            return
    text = json.dumps(summary, indent=2, ensure_ascii=False) if as_json else format_scores(summary)
    write_text(None, f"{text}\n")
