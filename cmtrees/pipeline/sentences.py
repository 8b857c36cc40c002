"""The sentences to parse, from any file that the reader knows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.sentences import Sentence, words_of
from cmtrees.core.word_languages import language_misc
from cmtrees.io.columns import Wanted, text_column
from cmtrees.io.entries import InputFormat, Notes, Reading
from cmtrees.io.formats.bhat import is_masked, normalise
from cmtrees.io.formats.conllu import field_comments
from cmtrees.io.reader import read_entries
from cmtrees.io.sentences import Tokenize, read_all, whole_row
from cmtrees.io.sources import open_source
from cmtrees.languages.language import Language
from cmtrees.languages.mixtures import find_language, load_mixture, mixed_tokenizer
from cmtrees.languages.splitting import split_sentences
from cmtrees.parsers.interface import sentence_fault
from cmtrees.pipeline.reading import ColumnNames, make_reading
from cmtrees.pipeline.text_language import in_languages

_SEVERAL = "posts that seem to hold several sentences, which --split-sentences would cut"


@dataclass(frozen=True, kw_only=True)
class TextInput:
    """How to read text: that of a `pair`, or else of one `language`, by default English."""

    pair: str | None = None
    language: str | None = None
    columns: ColumnNames = None
    input_format: InputFormat | None = None
    tokenized: bool = False
    normalised: bool = False
    split_sentences: bool | None = False
    """If false, the posts of several sentences are counted. None does not even count them."""
    checks_language: bool = True

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        if self.pair and self.language:
            raise CmtreesError("--pair chooses the tokeniser for mixed text. Leave out --language.")
        return load_mixture(self.pair) if self.pair else (find_language(self.language or "en"),)

    @cached_property
    def tokenize(self) -> Tokenize | None:
        own = mixed_tokenizer(*self.languages) if self.pair else self.languages[0].tokenize
        return None if self.tokenized else own

    @property
    def column(self) -> Wanted:
        """That of unmixed text may have its language's name."""
        return text_column(None if self.pair else self.languages[0])

    def reading(self, notes: Notes | None = None) -> Reading:
        reading = make_reading(None, self.columns, notes, self.input_format)
        first, second = self.languages[0], self.languages[-1]
        return replace(reading, english=first, language=second) if self.pair else reading

    def read(self, path: PathLike, notes: Notes | None = None) -> Iterator[Sentence]:
        """Every line of text, row or tree."""
        reading = self.reading(notes)
        source = open_source(path, reading, doubt="text")
        found = read_entries(source, [self.column], reading)
        # Only in plain text does a blank line keep its place.
        is_text = source.format == "text"
        entries = (one or Sentence(path, n, {}) for n, one in enumerate(found, 1) if one or is_text)
        return self.sentences(entries, reading, is_treebank=source.format in ("trees", "conllu"))

    def sentences(
        self, entries: Iterable[Sentence], reading: Reading, *, is_treebank: bool = False
    ) -> Iterator[Sentence]:
        """Each that has words has `dependencies` too, for a parser to fill in."""
        sentences = self._sentences(entries, reading)
        if self.checks_language:
            sentences = in_languages(sentences, self.languages, is_treebank=is_treebank)
        # Input that cannot be read is refused before the wait for a model.
        return chain(list(islice(sentences, 1)), sentences)

    def _sentences(self, entries: Iterable[Sentence], reading: Reading) -> Iterator[Sentence]:
        """The id of a sentence that is cut from a post is the post's and then its own."""
        languages = self.languages
        tokenize, split = self.tokenize, self.split_sentences
        for place, one in enumerate(read_all(entries, tokenize, reading), 1):
            text = one.raw_text
            pieces = split_sentences(text, *languages) if text and split is not None else []
            if split and pieces and tokenize:
                for number, piece in enumerate(pieces, 1):
                    own = one._replace(words=words_of(tokenize(piece)), raw_text=piece)
                    yield self._checked(own, f"{place}-{number}")
            else:
                reading.notes.counts[_SEVERAL] += len(pieces) > 1
                yield self._checked(one, str(place))

    def _checked(self, one: Sentence, place: str) -> Sentence:
        tree = one.dependencies
        one = one._replace(parts={}, row=whole_row(one, "text"), tree=None, dependencies=None)
        if not one.words:
            return one
        if tree and is_masked(tree):
            return one._replace(words=(), masked=True)
        if cause := sentence_fault(one.tokens):
            cure = f"Give sentences of 1 to {MAX_SENTENCE_WORDS:,} words, or add --split-sentences"
            return one._replace(words=(), fault=one.error(cause, cure))
        if tree is None:
            tree = _with_comments(
                DependencyTree(_labelled(one) if one.labels else one.words), place
            )
            tree = replace(tree, comments=(*tree.comments, *field_comments(one.fields)))
        else:
            tree = _with_comments(normalise(tree) if self.normalised else tree, place)
        return one._replace(words=tree.words, dependencies=tree, written=tree.text)


def _labelled(one: Sentence) -> tuple[Word, ...]:
    both = zip(one.tokens, one.languages, strict=True)
    return tuple(Word(form, misc=language_misc(code)) for form, code in both)


def _with_comments(tree: DependencyTree, place: str) -> DependencyTree:
    """With the two comments that UD asks for. A new id is the sentence's place in the input."""
    comments = list(tree.comments)
    if tree.comment_value("sent_id") is None:
        comments.append(f"# sent_id = {place}")
    if tree.comment_value("text") is None:
        comments.append(f"# text = {tree.text}")
    return replace(tree, comments=tuple(comments))
