"""One sentence, from the reader to the writer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import NO_FIELDS, Fields, Tags
from cmtrees.core.spacing import Tokens, join_tokens, spaced_forms
from cmtrees.core.tagsets import UPOS_TAGS, split_label
from cmtrees.core.trees import Tree
from cmtrees.core.universal_tags import universal_tags
from cmtrees.core.word_languages import language_of_tag

_JOINED = "SpaceAfter=No"
_shared_word = lru_cache(maxsize=1 << 14)(Word)


class Sentence(NamedTuple):
    """A place in the input, and all that is known of it so far.

    A codec gives the fields up to `fault`, reading adds the words, and a parser adds the trees.
    One that is blank, `masked` or has a `fault` has no words.
    """

    path: PathLike
    line: int
    parts: dict[Any, Any]
    """The cells that are still to be read, by what each holds."""
    row: Fields = NO_FIELDS
    """The input's whole record."""
    fields: Fields = NO_FIELDS
    """What of the record is neither among the `parts` nor the `tags`."""
    tags: Tags | None = None
    fault: InputError | None = None
    words: tuple[Word, ...] = ()
    languages: tuple[str | None, ...] = ()
    """Each word's code, or None for no language."""
    labels: tuple[str, ...] = ()
    """The input's own marks of language, if it has a column of them. No parser overrules them."""
    raw_text: str | None = None
    """What our tokeniser cut the words from. None if they were given."""
    written: str | None = None
    """The text that the output gives for it."""
    masked: bool = False
    tree: Tree | None = None
    dependencies: DependencyTree | None = None
    """As UD has them, so a word of raw text such as "del" may be several there."""
    confidence: float | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple([word.form for word in self.words])

    def error(self, cause: str, cure: str, reason: str = "malformed row") -> InputError:
        return InputError(self.path, self.line, cause, cure, reason)

    def spaced_tokens(self) -> tuple[str, ...]:
        """The tokens, which remember their spacing if the input shows it."""
        if self.raw_text is not None:
            return Tokens.spaced(self.tokens, [_JOINED in word.misc for word in self.words[:-1]])
        return spaced_forms(self.dependencies) if self.dependencies else self.tokens

    @property
    def text(self) -> str:
        if self.written is None and self.dependencies and self.dependencies.other_rows:
            return self.dependencies.text
        return self.written or join_tokens(self.spaced_tokens())

    @property
    def upos(self) -> tuple[str | None, ...]:
        """Each word's tag, by the dependencies, the tree, or the likeliest column of `tags`."""
        if self.tree and not self.dependencies:
            return universal_tags(self.tree)
        columns = [tuple(word.upos for word in self.words)]
        columns += self.tags.columns if self.tags and not self.dependencies else ()
        best = max(columns, key=lambda column: sum(tag in UPOS_TAGS for tag in column))
        return tuple([tag if tag in UPOS_TAGS else None for tag in best])


def words_of(tokens: Sequence[str]) -> tuple[Word, ...]:
    """With the spacing that the tokens remember."""
    joined = (*tokens.joined, False) if isinstance(tokens, Tokens) else [False] * len(tokens)
    both = zip(tokens, joined, strict=False)
    return tuple([_shared_word(form, misc=_JOINED if tight else "_") for form, tight in both])


def languages_in(tree: Tree | DependencyTree) -> tuple[str | None, ...]:
    """Each word's language, by its tag's ending (`NN_h`) or by its MISC."""
    if isinstance(tree, DependencyTree):
        return tuple([word.language for word in tree.words])
    marks = [split_label(label)[1] for label in tree.tags()]
    return tuple([mark and language_of_tag(mark) for mark in marks])
