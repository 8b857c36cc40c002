"""Measuring a corpus file."""

from contextlib import suppress

from cmtrees.converters import flatten
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.files import PathLike
from cmtrees.core.formats.mixed_text import read_mixed
from cmtrees.corpora.grammar import Grammar
from cmtrees.corpora.statistics import CorpusStatistics


def corpus_statistics(path: PathLike, *, grammar: Grammar | None = None) -> CorpusStatistics:
    """Measure a corpus, and add its rules to `grammar`. Dependency trees are flattened."""
    statistics = CorpusStatistics(str(path))
    for sentence in read_mixed(path, need_languages=False):
        statistics.add_sentence(sentence)
        tree = sentence.tree
        if sentence.dependencies:
            # Broken heads show as fewer trees than sentences; the words still count.
            with suppress(CmtreesError):
                tree = flatten(sentence.dependencies, language_tags=True)
        if tree:
            statistics.add_tree(tree)
            if grammar:
                grammar.add(tree)
    if grammar and not statistics.heights:
        raise InputError(path, None, "it has no trees to make a grammar from", "Give a treebank")
    return statistics
