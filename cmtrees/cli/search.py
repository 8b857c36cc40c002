"""`cmtrees search`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from cmtrees.cli import options
from cmtrees.cli.console import console, report_choices, report_notes
from cmtrees.cli.paths import READS_CORPUS
from cmtrees.core.errors import CmtreesError
from cmtrees.io.entries import Notes

_CONDITIONS = "Conditions (A,B is either, and * is any letters)"


def _condition(text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel=_CONDITIONS)


def search(
    files: Annotated[
        list[Path], READS_CORPUS, typer.Argument(help="Treebanks, tables, transcripts or text.")
    ],
    word: Annotated[str | None, _condition("A word, or several in a row.", "FORM")] = None,
    lemma: Annotated[str | None, _condition("Its lemma.", "LEMMA")] = None,
    feature: Annotated[
        str | None,
        _condition("A feature, or several at once: Tense=Past|Number=Sing.", "NAME=VALUE"),
    ] = None,
    upos: Annotated[str | None, _condition("Its part of speech, such as NOUN.", "TAG")] = None,
    language: Annotated[str | None, _condition("Its language, or other.", "CODE")] = None,
    relation: Annotated[str | None, _condition("Find arcs, such as amod.", "NAME")] = None,
    head_word: Annotated[str | None, _condition("The word that an arc leads from.", "FORM")] = None,
    head_lemma: Annotated[str | None, _condition("That word's lemma.", "LEMMA")] = None,
    head_feature: Annotated[str | None, _condition("That word's features.", "NAME=VALUE")] = None,
    head_upos: Annotated[str | None, _condition("That word's part of speech.", "TAG")] = None,
    head_language: Annotated[str | None, _condition("That word's language.", "CODE")] = None,
    matrix: Annotated[str | None, _condition("The clause's matrix language.", "CODE")] = None,
    phrase: Annotated[str | None, _condition("Find phrases, such as NP.", "LABEL")] = None,
    speaker: Annotated[str | None, _condition("Who said the sentence.", "NAME")] = None,
    switched: Annotated[
        bool,
        typer.Option(
            "--switched",
            help="Only words after a switch, arcs between languages, or mixed phrases.",
            rich_help_panel=_CONDITIONS,
        ),
    ] = False,
    breaks: Annotated[
        Literal["equivalence", "loose-equivalence", "matrix-order", "matrix-words"] | None,
        typer.Option(
            help="Find the arcs that speak against a claim of `stats --theories`.",
            case_sensitive=False,
            rich_help_panel=_CONDITIONS,
        ),
    ] = None,
    output_format: Annotated[
        Literal["text", "tsv", "jsonl", "conllu", "trees"],
        typer.Option(
            "--format",
            case_sensitive=False,
            help="A concordance, a line a match (tsv, jsonl), or the sentences for `draw`.",
        ),
    ] = "text",
    count: Annotated[
        bool, typer.Option("--count", help="Count the matches by direction, and list none.")
    ] = False,
    output: options.Output = None,
    columns: options.Columns = None,
    pair: options.CorpusPair = None,
) -> None:
    """Find words, arcs, phrases and switches in corpora."""
    from cmtrees.cli.reports.matches import TSV_COLUMNS, MatchCounts, format_match
    from cmtrees.io.output import nothing_to_write, open_output, replaced_file
    from cmtrees.pipeline import search as searching

    if count and output_format != "text":
        raise CmtreesError(f"--count prints a table. Leave out it or --format {output_format}.")
    notes, counts = Notes(), MatchCounts()
    matches = searching.search(
        *files,
        word=word,
        lemma=lemma,
        feature=feature,
        upos=upos,
        language=language,
        relation=relation,
        head_word=head_word,
        head_lemma=head_lemma,
        head_feature=head_feature,
        head_upos=head_upos,
        head_language=head_language,
        matrix=matrix,
        phrase=phrase,
        speaker=speaker,
        switched=switched,
        breaks=breaks,
        pair=pair,
        columns=columns,
        notes=notes,
    )
    with open_output(output) as stream:
        for match in matches:
            report_choices(notes)
            is_new = counts.add(match)
            if not count and (is_new or output_format not in ("conllu", "trees")):
                stream.write(format_match(match, output_format, len(files) > 1))
        if count:
            stream.write(f"{counts.table()}\n")
        stream.flush()
        console.print(counts.summary(notes.counts.pop(searching.SEARCHED)))
        if counts.sentences and output_format == "tsv":
            console.print(f"The columns are {', '.join(TSV_COLUMNS)}.")
        report_notes(notes)
        if not (counts.sentences or count) and output and replaced_file(output):
            raise nothing_to_write("nothing matches", "Loosen the conditions", output)
