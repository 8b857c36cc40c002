"""Measuring a corpus file."""

from contextlib import suppress

from cmtrees.converters import flatten
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.entries import Notes
from cmtrees.core.formats.files import PathLike
from cmtrees.core.formats.mixed_text import read_mixed
from cmtrees.core.formats.sentences import MIXED_WORDS
from cmtrees.corpora.grammar import Grammar
from cmtrees.corpora.statistics import CorpusStatistics
from cmtrees.pipeline.reading import ColumnNames, make_reading


def corpus_statistics(
    path: PathLike,
    *,
    grammar: Grammar | None = None,
    columns: ColumnNames = None,
    notes: Notes | None = None,
) -> CorpusStatistics:
    """Measure a corpus, and add its rules to `grammar`. Dependency trees are flattened.

    A malformed sentence raises `InputError`. With `notes`, it is noted there and passed over.
    """
    statistics, reading = CorpusStatistics(str(path)), make_reading(None, columns, notes)
    for sentence in read_mixed(path, need_languages=False, reading=reading, lenient=bool(notes)):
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
    statistics.mixed_words = reading.notes.counts[MIXED_WORDS]
    if grammar and not statistics.heights:
        raise InputError(path, None, "it has no trees to make a grammar from", "Give a treebank")
    return statistics
