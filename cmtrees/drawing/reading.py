"""Reading the sentences of a file that are to be drawn."""

import re
from collections.abc import Iterator, Sequence

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.pairs import Link
from cmtrees.core.sentences import Sentence
from cmtrees.core.trees import Tree
from cmtrees.io.dependency_files import DEPENDENCY_FORMATS, parse_block
from cmtrees.io.entries import Content, Reading
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.links import parse_links
from cmtrees.io.reader import TABLE_FORMATS, read_entries
from cmtrees.io.sources import DESCRIPTIONS, open_source

_RANGE = re.compile(r"([0-9]{1,12})(?:(-)([0-9]{0,12}))?")
_TO_THE_END = 10**13


def parse_numbers(text: str) -> list[range]:
    """The ranges of `3,7-9,20-`."""
    ranges = []
    for part in re.sub(r"\s*[-–]\s*", "-", text).replace(",", " ").split() or [text]:
        if match := _RANGE.fullmatch(part):
            first = int(match[1])
            last = int(match[3] or _TO_THE_END) if match[2] else first
        if not match or not 1 <= first <= last:
            cause = f"{part[:40]!r} is not a sentence's number or a range"
            raise CmtreesError(f"{cause}. Count from 1, and write 3 or 3,7-9 or 20-.")
        ranges.append(range(first, last + 1))
    return ranges


def chosen_entries(path: PathLike, numbers: Sequence[range]) -> Iterator[tuple[int, Sentence]]:
    """In the file's order, with their numbers. The rest are not parsed, nor read past the last."""
    numbers = numbers or [range(1, _TO_THE_END)]
    last = max(chosen.stop for chosen in numbers) - 1
    number = 0
    source = open_source(path)
    if source.format not in ("trees", *DEPENDENCY_FORMATS, *TABLE_FORMATS):
        cause = f"it holds {DESCRIPTIONS[source.format]}, with no trees to draw"
        cure = "Give bracketed trees, dependency trees or jsonl; `cmtrees parse` makes them of text"
        raise InputError(path, None, cause, cure)
    for number, entry in enumerate(filter(None, read_entries(source, (), Reading())), 1):
        if any(number in chosen for chosen in numbers):
            yield number, entry
        if number == last:
            return
    if beyond := [chosen.start for chosen in numbers if chosen.start > number]:
        cause = f"it has no sentence {beyond[0]}, as its last is number {number}"
        raise InputError(path, None, cause, "Choose among those that it has")


def drawable(entry: Sentence) -> Tree | DependencyTree | tuple[Tree, Tree, Sequence[Link]]:
    path, line, row = entry.path, entry.line, entry.row

    def tree(key: str) -> Tree:
        if not isinstance(value := row.get(key), str):
            cure = "Give the jsonl that `cmtrees generate` or `cmtrees project` writes"
            raise InputError(path, line, f'the row has no bracketed tree under "{key}"', cure)
        return parse_tree(value, path=path, line=line)

    if entry.fault:
        raise entry.fault
    if given := entry.parts.get(Content.DEPENDENCIES):
        return given if isinstance(given, DependencyTree) else parse_block(given, path)
    if Content.TREE in entry.parts:
        return parse_tree(entry.parts[Content.TREE], path=path, line=line)
    if "english_tree" not in row and "translation_tree" not in row:
        return tree("tree")
    if not isinstance(row.get("links"), list | str):
        cause = 'the row has no list of pairs under "links"'
        raise InputError(path, line, cause, "Write them as [[0, 0], [1, 2]]")
    links = parse_links(row["links"], path=path, line=line)
    return tree("english_tree"), tree("translation_tree"), links
