"""Reading treebanks for training. A broken sentence is counted, and ends no job."""

from collections.abc import Callable, Iterator

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.trees import Tree
from cmtrees.io.dependency_files import parse_dependencies
from cmtrees.io.formats.bhat import is_masked
from cmtrees.io.formats.brackets import parse_tree, split_trees
from cmtrees.io.sources import DESCRIPTIONS, open_source
from cmtrees.parsers.interface import AnyTree

Report = Callable[[str], None]

_SHOWN_FAULTS = 10


def training_trees(path: PathLike, report: Report) -> Iterator[Tree]:
    """The file's trees. A malformed one is reported and left out."""
    source = open_source(path)
    if source.format != "trees":
        cause = f"it holds {DESCRIPTIONS[source.format]}, not bracketed trees"
        cure = "Give bracketed trees; `cmtrees convert-deps` makes them from dependency trees"
        raise InputError(path, None, cause, cure)

    def each() -> Iterator[Tree | InputError]:
        for line, text in split_trees(source.lines, source.path):
            try:
                yield parse_tree(text, path=path, line=line)
            except InputError as error:
                yield error

    return _sound(each(), path, report)


def training_dependencies(path: PathLike, report: Report) -> Iterator[DependencyTree]:
    """The file's sentences. One that is no tree, or has masked words, is reported and left out."""
    source = open_source(path)

    def each() -> Iterator[DependencyTree | InputError]:
        for tree in parse_dependencies(source):
            fault = "its words are masked" if is_masked(tree) else tree_fault(tree.heads())
            yield InputError(path, tree.line, fault, "Mend or remove it") if fault else tree

    return _sound(each(), path, report)


def _sound(
    items: Iterator[AnyTree | InputError], path: PathLike, report: Report
) -> Iterator[AnyTree]:
    read = faulty = 0
    for item in items:
        read += 1
        if not isinstance(item, InputError):
            yield item
        elif (faulty := faulty + 1) <= _SHOWN_FAULTS:
            report(str(item))
    if faulty == read:
        raise InputError(path, None, "it holds no sound tree", "Check that it is the right file")
    if faulty:
        report(f"Left out {faulty:,} of the {read:,} sentences of {path}.")
