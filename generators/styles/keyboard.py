"""Spelling as in chat, word for word, so that any tree or tags over the words stay right."""

from random import Random

from cmtrees.generators.romanization import romanize_sentence
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.manners import Slips, manners
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.languages.scripts import starts_in_roman


def romanize_draft(draft: Draft, language: Language, rng: Random) -> None:
    places = {word: place for place, word in enumerate(draft)}
    links = [(english, places[word]) for english, word in draft.links if word in places]
    forms = [word.form for word in draft]
    typed = romanize_sentence(forms, language, rng=rng, english=draft.english, links=links)
    for word, form in zip(draft, typed, strict=True):
        word.form = form


def type_as_chat(draft: Draft, language: Language, rng: Random, *, roman: bool) -> None:
    """One writer, who is more or less hasty, and spells a word the same way throughout."""
    haste = rng.choice([0.0, 0.15, 0.45] if roman else [0.0, 0.0, 0.1, 0.3])
    languages = {one.code: manners(one) for one in (load_language("en"), language)}
    letters = manners(language).plain_letters if rng.random() < 0.4 else {}
    plain = str.maketrans(letters | {a.upper(): b.upper() for a, b in letters.items()})
    written = [word.lower for word in draft]
    if roman:
        romanize_draft(draft, language, rng)
    chosen: dict[str, str] = {}
    for word, first in zip(draft, written, strict=True):
        if (own := languages.get(word.language or "")) is None:
            continue
        form, is_romanized = word.form, word.lower != first
        if (
            first in own.chat
            and (is_romanized or starts_in_roman(first))
            and rng.random() < haste * 0.7
        ):
            form = rng.choice(own.chat[first])
        elif len(form) > 3 and form.isalpha() and rng.random() < haste / (1 if is_romanized else 8):
            form = _slip(form, own.roman_slips if is_romanized else (), rng)
        word.form = chosen.setdefault(word.form, form.translate(plain) or form)
    _recase(draft, rng)


def _slip(form: str, slips: Slips, rng: Random) -> str:
    if possible := [slip for slip in slips if slip[0].search(form)]:
        for pattern, replacement in rng.choices(possible, k=rng.choice([1, 1, 2])):
            form = pattern.sub(replacement, form, count=1) or form
        return form
    place = rng.randrange(1, len(form))
    return rng.choice([form[:place] + form[place + 1 :], form + form[-1] * 2])


def _recase(draft: Draft, rng: Random) -> None:
    draw = rng.random()
    for place, word in enumerate(word for word in draft if word.form[0].isalpha()):
        if ":" in word.form:
            continue
        if draw < 0.31:
            word.form = word.form.upper() if draw < 0.01 else word.lower
        elif draw > 0.97 or rng.random() < (0.03 if place else 0.7):
            word.form = word.form[0].upper() + word.form[1:]
