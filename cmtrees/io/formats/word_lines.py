"""A word on each line, with columns of tags: CoNLL, LinCE, SentiMix, ICON, xSID, word tables."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from cmtrees.core.errors import PathLike
from cmtrees.core.pairs import Tags
from cmtrees.core.sentences import Sentence
from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS
from cmtrees.core.word_languages import is_language_label, is_usual_label
from cmtrees.io.columns import are_languages, find_column
from cmtrees.io.entries import Content, Entries, Reading
from cmtrees.io.files import Line, Record, format_suffix
from cmtrees.io.formats.conllu import comment_fields
from cmtrees.io.formats.slots import BIO_TAG
from cmtrees.io.formats.tables import usual_width, without_empty_end

_WORD_NAME = re.compile(r"word|token|surface|form", re.I)
_TAG_NAME = re.compile(r"lang(uages?|_?id)?|lid|labels?|tags?|u?pos|ner", re.I)
_SENTENCE_NAME = re.compile(r"(utterance|sentence|sent|tweet)[ _]?(id|no|#)?|filename", re.I)
# CoNLL-2003 marks its documents, and psql, which wrote Bangor's tables, counts its rows.
_NO_WORD = re.compile(r"-DOCSTART-.*|\([0-9]+ rows?\)|sep=.|[\s,;]*")
_SAMPLED_SENTENCES = 100

Split = Callable[[str], list[str]]


class _Block(NamedTuple):
    line: int
    fields: dict[str, str]
    rows: list[list[str]]


def holds_word_lines(path: PathLike, head: Sequence[Line], doubt: str | None) -> bool:
    """`doubt` is what the caller would otherwise take the lines for."""
    split = _splitter(head)
    lines = [line for _, line in head if not _is_comment(line) and not _NO_WORD.fullmatch(line)]
    if _header(head, split)[1]:
        return True
    rows = [split(line) for line in lines]
    if all(len(cells) == 1 and " " not in cells[0] for cells in rows):
        is_column = doubt == "table" or format_suffix(path) in (".csv", ".tsv")
        return not is_column and sum(len(b.rows) > 1 for b in _blocks(path, head, split)) > 1
    has_tabs = 2 * sum("\t" in line for line in lines) > len(lines)
    rows = [cells[len(cells) > 2 and cells[0].isdecimal() :] for cells in rows]
    tags = [
        cells[1:]
        for cells in rows
        if len(cells) > 1
        and " " not in "".join(cells)
        and (any if has_tabs else all)(map(_is_tag, cells[1:]))
    ]
    # Two short words on a line, as in "say hi", look just like a word and its language.
    sure = [found for cells in tags if (found := tuple(filter(_is_sure_tag, cells)))]
    is_plain = (
        3 * len(sure) > len(rows) and len({cells[0] for cells in tags} | {s[-1] for s in sure}) > 1
    )
    return (is_plain or doubt is None) and 2 * len(tags) >= len(rows) + (doubt is not None)


def word_entries(
    path: PathLike, lines: Iterable[Line], head: Sequence[Line], reading: Reading
) -> Entries:
    split, notes = _splitter(head), reading.notes
    start, header = _header(head, split)
    blocks = _blocks(path, lines, split, header, start)
    sample = list(islice(blocks, _SAMPLED_SENTENCES))
    width = len(header) or usual_width(row for block in sample for row in block.rows)
    names = header or [str(number + 1) for number in range(width)]
    columns = [[_column(block, index) for block in sample] for index in range(width)]
    counting = [i for i, column in enumerate(columns) if all(map(str.isdecimal, chain(*column)))]
    word = next((i for i, name in enumerate(names) if _WORD_NAME.fullmatch(name)), None)
    if reading.columns:
        word = names.index(find_column(path, reading.columns[0], names))
    elif word is None:
        word = int(counting[:1] == [0] and width > 2)
    others = [i for i in range(width) if i != word and not (i < word and i in counting)]
    # A speaker's initials would pass for a language, so the usual labels count first.
    labelled = {i: cells for i in others if are_languages(cells := list(chain(*columns[i])))}
    language = min(labelled, key=lambda i: not any(map(is_usual_label, labelled[i])), default=None)
    # What never changes within a sentence, such as its intent or speaker, is the sentence's own.
    constant = [
        i
        for i in range(width)
        if i not in (word, language)
        and all(len(set(cells) - {""}) <= 1 for cells in columns[i])
        and any(len(cells) > 1 for cells in columns[i])
        and not any(BIO_TAG.fullmatch(cells[0]) or cells[0] in UPOS_TAGS for cells in columns[i])
    ]
    tagging = [i for i in others if i != language and i not in constant]
    said = [
        ("words", [word]),
        ("languages", [] if language is None else [language]),
        ("tags", tagging),
    ]
    listed = (f"{title} from column {', '.join(names[i] for i in at)}" for title, at in said if at)
    notes.choose(path, f"a word on each line; {'; '.join(listed)}")
    for block in chain(sample, blocks):
        given = len(block.rows)
        block.rows[:] = [row for row in block.rows if word < len(row) and row[word]]
        notes.counts["rows without a word passed over"] += given - len(block.rows)
        fields = dict(block.fields)
        for index in constant if block.rows else ():
            if (value := _column(block, index)[0]) not in block.fields.values() or header:
                fields[names[index]] = value
        parts = {Content.TEXT: _column(block, word)}
        if language is not None:
            parts[Content.LANGUAGES] = _column(block, language)
        tags = Tags(
            tuple(names[i] for i in tagging), tuple(tuple(_column(block, i, "_")) for i in tagging)
        )
        row = {**fields, "text": " ".join(parts[Content.TEXT])}
        yield Sentence(path, block.line, parts, row, fields, tags if tagging else None)


def _blocks(
    path: PathLike, lines: Iterable[Line], split: Split, header: Sequence[str] = (), start: int = 0
) -> Iterator[_Block]:
    """Sentences end at a blank line, a `meta` row, or a change in a column that numbers them."""
    numbering = [index for index, name in enumerate(header) if _SENTENCE_NAME.fullmatch(name)]
    block, record, sentence = _Block(0, {}, []), Record(path), [""]
    for number, line in lines:
        if number <= start or (cells := split(line)) == header != []:
            continue
        is_meta = (
            len(cells) > 1 and cells[0] == "meta" and cells[1].isdecimal() and cells[1] != "999"
        )
        own = [cells[index] for index in numbering if index < len(cells)]
        is_blank = _NO_WORD.fullmatch(line)
        is_new = any(own) and own != sentence
        if block.rows and (is_meta or is_new or (is_blank and not numbering)):
            yield block
            block, record = _Block(0, {}, []), Record(path)
        if not is_blank:
            record.add(number, line)
        sentence = own if is_new else sentence
        if is_meta:
            block.fields.update(zip(("id", "sentiment"), cells[1:], strict=False))
        elif _is_comment(line):
            block.fields.update(comment_fields([line]))
        elif not is_blank:
            block = block if block.rows else block._replace(line=number)
            block.rows.append(cells)
    if block.rows:
        yield block


def _splitter(head: Sequence[Line]) -> Split:
    lines = [line for _, line in head if not _is_comment(line) and not _NO_WORD.fullmatch(line)]
    marks = (mark for mark in "\t,; " if 2 * sum(mark in line[1:] for line in lines) > len(lines))
    separator = next(marks, "\t")
    width = usual_width(line.split(separator) for line in lines)
    is_indented = all(line.startswith("\t") for line in lines)

    def split(line: str) -> list[str]:
        line = line[is_indented:]
        if separator == " " or separator not in line:
            cells = line.split()
            # A row typed with spaces, among rows with tabs.
            return cells if separator == " " or any(map(_is_tag, cells[1:])) else [line.strip()]
        if re.search(rf'(^|{separator})"([^"]|"")+"({separator}|$)', line) and (
            separator != "\t" or line.rstrip().endswith('"')
        ):
            cells = next(csv.reader([line[:100_000]], delimiter=separator))
        else:
            # An unquoted comma may be the word itself.
            cells = line.split("\t") if separator == "\t" else line.rsplit(separator, width - 1)
        return without_empty_end([cell.strip() for cell in cells])

    return split


def _header(head: Sequence[Line], split: Split) -> tuple[int, list[str]]:
    for number, line in head[:10]:
        cells = split(line)
        if any(map(_WORD_NAME.fullmatch, cells)) and any(map(_TAG_NAME.fullmatch, cells)):
            below = [split(text) for place, text in head if place > number]
            word = next(i for i, name in enumerate(cells) if _WORD_NAME.fullmatch(name))
            is_table = "\t" in line or " " not in line.strip() or len(cells) == usual_width(below)
            if is_table and 10 * sum(" " in "".join(r[word : word + 1]) for r in below) <= len(
                below
            ):
                return number, cells
    return 0, []


def _column(block: _Block, index: int, missing: str = "") -> list[str]:
    return [(row[index] if index < len(row) else "") or missing for row in block.rows]


def _is_comment(line: str) -> bool:
    """`#` may also be a word, which only its tags follow."""
    if not line.startswith("# ") or "\t" in line.rstrip():
        return False
    cells = line[2:].split()
    return not (cells and all(map(_is_sure_tag if cells[1:] else _is_tag, cells)))


def _is_tag(cell: str) -> bool:
    is_known = cell in PENN_TO_UPOS or cell in UPOS_TAGS or is_language_label(cell)
    return bool(cell) and (is_known or bool(BIO_TAG.fullmatch(cell)))


def _is_sure_tag(cell: str) -> bool:
    is_known = cell in PENN_TO_UPOS or cell in UPOS_TAGS or is_usual_label(cell)
    return cell[:1].isalpha() and (is_known or bool(BIO_TAG.fullmatch(cell)))
