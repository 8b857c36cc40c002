"""Writing what the parser gives, with the fields and tags that came in."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TextIO

from cmtrees.converters import flatten
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import NO_LANGUAGE
from cmtrees.core.trees import Tree
from cmtrees.io.formats.generated import format_json, format_tagged, format_word_lines, tag_keys
from cmtrees.io.formats.slots import tag_columns
from cmtrees.io.mixed_text import CorpusSentence
from cmtrees.io.result_tables import ResultTable
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import find_multiwords, with_multiwords
from cmtrees.pipeline.parse import FileFormat, OutputFormat, Parsed, format_parsed


def result_names(kind: OutputFormat) -> tuple[str, ...]:
    """The keys of `parse_results` for this kind of tree."""
    arcs = ("heads", "relations") if kind == "conllu" else ()
    return "tokens", "languages", "upos", *arcs, "tree", "confidence"


def phrase_tree(tree: Tree | DependencyTree | None) -> Tree | None:
    """The tree itself, or the flat tree of dependencies that have one."""
    if not isinstance(tree, DependencyTree):
        return tree
    with suppress(CmtreesError):
        return flatten(tree, language_tags=any(word.language for word in tree.words))
    return None


def parse_results(result: Parsed, unmixed: str | None = None) -> dict[str, Any]:
    """What is known of a sentence that has a tree. The input's own languages are kept.

    `unmixed` is the language of all words, for a model that tells none.
    """
    tree, arcs = result.tree, {}
    if isinstance(tree, DependencyTree):
        parsed = CorpusSentence.from_dependencies(tree)
        arcs = {"heads": tree.heads(), "relations": tuple(word.deprel for word in tree.words)}
        parsed = parsed._replace(tree=phrase_tree(tree))
    elif tree is not None:
        parsed = CorpusSentence.from_tree(tree)
    else:
        return {}
    languages = result.sentence.languages or parsed.languages
    if unmixed and not any(languages):
        languages = tuple(unmixed if any(map(str.isalpha, w)) else None for w in parsed.words)
    return {
        "tokens": parsed.words,
        "languages": tuple(code or NO_LANGUAGE for code in languages),
        "upos": tuple(tag or "X" for tag in parsed.upos),
        **arcs,
        "tree": parsed.tree and str(parsed.tree),
        "confidence": result.confidence and round(result.confidence, 4),
    }


def split_contractions(result: Parsed, language: Language, unmixed: str | None = None) -> Parsed:
    """With UD's words for the multiword tokens of raw text. Given tokens stay as they are."""
    tree = result.tree
    if not (isinstance(tree, DependencyTree) and result.sentence.is_raw):
        return result
    codes = [word.language or unmixed for word in tree.words]
    found = find_multiwords(tree, codes, language)
    return result._replace(tree=with_multiwords(tree, found))


def write_parsed(
    results: Iterable[Parsed],
    stream: TextIO,
    layout: FileFormat | ResultTable,
    confidences: TextIO | None = None,
    unmixed: str | None = None,
) -> None:
    if isinstance(layout, ResultTable):
        stream.write(layout.header())
    for result in results:
        stream.write(_format(result, layout, unmixed))
        if confidences:
            confidences.write(f"{result.confidence:.4f}\n" if result.tree else "\n")


def _format(result: Parsed, layout: FileFormat | ResultTable, unmixed: str | None) -> str:
    if layout == "trees" or layout == "flat" or layout == "conllu":
        return format_parsed(result, layout)
    given, found = result.sentence, parse_results(result, unmixed)
    if isinstance(layout, ResultTable):
        # A row without a tree keeps its place, so that the table can be laid beside the input.
        cells = found and found | tag_columns(given.tags, found["tokens"])
        return layout.row(given.row, cells) if given.row else ""
    if not found:
        return "\n" if layout == "tagged" else ""
    if layout == "tagged":
        return format_tagged(found["tokens"], found["languages"])
    if layout == "conll":
        return format_word_lines(found["tokens"], found["languages"], given.tags, given.fields)
    text = given.content and given.content.comment_value("text")
    record = {"line": given.line, "text": text, **found, "fields": dict(given.fields)}
    return format_json(record | tag_keys(given.tags, found["tokens"]))
