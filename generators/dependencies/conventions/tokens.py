"""Dependency trees that are easy to edit: a list of tokens, each pointing at its head."""

from __future__ import annotations

from dataclasses import dataclass, field

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.word_languages import language_misc

# What MISC says of a word's language, spelling and neighbours, any of which an edit may change.
_OUTDATED = ("Lang", "LangIsCode", "CSID", "CSPoint", "Norm", "SpaceAfter", "Conf")


@dataclass(eq=False, slots=True)
class EditableWord:
    """`source` is the word as it was read, with the columns that no edit touches."""

    form: str
    upos: str
    relation: str
    head: EditableWord | None = None
    language: str | None = None
    source: Word = field(default=Word(""), kw_only=True)

    @property
    def lower(self) -> str:
        return self.form.lower()


EditableTree = list[EditableWord]


def head_numbers(sentence: EditableTree) -> list[int]:
    ids = {token: number for number, token in enumerate(sentence, 1)}
    return [ids[token.head] if token.head else 0 for token in sentence]


def lasting_misc(misc: str, old: Word, form: str) -> str:
    """With what of a word's old MISC holds wherever it stands, now that it is spelt as `form`."""
    outdated = _OUTDATED if form.lower() == old.form.lower() else (*_OUTDATED, "Translit")
    kept = (one for one in old.misc.split("|") if one.partition("=")[0] not in outdated)
    return "|".join(one for one in (misc, *kept) if one != "_") or "_"


def to_tree(sentence: EditableTree) -> DependencyTree:
    words = []
    for token, head in zip(sentence, head_numbers(sentence), strict=True):
        old = token.source
        misc = lasting_misc(language_misc(token.language), old, token.form)
        tagged = token.form, old.lemma, token.upos, old.xpos, old.feats
        words.append(Word(*tagged, head, token.relation, "_", misc))
    return DependencyTree(tuple(words))


def dependents(sentence: EditableTree, head: EditableWord) -> EditableTree:
    return [token for token in sentence if token.head is head]


def is_under(token: EditableWord | None, top: EditableWord) -> bool:
    while token is not None and token is not top:
        token = token.head
    return token is top


def promote(sentence: EditableTree, new: EditableWord, old: EditableWord, relation: str) -> None:
    """Make `new` the head of what it and `old` headed, with `old` under it as `relation`."""
    if not is_under(old, new):
        new.head, new.relation = old.head, old.relation
    for token in dependents(sentence, old):
        token.head = new
    old.head, old.relation = new, relation
