"""The words that talk adds and drops. Each function edits a draft, and leaves it one tree."""

from dataclasses import replace
from random import Random

from cmtrees.generators.styles.drafts import Draft, DraftWord
from cmtrees.generators.styles.manners import Filler, manners
from cmtrees.languages.language import Language

_ARGUMENTS = ("nsubj", "obj", "obl", "advmod")
_REPEATED = ("ADP", "DET", "PRON", "SCONJ", "AUX", "CCONJ")


def use_everyday_words(draft: Draft, language: Language, rng: Random) -> None:
    """Word for word, as ये for यह. A form may be listed for one part of speech, as पर/ADP."""
    table = manners(language).colloquial
    for word in draft:
        forms = table.get(word.lower) or table.get(f"{word.lower}/{word.upos}")
        if forms and word.language == language.code and rng.random() < 0.5:
            word.form = rng.choice(forms)


def loosen(draft: Draft, language: Language, rng: Random) -> None:
    """Particles, endings that are written apart, dropped subjects, and phrases after the verb."""
    own, code = manners(language), language.code
    for word in list(draft):
        if word.upos == "VERB" and word.language == code and rng.random() < 0.6:
            _split_ending(draft, word, own.loose_endings, rng)
        head = word.head
        if head is None or word.relation not in _ARGUMENTS or word.upos == "PART":
            continue
        verbs = [head, *(other for other in draft.dependents(head) if other.upos == "AUX")]
        phrase, draw = draft.phrase(word), rng.random()
        if all(verb.language != code for verb in verbs) or not draft.is_unbroken(phrase):
            continue
        if draw < 0.09:
            if own.focus_particles:
                particle = DraftWord(rng.choice(own.focus_particles), "PART", "advmod", word, code)
                draft.add(draft.index(phrase[-1]) + 1, particle)
        elif own.loose_order and draw < 0.17:
            if head.head is None and word.relation != "advmod":
                draft.take(phrase)
                draft.put(draft.end, phrase)
        elif own.loose_order and draw < 0.35 and (word.upos, word.relation) == ("PRON", "nsubj"):
            draft.drop(word)
    last = draft[draft.end - 1]
    ends_in_verb = last.language == code and last.upos in ("VERB", "AUX")
    if own.final_particles and ends_in_verb and rng.random() < 0.05:
        particle = DraftWord(rng.choice(own.final_particles), "PART", "advmod", draft.root, code)
        draft.add(draft.end, particle)


def _split_ending(draft: Draft, verb: DraftWord, endings: tuple[str, ...], rng: Random) -> None:
    for ending in endings:
        if verb.form[2:].endswith(ending):
            verb.form = verb.form.removesuffix(ending)
            helper = DraftWord(rng.choice(endings), "AUX", "aux", verb, verb.language)
            draft.add(draft.index(verb) + 1, helper)
            return


def lower_opening(draft: Draft) -> None:
    if draft[0].upos != "PROPN" and draft[0].form != "I" and draft[0].form.istitle():
        draft[0].form = draft[0].lower


def add_filler(draft: Draft, language: Language, rng: Random, place_name: str = "") -> None:
    """An interjection, a marker, a word of address or a linking word."""
    kinds = [one for one in manners(language).fillers if place_name in ("", *one.places)]
    if not kinds:
        return
    (kind,) = rng.choices(kinds, [one.weight for one in kinds])
    place_name = place_name or rng.choice(kind.places)
    starts = [draft.index(draft.phrase(word)[0]) for word in draft.dependents(draft.root)]
    inside = [start for start in starts if 0 < start < draft.end] or [0]
    place = {"start": 0, "end": draft.end, "inside": rng.choice(inside)}[place_name]
    if not place:
        lower_opening(draft)
    draft.add(place, *filler_words(kind, draft.root, language, rng))


def filler_words(kind: Filler, head: DraftWord, language: Language, rng: Random) -> list[DraftWord]:
    *others, last = ("I" if form == "i" else form for form in rng.choice(kind.words).split())
    top = DraftWord(last, kind.upos, kind.relation, head, language.code)
    rest = kind.other_upos, kind.other_relation, top, language.code
    return [*(DraftWord(form, *rest) for form in others), top]


def open_clause(draft: Draft, language: Language, rng: Random) -> None:
    """Put the sentence under a verb and a complementiser, as in "es que"."""
    if openers := manners(language).clause_openers:
        verb, marker = rng.choice(openers).split()
        clause, top = draft.root, DraftWord(verb, "VERB", "root", None, language.code)
        for word in draft[draft.end :]:
            word.head = top if word.head is clause else word.head
        lower_opening(draft)
        draft.add(0, top, DraftWord(marker, "SCONJ", "mark", clause, language.code))
        clause.head, clause.relation = top, "ccomp"


def hesitate(draft: Draft, rng: Random) -> None:
    """Start a phrase twice."""
    if starts := [place for place, word in enumerate(draft) if word.upos in _REPEATED]:
        place = rng.choice(starts)
        said = [w for w in draft[place:][: rng.choice([1, 1, 1, 2, 2, 3])] if w.upos != "PUNCT"]
        again = [replace(w, relation="reparandum", head=w, place=None) for w in said]
        if not place:
            lower_opening(draft)
        draft.add(place, *again)
