"""Forms that people write as one word and UD counts as several: del, presionarles, cannot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word, multiword_ranges

if TYPE_CHECKING:
    from cmtrees.core.language import Language

_JOINED = "SpaceAfter=No"


class Multiword(NamedTuple):
    """The tokens from `start` up to `end` are written as `form`.

    A contraction that is still one token has its adposition and its article in `words`.
    """

    start: int
    end: int
    form: str
    words: tuple[str, ...] = ()


def given_multiwords(tree: DependencyTree | None) -> tuple[Multiword, ...]:
    ranges = multiword_ranges(tree) if tree else ()
    return tuple(Multiword(p.start, p.stop, row.partition("\t")[0]) for p, row in ranges)


def find_contractions(
    tokens: Sequence[str], codes: Sequence[str | None], language: "Language"
) -> list[Multiword]:
    """The contractions of this language, among tokens that each have a language's code."""
    found, splits = [], language.conventions.contractions
    for place, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        if code == language.code and (words := splits.get(token.lower())):
            words = words.upper() if token.isupper() else token[0] + words[1:]
            found.append(Multiword(place, place + 1, token, tuple(words.split())))
    return found


def with_multiwords(tree: DependencyTree, multiwords: Iterable[Multiword]) -> DependencyTree:
    """A tree that has no multiword tokens yet, with a row for each and its contractions split."""
    starts = {
        one.start: one
        for one in multiwords
        if not (one.words and tree.words[one.start].upos == "PROPN")
    }
    if not starts:
        return tree
    words: list[Word] = []
    ids, rows = [0], []
    for place, word in enumerate(tree.words):
        ids.append(len(words) + 1)
        one = starts.get(place)
        if one:
            last = len(words) + (len(one.words) or one.end - one.start)
            misc = _JOINED if one.words and _JOINED in word.misc.split("|") else "_"
            columns = f"{len(words) + 1}-{last}", one.form, *"_" * 7, misc
            rows.append((len(words), "\t".join(columns)))
        words += _split(tree, place, one.words) if one and one.words else [word]
    words = [replace(word, head=word.head and ids[word.head]) for word in words]
    return replace(tree, words=tuple(words), other_rows=tuple(rows))


def _split(tree: DependencyTree, place: int, forms: Sequence[str]) -> list[Word]:
    """The adposition keeps the contraction's arc, and the article goes to the noun after it."""
    word = tree.words[place]
    noun = word.head
    if word.deprel == "fixed" and noun:  # a pesar del
        noun = tree.words[noun - 1].head
    if not noun or noun <= place + 1 or word.deprel not in ("case", "det", "mark", "fixed"):
        later = range(place + 1, len(tree.words))
        nouns = (n + 1 for n in later if tree.words[n].upos in ("NOUN", "PROPN", "PRON", "NUM"))
        noun = next(nouns, word.head or place + 1)
    misc = "|".join(item for item in word.misc.split("|") if item != _JOINED) or "_"
    relation = "case" if word.deprel == "det" else word.deprel
    return [
        Word(forms[0], upos="ADP", head=word.head, deprel=relation, misc=misc),
        *(Word(form, upos="DET", head=noun, deprel="det", misc=misc) for form in forms[1:]),
    ]
