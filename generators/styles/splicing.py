"""Edits that change what a sentence says, and so serve only to vary a parser's training set."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from cmtrees.generators.romanization.romanizer import Romanizer
from cmtrees.generators.romanization.sounds import folded
from cmtrees.generators.styles.drafts import Bracketing, Draft, DraftWord
from cmtrees.generators.styles.manners import manners
from cmtrees.generators.styles.marks import drop_final_marks, mark, quote
from cmtrees.generators.styles.talk import filler_words, lower_opening
from cmtrees.languages.language import Language

WordsByKind = Mapping[tuple[str, str], Sequence[str]]
"""Words by language and UPOS."""

_NOMINALS = ("NOUN", "PROPN", "PRON")
_OUTSIDE_A_NOUN_PHRASE = ("case", "cc", "punct", "mark", "cop", "nsubj", "aux")
_INSIDE_A_NOUN_PHRASE = ("det", "amod", "compound", "flat", "nmod", "nummod")


def restore_loans(draft: Draft, romanizer: Romanizer) -> None:
    """A loan becomes the English word, unless it has taken an ending of its own."""
    links = [(english, draft.index(word)) for english, word in draft.links]
    loans = romanizer.loans([word.form for word in draft], tuple(draft.english), links)
    for word in draft:
        loan = loans.get(folded(word.form))
        if loan and any(english.lower().startswith(loan.lower()[:-1]) for english in draft.english):
            word.form, word.language = loan, "en"
            word.source = replace(word.source, lemma="_", feats="_")


def swap_words(draft: Draft, lexicon: WordsByKind, codes: Sequence[str], rng: Random) -> None:
    """Put random words in the place of some. With no `codes`, each keeps its language."""
    for word in draft:
        if word.upos in ("NOUN", "ADJ", "PROPN") and word.language and rng.random() < 0.3:
            code = rng.choice(codes or [word.language])
            if forms := lexicon.get((code, word.upos)):
                word.form, word.language = rng.choice(forms), code
                word.relation = word.relation.partition(":")[0]
                word.source = replace(word.source, lemma="_", feats="_")


def join(
    draft: Draft, other: Draft, language: Language, rng: Random, after: DraftWord | None = None
) -> None:
    """Run a second sentence on, with a mark, a conjunction of `language` or nothing between.

    With `after`, the head of the last clause so far, it hangs from that and has nothing between.
    """
    first, second, draw = after or draft.root, other.root, 0.5 if after else rng.random()
    if draw < 0.8:
        drop_final_marks(draft)
        lower_opening(other)
    conjunctions = [one for one in manners(language).fillers if one.relation == "cc"]
    second.head, second.relation = first, "parataxis"
    words, closing = list(other), other[other.end :]
    other.take(words)
    for word in closing:
        word.head = first if word.head is second else word.head
    both = (Bracketing("S"),) if first.path else ()
    for word in draft:
        word.path = word.path[:1] + both + word.path[1:]
    for word in words:
        word.path = first.path[:1] + both + word.path
    place = len(draft)
    draft += words
    if draw < 0.25:
        draft.add(place, mark(rng.choice([",", ",", "..", "...", "-"]), second, ","))
    elif draw < 0.5 and conjunctions:
        draft.add(place, *filler_words(conjunctions[0], second, language, rng))
        second.relation = "conj"


def graft(draft: Draft, donor: Draft, rng: Random) -> None:
    """Put a noun phrase of `donor`, or all of it as a quotation, in the place of a noun phrase."""
    slots = [
        w for w in draft if w.upos in _NOMINALS and w.relation in ("nsubj", "obj", "obl", "nmod")
    ]
    if not slots:
        return
    slot = rng.choice(slots)
    nouns = [w for w in donor if w.upos == "NOUN" and w.head and len(donor.phrase(w)) > 1]
    if nouns and rng.random() < 0.6:
        top = rng.choice(nouns)
        outer = [one for one in donor.dependents(top) if one.relation in _OUTSIDE_A_NOUN_PHRASE]
        dropped = [word for one in outer for word in donor.phrase(one)]
        piece = [word for word in donor.phrase(top) if word not in dropped]
    elif slot.relation != "nsubj" and len(donor) < 10:
        drop_final_marks(donor)
        if rng.random() < 0.6:
            quote(donor, rng)
        top, piece = donor.root, list(donor)
    else:
        return
    for modifier in draft.dependents(slot):
        if modifier.relation.partition(":")[0] in _INSIDE_A_NOUN_PHRASE:
            draft.take(draft.phrase(modifier))
        else:
            modifier.head = top
    is_clause = top.head is None and slot.relation == "obj"
    top.head, top.relation = slot.head, "ccomp" if is_clause else slot.relation
    donor.take(piece)
    place = draft.index(slot)
    for word in piece:
        word.path = (slot.path[:-1] if word.path and slot.path[1:] else slot.path) + word.path
    draft[place : place + 1] = piece
