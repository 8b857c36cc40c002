"""A dependency tree after English words have taken the place of some of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word, multiword_ranges
from cmtrees.core.word_languages import language_misc
from cmtrees.generators.preference.lexicon import Swap
from cmtrees.generators.preference.substitution import outer_words
from cmtrees.generators.projection.english import make_words
from cmtrees.generators.projection.paired import TRANSLATION
from cmtrees.generators.words.lemmas import analysis
from cmtrees.languages import load_language
from cmtrees.languages.language import Language

MODIFIER_RELATIONS = {
    "NOUN": "compound", "PROPN": "compound", "X": "compound", "ADJ": "amod", "VERB": "amod",
    "NUM": "nummod", "ADV": "advmod",
}  # fmt: skip
"""How each word of an English phrase depends on its last word."""

_JOINED = "SpaceAfter=No"


class Swapped(NamedTuple):
    """`sources` holds the position of the original word that each word is, or stands for."""

    tree: DependencyTree
    sources: list[int]


def apply_swaps(tree: DependencyTree, swaps: Sequence[Swap], language: Language) -> Swapped:
    """Every kept word keeps its annotation, and English words take over the arcs of theirs.

    Enhanced dependencies and empty nodes are left out, as they would not fit the new words.
    """
    starting = {swap.start: swap for swap in swaps}
    spellings = make_words(tree.forms(), TRANSLATION)
    words: list[Word] = []
    sources: list[int] = []
    ids = [0]  # the new id of each original word, or of the English word that has its arcs
    while (place := len(ids) - 1) < len(tree.words):
        if swap := starting.get(place):
            new, stand_for, holders = _english_words(swap, tree.words)
        else:
            word = tree.words[place]
            is_own = spellings[place].has_language and language.is_in_script(word.form)
            is_labelled = word.misc_value("Lang") is not None
            code = word.language or language.code * is_own
            items = [one for one in word.misc.split("|") if not one.startswith("Conf=")]
            misc = _misc(items, "" if is_labelled else code)
            new, stand_for, holders = [replace(word, deps="_", misc=misc)], [place], [0]
        ids += [len(words) + 1 + holder for holder in holders]
        words += new
        sources += stand_for
    words = [replace(word, head=ids[word.head or 0]) for word in words]
    rows = tuple(
        (ids[places[0] + 1] - 1, f"{ids[places[0] + 1]}-{ids[places[-1] + 1]}\t{columns}")
        for places, columns in multiword_ranges(tree)
    )
    return Swapped(DependencyTree(tuple(words), other_rows=rows), sources)


def _english_words(swap: Swap, words: Sequence[Word]) -> tuple[list[Word], list[int], list[int]]:
    """The new words, with old ids as heads; what each stands for; and who holds each old one."""
    places = list(range(swap.start, swap.end))
    forms, size = list(swap.forms), len(swap.forms)
    if words[swap.start].form[0].isupper():
        forms[0] = forms[0][0].upper() + forms[0][1:]
    if size == len(places) and all(words[place].upos != "ADP" for place in places):
        # Word for word, but English has its adjective first.
        last = words[places[-1]]
        is_turned = last.deprel.startswith("amod") and last.head == swap.start + 1
        stand_for = places[::-1] if is_turned else places
        holders = [stand_for.index(place) for place in places]
        arcs = [(words[place].upos, words[place].head, words[place].deprel) for place in stand_for]
    else:
        (top,) = outer_words(swap, words)
        stand_for, holders = [top] * size, [size - 1] * len(places)
        arcs = [(tag, top + 1, MODIFIER_RELATIONS[tag]) for tag in swap.tags[:-1]]
        arcs.append((words[top].upos, words[top].head, words[top].deprel))
    spacing: list[list[str]] = [[] for _ in forms[1:]]
    spacing += [[_JOINED] * (_JOINED in words[places[-1]].misc.split("|"))]
    new, english = [], load_language("en").conventions
    for form, tag, (upos, head, deprel), kept in zip(forms, swap.tags, arcs, spacing, strict=True):
        lemma, feats = analysis(form, tag) if words[swap.start].lemma != "_" else ("_", "_")
        misc = _misc(kept, "en" * (tag != "X"))
        feats, deprel = feats if tag == upos else "_", english.own_relation(deprel)
        new.append(Word(form, lemma, upos, "_", feats, head, deprel, misc=misc))
    return new, stand_for, holders


def _misc(items: Sequence[str], code: str) -> str:
    items = [*language_misc(code or None).split("|"), *items]
    return "|".join(item for item in dict.fromkeys(items) if item != "_") or "_"
