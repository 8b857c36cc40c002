"""From a file's entry to a sentence: its words, and whatever the file says about them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import InputError
from cmtrees.core.pairs import Bracket, Fields, Tags
from cmtrees.core.sentences import Sentence, languages_in, words_of
from cmtrees.core.word_languages import (
    codes_in_use,
    is_language_label,
    is_mixed_label,
    language_code,
)
from cmtrees.io.columns import tokens_of
from cmtrees.io.dependency_files import parse_block
from cmtrees.io.entries import Content, Notes, Reading
from cmtrees.io.files import check_encoding
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.escapes import PENN_SPELLINGS, unescape_text, unescape_tokens
from cmtrees.io.formats.slots import brackets_spell, parse_brackets
from cmtrees.languages.language import Language
from cmtrees.languages.tokenizers import split_tokens

Tokenize = Callable[[str], tuple[str, ...]]

MIXED_WORDS = "words of two languages at once, which count for neither"

_TREEBANK_SPELLINGS = {"``": '"', "''": '"', **PENN_SPELLINGS}
_LANGUAGE_IN_MISC = re.compile(r"(?:^|\|)lang=([^|]*)", re.I)
_NUMBERED = ("lang1", "lang2")
_SAMPLED_SENTENCES = 200


def whole_row(sentence: Sentence, name: str) -> Fields:
    """Its record. A file that is no table gives its text in a column of this name."""
    row, arcs = sentence.row, sentence.dependencies
    if not sentence.parts or (row and row is not sentence.fields):
        return row
    written = arcs.text if arcs else " ".join(sentence.tokens)
    return {**row, name: sentence.parts.get(Content.TEXT) or written}


def read_sentence(entry: Sentence, tokenize: Tokenize | None, notes: Notes) -> Sentence:
    """Without `tokenize`, text is split at its spaces. A fault raises `InputError`."""
    path, line, parts = entry[:3]
    if entry.fault:
        raise entry.fault
    if (given := parts.get(Content.DEPENDENCIES)) is not None:
        return _from_dependencies(entry, given, notes)
    cells = (*parts.values(), *entry.row, *entry.row.values(), *(entry.tags or ()))
    check_encoding(path, line, "".join(map(_flat, cells)))
    cell, labels = parts.get(Content.TEXT), parts.get(Content.LANGUAGES)
    if tagged := parts.get(Content.TAGGED):
        cell, labels = _untagged(entry, str(tagged))
    if labels or entry.tags:
        tokenize = None
    words, text = cell_words(cell, tokenize, notes)
    tags, tree = entry.tags, None
    if brackets := parts.get(Content.BRACKETS):
        words, spans = _from_brackets(entry, str(brackets), words, tokenize, notes)
        tags, text = (tags or Tags())._replace(spans=spans), None
    if bracketed := parts.get(Content.TREE):
        tree = parse_tree(unicodedata.normalize("NFC", str(bracketed)), path=path, line=line)
        if words:
            _check_words(entry, tree.words(), words, exactly=tokenize is None)
        words, text = words if labels else tree.words(), None
    is_labelled = labels is not None or Content.LANGUAGES in parts
    labels = tuple(tokens_of(labels or []))
    languages = languages_in(tree) if tree else (None,) * len(words)
    for column in (*(tags.columns if tags else ()), *([labels] if is_labelled else [])):
        if len(column) != len(words):
            cause = f"it has {len(column)} labels for {len(words)} tokens"
            raise entry.error(cause, "Label every token")
    read = words_of(words)
    return entry._replace(
        words=read, raw_text=text, languages=languages, labels=labels, tags=tags, tree=tree
    )


def cell_words(
    cell: Any, tokenize: Tokenize | None, notes: Notes
) -> tuple[tuple[str, ...], str | None]:
    """A cell's tokens and, if it was raw text, that text without its escapes."""
    if isinstance(cell, list):
        tokens = [" ".join(split_tokens(token)) or "_" for token in tokens_of(cell)]
        return unescape_tokens(tokens, notes), None
    text = "" if cell is None else str(cell)
    if tokenize is None:
        return unescape_tokens(split_tokens(text), notes), None
    text = unescape_text(text, notes)
    return tokenize(text), text


def read_all(
    entries: Iterable[Sentence], tokenize: Tokenize | None, reading: Reading
) -> Iterator[Sentence]:
    """A sentence for each entry, with its fault if it has one, and `lang1` and `lang2` named."""

    def read(entry: Sentence) -> Sentence:
        try:
            return read_sentence(entry, tokenize, reading.notes)
        except InputError as error:
            return entry._replace(fault=error, tags=None)

    sentences = map(read, entries)
    head = list(islice(sentences, _SAMPLED_SENTENCES))
    codes = codes_in_use(list(zip(one.tokens, one.labels, strict=False)) for one in head)
    head = [_with_languages(one, codes, reading.notes) for one in head]
    names = _numbered_languages(head, reading)
    for one in chain(head, (_with_languages(one, codes, reading.notes) for one in sentences)):
        named = (names.get(code, code) for code in one.languages)
        yield one._replace(languages=tuple(named)) if names else one


def _with_languages(one: Sentence, codes: frozenset[str], notes: Notes) -> Sentence:
    if not one.labels:
        return one
    known = [label if label and is_language_label(label) else "" for label in one.labels]
    notes.counts["words with an empty or unknown label, read as no language"] += known.count("")
    notes.counts[MIXED_WORDS] += sum(is_mixed_label(x) for x in known if x not in codes)
    return one._replace(languages=tuple([language_code(label, codes) for label in known]))


def _numbered_languages(head: Sequence[Sentence], reading: Reading) -> dict[str | None, str]:
    """Which languages LinCE's `lang1` and `lang2` are, told by their function words."""
    words: dict[str, Counter[str]] = {label: Counter() for label in _NUMBERED}
    for one in head:
        for word, code in zip(one.tokens, one.languages, strict=False):
            if code in _NUMBERED:
                words[code][word.lower()] += 1
    if reading.english is None or not any(words.values()):
        return {}
    english = reading.english

    def share(label: str, language: Language) -> float:
        found = sum(n for word, n in words[label].items() if word in language.function_words)
        return found / max(words[label].total(), 1)

    # LinCE itself puts English first, so the other way round needs clear evidence.
    first, second = _NUMBERED
    if share(second, english) > 2 * share(first, english) + 0.1:
        first, second = second, first
    if reading.language is None and not share(first, english):
        return {}
    likely = [
        one for one in reading.known if one.code != english.code and share(second, one) > 0.15
    ]
    other = reading.language or max(likely, key=lambda one: share(second, one), default=None)
    said = f"{first} was taken for {english.name}"
    reading.notes.choose(head[0].path, f"{said}, and {second} for {other.name}" if other else said)
    return {first: english.code, second: other.code if other else second}


def _flat(cell: Any) -> str:
    if isinstance(cell, list | tuple | dict):
        return "".join(map(_flat, cell.items() if isinstance(cell, dict) else cell))
    return cell if isinstance(cell, str) else ""


def _from_dependencies(entry: Sentence, given: Any, notes: Notes) -> Sentence:
    tree = given
    if not isinstance(given, DependencyTree):
        for number, line in given:
            check_encoding(entry.path, number, line)
        tree = parse_block(given, entry.path)
    labels = (_LANGUAGE_IN_MISC.search(word.misc) for word in tree.words)
    notes.counts[MIXED_WORDS] += sum(
        word.misc_value("CSID") == "MIXED" or bool(label and is_mixed_label(label[1]))
        for word, label in zip(tree.words, labels, strict=True)
    )
    return entry._replace(words=tree.words, languages=languages_in(tree), dependencies=tree)


def _untagged(entry: Sentence, text: str) -> tuple[list[str], list[str]]:
    pieces = [token.rpartition("/") for token in split_tokens(text)]
    for word, slash, label in pieces:
        if not word or not label:
            cause = f"{(word + slash + label)[:40]!r} has no language"
            raise entry.error(cause, "Write each word as word/hi or word/other")
    return [piece[0] for piece in pieces], [piece[2] for piece in pieces]


def _from_brackets(
    entry: Sentence, brackets: str, given: Sequence[str], tokenize: Tokenize | None, notes: Notes
) -> tuple[tuple[str, ...], tuple[Bracket, ...]]:
    try:
        if given and not brackets_spell(unescape_text(brackets, Notes()), "".join(given)):
            raise ValueError("they hold other words than the text")
        counted = Notes() if given else notes
        words, spans = parse_brackets(brackets, lambda text: cell_words(text, tokenize, counted)[0])
    except ValueError as error:
        cause = f"the brackets are faulty: {error}"
        raise entry.error(cause, "Mend or remove them", "malformed brackets") from None
    # The text may have kept capitals that the brackets lost.
    letters = iter("".join(given))
    if len("".join(given)) == len("".join(words)):
        words = tuple("".join(islice(letters, len(word))) for word in words)
    return words, spans


def _check_words(
    entry: Sentence, words: Sequence[str], given: Sequence[str], exactly: bool
) -> None:
    """A tree's words must be those of the text."""
    own, other = (
        ["_".join(_TREEBANK_SPELLINGS.get(word, word).split()) for word in side]
        for side in (words, given)
    )
    if own == other or (not exactly and "".join(own) == "".join(other)):
        return
    if len(own) == len(other) and unescape_tokens(own, Notes()) == tuple(other):
        return
    same = next(i for i, (a, b) in enumerate(zip_longest(own, other)) if a != b)
    in_tree, in_text = (
        repr(side[same][:40]) if same < len(side) else "missing" for side in (words, given)
    )
    cause = (
        f"the tokens differ from the tree's words: word {same + 1} is {in_text} in the text "
        f"but {in_tree} in the tree"
    )
    raise entry.error(cause, "Give the tokens that were parsed", "tokens differ from the tree")
