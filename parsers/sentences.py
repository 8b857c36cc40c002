"""The sentences to parse, from any file that the reader knows."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import NO_FIELDS, Fields, Tags
from cmtrees.core.word_languages import language_misc
from cmtrees.io.columns import text_column
from cmtrees.io.entries import Entry, Reading
from cmtrees.io.formats.bhat import is_masked, normalise
from cmtrees.io.formats.conllu import field_comments
from cmtrees.io.reader import read_entries
from cmtrees.io.sentences import ReadSentence, Tokenize, read_all
from cmtrees.io.sources import open_source
from cmtrees.languages import built_in_languages, language_files, load_language, load_pair
from cmtrees.languages.language import Language
from cmtrees.languages.splitting import split_sentences
from cmtrees.parsers.interface import sentence_fault

_SEVERAL = "posts that seem to hold several sentences, which --split-sentences would cut"


class InputSentence(NamedTuple):
    """A place in the input. It has no `content` if it is blank, `masked` or has a `fault`.

    `languages` are those that the input gives its words, if it does. `row` is its whole record.
    """

    line: int
    content: DependencyTree | None = None
    fault: InputError | None = None
    masked: bool = False
    languages: tuple[str | None, ...] = ()
    tags: Tags | None = None
    fields: Fields = NO_FIELDS
    row: Fields = NO_FIELDS
    is_raw: bool = False
    """Whether the words are our tokeniser's, and not the user's."""


def find_language(language: str) -> Language:
    """A built-in language by its code, or any other by its path."""
    known = {own.code: own for own in built_in_languages()}
    if language.lower() not in known:
        if language_files(language):
            return load_pair(language)
        raise CmtreesError(
            f"unknown language {language!r}. Choose one of {', '.join(known)}, give the path of a "
            "language's folder or profile, or give --tokenized text."
        )
    return known[language.lower()]


def mixed_tokenizer(language: Language) -> Tokenize:
    """The language's own, which also splits n't, and leaves a full stop as it was typed."""
    return language.tokenize.mixed_with(load_language("en").tokenize)


def read_sentences(
    path: PathLike,
    reading: Reading | None = None,
    *,
    tokenize: Tokenize | None = None,
    normalised: bool = False,
    language: Language | None = None,
    split: bool | None = False,
) -> Iterator[InputSentence]:
    """Every line of text, row or tree. Without `tokenize`, text is split at its spaces.

    `language` is that of unmixed text, whose name a table's column may have.
    """
    reading = reading or Reading()
    source = open_source(path, reading, doubt="text")
    wanted = text_column(language)
    found = read_entries(source, [wanted], reading)
    # Only in plain text does a blank line keep its place.
    is_text = source.format == "text"
    entries = (one or Entry(path, n, {}) for n, one in enumerate(found, 1) if one or is_text)
    yield from input_sentences(entries, tokenize, reading, normalised, split=split)


def input_sentences(
    entries: Iterable[Entry],
    tokenize: Tokenize | None,
    reading: Reading,
    normalised: bool = False,
    *,
    split: bool | None = False,
) -> Iterator[InputSentence]:
    """With `split`, raw text is cut into sentences, whose ids are their post's and their own.

    Otherwise the posts of several sentences are counted, unless it is None.
    """
    languages = [one for one in (reading.english, reading.language) if one]
    for place, one in enumerate(read_all(entries, tokenize, reading), 1):
        pieces = split_sentences(one.text, *languages) if one.text and split is not None else []
        if split and pieces and tokenize:
            for number, piece in enumerate(pieces, 1):
                own = one._replace(words=tuple(tokenize(piece)), text=piece)
                yield _checked(own, f"{place}-{number}", normalised)
        else:
            reading.notes.counts[_SEVERAL] += len(pieces) > 1
            yield _checked(one, str(place), normalised)


def _checked(one: ReadSentence, place: str, normalised: bool) -> InputSentence:
    entry, tree = one.entry, one.dependencies
    sentence = InputSentence(entry.line, None, one.fault, fields=entry.fields, row=one.row("text"))
    if not one.words:
        return sentence
    if tree and is_masked(tree):
        return sentence._replace(masked=True)
    if cause := sentence_fault(one.words):
        cure = f"Give sentences of 1 to {MAX_SENTENCE_WORDS:,} words, or add --split-sentences"
        return sentence._replace(fault=InputError(entry.path, entry.line, cause, cure))
    if tree is None:
        text = one.text and unicodedata.normalize("NFC", one.text)
        words = _spaced_words(one.words, text) if text else tuple(map(Word, one.words))
        if one.labels:
            labelled = zip(one.words, one.languages, strict=True)
            words = tuple(Word(word, misc=language_misc(code)) for word, code in labelled)
        tree = _with_comments(DependencyTree(words), place)
        tree = replace(tree, comments=(*tree.comments, *field_comments(entry.fields)))
    else:
        tree = _with_comments(normalise(tree) if normalised else tree, place)
    languages = one.languages if one.labels else ()
    return sentence._replace(
        content=tree, languages=languages, tags=one.tags, is_raw=bool(one.text)
    )


def _spaced_words(tokens: Sequence[str], text: str) -> tuple[Word, ...]:
    """Words that know whether a space followed them."""
    words, end = [], 0
    for token, following in zip(tokens, (*tokens[1:], None), strict=False):
        start = text.find(token, end, end + len(token) + 100)
        end = end if start < 0 else start + len(token)
        joined = following is not None and text.startswith(following, end)
        words.append(Word(token, misc="SpaceAfter=No" if joined else "_"))
    return tuple(words)


def _with_comments(tree: DependencyTree, place: str) -> DependencyTree:
    """With the two comments that UD asks for. A new id is the sentence's place in the input."""
    comments = list(tree.comments)
    if tree.comment_value("sent_id") is None:
        comments.append(f"# sent_id = {place}")
    if tree.comment_value("text") is None:
        comments.append(f"# text = {tree.text}")
    return replace(tree, comments=tuple(comments))
