"""Parallel text as a stream of sentence pairs."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from cmtrees.core.dependencies import DependencyTree, tree_fault
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.brackets import parse_tree
from cmtrees.core.formats.conllu import parse_sentence
from cmtrees.core.formats.entries import (
    ENGLISH,
    LINKS,
    TRANSLATION,
    TREE,
    Entry,
    EntryFile,
    line_up,
)
from cmtrees.core.formats.files import PathLike, encoding_fault
from cmtrees.core.formats.links import parse_links, range_fault
from cmtrees.core.formats.pair_checks import check_languages, check_links
from cmtrees.core.formats.pair_files import open_both_sides, open_links, open_side
from cmtrees.core.language import Language
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.tokenizers import split_tokens
from cmtrees.core.trees import Tree, unescape_word

_CHECKED_PAIRS = 200
# Treebanks respell quotes and some brackets.
_TREEBANK_SPELLINGS = {"``": '"', "''": '"', "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def read_pairs(
    paths: PathLike | Sequence[PathLike],
    english: Language,
    language: Language,
    *,
    known: Sequence[Language] = (),
    alignments: PathLike | None = None,
    tokenized: bool = False,
) -> Iterator[SentencePair | Skipped]:
    """The pairs of one file with both sides, or of two parallel files, English first.

    A fault in one pair gives a `Skipped` in its place. A fault of the whole input raises
    `InputError` from this call, except that a pipe's length is known only at its end.
    """
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    if len(paths) not in (1, 2):
        raise CmtreesError(
            f"got {len(paths)} files. Give one with both sides, or English and its translation."
        )
    if [str(path) for path in (*paths, alignments)].count("-") > 1:
        raise CmtreesError("only one file can be standard input. Name the others.")
    if len(paths) == 1:
        sources = [open_both_sides(paths[0], language)]
    else:
        sources = [open_side(paths[0], ENGLISH), open_side(paths[1], TRANSLATION)]
    if alignments is not None:
        sources.append(open_links(alignments))
    builder = _Builder(sources, len(paths), english, language, tokenized)
    results = builder.results()
    head = list(islice(results, _CHECKED_PAIRS))
    if not head:
        raise InputError(paths[0], None, "it holds no sentences", "Give a file of sentences")
    sample = [pair for pair, _ in head if pair is not None]
    check_languages(sample, english, language, known=known, paths=paths)
    check_links(sample, path=sources[-1].path)
    return (outcome for _, outcome in chain(head, results))


def read_english(
    path: PathLike, english: Language, *, tokenized: bool = False
) -> Iterator[SentencePair | Skipped]:
    """English text, trees or CoNLL-U, as pairs whose translation is still empty."""
    results = _Builder([open_side(path, ENGLISH)], 1, english, None, tokenized).results()
    if (first := next(results, None)) is None:
        raise InputError(path, None, "it holds no sentences", "Give a file of English sentences")
    return (outcome for _, outcome in chain([first], results))


class _PairError(Exception):
    """A fault in one pair: the summary's short reason, and the full error."""


class _Builder:
    """Parses the entries of each pair. The first `sides` sources hold text, and any other links."""

    def __init__(
        self,
        sources: Sequence[EntryFile],
        sides: int,
        english: Language,
        language: Language | None,
        tokenized: bool,
    ) -> None:
        self._sources = sources
        self._sides = sides
        self._english = english
        self._language = language
        self._tokenized = tokenized

    def results(self) -> Iterator[tuple[SentencePair | None, SentencePair | Skipped]]:
        """Each pair as read, for the checks of the whole input, beside what the caller gets."""
        for place, row in enumerate(line_up(self._sources), 1):
            if not any(row):
                yield None, Skipped(place, "blank line")
                continue
            entries = [
                entry or Entry(source.path, place, {})
                for entry, source in zip(row, self._sources, strict=True)
            ]
            pair = None
            try:
                pair = self._pair(place, entries)
                lengths = len(pair.english), len(pair.translation)
                path, line = entries[-1][:2]
                if fault := range_fault(pair.links or (), *lengths, path=path, line=line):
                    raise _PairError("link out of range", fault)
            except _PairError as error:
                yield pair, Skipped(place, error.args[0], str(error.args[1]), faulty=True)
            else:
                yield pair, pair

    def _pair(self, place: int, entries: Sequence[Entry]) -> SentencePair:
        for entry in entries:
            if entry.fault:
                raise _PairError("malformed row", entry.fault)
            if fault := encoding_fault(entry.path, entry.line, "".join(entry.fields.values())):
                raise _PairError("not UTF-8", fault)
        first, second, last = entries[0], entries[self._sides - 1], entries[-1]
        has_links = len(entries) > self._sides or LINKS in last.fields
        tokenized = self._tokenized or has_links
        english, dependencies = _words(first, ENGLISH, self._english, tokenized)
        tree = _tree(first)
        if tree is not None:
            english = _tree_words(first, tree, english, tokenized)
        _check_length(first, english, "English")
        translation: tuple[str, ...] = ()
        if self._language is not None:
            translation, _ = _words(second, TRANSLATION, self._language, tokenized)
            _check_length(second, translation, self._language.name)
        links = None
        if has_links:
            try:
                links = parse_links(last.fields.get(LINKS, ""), path=last.path, line=last.line)
            except InputError as error:
                raise _PairError("malformed links", error) from None
        return SentencePair(english, translation, tree, links, _sound(first, dependencies), place)


def _words(
    entry: Entry, role: str, language: Language, tokenized: bool
) -> tuple[tuple[str, ...], DependencyTree | None]:
    if entry.conllu is not None:
        block = [(number, unicodedata.normalize("NFC", line)) for number, line in entry.conllu]
        try:
            sentence = parse_sentence(block, entry.path)
        except InputError as error:
            raise _PairError("malformed CoNLL-U", error) from None
        return sentence.forms(), sentence
    text = entry.fields.get(role, "")
    if not tokenized:
        return language.tokenize(text), None
    words = split_tokens(text)
    return (tuple(map(unescape_word, words)) if "RB-" in text else words), None


def _tree(entry: Entry) -> Tree | None:
    if not (text := entry.fields.get(TREE)):
        return None
    try:
        return parse_tree(unicodedata.normalize("NFC", text), path=entry.path, line=entry.line)
    except InputError as error:
        raise _PairError("malformed tree", error) from None


def _tree_words(entry: Entry, tree: Tree, given: Sequence[str], tokenized: bool) -> tuple[str, ...]:
    """The tree's words, which must be those of the English text if there is one too."""
    words = tree.words()
    if not given:
        return words
    own, other = ([_TREEBANK_SPELLINGS.get(word, word) for word in side] for side in (words, given))
    if own == other or (not tokenized and "".join(own) == "".join(other)):
        return words
    same = next(i for i, (a, b) in enumerate(zip_longest(own, other)) if a != b)
    in_tree, in_text = (
        repr(side[same][:40]) if same < len(side) else "missing" for side in (words, given)
    )
    cause = (
        f"the tokens differ from the tree's words: word {same + 1} is {in_text} in the text "
        f"but {in_tree} in the tree"
    )
    fault = InputError(entry.path, entry.line, cause, "Give the tokens that were parsed")
    raise _PairError("tokens differ from the tree", fault)


def _check_length(entry: Entry, words: Sequence[str], name: str) -> None:
    if not words:
        cause, cure = f"the {name} side is empty", "Fill it in, or remove the whole pair"
        raise _PairError("empty side", InputError(entry.path, entry.line, cause, cure))
    if len(words) > MAX_SENTENCE_WORDS:
        cause = (
            f"the {name} side has {len(words):,} words, past the limit of {MAX_SENTENCE_WORDS:,}"
        )
        fault = InputError(entry.path, entry.line, cause, "Split it into sentences")
        raise _PairError("too long", fault)


def _sound(entry: Entry, sentence: DependencyTree | None) -> DependencyTree | None:
    """The sentence if its heads form a tree, and None if it has no heads at all."""
    if sentence is None or all(head is None for head in sentence.heads()):
        return None
    if cause := tree_fault(sentence.heads()):
        fault = InputError(entry.path, entry.line, cause, "Mend the heads in column 7")
        raise _PairError("malformed tree", fault)
    return sentence
