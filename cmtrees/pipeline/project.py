"""Projecting English trees onto translations, without mixing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TextIO

from cmtrees.core.pairs import Fields, MixedSentence, Skipped
from cmtrees.core.rows import ResultRow
from cmtrees.core.trees import ROOT, Tree
from cmtrees.generators.finishing.sentences import SentenceMaker
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION
from cmtrees.generators.projection.pairing import paired_or_skipped
from cmtrees.io.formats.generated import format_json, format_sentence, table_results, tag_keys
from cmtrees.io.formats.links import format_links
from cmtrees.io.formats.slots import count_spans
from cmtrees.io.result_tables import ResultTable
from cmtrees.languages import load_pair
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import Item, annotate, batches, with_fields
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.reading import ColumnNames, as_items
from cmtrees.pipeline.unrelated import Unrelated, without_unrelated

TABLE_RESULTS = ("tokens", "tree", "links")


@dataclass(frozen=True, slots=True)
class Projection(ResultRow):
    """The two sides of a paired tree, and how many English brackets it had and kept.

    Only brackets round two words or more are counted, and not `ROOT`. `row` is the pair's.
    """

    english: MixedSentence
    translation: MixedSentence
    brackets: int
    kept_brackets: int
    row: Fields = field(default_factory=dict, compare=False, repr=False)

    def _cells(self) -> dict[str, Any]:
        return dict(self.translation)


class Survivors(NamedTuple):
    """How many of the English trees' brackets, and of the labelled spans, projection kept."""

    brackets: int
    kept_brackets: int
    spans: int
    kept_spans: int


def project(
    pairs: Iterable[Any],
    *,
    pair: str,
    dependencies: bool = False,
    models: Models | None = None,
    columns: ColumnNames = None,
    tokenized: bool = False,
    unrelated: Unrelated = "stop",
) -> Iterator[Projection | Skipped]:
    """A `Projection` for each pair, in input order, or a `Skipped` in its place."""
    language = load_pair(pair)

    def projected(batch: list[Item]) -> Iterator[Projection | Skipped]:
        done = annotate(batch, language, models or Models(), dependencies=dependencies)
        for item in without_unrelated(done, language, unrelated):
            yield project_one(item, language, dependencies)

    items = as_items(pairs, language, columns=columns, tokenized=tokenized)
    return (one for batch in batches(items) for one in with_fields(projected(batch), batch))


def project_one(item: Item, language: Language, dependencies: bool) -> Projection | Skipped:
    if isinstance(paired := paired_or_skipped(item, language), Skipped):
        return paired
    pair, maker = paired.pair, SentenceMaker(paired, dependencies=dependencies)
    english = maker.unmixed(ENGLISH)
    given = _brackets(pair.tree) if pair.tree else 0
    return Projection(english, maker.unmixed(TRANSLATION), given, _brackets(english.tree), pair.row)


def _brackets(tree: Tree) -> int:
    return sum(end - start > 1 and label != ROOT for start, end, label in tree.spans())


def write_projections(
    results: Iterable[Projection | Skipped],
    stream: TextIO,
    output_format: Literal["trees", "conllu", "conll", "jsonl"] | ResultTable,
    side: Literal["english", "translation"],
) -> Survivors:
    """Write one side of each, and count what survived."""
    brackets = kept = spans = kept_spans = 0
    if isinstance(output_format, ResultTable):
        stream.write(output_format.header())
    for result in results:
        if isinstance(result, Skipped):
            stream.write("\n" if output_format == "trees" else "")
            continue
        brackets += result.brackets
        kept += result.kept_brackets
        spans += count_spans(result.english.tags)
        kept_spans += count_spans(result.translation.tags)
        sentence = getattr(result, side)
        if isinstance(output_format, ResultTable):
            cells = table_results(sentence) | {"links": format_links(sentence.links)}
            stream.write(output_format.row(result.row, cells))
        elif output_format == "jsonl":
            own = {"text": sentence.text, **tag_keys(sentence.tags, sentence.tokens)}
            stream.write(format_json(_to_json(result) | own))
        else:
            stream.write(format_sentence(sentence, output_format))
    return Survivors(brackets, kept, spans, kept_spans)


def _to_json(result: Projection) -> dict[str, object]:
    english = result.english
    return {
        "line": english.line,
        "english": english.english,
        "translation": english.translation,
        "links": english.links,
        "english_tree": str(english.tree),
        "translation_tree": str(result.translation.tree),
        "confidence": result.translation.confidence,
        "fields": dict(english.fields),
    }
