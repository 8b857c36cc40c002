"""Turning dependency files into flat or labelled trees."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from cmtrees.converters import flatten, label_phrases
from cmtrees.converters.lifting import lift_arcs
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
    labelled: bool = False,
    language_tags: bool = False,
    keep_masked: bool = False,
) -> Iterator[Conversion]:
    """One result for each sentence of the files, in order.

    Labelled phrases are tagged by the word orders of their file's two commonest languages.
    """
    for path in paths:
        sentences: Iterable[DependencyTree] = read_dependencies(path)
        convert: Callable[..., Tree] = label_phrases if labelled else flatten
        if labelled and language_tags:
            sentences = list(sentences)
            codes = Counter(code for one in sentences for w in one.words if (code := w.language))
            convert = partial(label_phrases, languages=[code for code, _ in codes.most_common(2)])
        for number, sentence in enumerate(sentences, 1):
            name = sentence.comment_value("sent_id") or str(number)
            if is_masked(sentence) and not keep_masked:
                yield Conversion(path, name, sentence)
                continue
            if normalised:
                sentence = normalise(sentence)
            try:
                tree = convert(sentence, language_tags=language_tags)
            except CmtreesError as error:
                yield Conversion(path, name, sentence, fault=str(error))
            else:
                heads = [word.head or 0 for word in sentence.words]
                lifted_arcs = sum(a != b for a, b in zip(heads, lift_arcs(heads), strict=True))
                yield Conversion(path, name, sentence, tree, lifted_arcs)
