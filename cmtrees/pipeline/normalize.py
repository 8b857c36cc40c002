"""Normalising mixed text: the parser tells each word's language, and then it is respelled."""

from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree
from cmtrees.generators.normalization.normalizer import normal_forms
from cmtrees.io.formats.generated import format_json
from cmtrees.io.result_tables import ResultTable
from cmtrees.languages.language import Language
from cmtrees.pipeline.parse import Parsed


def with_norms(result: Parsed, language: Language) -> Parsed:
    """With `Norm=` on each word that changes. One that the input gave is kept."""
    tree = result.tree
    if not isinstance(tree, DependencyTree):
        return result
    words = (
        replace(word, misc=f"{word.misc}|Norm={form}".removeprefix("_|"))
        if form != word.form and word.misc_value("Norm") is None
        else word
        for word, form in zip(tree.words, normal_forms(tree, language), strict=True)
    )
    return result._replace(tree=replace(tree, words=tuple(words)))


def format_normalized(result: Parsed, language: Language, layout: str | ResultTable) -> str:
    """A sentence without a parse keeps its line, or its row."""
    given, tree = result.sentence, result.tree
    forms = tuple(normal_forms(tree, language)) if isinstance(tree, DependencyTree) else ()
    tokens = given.content.forms() if given.content else ()
    if isinstance(layout, ResultTable):
        return layout.row(given.row, {"tokens": tokens, "normalized": forms}) if given.row else ""
    if layout == "jsonl":
        record = {"line": given.line, "tokens": tokens, "normalized": forms}
        return format_json(record | {"fields": dict(given.fields)})
    return " ".join(forms) + "\n"
