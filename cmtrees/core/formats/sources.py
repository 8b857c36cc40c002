"""Telling a corpus's format from its first lines, so that pipes and any file name work."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cmtrees.core.errors import InputError
from cmtrees.core.formats.brackets import TREE_SUFFIXES
from cmtrees.core.formats.conllu import CONLLU_SUFFIXES
from cmtrees.core.formats.files import PathLike, format_suffix, look_ahead, read_lines
from cmtrees.core.word_languages import is_language_label

Format = Literal["trees", "conllu", "bhat-json", "jsonl", "tagged", "word-lines", "text"]

DESCRIPTIONS: dict[Format, str] = {
    "trees": "bracketed trees",
    "conllu": "dependency trees",
    "bhat-json": "dependency trees",
    "jsonl": "JSON lines",
    "tagged": "words with their languages",
    "word-lines": "words with their languages",
    "text": "plain text or an unknown format",
}

_LINES_TO_SAMPLE = 30
_JSON = re.compile(r'\s*\{\s*(?:["}]|$)')
_TOKENS_KEY = re.compile(r'"(?:tokens|english_tree)"\s*:')
_WORD_AND_LABEL = re.compile(r'(\S+)[ ,;]("?[\w&+-]{1,20}"?)')
_TREE = re.compile(r"\s*\(\s*(?:\(|$|[^\s()]+\s*\(|[^\s()]+\s+[^\s()]+\s*\))|\s*\([A-Z]+\s*$")
_CONLL_ROW = re.compile(r"[0-9]+(?:\t[^\t]*){4}|[0-9]+[ ,;].*[ ,;][0-9_]+[ ,;].*[ ,;]_")


class Source(NamedTuple):
    """An opened corpus. Its numbered lines can be read once."""

    path: PathLike
    format: Format
    lines: Iterator[tuple[int, str]]


def open_source(path: PathLike) -> Source:
    head, lines = look_ahead(read_lines(path, long_json=True), 1000)
    sample = [line for _, line in head if line.strip() and not line.startswith(("# ", "*x*"))]
    del sample[_LINES_TO_SAMPLE:]
    if not sample:
        raise InputError(path, None, "it holds no sentences", "Check that this is the right file")
    return Source(path, _guess_format(sample, format_suffix(path)), lines)


def _guess_format(sample: list[str], suffix: str) -> Format:
    if _JSON.match(sample[0]):
        return "jsonl" if suffix == ".jsonl" or _TOKENS_KEY.search(sample[0]) else "bhat-json"
    # A vote, so that a faulty first line is reported by the reader of the right format.
    votes = Counter(filter(None, map(_format_of_line, sample)))
    if 2 * votes["word-lines"] < len(sample):  # Plain text has the odd line such as "say hi".
        del votes["word-lines"]
    if votes:
        return votes.most_common(1)[0][0]
    if suffix in TREE_SUFFIXES or sample[0].lstrip().startswith("(ROOT"):
        return "trees"
    return "conllu" if suffix in CONLLU_SUFFIXES or sample[0].startswith("1\t") else "text"


def word_columns(line: str) -> list[str]:
    """A word and what follows it: tab-separated, or a label after a space, comma or semicolon."""
    if "\t" in line:
        columns = [column.strip() for column in line.rstrip().split("\t")]
        if len(columns) > 2 and not columns[0]:
            del columns[0]
    else:
        match = _WORD_AND_LABEL.fullmatch(line.strip())
        columns = list(match.groups()) if match else [line.strip()]
    # A spreadsheet that quotes the label has quoted the word too.
    quoted = len(columns) > 1 and columns[1].startswith('"')
    return [column[1:-1].replace('""', '"') for column in columns] if quoted else columns


def _format_of_line(line: str) -> Format | None:
    line = line[:1000]
    columns = word_columns(line)
    if _TREE.match(line):
        return "trees"
    if len(columns) > 4 and _CONLL_ROW.match(line):
        return "conllu"
    if len(columns) > 1 and columns[1] not in ("", "_") and is_language_label(columns[1]):
        return "word-lines"
    labels = [token.rpartition("/")[2] for token in line.split() if "/" in token[1:-1]]
    if 2 * sum(map(is_language_label, labels)) > len(line.split()):
        return "tagged"
    return "conllu" if _CONLL_ROW.match(line[:200]) else None
