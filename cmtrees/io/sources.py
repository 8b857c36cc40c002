"""Telling a file's format from its first lines, so that pipes and any file name work."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.tagsets import UPOS_TAGS
from cmtrees.io.columns import is_header, is_tagged
from cmtrees.io.entries import InputFormat, Reading
from cmtrees.io.files import Line, encoding_fault, format_suffix, look_ahead, read_lines
from cmtrees.io.formats.brackets import TREE_START, TREE_SUFFIXES, generator_trees
from cmtrees.io.formats.chats import EXPORTED_MESSAGE
from cmtrees.io.formats.tables import even_rows
from cmtrees.io.formats.word_lines import holds_word_lines

Format = InputFormat | Literal["bhat-json", "jsonl", "workbook", "tmx", "tagged", "chat", "export"]
Doubt = Literal["text", "table"] | None

DESCRIPTIONS: dict[Format, str] = {
    "text": "plain text or an unknown format",
    "table": "a table",
    "words": "a word on each line",
    "trees": "bracketed trees",
    "conllu": "dependency trees",
    "bhat-json": "dependency trees",
    "jsonl": "JSON lines",
    "workbook": "a table",
    "tmx": "a translation memory",
    "tagged": "words with their languages",
    "chat": "a CHAT transcript",
    "export": "exported chat messages",
}

_HEAD_LINES = 400
_BINARY: dict[str, Format] = {
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".tmx": "tmx",
    ".zip": "tmx",
}
_UNREADABLE = (".xls", ".ods", ".parquet", ".arrow", ".docx", ".pdf")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*(?:"[^"]*"\s*:|\}|$)')
_BHAT_KEY = re.compile(r'"drel"\s*:\s*\[')
_CHAT = re.compile(r"@(?:UTF8|Begin|Languages:.*)\s*$|\*[A-Z0-9]{3}:\t")


class Source(NamedTuple):
    """An opened file. Its numbered lines can be read once, and `head` has the first of them."""

    path: PathLike
    format: Format
    lines: Iterator[Line]
    head: Sequence[Line] = ()


def open_source(path: PathLike, reading: Reading | None = None, *, doubt: Doubt = None) -> Source:
    """`doubt` is what the caller expects where nothing else is plain, or None for annotations.

    A caller that gives it asks `encoding_fault` about each record itself.
    """
    reading, suffix = reading or Reading(), format_suffix(path)
    if suffix in _BINARY:
        return Source(path, _BINARY[suffix], iter(()))
    if suffix in _UNREADABLE:
        cause = f"{suffix} files cannot be read"
        raise InputError(path, None, cause, "Save it as .xlsx, or as CSV or text in UTF-8")
    lines = read_lines(path, check_encoding=doubt is None, long_json=True)
    head, lines = look_ahead(lines, _HEAD_LINES)
    filled = [(number, line) for number, line in head if line.strip()]
    faults = [fault for line in filled if (fault := encoding_fault(path, *line))]
    if 2 * len(faults) > len(filled):
        raise faults[0]
    if not filled and doubt != "text":
        raise InputError(path, None, "it is empty, with no sentences", "Check the file's name")
    found = _guess_format(head, suffix, reading, doubt)
    if reading.input_format and (reading.input_format, found) not in _FINER:
        found = reading.input_format
    return Source(path, found, generator_trees(lines) if found == "trees" else lines, head)


_FINER = {("conllu", "bhat-json"), ("table", "jsonl")}


def _guess_format(head: Sequence[Line], suffix: str, reading: Reading, doubt: Doubt) -> Format:
    sample = [line for _, line in head if line.strip() and not line.startswith(("# ", "*x*"))]
    if not sample:
        return "conllu" if suffix == ".conllu" else "text"
    first, start = sample[0].strip(), " ".join(line[:200] for line in sample[:3])
    if first.startswith(("<?xml", "<tmx", "<!DOCTYPE tmx")):
        return "tmx"
    if suffix in (".jsonl", ".ndjson") or (first == "[" == start[0] and _JSON.match(start)):
        return "jsonl"
    if _JSON.match(first):
        is_lines = first.endswith("}") and not _BHAT_KEY.search(first)
        return "jsonl" if is_lines or first[0] == "[" else "bhat-json"
    if suffix == ".cha" or _CHAT.match(first):
        return "chat"
    if EXPORTED_MESSAGE.match(first):
        return "export"
    # A vote, so that a faulty first line is reported by the reader of the right format.
    votes = Counter(_format_of_line(line[:2000], doubt) for line in sample[:30])
    winner = max(filter(None, votes), key=votes.__getitem__, default=None)
    if winner and 2 * votes[winner] > votes.total() and (doubt != "table" or winner == "conllu"):
        return winner
    if suffix in (".conllu", ".conllx") or (winner == "conllu" and suffix == ".conll"):
        return "conllu"
    if suffix == ".conll" or holds_word_lines(head, doubt):
        return "words"
    if doubt == "table":
        return "table"
    if suffix in TREE_SUFFIXES or TREE_START.match(start) or first.startswith(("[CM]", "[TREE]")):
        return "trees"
    separator, rows = even_rows(head, suffix)
    if reading.columns or (rows and (suffix in (".csv", ".tsv") or separator == "\t")):
        return "table"
    if len(rows) > 1 and len(rows[0]) > 1 and is_header(rows[0], rows[1:], reading):
        return "table"
    if doubt is None and (winner or first.startswith("(")):
        return winner or "trees"
    return "text"


def _format_of_line(line: str, doubt: Doubt) -> Format | None:
    cells = line.split("\t") if "\t" in line else re.split("[ ,;]+", line)
    if (
        len(cells) >= 8
        and re.fullmatch("[0-9]+([-.][0-9]+)? [0-9_]+", f"{cells[0]} {cells[6]}".replace('"', ""))
        and ("_" in cells or cells[3].strip('"') in UPOS_TAGS)
    ):
        return "conllu"
    if "\t" in line.strip():
        return None
    if TREE_START.match(line) and line.rstrip().endswith(")"):
        return "trees"
    return "tagged" if is_tagged(line) and (doubt is None or " " in line.strip()) else None
