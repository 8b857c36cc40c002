"""A sentence as it would be typed in chat, or said."""

from dataclasses import replace
from random import Random

from cmtrees.core.pairs import MixedSentence
from cmtrees.core.word_languages import MIXED, NO_LANGUAGE
from cmtrees.generators.dependencies.conventions.tokens import to_tree
from cmtrees.generators.styles import marks, talk
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.keyboard import romanize_draft, type_as_chat
from cmtrees.generators.styles.manners import Style
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import find_contractions


def add_talk(
    draft: Draft, language: Language, style: Style, rng: Random, *, either: bool = False
) -> None:
    """The edits that add, move and drop words.

    What is added is in a language that the sentence has, or with `either` in any of the pair.
    """
    spoken, codes = style == "speech", {word.language for word in draft}
    own = [one for one in (load_language("en"), language) if either or one.code in codes] or [
        language
    ]
    talk.loosen(draft, language, rng)
    if language.code in codes and rng.random() < 0.04:
        talk.open_clause(draft, language, rng)
    for share in (0.4, 0.15) if spoken else (0.22,):
        if rng.random() < share:
            talk.add_filler(draft, rng.choice(own), rng)
    for share in (0.3, 0.08) if spoken else ():
        if rng.random() < share:
            talk.hesitate(draft, rng)
    marks.repunctuate(draft, language, rng, spoken=spoken)
    if not spoken:
        marks.add_post_marks(draft, rng)
        if rng.random() < 0.05:
            marks.quote(draft, rng)


def respell(draft: Draft, language: Language, style: Style, rng: Random, *, roman: bool) -> None:
    """The edits that go word for word."""
    if style != "plain":
        talk.use_everyday_words(draft, language, rng)
    if style == "chat":
        type_as_chat(draft, language, rng, roman=roman)
    elif roman:
        romanize_draft(draft, language, rng)
    if style == "speech":
        talk.lower_opening(draft)


def language_tags(language: Language) -> dict[str, str]:
    return {one.code: one.tag for one in (load_language("en"), language)} | {MIXED: MIXED}


def restyle(
    sentence: MixedSentence, language: Language, style: Style, rng: Random, *, roman: bool
) -> MixedSentence:
    """It needs its dependencies. One with token tags keeps its words' places, and so its tags."""
    draft = Draft.of_sentence(sentence, language.code)
    if sentence.tags is None:
        add_talk(draft, language, style, rng)
    respell(draft, language, style, rng, roman=roman)
    tokens, codes = tuple(word.form for word in draft), [word.language for word in draft]
    places = [word.place for word in draft]
    multiwords = find_contractions(tokens, codes, language)
    for one in sentence.multiwords:
        start = places.index(one.start) if one.start in places and not one.words else len(places)
        end = start + one.end - one.start
        if tokens[start:end] == sentence.tokens[one.start : one.end]:
            multiwords.append(one._replace(start=start, end=end))
    return replace(
        sentence,
        tokens=tokens,
        languages=tuple(code or NO_LANGUAGE for code in codes),
        origins=tuple(None if place is None else sentence.origins[place] for place in places),
        tree=draft.tree(language_tags(language)),
        dependencies=to_tree(list(draft)),
        multiwords=tuple(sorted(multiwords)),
        style=style,
    )
