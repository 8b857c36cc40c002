"""`cmtrees explain`: what a theory, the safeguards and the preference model say of one mix."""

import json
from dataclasses import fields
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from cmtrees.cli import options
from cmtrees.cli.console import console, report_error
from cmtrees.cli.generate_options import Frame
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import ScoredLink, SentencePair
from cmtrees.io.formats.links import format_links
from cmtrees.io.output import write_text

if TYPE_CHECKING:
    from cmtrees.generators.explaining.explanation import Explanation

_NOT_ALLOWED, _UNREADABLE = 1, 2


def explain(
    english: Annotated[str, Argument(help="The English sentence.")],
    translation: Annotated[str, Argument(help="Its translation, in its own script.")],
    mixed: Annotated[str, Argument(help="A mix of the two. Roman letters will do.")],
    pair: options.Pair,
    theory: Annotated[str, Option(help="ec, matrix or natural.")] = "ec",
    frame: Frame = None,
    links: Annotated[
        str | None,
        Option(help="Your own 0-based links, i-j or i-j:score, in place of the aligner's."),
    ] = None,
    tree: Annotated[
        str | None, Option(help="Your own bracketed English tree, in place of the parser's.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, not text.")] = False,
    size: options.ModelSize = None,
    parser: options.ParserName = None,
    aligner: options.AlignerName = None,
    device: options.Device = None,
) -> None:
    """Say whether a theory allows one mixed sentence. Exits 0 if so, 1 if not, 2 on bad input."""
    from cmtrees.pipeline.explain import analysed, typed_pair
    from cmtrees.pipeline.explain import explain as explain_mix
    from cmtrees.pipeline.generate import make_job
    from cmtrees.pipeline.models import Models

    try:
        models = Models.of_size(size, parser=parser, aligner=aligner, device=device)
        language = make_job(pair, theories=[theory], frame=frame).language
        typed = typed_pair(english, translation, language, tree=tree, links=links)
        if not language.is_in_script(translation):
            raise CmtreesError(
                f"the translation has no {language.script} letters. Write it in "
                f"{language.script}, and give the mixed sentence last."
            )
        item = analysed(typed, language, models)
        verdict = explain_mix(item, mixed, pair=pair, theory=theory, frame=frame)
    except (CmtreesError, OSError) as error:
        report_error(str(error))
        raise Exit(_UNREADABLE) from None

    if as_json:
        record = {field.name: getattr(verdict, field.name) for field in fields(verdict)}
        record |= {"tree": verdict.tree and str(verdict.tree)}
        record["links"] = format_links(item.links or ())
        record["scored_links"] = format_links(item.links or (), scores=True)
        write_text(None, json.dumps(record, indent=2, ensure_ascii=False) + "\n")
    elif verdict.readable:
        write_text(None, _described(verdict, item, mixed))
    if not verdict.readable:
        report_error(f"the sentence is not a mix of this pair: {verdict.rule}.")
        console.print(f"Mix these words: {' '.join(item.english)} / {' '.join(item.translation)}")
        raise Exit(_UNREADABLE)
    if not verdict.allowed:
        raise Exit(_NOT_ALLOWED)


def _described(verdict: "Explanation", pair: SentencePair, mixed: str) -> str:
    from cmtrees.generators.safeguards.guards import SAFEGUARDS

    guard = verdict.safeguard and f"{verdict.safeguard}. {SAFEGUARDS[verdict.safeguard].says}"
    # Given back to --links without its score, a doubtful link would be trusted.
    linked = (
        format_links([link], scores=isinstance(link, ScoredLink))
        + f" {pair.english[link[0]]}/{pair.translation[link[1]]}"
        for link in pair.links or ()
    )
    rows = {
        "At": verdict.node,
        "Why": verdict.rule,
        "Safeguard": (guard or "none holds it back") if verdict.allowed else None,
        "Score": None if verdict.score is None else f"{verdict.score:.2f}",
        "Read as": verdict.read_as(mixed),
        "Tree": verdict.tree,
        "Links": ", ".join(linked),
    }
    lines = [f"{name + ':':<11}{value}\n" for name, value in rows.items() if value]
    return "".join(["Allowed\n" if verdict.allowed else "Not allowed\n", *lines])
