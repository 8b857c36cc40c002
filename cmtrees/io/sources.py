"""Telling a file's format from its name, or else from its first lines, so that pipes work."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.tagsets import UPOS_TAGS
from cmtrees.io.columns import is_tagged
from cmtrees.io.entries import InputFormat, Reading
from cmtrees.io.files import Line, format_suffix, is_stream, look_ahead, read_lines
from cmtrees.io.formats.brackets import TREE_START, TREE_SUFFIXES, generator_trees
from cmtrees.io.formats.chats import EXPORTED_MESSAGE
from cmtrees.io.formats.conllu import PLUS_COLUMNS
from cmtrees.io.formats.subtitles import CUE_TIMES
from cmtrees.io.formats.tables import even_rows
from cmtrees.io.formats.word_lines import holds_word_lines
from cmtrees.io.headers import known_names

Format = (
    InputFormat
    | Literal["bhat-json", "jsonl", "workbook", "tmx", "tagged", "chat", "export", "srt", "vtt"]
)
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
    "srt": "subtitles",
    "vtt": "subtitles",
}

_HEAD_LINES = 400
_NAMED: dict[str, Format] = {
    **dict.fromkeys((".xlsx", ".xlsm"), "workbook"),
    **dict.fromkeys((".tmx", ".zip"), "tmx"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".conllu", ".conllup", ".conllx"), "conllu"),
    **dict.fromkeys((".csv", ".tsv"), "table"),
    ".cha": "chat",
    ".srt": "srt",
    ".vtt": "vtt",
}
_FENCE = re.compile(r"```(\w*)\s*")
_FENCED: dict[str, Format] = {"csv": "table", "tsv": "table"}
_UNREADABLE = (".xls", ".ods", ".parquet", ".arrow", ".docx", ".pdf")
_CATALOGUE_SUFFIX = re.compile(r"\.(pot?|mo|xlf|\w*xliff)")
_CATALOGUE_LINE = re.compile(r'msgstr(\[0\])? "|\s*(<\?xml[^>]*>\s*)?<xliff\b')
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

    A caller that gives it calls `check_encoding` on each record itself.
    """
    reading, suffix = reading or Reading(), format_suffix(path)
    if (named := _NAMED.get(suffix)) in ("workbook", "tmx"):
        return Source(path, named, iter(()))
    if suffix in _UNREADABLE:
        cause = f"{suffix} files cannot be read"
        raise InputError(path, None, cause, "Save it as .xlsx, or as CSV or text in UTF-8")
    if _CATALOGUE_SUFFIX.fullmatch(suffix):
        raise _catalogue(path)
    if doubt and not is_stream(path):
        # A file in another encoding is refused before the job, however late it shows.
        all(line.isascii() for _, line in read_lines(path, lenient=True, long_json=True))
    lines = read_lines(path, lenient=bool(doubt), long_json=True, notes=reading.notes)
    head, lines = look_ahead(lines, _HEAD_LINES)
    if head and (fence := _FENCE.fullmatch(head[0][1])):
        # What was copied from Markdown, whose fence may say the format as a name would.
        named = named or _FENCED.get(fence[1].lower())
        head, lines = look_ahead((x for x in lines if not _FENCE.fullmatch(x[1])), _HEAD_LINES)
    if not head and doubt != "text":
        raise InputError(path, None, "it is empty, with no sentences", "Check the file's name")
    if not named and not reading.input_format and any(_CATALOGUE_LINE.match(x) for _, x in head):
        raise _catalogue(path)
    found = named if named not in (None, "table") else _guess_format(path, head, reading, doubt)
    # Treebanks and word tables are tables too, so such a name leaves only these three.
    # One line is a header, though `id<TAB>en` looks like a word with its language.
    is_one_line = not any(line.strip() for _, line in head[1:])
    if named == "table" and (found not in ("conllu", "words") or is_one_line):
        found = "table"
    if reading.input_format and (reading.input_format, found) not in _FINER:
        found = reading.input_format
    return Source(path, found, generator_trees(lines) if found == "trees" else lines, head)


_FINER = {("conllu", "bhat-json"), ("table", "jsonl")}


def _catalogue(path: PathLike) -> InputError:
    cause = "it is a gettext or XLIFF file of a program's messages, and those cannot be read"
    return InputError(path, None, cause, "Convert it to TMX or CSV, as with po2tmx or xliff2po")


def _guess_format(path: PathLike, head: Sequence[Line], reading: Reading, doubt: Doubt) -> Format:
    suffix = format_suffix(path)
    sample = [line for _, line in head if line.strip() and not line.startswith(("# ", "*x*"))]
    if not sample:
        return "text"
    first, start = sample[0].strip(), " ".join(line[:200] for line in sample[:3])
    if PLUS_COLUMNS.match(head[0][1]):
        return "conllu"
    if first.startswith(("<?xml", "<tmx", "<!DOCTYPE tmx")):
        return "tmx"
    if first.startswith("WEBVTT"):
        return "vtt"
    if first.isdecimal() and any(map(CUE_TIMES.match, sample[1:2])):
        return "srt"
    if _JSON.match(start if first == "[" else first):
        is_lines = first.endswith("}") and not _BHAT_KEY.search(first)
        return "jsonl" if is_lines or first[0] == "[" else "bhat-json"
    if _CHAT.match(first):
        return "chat"
    if EXPORTED_MESSAGE.match(first):
        return "export"
    # A vote, so that a faulty first line is reported by the reader of the right format.
    votes = Counter(_format_of_line(line[:2000], doubt) for line in sample[:30])
    winner = max(filter(None, votes), key=votes.__getitem__, default=None)
    if winner and 2 * votes[winner] > votes.total() and (doubt != "table" or winner == "conllu"):
        return winner
    if winner == "conllu" and suffix == ".conll":
        return "conllu"
    if suffix == ".conll" or holds_word_lines(path, head, doubt):
        return "words"
    if doubt == "table":
        return "table"
    if suffix in TREE_SUFFIXES or TREE_START.match(start) or first.startswith(("[CM]", "[TREE]")):
        return "trees"
    separator, rows = even_rows(path, head)
    if reading.columns or (rows and separator == "\t"):
        return "table"
    if rows and len(rows[0]) > 1 and known_names(rows[0], rows[1:], reading):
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
