"""Measuring a corpus file."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress

from cmtrees.converters import flatten
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.corpora.grammar import Grammar
from cmtrees.corpora.statistics import CorpusStatistics
from cmtrees.corpora.theory_statistics import TheoryStatistics
from cmtrees.io.entries import Notes
from cmtrees.io.mixed_text import WORD_LANGUAGES_CURE, read_corpus, speaker_of
from cmtrees.io.sentences import MIXED_WORDS
from cmtrees.languages.word_order import ORDER_FILE
from cmtrees.pipeline.reading import ColumnNames, known_orders, make_reading

DEPENDENCIES_CURE = "Give CoNLL-U; `generate` and `parse --pair` write it with --format conllu"
ANALYSIS_CURE = "Give CoNLL-U that has them, as `parse --pair` writes with --format conllu"


def corpus_statistics(
    path: PathLike,
    *,
    grammar: Grammar | None = None,
    columns: ColumnNames = None,
    notes: Notes | None = None,
    theories: bool = False,
    pair: str | None = None,
    lemmas: bool = False,
    features: bool = False,
) -> CorpusStatistics:
    """Measure a corpus, and add its rules to `grammar`. Dependency trees are flattened.

    A malformed sentence raises `InputError`. With `notes`, it is noted there and passed over.
    `theories` tests the theories of mixing too, for which `pair` may name a language's folder.
    `lemmas` and `features` count those in each language, by part of speech.
    """
    statistics, reading = CorpusStatistics(str(path)), make_reading(pair, columns, notes)
    statistics.theories = TheoryStatistics(known_orders(reading)) if theories else None
    asked = {"lemmas": lemmas, "features": features}
    statistics.analyses = {kind: defaultdict(Counter) for kind in asked if asked[kind]}
    for sentence in read_corpus(path, reading):
        statistics.add_sentence(sentence)
        tree = sentence.tree
        if sentence.dependencies:
            if statistics.theories:
                words = sentence.dependencies.words
                statistics.theories.add(words, sentence.languages, speaker_of(sentence))
            # Broken heads show as fewer trees than sentences; the words still count.
            with suppress(CmtreesError):
                tree = flatten(sentence.dependencies, language_tags=True)
        if tree:
            statistics.add_tree(tree)
            if grammar:
                grammar.add(tree)
    statistics.mixed_words = reading.notes.counts[MIXED_WORDS]
    for kind, counts in statistics.analyses.items():
        if not counts:
            raise InputError(path, None, f"it has no {kind}", ANALYSIS_CURE)
    if grammar and not statistics.heights:
        raise InputError(path, None, "it has no trees to make a grammar from", "Give a treebank")
    if statistics.theories and not statistics.theories.arcs:
        cause = "it has no dependency trees to test the theories on"
        raise InputError(path, None, cause, DEPENDENCIES_CURE)
    if statistics.theories and not statistics.mixing.words:
        raise InputError(path, None, "none of its words has a language", WORD_LANGUAGES_CURE)
    if statistics.theories:
        reading.notes.warnings += missing_orders(
            path, statistics.mixing.words, statistics.theories.orders
        )
    return statistics


def missing_orders(path: PathLike, codes: Iterable[str], orders: Container[str]) -> list[str]:
    """A warning, if the order of some of these languages is not known."""
    unknown = ", ".join(sorted(code for code in codes if code not in orders)[:10])
    warning = (
        f"{path}: the word order of {unknown} is not known, so no arc is tested against it. "
        f"Give --pair a language's folder that has an {ORDER_FILE}."
    )
    return [warning] if unknown else []
