"""A sentence as it would be typed in chat, or said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from cmtrees.core.dependencies import DependencyTree, Multiword
from cmtrees.core.pairs import MixedSentence
from cmtrees.core.word_languages import MIXED, NO_LANGUAGE
from cmtrees.generators.dependencies.conventions.tokens import head_numbers, to_tree
from cmtrees.generators.dependencies.mending import SeamMender
from cmtrees.generators.projection.english import make_words
from cmtrees.generators.projection.paired import TRANSLATION
from cmtrees.generators.styles import marks, talk
from cmtrees.generators.styles.drafts import Draft
from cmtrees.generators.styles.keyboard import romanize_draft, type_as_chat
from cmtrees.generators.styles.manners import Style
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.languages.multiwords import cased, find_multiwords, given_multiwords


@dataclass(frozen=True, kw_only=True)
class Talk:
    """The chance of each edit. A list gives that of a first one, of a second, and so on."""

    open_clause: float = 0.04
    spoken_fillers: tuple[float, ...] = (0.4, 0.15)
    typed_fillers: tuple[float, ...] = (0.22,)
    hesitations: tuple[float, ...] = (0.3, 0.08)
    quotation: float = 0.05


def add_talk(
    draft: Draft,
    language: Language,
    style: Style,
    rng: Random,
    speakers: Sequence[Language],
    rates: Talk,
) -> None:
    """The edits that add, move and drop words. A filler is in one of the `speakers`."""
    spoken, has_language = style == "speech", any(w.language == language.code for w in draft)
    talk.loosen(draft, language, rng)
    if has_language and rng.random() < rates.open_clause:
        talk.open_clause(draft, language, rng)
    for share in rates.spoken_fillers if spoken else rates.typed_fillers:
        if rng.random() < share:
            talk.add_filler(draft, rng.choice(speakers), rng)
    for share in rates.hesitations if spoken else ():
        if rng.random() < share:
            talk.hesitate(draft, rng)
    marks.repunctuate(draft, language, rng, spoken=spoken)
    if not spoken:
        marks.add_post_marks(draft, rng)
        if rng.random() < rates.quotation:
            marks.quote(draft, rng)


def spoken_in(draft: Draft, languages: Sequence[Language]) -> list[Language]:
    """Those of the languages that some word has, or else the last."""
    codes = {word.language for word in draft}
    return [one for one in languages if one.code in codes] or [languages[-1]]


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
        speakers = spoken_in(draft, (load_language("en"), language))
        add_talk(draft, language, style, rng, speakers, Talk())
        _mend(draft)
    respell(draft, language, style, rng, roman=roman)
    tokens, codes = tuple(word.form for word in draft), [word.language for word in draft]
    places = [word.place for word in draft]
    tree = _with_lemmas(to_tree(list(draft)))
    multiwords = find_multiwords(tree, codes, language)
    for one in (*sentence.multiwords, *given_multiwords(sentence.dependencies)):
        start = places.index(one.start) if one.start in places and not one.words else len(places)
        end = start + one.end - one.start
        now, before = " ".join(tokens[start:end]), " ".join(sentence.tokens[one.start : one.end])
        if now.lower() == before.lower():
            form = one.form if now == before else cased([one.form.lower()], now)[0]
            multiwords.append(Multiword(start, end, form))
    return replace(
        sentence,
        tokens=tokens,
        languages=tuple(code or NO_LANGUAGE for code in codes),
        origins=tuple(None if place is None else sentence.origins[place] for place in places),
        tree=draft.tree(language_tags(language)),
        dependencies=tree,
        multiwords=tuple(sorted(multiwords)),
        style=style,
    )


def _mend(draft: Draft) -> None:
    """A phrase that has moved may leave a mark across an arc."""
    heads, relations = head_numbers(list(draft)), [word.relation for word in draft]
    forms = tuple(word.form for word in draft)
    leaning = [word.leans_left for word in make_words(forms, TRANSLATION)]
    SeamMender(heads, relations, [word.upos for word in draft], (), leaning).mend()
    for word, head, relation in zip(draft, heads, relations, strict=True):
        word.head, word.relation = draft[head - 1] if head else None, relation


def _with_lemmas(tree: DependencyTree) -> DependencyTree:
    """A word that talk has added is its own lemma, if the other words of its language have any."""
    known = {word.language for word in tree.words if word.lemma != "_"}
    words = (
        replace(w, lemma=w.form.lower())
        if w.lemma == "_" and ((known and not w.language) or w.language in known)
        else w
        for w in tree.words
    )
    return replace(tree, words=tuple(words))
