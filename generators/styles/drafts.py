"""A sentence whose words can be added, moved and removed, with both its trees kept whole."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.pairs import MixedSentence, written_tokens
from cmtrees.core.tagsets import UPOS_TAGS, join_label, split_label
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.generators.dependencies.conventions.tokens import EditableWord, is_under
from cmtrees.generators.projection.roles import PENN_OF_UPOS

_PHRASES = {"discourse": "INTJ", "vocative": "NP", "advmod": "ADVP", "reparandum": "EDITED"}


@dataclass(eq=False, slots=True)
class Bracketing:
    label: str


@dataclass(eq=False, slots=True)
class DraftWord(EditableWord):
    """`path` holds the phrases above it, from the root down. `place` is where it first stood."""

    tag: str = ""
    path: tuple[Bracketing, ...] = ()
    place: int | None = None


class Draft(list[DraftWord]):
    """`english` holds the English sentence, and `links` pairs its positions with words here."""

    english: Sequence[str] = ()
    links: Sequence[tuple[int, DraftWord]] = ()

    @classmethod
    def of_trees(cls, arcs: DependencyTree, tree: Tree | None = None) -> Draft:
        draft = cls(
            DraftWord(
                word.form, word.upos, word.deprel, None, word.language, place=place, source=word
            )
            for place, word in enumerate(arcs.words)
        )
        for own, word in zip(draft, arcs.words, strict=True):
            own.head = draft[word.head - 1] if word.head else None
        waiting: list[tuple[Tree, tuple[Bracketing, ...]]] = [(tree, ())] if tree else []
        words = iter(draft)
        while waiting:
            node, path = waiting.pop()
            if node.word is None:
                path = (*path, Bracketing(node.label))
                waiting += [(child, path) for child in reversed(node.children)]
            else:
                own = next(words)
                own.tag, own.path = split_label(node.label)[0], path
        return draft

    @classmethod
    def of_sentence(cls, sentence: MixedSentence, code: str) -> Draft:
        draft = cls.of_trees(sentence.dependencies or DependencyTree(()), sentence.tree)
        for word, form, own in zip(
            draft, written_tokens(sentence), sentence.languages, strict=True
        ):
            word.form, word.language = form, None if own == NO_LANGUAGE else own
        words = dict(zip(sentence.origins, draft, strict=True))
        draft.english = sentence.english
        draft.links = [(e, words[code, t]) for e, t in sentence.links if (code, t) in words]
        return draft

    @property
    def root(self) -> DraftWord:
        return next(word for word in self if word.head is None)

    @property
    def end(self) -> int:
        """The place before the final punctuation."""
        return max((n for n, word in enumerate(self, 1) if word.upos != "PUNCT"), default=0)

    def dependents(self, head: EditableWord) -> list[DraftWord]:
        return [word for word in self if word.head is head]

    def phrase(self, head: EditableWord) -> list[DraftWord]:
        return [word for word in self if is_under(word, head)]

    def is_unbroken(self, words: Sequence[DraftWord]) -> bool:
        return self.index(words[-1]) - self.index(words[0]) + 1 == len(words)

    def add(self, place: int, *words: DraftWord) -> None:
        """New words, which make a phrase of the kind that suits the last one's relation."""
        label = None if words[-1].upos in ("PART", "SYM") else _PHRASES.get(words[-1].relation)
        own = (Bracketing(label),) if label else ()
        is_flat = all(word.tag in UPOS_TAGS for word in self)
        for word in words:
            word.path = own
            word.tag = word.upos if is_flat else word.tag or PENN_OF_UPOS.get(word.upos, "MD")
        self.put(place, words)

    def put(self, place: int, words: Sequence[DraftWord]) -> None:
        """Words with their own phrases, inside the smallest phrase that holds both neighbours."""
        around = self[place - 1 : place + 1] if 0 < place < len(self) else self
        path = _shared(around) if len(around) > 1 else self[0].path[:2]
        for word in words:
            word.path = path + word.path
        self[place:place] = words

    def take(self, words: Sequence[DraftWord]) -> None:
        """Remove words. They keep the phrases that are theirs alone."""
        self[:] = [word for word in self if word not in words]
        staying = {phrase for word in self for phrase in word.path}
        for word in words:
            word.path = tuple(phrase for phrase in word.path[1:] if phrase not in staying)

    def drop(self, word: DraftWord) -> None:
        """Remove a word, unless it is the root or another depends on it."""
        if word.head is not None and not self.dependents(word):
            self.remove(word)

    def tree(self, tags: Mapping[str, str]) -> Tree:
        """`tags` gives each language's tag. A phrase over one child takes that child's."""

        def children(words: Sequence[DraftWord], depth: int) -> tuple[Tree, ...]:
            found = []
            for node, run in groupby(words, lambda word: (*word.path, word)[depth]):
                if isinstance(node, DraftWord):
                    label = join_label(node.tag, tags.get(node.language or ""))
                    found.append(Tree(label, (), node.form))
                    continue
                below, (category, tag) = children(list(run), depth + 1), split_label(node.label)
                if depth and len(below) == 1:
                    tag = split_label(below[0].label)[1]
                found.append(Tree(join_label(category, tag), below))
            return tuple(found)

        return children(self, 0)[0]


def _shared(words: Sequence[DraftWord]) -> tuple[Bracketing, ...]:
    levels = zip(*(word.path for word in words), strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))
