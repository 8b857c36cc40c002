"""Opening each kind of file that holds parallel text, told by its name or its first lines."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat

from cmtrees.core.errors import InputError
from cmtrees.core.formats.brackets import TREE_SUFFIXES, split_trees
from cmtrees.core.formats.conllu import CONLLU_SUFFIXES, split_sentences
from cmtrees.core.formats.entries import ENGLISH, LINKS, TREE, Blanks, Entries, Entry, EntryFile
from cmtrees.core.formats.files import (
    PathLike,
    encoding_fault,
    format_suffix,
    look_ahead,
    read_lines,
)
from cmtrees.core.formats.links import LINK
from cmtrees.core.formats.tables import TREE_START, find_layout, table_entries
from cmtrees.core.formats.tmx import TMX_SUFFIXES, read_tmx, tmx_entries
from cmtrees.core.language import Language

Lines = Iterable[tuple[int, str]]

_HEAD_LINES = 200
_BY_LINE = Blanks.KEEP, Blanks.TRIM
_CONLLU_ROW = re.compile(r"1(-[0-9]+)?(\t[^\t]*){9}")


class _TextFile:
    """A file whose first lines can be looked at without losing them, as a pipe would."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        self.head, self._lines = look_ahead(read_lines(path, check_encoding=False), _HEAD_LINES)
        self.filled = [(number, line) for number, line in self.head if line.strip()]
        faults = [fault for line in self.filled if (fault := encoding_fault(path, *line))]
        if 2 * len(faults) > len(self.filled):
            raise faults[0]
        self.first = next((line for _, line in self.filled if not line.startswith(("#", "*"))), "")

    def holds_trees(self) -> bool:
        return format_suffix(self.path) in TREE_SUFFIXES or bool(TREE_START.match(self.first))

    def holds_conllu(self) -> bool:
        named = format_suffix(self.path) in CONLLU_SUFFIXES
        return named or bool(_CONLLU_ROW.fullmatch(self.first.rstrip()))

    def holds_links(self) -> bool:
        pieces = [piece for _, line in self.filled for piece in line.split()[:20]]
        return len(pieces) > len(self.filled) and all(map(LINK.fullmatch, pieces))

    def source(
        self, entries: Callable[[PathLike, Lines], Entries], blanks: tuple[Blanks, ...], unit: str
    ) -> EntryFile:
        def reread() -> Entries:
            return entries(self.path, read_lines(self.path, check_encoding=False))

        return EntryFile(self.path, entries(self.path, self._lines), reread, blanks, unit)


def open_side(path: PathLike, role: str) -> EntryFile:
    """A file of one language: text, CoNLL-U or, for English, bracketed trees."""
    if format_suffix(path) in {*TMX_SUFFIXES, ".xlsx"}:
        cause = "it is not the text of one language"
        raise InputError(path, None, cause, "Give a TMX file alone, or a text file for each side")
    file = _TextFile(path)
    if file.holds_conllu():
        return file.source(partial(_conllu_entries, role), (Blanks.DROP,), "sentence")
    if file.holds_links():
        raise InputError(path, None, "it holds links, not sentences", "Give it with --alignments")
    if not file.holds_trees():
        return file.source(partial(_line_entries, role), _BY_LINE, "line")
    if role != ENGLISH:
        cause = "it holds trees, so the languages look to be in the wrong order"
        raise InputError(path, None, cause, "Give English first, and the translation as text")
    # Among trees of one line each, a rare blank line is a sentence that a parser gave up on.
    by_line = all(line.startswith(("(", "#", "*")) for _, line in file.filled)
    if not by_line:
        return file.source(_tree_entries, (Blanks.DROP,), "tree")
    blanks = (Blanks.KEEP, Blanks.DROP)
    is_spaced = 3 * len(file.filled) <= 2 * len(file.head)
    return file.source(_tree_entries, blanks[::-1] if is_spaced else blanks, "tree")


def open_links(path: PathLike) -> EntryFile:
    return _TextFile(path).source(partial(_line_entries, LINKS), _BY_LINE, "line")


def open_both_sides(path: PathLike, language: Language) -> EntryFile:
    """A file of whole pairs: TMX or a table."""
    if format_suffix(path) in TMX_SUFFIXES:
        read = partial(read_tmx, path, language)
        return EntryFile(path, read(), read, (Blanks.DROP,), "pair")
    if format_suffix(path) in (".xlsx", ".xls", ".ods"):
        raise InputError(path, None, "it is a workbook", "Save the sheet as CSV in UTF-8")
    file = _TextFile(path)
    if not file.filled:
        raise InputError(path, None, "it is empty", "Give a file of sentence pairs")
    if file.first.lstrip().startswith(("<?xml", "<tmx", "<!DOCTYPE tmx")):
        return file.source(partial(_tmx_line_entries, language), (Blanks.DROP,), "pair")
    layout = None if file.holds_conllu() else find_layout(path, file.head, language)
    if layout is None:
        raise InputError(
            path,
            file.filled[0][0],
            "it seems to hold one side only, with no tab, ||| or CSV column for the other",
            "Give the translation as a second file, or put both sides on each line",
        )
    return file.source(partial(table_entries, layout), (Blanks.DROP, Blanks.KEEP), "pair")


def _line_entries(role: str, path: PathLike, lines: Lines) -> Entries:
    for number, line in lines:
        yield Entry(path, number, {role: line}) if line.strip() else None


def _conllu_entries(role: str, path: PathLike, lines: Lines) -> Entries:
    for block in split_sentences(lines):
        yield Entry(path, block[0][0], {role: "".join([line for _, line in block])}, block)


def _tree_entries(path: PathLike, lines: Lines) -> Entries:
    # Runs of blank lines, each as its first line and its length.
    runs: deque[list[int]] = deque()

    def noting_blanks() -> Iterator[tuple[int, str]]:
        for number, line in lines:
            if not line.strip():
                if not runs or sum(runs[-1]) != number:
                    runs.append([number, 0])
                runs[-1][1] += 1
            yield number, line

    for start, text in split_trees(noting_blanks()):
        while runs and runs[0][0] < start:
            yield from repeat(None, runs.popleft()[1])
        yield Entry(path, start, {TREE: text})
    yield from repeat(None, sum(length for _, length in runs))


def _tmx_line_entries(language: Language, path: PathLike, lines: Lines) -> Entries:
    chunks = (f"{line}\n".encode(errors="surrogateescape") for _, line in lines)
    return tmx_entries(path, chunks, language)
