"""Reading any corpus as words with their languages."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import InputError
from cmtrees.core.formats.bhat import parse_json_object
from cmtrees.core.formats.brackets import parse_tree, split_trees
from cmtrees.core.formats.dependency_files import DEPENDENCY_FORMATS, parse_dependencies
from cmtrees.core.formats.files import PathLike
from cmtrees.core.formats.sources import Source, open_source, word_columns
from cmtrees.core.spacing import join_tokens
from cmtrees.core.tagsets import UPOS_TAGS, split_label
from cmtrees.core.trees import Tree
from cmtrees.core.universal_tags import universal_tags
from cmtrees.core.word_languages import (
    codes_in_use,
    is_language_label,
    language_code,
    language_of_tag,
    word_language,
)

WORD_LANGUAGES_CURE = (
    "Give trees with language tags (NN_h), CoNLL-U with Lang= in MISC, one of Bhat's files, "
    "jsonl, word/hi text, or a word, a tab and its language on each line"
)
_HEADER_LABELS = frozenset({"lang", "language", "languages", "lid", "label", "labels", "tag"})

_Row = tuple[str, str | None, str | None]


class CorpusSentence(NamedTuple):
    """A language code and a UPOS tag for each word, or None; and the tree, if the corpus has it."""

    words: tuple[str, ...]
    languages: tuple[str | None, ...]
    upos: tuple[str | None, ...]
    tree: Tree | None = None
    dependencies: DependencyTree | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        return self.words

    @property
    def text(self) -> str:
        return join_tokens(self.words)

    @staticmethod
    def from_tree(tree: Tree) -> "CorpusSentence":
        tags = [split_label(label)[1] for label in tree.tags()]
        languages = tuple([tag and language_of_tag(tag) for tag in tags])
        return CorpusSentence(tree.words(), languages, universal_tags(tree), tree)

    @staticmethod
    def from_dependencies(sentence: DependencyTree) -> "CorpusSentence":
        languages = tuple(map(word_language, sentence.words))
        upos = tuple([word.upos if word.upos in UPOS_TAGS else None for word in sentence.words])
        return CorpusSentence(sentence.forms(), languages, upos, None, sentence)


def read_mixed(path: PathLike, *, need_languages: bool = True) -> Iterator[CorpusSentence]:
    """The sentences of a corpus in any format that can give word languages.

    The first malformed one raises `InputError`. With `need_languages`, so does reaching the end
    without a word that has a language.
    """
    found = False
    for sentence in _parse(open_source(path)):
        found = found or any(sentence.languages)
        yield sentence
    if need_languages and not found:
        raise InputError(path, None, "none of its words has a language", WORD_LANGUAGES_CURE)


def _parse(source: Source) -> Iterator[CorpusSentence]:
    path, lines = source.path, source.lines
    if source.format in DEPENDENCY_FORMATS:
        return map(CorpusSentence.from_dependencies, parse_dependencies(source))
    if source.format == "trees":
        trees = (parse_tree(text, path=path, line=line) for line, text in split_trees(lines))
        return map(CorpusSentence.from_tree, trees)
    if source.format == "word-lines":
        return _with_codes(_word_lines(source))
    if source.format == "text":
        cause = "it is plain text or an unknown format, so its words have no languages"
        raise InputError(path, None, cause, WORD_LANGUAGES_CURE)
    parse_line = _json_line if source.format == "jsonl" else _tagged_line
    return _with_codes(
        parse_line(line, path, number)
        for number, line in lines
        if line.strip() and not line.startswith("# ")
    )


def _with_codes(labelled: Iterator[CorpusSentence]) -> Iterator[CorpusSentence]:
    """Put codes in the place of labels. The first sentences tell what `ne` means."""
    first = list(islice(labelled, 200))
    codes = codes_in_use(
        list(zip(one.words, map(str, one.languages), strict=True)) for one in first
    )
    for one in chain(first, labelled):
        yield one._replace(languages=tuple([language_code(x, codes) for x in one.languages]))


def _json_line(line: str, path: PathLike, number: int) -> CorpusSentence:
    record = parse_json_object(line, path, number)
    tokens, labels, text = record.get("tokens"), record.get("languages"), record.get("tree")
    if not (isinstance(tokens, list) and isinstance(labels, list) and len(tokens) == len(labels)):
        cause = 'the object lacks the lists "tokens" and "languages" of one length'
        raise InputError(path, number, cause, 'Give each token a language, or "other"')
    languages = tuple([_label(str(label), path, number) for label in labels])
    words = tuple(map(str, tokens))
    if not isinstance(text, str):
        return CorpusSentence(words, languages, (None,) * len(words))
    # JSON can spell half an emoji, which no output could hold.
    tree = parse_tree(text.encode(errors="replace").decode(), path=path, line=number)
    upos = universal_tags(tree)
    if len(upos) != len(words):
        cause = f"the tree has {len(upos)} words for {len(words)} tokens"
        raise InputError(path, number, cause, "Give the tree of these tokens, or none")
    return CorpusSentence(words, languages, upos, tree)


def _tagged_line(line: str, path: PathLike, number: int) -> CorpusSentence:
    words, languages = [], []
    # Not split(): a no-break space may stand inside a word.
    for token in filter(None, line.strip().replace("\t", " ").split(" ")):
        word, _, label = token.rpartition("/")
        if not word or not label:
            cause = f"{token[:40]!r} has no language"
            raise InputError(path, number, cause, "Write each word as word/hi or word/other")
        words.append(word)
        languages.append(_label(label, path, number))
    return CorpusSentence(tuple(words), tuple(languages), (None,) * len(words))


def _word_lines(source: Source) -> Iterator[CorpusSentence]:
    """A word, its language and perhaps its UPOS on each line; a blank line ends a sentence."""
    rows: list[_Row] = []
    for number, line in source.lines:
        word, label, upos, *_ = *word_columns(line), "", ""
        if line.strip() in ("", ",", ";"):
            if rows:
                yield _from_rows(rows)
            rows = []
        elif line.startswith("# ") and "\t" not in line:
            continue
        elif label and label.lower() not in _HEADER_LABELS:
            language = _label(label, source.path, number)
            rows.append((word, language, upos if upos in UPOS_TAGS else None))
        elif not label:
            cause = f"{word[:40]!r} has no language"
            raise InputError(source.path, number, cause, "Put a tab and its language after it")
    if rows:
        yield _from_rows(rows)


def _from_rows(rows: list[_Row]) -> CorpusSentence:
    words, languages, upos = zip(*rows, strict=True)
    return CorpusSentence(words, languages, upos)


def _label(label: str, path: PathLike, number: int) -> str:
    if not is_language_label(label):
        cause = f"{label[:40]!r} is not a language"
        raise InputError(path, number, cause, "Use a code such as en or hi, or other for none")
    return label
