"""Every kind of dependency file."""

from collections.abc import Iterator

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import InputError, PathLike
from cmtrees.io.formats.bhat import from_bhat_columns, has_bhat_columns, parse_bhat_json
from cmtrees.io.formats.conllu import Block, parse_sentence, split_sentences
from cmtrees.io.sources import DESCRIPTIONS, Source, open_source

DEPENDENCY_FORMATS = ("conllu", "bhat-json")


def read_dependencies(path: PathLike) -> Iterator[DependencyTree]:
    """The sentences of CoNLL-U, CoNLL-X, or Bhat's JSON or ten columns.

    The first malformed one raises `InputError`.
    """
    return parse_dependencies(open_source(path))


def parse_dependencies(source: Source) -> Iterator[DependencyTree]:
    if source.format not in DEPENDENCY_FORMATS:
        cause = f"it holds {DESCRIPTIONS[source.format]}, not dependency trees"
        raise InputError(source.path, None, cause, "Give CoNLL-U, CoNLL-X or one of Bhat's files")
    if source.format == "bhat-json":
        yield from parse_bhat_json(source.lines, source.path)
        return
    for block in split_sentences(source.lines, source.path):
        yield parse_block(block, source.path)


def parse_block(block: Block, path: PathLike) -> DependencyTree:
    sentence = parse_sentence(block, path)
    return from_bhat_columns(sentence) if has_bhat_columns(sentence) else sentence
