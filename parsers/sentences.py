"""Reading the sentences to parse: raw text, tokens, bracketed trees or dependency trees."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.formats.bhat import from_bhat_columns, has_bhat_columns, is_masked, normalise
from cmtrees.core.formats.brackets import TREE_SUFFIXES, parse_tree, split_trees
from cmtrees.core.formats.conllu import CONLLU_SUFFIXES, parse_sentence, split_sentences
from cmtrees.core.formats.dependency_files import read_dependencies
from cmtrees.core.formats.files import PathLike, encoding_fault, format_suffix, read_lines
from cmtrees.core.language import Language
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.tokenizers import split_tokens
from cmtrees.core.trees import unescape_word
from cmtrees.languages import built_in_languages, language_files, load_language, load_pair
from cmtrees.parsers.interface import sentence_fault

InputFormat = Literal["text", "trees", "conllu"]
Tokenize = Callable[[str], Sequence[str]]
Lines = Iterable[tuple[int, str]]

# Stricter than a tree need be, as a line of text may well be "(Loud applause)".
_TREE_START = re.compile(r"\s*\(\s*[\w-]*\s*\(\s*[^\sa-z()][^\s()]*[\s(]")
_LONE_OPENING = re.compile(r"\s*\([^\s()]*\s*")
_FIRST_ROW = re.compile(r"1(?:-[0-9]+)?(?:\t[^\t]*){7}")
_MAX_HEADER_LINES = 100


class InputSentence(NamedTuple):
    """A place in the input. It has no `content` if it is blank, `masked` or has a `fault`."""

    line: int
    content: DependencyTree | None = None
    fault: InputError | None = None
    masked: bool = False


def tokenizer_of(language: str) -> Tokenize:
    """The tokeniser of a built-in language, by its code, or of any other, by its path."""
    known = {own.code: own.tokenize for own in built_in_languages()}
    if language.lower() not in known:
        if language_files(language):
            return load_pair(language).tokenize
        raise CmtreesError(
            f"unknown language {language!r}. Choose one of {', '.join(known)}, give the path of a "
            "language's folder or profile, or give --tokenized text."
        )
    return known[language.lower()]


def mixed_tokenizer(language: Language) -> Tokenize:
    """The language's own, which also splits n't, and leaves a romanised line its full stop."""
    english, own = load_language("en").tokenize, language.tokenize
    both = replace(
        own,
        enclitics=own.enclitics + english.enclitics,
        abbreviations=own.abbreviations + english.abbreviations,
        fused_words=own.fused_words + english.fused_words,
    )
    roman = replace(both, full_stop=english.full_stop)
    return lambda line: both(line) if language.is_in_script(line) else roman(line)


def read_sentences(
    path: PathLike,
    *,
    tokenize: Tokenize | None = None,
    input_format: InputFormat | None = None,
    normalised: bool = False,
) -> Iterator[InputSentence]:
    """Every line of text, or every tree. Without `tokenize`, text is split at its spaces."""
    found: Iterable[InputSentence]
    may_be_masked = True
    if format_suffix(path) == ".json" and input_format in (None, "conllu"):
        found = (InputSentence(tree.line or 1, tree) for tree in read_dependencies(path))
    else:
        guess, lines = _guess_format(path, read_lines(path, check_encoding=False))
        readers = {"trees": _read_trees, "conllu": _read_conllu}
        reader = readers.get(input_format or guess)
        may_be_masked = reader is not None
        found = reader(path, lines) if reader else _read_text(path, lines, tokenize)
    for place, (line, content, fault, _) in enumerate(found, 1):
        if content is None:
            yield InputSentence(line, None, fault)
        elif may_be_masked and is_masked(content):
            yield InputSentence(line, masked=True)
        elif cause := sentence_fault(content.forms()):
            cure = f"Give one sentence at a time, of 1 to {MAX_SENTENCE_WORDS:,} words"
            yield InputSentence(line, None, InputError(path, line, cause, cure))
        else:
            yield InputSentence(
                line, _with_comments(normalise(content) if normalised else content, place)
            )


def _guess_format(path: PathLike, lines: Iterator[tuple[int, str]]) -> tuple[InputFormat, Lines]:
    seen, first = [], ""
    for number, line in lines:
        seen.append((number, line))
        if line.strip() and line[0] not in "#*":
            first += line[:1000] + " "
        if (first and not _LONE_OPENING.fullmatch(first)) or number >= _MAX_HEADER_LINES:
            break
    suffix, again = format_suffix(path), chain(seen, lines)
    if suffix in CONLLU_SUFFIXES or _FIRST_ROW.match(first):
        return "conllu", again
    return "trees" if suffix in TREE_SUFFIXES or _TREE_START.match(first[:200]) else "text", again


def _read_text(path: PathLike, lines: Lines, tokenize: Tokenize | None) -> Iterator[InputSentence]:
    for number, line in lines:
        if fault := encoding_fault(path, number, line):
            yield InputSentence(number, None, fault)
            continue
        if tokenize:
            words = _spaced_words(tokenize(line), unicodedata.normalize("NFC", line))
        else:
            words = tuple(Word(unescape_word(token)) for token in split_tokens(line))
        yield InputSentence(number, DependencyTree(words) if words else None)


def _spaced_words(tokens: Sequence[str], text: str) -> tuple[Word, ...]:
    """Words that know whether a space followed them."""
    words, end = [], 0
    for token, following in zip(tokens, (*tokens[1:], None), strict=False):
        start = text.find(token, end, end + len(token) + 100)
        end = end if start < 0 else start + len(token)
        joined = following is not None and text.startswith(following, end)
        words.append(Word(token, misc="SpaceAfter=No" if joined else "_"))
    return tuple(words)


def _read_trees(path: PathLike, lines: Lines) -> Iterator[InputSentence]:
    for number, text in split_trees(lines):
        try:
            if fault := encoding_fault(path, number, text):
                raise fault
            words = parse_tree(text, path=path, line=number).words()
            yield InputSentence(number, DependencyTree(tuple(map(Word, words))))
        except InputError as error:
            yield InputSentence(number, None, error)


def _read_conllu(path: PathLike, lines: Lines) -> Iterator[InputSentence]:
    for block in split_sentences(lines):
        try:
            for number, line in block:
                if fault := encoding_fault(path, number, line):
                    raise fault
            tree = parse_sentence(block, path)
            yield InputSentence(
                block[0][0], from_bhat_columns(tree) if has_bhat_columns(tree) else tree
            )
        except InputError as error:
            yield InputSentence(block[0][0], None, error)


def _with_comments(tree: DependencyTree, place: int) -> DependencyTree:
    """With the two comments that UD asks for. A new id is the sentence's place in the input."""
    comments = list(tree.comments)
    if tree.comment_value("sent_id") is None:
        comments.append(f"# sent_id = {place}")
    if tree.comment_value("text") is None and not tree.other_rows:
        spaced = (w.form + " " * (w.misc_value("SpaceAfter") != "No") for w in tree.words)
        comments.append(f"# text = {''.join(spaced).strip()}")
    return replace(tree, comments=tuple(comments))
