"""Reading the sentences of a file that are to be drawn."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.bhat import from_bhat_columns, has_bhat_columns, parse_json_object
from cmtrees.core.formats.brackets import parse_tree, split_trees
from cmtrees.core.formats.conllu import Block, parse_sentence, split_sentences
from cmtrees.core.formats.dependency_files import parse_dependencies
from cmtrees.core.formats.files import PathLike
from cmtrees.core.formats.links import parse_links
from cmtrees.core.formats.sources import DESCRIPTIONS, Source, open_source
from cmtrees.core.pairs import Link
from cmtrees.core.trees import Tree

_RANGE = re.compile(r"([0-9]{1,12})(?:(-)([0-9]{0,12}))?")
_TO_THE_END = 10**13


class TreePair(NamedTuple):
    english: Tree
    translation: Tree
    links: tuple[Link, ...]


Drawable = Tree | DependencyTree | TreePair


class NumberedDrawable(NamedTuple):
    """A sentence by its 1-based number. `read` parses it, and may raise `InputError`."""

    number: int
    line: int | None
    read: Callable[[], Drawable]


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


def read_entries(path: PathLike, numbers: list[range] | None = None) -> Iterator[NumberedDrawable]:
    """The chosen sentences in the file's order. The rest are not parsed, nor read past the last."""
    numbers = numbers or [range(1, _TO_THE_END)]
    last = max(chosen.stop for chosen in numbers) - 1
    number = 0
    for number, (line, read) in enumerate(_sentences(open_source(path)), 1):
        if any(number in chosen for chosen in numbers):
            yield NumberedDrawable(number, line, read)
        if number == last:
            return
    if beyond := [chosen.start for chosen in numbers if chosen.start > number]:
        cause = f"it has no sentence {beyond[0]}, as its last is number {number}"
        raise InputError(path, None, cause, "Choose among those that it has")


def _sentences(source: Source) -> Iterator[tuple[int | None, Callable[[], Drawable]]]:
    path = source.path
    if source.format == "trees":
        for line, text in split_trees(source.lines):
            yield line, partial(parse_tree, text, path=path, line=line)
    elif source.format == "conllu":
        for block in split_sentences(source.lines):
            yield block[0][0], partial(_dependencies, block, path)
    elif source.format == "bhat-json":
        for sentence in parse_dependencies(source):
            yield None, partial(lambda parsed: parsed, sentence)
    elif source.format == "jsonl":
        for line, text in source.lines:
            if text.strip() and not text.startswith("# "):
                yield line, partial(_record, text, path, line)
    else:
        cause = f"it holds {DESCRIPTIONS[source.format]}, with no trees to draw"
        cure = "Give bracketed trees, dependency trees or jsonl; `cmtrees parse` makes them of text"
        raise InputError(path, None, cause, cure)


def _dependencies(block: Block, path: PathLike) -> DependencyTree:
    sentence = parse_sentence(block, path)
    return from_bhat_columns(sentence) if has_bhat_columns(sentence) else sentence


def _record(text: str, path: PathLike, line: int) -> Tree | TreePair:
    record = parse_json_object(text, path, line)

    def tree(key: str) -> Tree:
        if not isinstance(value := record.get(key), str):
            cure = "Give the jsonl that `cmtrees generate` or `cmtrees project` writes"
            raise InputError(path, line, f'the object has no bracketed tree under "{key}"', cure)
        return parse_tree(value, path=path, line=line)

    if "english_tree" not in record and "translation_tree" not in record:
        return tree("tree")
    links = record.get("links")
    if isinstance(links, list) and all(isinstance(link, list) for link in links):
        links = " ".join("-".join(map(str, link)) for link in links)
    if not isinstance(links, str):
        cause = 'the object has no list of pairs under "links"'
        raise InputError(path, line, cause, "Write them as [[0, 0], [1, 2]]")
    pairs = parse_links(links, path=path, line=line)
    return TreePair(tree("english_tree"), tree("translation_tree"), pairs)
