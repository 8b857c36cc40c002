"""`cmtrees stats`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console, report_notes
from cmtrees.cli.paths import READS_CORPUS, WRITES
from cmtrees.cli.report_options import (
    check_grammar_path,
    check_report_path,
    write_grammar,
    write_report,
)
from cmtrees.io.output import write_text

if TYPE_CHECKING:
    from cmtrees.corpora.statistics import CorpusStatistics


def stats(
    files: Annotated[
        list[Path],
        READS_CORPUS,
        typer.Argument(help="Treebanks, or text with word languages: a column each."),
    ],
    pcfg: Annotated[
        Path | None, WRITES, typer.Option(help="Write the PCFG of all the trees here, for NLTK.")
    ] = None,
    report: Annotated[
        Path | None,
        WRITES,
        typer.Option(help="Write an HTML page with plots that compare the corpora."),
    ] = None,
    as_json: options.AsJson = False,
    columns: options.Columns = None,
    theories: Annotated[
        bool,
        typer.Option(
            "--theories",
            help="Test the Equivalence Constraint and the Matrix Language theory on a treebank.",
        ),
    ] = False,
    lemmas: Annotated[
        bool, typer.Option("--lemmas", help="Count each language's lemmas, by part of speech.")
    ] = False,
    features: Annotated[
        bool, typer.Option("--features", help="Count each language's features, by part of speech.")
    ] = False,
    pair: options.CorpusPair = None,
) -> None:
    """Measure corpora: their trees, how much they mix, and what switches."""
    from cmtrees.cli.reports.statistics import format_analyses, format_statistics
    from cmtrees.cli.reports.theories import format_theories
    from cmtrees.corpora.grammar import Grammar

    check_report_path(report)
    check_grammar_path(pcfg)
    grammar = Grammar() if pcfg else None
    asked: dict[str, Any] = {"theories": theories, "lemmas": lemmas, "features": features}
    corpora = [
        _measure(path, grammar=grammar, columns=columns, pair=pair, **asked) for path in files
    ]
    if grammar:
        write_grammar(pcfg, list(grammar.lines()))
    if report:
        from cmtrees.drawing.reports.statistics import statistics_report

        write_report(report, statistics_report(corpora))
    if "-" in (str(pcfg), str(report)):
        return
    summaries = [corpus.summary() for corpus in corpora]
    tables = format_theories if theories else format_statistics
    parts = (
        [json.dumps(summaries, indent=2)]
        if as_json
        else [tables(summaries), *format_analyses(summaries)]
    )
    write_text(None, "\n\n".join(parts) + "\n")


def _measure(path: Path, **asked: Any) -> "CorpusStatistics":
    from cmtrees.io.entries import Notes
    from cmtrees.io.mixed_text import WORD_LANGUAGES_CURE
    from cmtrees.pipeline.stats import corpus_statistics

    notes = Notes()
    corpus = corpus_statistics(path, notes=notes, **asked)
    if not corpus.mixing.words:
        cause = "none of its words has a language, so mixing is not measured"
        console.print(f"{corpus.name}: {cause}. {WORD_LANGUAGES_CURE}.")
    if warning := corpus.m_index_warning(corpus.name):
        notes.warnings.append(warning)
    report_notes(notes)
    return corpus
