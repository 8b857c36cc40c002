"""The formats in which sentences are written."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, get_args

from cmtrees.core.dependencies import written_text
from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import (
    Fields,
    MixedSentence,
    Skipped,
    Tags,
    as_written,
    format_brackets,
    tag_cells,
)
from cmtrees.core.sentences import Sentence
from cmtrees.core.spacing import join_tokens
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.io.formats.conllu import field_comments, format_conllu
from cmtrees.io.formats.slots import repaired, slot_column, tag_columns
from cmtrees.languages.multiwords import with_multiwords

OutputFormat = Literal["trees", "text", "tagged", "jsonl", "conllu", "conll"]
FileFormat = Literal[OutputFormat, "table"]
"""A table is a format of a whole file, as it needs the input's columns."""

TABLE_RESULTS = ("mixed", "tokens", "languages", "tree", "theory", "score")


def format_sentence(
    sentence: MixedSentence | Sentence, output_format: OutputFormat, number: int = 1
) -> str:
    """A sentence's lines, with their ending. `number` counts the sentences of its pair."""
    match output_format:
        case "trees":
            if sentence.tree is None:
                raise CmtreesError("this sentence has no bracketed tree. Choose another format.")
            return f"{sentence.tree}\n"
        case "text":
            return f"{sentence.text}\n"
        case "tagged":
            words = zip(unspaced(sentence.tokens), _labels(sentence), strict=True)
            return " ".join([f"{word}/{code}" for word, code in words]) + "\n"
        case "jsonl":
            return format_json(to_json(sentence))
        case "conllu":
            return _conllu(sentence, number)
        case "conll":
            if isinstance(sentence, Sentence):
                return format_word_lines(sentence.tokens, _labels(sentence), None, {})
            lines = format_word_lines(
                sentence.tokens, sentence.languages, sentence.tags, sentence.fields
            )
            return f"# sent_id = {sentence.line}-{number}\n{lines}"
    known = ", ".join(get_args(OutputFormat))
    raise CmtreesError(f"unknown format {output_format!r}. Choose one of {known}.")


def format_word_lines(
    tokens: Sequence[str], languages: Sequence[str], tags: Tags | None, fields: Fields
) -> str:
    """The format `conll`: fields as comments, then each word with its language and its tags."""
    columns = list(map(repaired, tags.columns if tags else ()))
    if tags and tags.spans:
        columns.append(slot_column(tags.spans, len(tokens)))
        fields = {**fields, "brackets": format_brackets(tokens, tags.spans)}
    rows = zip(unspaced(tokens), languages, *map(unspaced, columns), strict=True)
    return "\n".join([*field_comments(fields), *map("\t".join, rows)]) + "\n\n"


def tag_keys(tags: Tags | None, tokens: Sequence[str]) -> dict[str, object]:
    """What a JSON record gets for the tags and brackets that the input had."""
    return {name: cell for name, cell in tag_cells(tags, tokens).items() if cell}


def table_results(sentence: MixedSentence) -> dict[str, object]:
    """All that a table may add to a row for this sentence, by column."""
    return {
        "mixed": sentence.text,
        "tokens": sentence.tokens,
        "languages": sentence.languages,
        "tree": str(sentence.tree),
        "theory": sentence.theory,
        "score": sentence.score,
        "english": join_tokens(sentence.english),
        "translation": join_tokens(sentence.translation),
        **tag_columns(sentence.tags, sentence.tokens),
    }


def format_skipped(pair: Skipped) -> str:
    return f"{pair.line}\t{pair.reason}\t{' '.join(pair.detail.split())}\n"


def format_json(record: Mapping[str, object]) -> str:
    # A workbook's cell may be a date, which JSON has no type for.
    return json.dumps(record, ensure_ascii=False, default=str) + "\n"


def to_json(sentence: MixedSentence | Sentence) -> dict[str, object]:
    record: dict[str, object]
    if isinstance(sentence, Sentence):
        record = {"tokens": sentence.tokens, "languages": _labels(sentence)}
        record |= {"tree": str(sentence.tree)} if sentence.tree else {}
        return record | {"text": sentence.text}
    record = {
        "line": sentence.line,
        "tokens": sentence.tokens,
        "languages": sentence.languages,
        "origins": sentence.origins,
        "tree": str(sentence.tree),
        "english": sentence.english,
        "translation": sentence.translation,
        "links": sentence.links,
        "theory": sentence.theory,
        "text": sentence.text,
        "score": sentence.score,
        "confidence": sentence.confidence,
        "fields": dict(sentence.fields),
    }
    return record | tag_keys(sentence.tags, sentence.tokens)


def _conllu(sentence: MixedSentence | Sentence, number: int) -> str:
    if sentence.dependencies is None:
        raise CmtreesError(
            "this sentence has no dependency tree, which CoNLL-U needs. Generate it with "
            "dependencies=True, or choose another format."
        )
    if isinstance(sentence, Sentence):
        return format_conllu(sentence.dependencies)
    tree = with_multiwords(*as_written(sentence, sentence.dependencies))
    comments = [f"# sent_id = {sentence.line}-{number}", f"# text = {written_text(tree)}"]
    if sentence.confidence is not None:
        comments.append(f"# confidence = {sentence.confidence:.4f}")
    return format_conllu(replace(tree, comments=(*comments, *field_comments(sentence.fields))))


def _labels(sentence: MixedSentence | Sentence) -> list[str]:
    return [code or NO_LANGUAGE for code in sentence.languages]


def unspaced(words: Iterable[str]) -> list[str]:
    return [word if word.isalnum() else "_".join(word.split()) or "_" for word in words]
