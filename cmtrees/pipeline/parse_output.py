"""Writing a parsed sentence, with the fields and tags that came in."""

from typing import Any

from cmtrees.core.sentences import Sentence
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.io.formats.generated import format_json, format_sentence, format_word_lines, tag_keys
from cmtrees.io.formats.slots import tag_columns
from cmtrees.io.result_tables import ResultTable


def result_names(*, arcs: bool, lemmas: bool) -> tuple[str, ...]:
    """The keys of `parse_results`. Beside phrases, the only lemmas are those of the input."""
    words = ("lemmas", "features") * (arcs or lemmas) + ("heads", "relations") * arcs
    return "tokens", "languages", "upos", *words, "tree", "confidence"


def has_lemmas(sentence: Sentence) -> bool:
    """Or features."""
    return any(word.lemma != "_" or word.feats != "_" for word in sentence.words)


def parse_results(sentence: Sentence) -> dict[str, Any]:
    """Every result, with a value for each token where it is a tuple."""
    words = sentence.words
    found = {
        "tokens": sentence.tokens,
        "languages": tuple(code or NO_LANGUAGE for code in sentence.languages),
        "upos": tuple(tag or "X" for tag in sentence.upos),
        "lemmas": tuple(word.lemma for word in words),
        "features": tuple(word.feats for word in words),
        "heads": tuple(word.head for word in words),
        "relations": tuple(word.deprel for word in words),
        "tree": sentence.tree and str(sentence.tree),
        "confidence": sentence.confidence and round(sentence.confidence, 4),
    }
    names = result_names(arcs=bool(sentence.dependencies), lemmas=has_lemmas(sentence))
    return {name: found[name] for name in names}


def format_parsed(one: Sentence, layout: str | ResultTable) -> str:
    """One without a parse keeps its line or its row; in CoNLL-U, `sent_id` keeps the places."""
    if isinstance(layout, ResultTable):
        cells = parse_results(one) | tag_columns(one.tags, one.tokens) if one.words else {}
        return layout.row(one.row, cells) if one.row else ""
    if not one.words:
        return "\n" if layout in ("trees", "flat", "tagged") else ""
    if layout in ("trees", "flat"):
        return f"{one.tree}\n"
    if layout == "conllu" and one.dependencies:
        return format_conllu(one.dependencies)
    if layout == "tagged":
        return format_sentence(one, "tagged")
    found = parse_results(one)
    if layout == "conll":
        return format_word_lines(one.tokens, found["languages"], one.tags, one.fields)
    record = {"line": one.line, "text": one.text, **found, "fields": dict(one.fields)}
    return format_json(record | tag_keys(one.tags, one.tokens))
