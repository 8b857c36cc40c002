"""Checking that text to be parsed is in the languages that its user named."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from cmtrees.core.errors import InputError
from cmtrees.core.sentences import Sentence
from cmtrees.generators.romanization import load_romanizer
from cmtrees.languages import built_in_languages, load_language
from cmtrees.languages.identifying import (
    Stray,
    is_built_in,
    knows,
    language_name,
    prevailing_language,
    stray_language,
)
from cmtrees.languages.language import Language

_CHECKED_SENTENCES = 200
# Many sentences of a mixed text are wholly in the language that both pairs have.
_TELLING_SHARE = 0.25
_VOTING_SIGNS, _SURE_SIGNS, _WORDS_A_SIGN = 2, 3, 5


def _stray_in_mix(words: Sequence[str], languages: Sequence[Language]) -> Stray | None:
    """The library knows no romanised text, so that is told by its commonest words."""
    if not knows(languages):
        return None
    lower = set(map(str.lower, words))
    signs = {code: len(lower & spellings) for code, spellings in _romanised_words().items()}
    code = max(signs, key=signs.__getitem__)
    is_expected = any(code == one.code for one in languages)
    if signs[code] >= max(_VOTING_SIGNS, len(words) / _WORDS_A_SIGN):
        return None if is_expected else Stray(code, signs[code] >= _SURE_SIGNS)
    stray = stray_language(words, languages)
    return None if stray and not stray.sure and is_expected and signs[code] else stray


def likelier_language(sentences: Iterable[Sequence[str]], chosen: Language) -> str | None:
    """The code of the built-in language that the text seems to be in, if it is not the chosen."""
    strays = [_stray_in_mix(words, [load_language("en"), chosen]) for words in sentences if words]
    # A hint stops nothing, so one sentence's vote is enough for it.
    code = prevailing_language(strays * 2, _TELLING_SHARE)
    return code if code and is_built_in(code) else None


def in_languages(
    sentences: Iterable[Sentence], languages: Sequence[Language], *, is_treebank: bool
) -> Iterator[Sentence]:
    """The same stream, with a fault for each stray sentence, unless the first are mostly so.

    One whose words have their languages given is trusted. A treebank loses no sentence, since its
    parses are to be scored against it.
    """
    judged = (
        (one, None if any(one.languages) else _stray_in_mix(one.tokens, languages))
        for one in sentences
    )
    head = list(islice(judged, _CHECKED_SENTENCES))
    votes = {one.tokens: stray for one, stray in head if one.words}
    if len(votes) > 1 and (code := prevailing_language(list(votes.values()), _TELLING_SHARE)):
        raise InputError(head[0][0].path, None, *_cause_and_cure("much of it", code, languages))
    for one, stray in chain(head, judged):
        if stray and stray.sure and not is_treebank:
            fault = one.error(*_cause_and_cure("it", stray.code, languages))
            one = one._replace(words=(), dependencies=None, fault=fault)
        yield one


def _cause_and_cure(what: str, code: str, languages: Sequence[Language]) -> tuple[str, str]:
    cause = f"{what} looks like {language_name(code)}, not {' or '.join(o.name for o in languages)}"
    if not is_built_in(code):
        return cause, "That is not built in, so give --pair a folder with its profile"
    pairs = (f"en-{one.code}" if code == "en" else f"{one.code}-{code}" for one in languages)
    return cause, f"Parse it with --pair {' or '.join(pairs)}"


@cache
def _romanised_words() -> dict[str, frozenset[str]]:
    languages = built_in_languages()
    taken = {word for one in languages for word in one.function_words}
    found = {}
    for language in (one for one in languages if one.romanizer):
        romanizer = load_romanizer(language)
        words = {*language.function_words, *language.copulas, *language.verb_forms}
        common = filter(romanizer.is_common, words)
        spellings = {spelling for word in common for spelling, _ in romanizer.spellings(word)}
        found[language.code] = frozenset(spellings - taken)
    return found
