"""Turning dependency files into flat trees."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cmtrees.converters.flat import flatten_and_count
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.trees import Tree
from cmtrees.io.dependency_files import read_dependencies
from cmtrees.io.formats.bhat import is_masked, normalise


class Conversion(NamedTuple):
    """What became of one sentence. It has no tree if it has a `fault`, or else if it is masked.

    `name` is its `sent_id`, or its number in its file.
    """

    path: PathLike
    name: str
    sentence: DependencyTree
    tree: Tree | None = None
    lifted_arcs: int = 0
    fault: str | None = None


def convert_dependencies(
    paths: Iterable[PathLike],
    *,
    normalised: bool = False,
    language_tags: bool = False,
    keep_masked: bool = False,
) -> Iterator[Conversion]:
    """One result for each sentence of the files, in order."""
    for path in paths:
        for number, sentence in enumerate(read_dependencies(path), 1):
            name = sentence.comment_value("sent_id") or str(number)
            if is_masked(sentence) and not keep_masked:
                yield Conversion(path, name, sentence)
                continue
            if normalised:
                sentence = normalise(sentence)
            try:
                tree, lifted_arcs = flatten_and_count(sentence, language_tags=language_tags)
            except CmtreesError as error:
                yield Conversion(path, name, sentence, fault=str(error))
            else:
                yield Conversion(path, name, sentence, tree, lifted_arcs)
