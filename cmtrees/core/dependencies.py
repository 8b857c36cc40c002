"""Dependency trees, with attributes named after the CoNLL-U columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from cmtrees.core import notebook
from cmtrees.core.errors import CmtreesError
from cmtrees.core.rows import short_repr
from cmtrees.core.spacy_docs import spacy_doc
from cmtrees.core.word_languages import language_in_misc

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

KEPT_COMMENT = "kept_from_input"
"""The comment in which `parse` names what it did not predict, such as `upos languages`."""


@dataclass(frozen=True, slots=True, repr=False)
class Word:
    """One syntactic word. `head` is 1-based, 0 for the root, and None when not annotated."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: int | None = None
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    def misc_value(self, key: str) -> str | None:
        for item in self.misc.split("|"):
            name, _, value = item.partition("=")
            if name == key:
                return value
        return None

    @property
    def relation(self) -> str:
        """`deprel` without its subtype."""
        return self.deprel.partition(":")[0]

    def features(self) -> dict[str, str]:
        return dict(item.split("=", 1) for item in self.feats.split("|") if "=" in item)

    @property
    def language(self) -> str | None:
        """The code in MISC, or None for a word of no language."""
        return language_in_misc(self.misc)

    @property
    def confidence(self) -> float:
        """How sure a parser was of its head and relation, by `Conf=`. A person's is 1."""
        try:
            return min(max(float(self.misc_value("Conf") or 1), 0.0), 1.0)
        except ValueError:
            return 1.0

    def __repr__(self) -> str:
        said = self.upos, self.language, self.head, self.deprel
        known = "".join(f" {one}" for one in said if one not in (None, "_"))
        return f"<Word {self.form!r}{known}>"


@dataclass(frozen=True, slots=True, repr=False)
class DependencyTree:
    """A sentence. Its heads need not form a tree: `tree_fault` tells.

    `comments` keep their `#`. `other_rows` holds the lines of multiword tokens and empty nodes,
    each with the number of words before it. `line` is where the sentence starts in its file.
    """

    words: tuple[Word, ...]
    comments: tuple[str, ...] = ()
    other_rows: tuple[tuple[int, str], ...] = ()
    line: int | None = field(default=None, compare=False)

    def forms(self) -> tuple[str, ...]:
        return tuple(word.form for word in self.words)

    def with_forms(self, forms: Sequence[str]) -> DependencyTree:
        words = zip(self.words, forms, strict=True)
        return replace(self, words=tuple(replace(word, form=form) for word, form in words))

    def heads(self) -> tuple[int | None, ...]:
        return tuple(word.head for word in self.words)

    def dependents(self) -> list[list[int]]:
        """For each word, the places of those that depend on it. Places count from 0."""
        found: list[list[int]] = [[] for _ in self.words]
        for place, word in enumerate(self.words):
            if word.head:
                found[word.head - 1].append(place)
        return found

    def top_down(self) -> list[int]:
        """The places of the words that a root leads to, each after its head."""
        dependents = self.dependents()
        order = [place for place, word in enumerate(self.words) if word.head == 0]
        for place in order:
            order += dependents[place]
        return order

    @property
    def text(self) -> str:
        return self.comment_value("text") or written_text(self)

    def to_spacy(self, vocab: Vocab | None = None) -> Doc:
        """A spaCy `Doc` of the syntactic words, each with its language in `token._.language`."""
        if find_cycle(self.heads()):
            raise CmtreesError("the heads have a cycle, which a spaCy Doc cannot hold. Mend them.")
        return spacy_doc(self.words, vocab)

    def __repr__(self) -> str:
        return short_repr(self, self.text)

    def tokens(self) -> list[tuple[str, range]]:
        """Each token as it was written, with the positions of its words: two for "del"."""
        multiwords = {own.start: (row.split("\t")[0], own) for own, row in multiword_ranges(self)}
        tokens, start = [], 0
        while start < len(self.words):
            tokens.append(multiwords.get(start, (self.words[start].form, range(start, start + 1))))
            start = tokens[-1][1].stop
        return tokens

    def comment_value(self, key: str) -> str | None:
        for comment in self.comments:
            name, _, value = comment.lstrip("#").partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    def with_comment(self, key: str, value: str) -> DependencyTree:
        """With this comment last, in the place of any that it had. An empty value only removes."""
        kept = (one for one in self.comments if one.lstrip("#").partition("=")[0].strip() != key)
        return replace(self, comments=(*kept, *[f"# {key} = {value}"] * bool(value)))

    def _repr_svg_(self) -> str | None:
        """What a notebook shows."""
        return notebook.drawer(self) if self.words else None


class Multiword(NamedTuple):
    """The tokens from `start` up to `end` are written as `form`.

    One that is still one token has its `words`: an adposition and its article, or a verb and the
    pronouns that have these `relations` to it. `analyses` has each word's lemma and any features.
    """

    start: int
    end: int
    form: str
    words: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    analyses: tuple[str, ...] = ()


def has_heads(tree: DependencyTree | None) -> bool:
    return tree is not None and None not in tree.heads()


def multiword_ranges(tree: DependencyTree) -> list[tuple[range, str]]:
    """The 0-based words of each multiword token, and its row's columns after the id."""
    ranges = []
    for _, row in tree.other_rows:
        word_id, _, columns = row.partition("\t")
        first, dash, last = word_id.partition("-")
        if dash and 0 < int(first) < int(last) <= len(tree.words):
            ranges.append((range(int(first) - 1, int(last)), columns))
    return ranges


def written_text(tree: DependencyTree) -> str:
    """The text that UD reads off a sentence: multiword tokens whole, and no space where it says."""
    tokens: list[Word | None] = list(tree.words)
    for places, columns in multiword_ranges(tree):
        form, *_, misc = columns.split("\t")
        tokens[places.start : places.stop] = [Word(form, misc=misc), *[None] * (len(places) - 1)]
    spaced = (one.form + " " * (one.misc_value("SpaceAfter") != "No") for one in tokens if one)
    return "".join(spaced).rstrip(" ")


def find_cycle(heads: Sequence[int | None]) -> list[int]:
    """The 1-based words of one cycle, or an empty list."""
    reached_from = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        path = []
        word: int | None = start
        while word and not reached_from[word]:
            reached_from[word] = start
            path.append(word)
            word = heads[word - 1]
        if word and reached_from[word] == start:
            return path[path.index(word) :]
    return []


def tree_fault(heads: Sequence[int | None]) -> str | None:
    """Why these heads are not one tree, or None if they are."""
    if None in heads:
        return f"word {heads.index(None) + 1} has no head"
    if len(cycle := find_cycle(heads)) == 1:
        return f"word {cycle[0]} is its own head, which makes a cycle"
    if cycle:
        return f"a cycle runs through words {', '.join(map(str, sorted(cycle)))}"
    if (roots := heads.count(0)) != 1:
        return f"it has {roots} roots"
    return None
