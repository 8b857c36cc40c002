"""Faults of a whole input that its first pairs give away."""

from collections.abc import Sequence

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import SentencePair
from cmtrees.io.formats.links import MISFIT, ONE_BASED, SWAPPED, links_fit
from cmtrees.languages.language import Language

# With fewer pairs than this, a fault that they all share may still be chance.
_ENOUGH_PAIRS = 5
_ENOUGH_WITHOUT_ZERO = 20
_ENOUGH_WORDS = 8
# English prose has 40% of function words, and other languages share under 10% with it.
_LEAST_FUNCTION_WORDS = 0.15


def check_languages(
    pairs: Sequence[SentencePair],
    english: Language,
    language: Language,
    *,
    known: Sequence[Language],
    paths: Sequence[PathLike],
) -> None:
    """Refuse sides in the wrong order, or a translation that is plainly in another language."""
    first = [word.lower() for pair in pairs for word in pair.english]
    second = [word.lower() for pair in pairs for word in pair.translation]
    right = _evidence(first, english, language) + _evidence(second, language, english)
    wrong = _evidence(first, language, english) + _evidence(second, english, language)
    if wrong > 2 * right + 1 and _evidence(first, language, english):
        cause = f"the languages are in the wrong order: the first side looks like {language.name}"
        cure = f"Put English first and {language.name} second"
        raise InputError(paths[0], None, cause, cure)
    for other in known:
        if other.code == language.code or (other.code == "en" and len(pairs) < _ENOUGH_PAIRS):
            continue
        if _looks_like(second, other, language) and (
            other.code == "en" or _looks_like(second, other, english)
        ):
            cause = f"the translation looks like {other.name}, not {language.name}"
            cure = "Give its translation" if other.code == "en" else f"Use the pair en-{other.code}"
            raise InputError(paths[-1], None, cause, cure)


def check_english(pairs: Sequence[SentencePair], languages: Sequence[Language]) -> list[str]:
    """Warnings of sides that may not be what they are taken for. A list of terms looks so too."""
    warnings = []
    distinct = {pair.english for pair in pairs}
    words = [word.lower() for sentence in distinct for word in sentence if word[0].isalpha()]
    known = sum(word in languages[0].function_words for word in words)
    if len(words) >= _ENOUGH_WORDS and known < _LEAST_FUNCTION_WORDS * len(words):
        warnings.append(
            f"the first side does not look like {languages[0].name}, but it will be parsed and "
            f"labelled as such. Give {languages[0].name} first."
        )
    second = " ".join(word for pair in pairs for word in pair.translation)
    if any(map(str.isalpha, second)) and not languages[1].is_in_script(second):
        warnings.append(
            f"the second side has no {languages[1].script}. If it is already mixed, give it to "
            "`cmtrees parse`."
        )
    return warnings


def _evidence(words: Sequence[str], language: Language, rival: Language) -> int:
    """How many words speak for one language against another: by script, or as function words."""
    if language.script != rival.script:
        return sum(map(language.is_in_script, words))
    return sum(w in language.function_words and w not in rival.function_words for w in words)


def _looks_like(words: Sequence[str], language: Language, rival: Language) -> bool:
    # Script alone would take romanised Hindi for any language that is written in Latin letters.
    own = [word for word in words if word in language.function_words]
    is_clear = _evidence(words, language, rival) > 10 * _evidence(words, rival, language)
    # One or two short words, such as ve and ki, are in many languages.
    return is_clear and len(set(own)) >= 3 and len(own) >= 0.15 * len(words)


def check_links(pairs: Sequence[SentencePair], *, path: PathLike) -> None:
    """Refuse links that are 1-based, swapped or made for other tokens."""
    linked = [(p.links, len(p.english), len(p.translation)) for p in pairs if p.links]
    misfits = sum(not links_fit(links, m, n) for links, m, n in linked)
    if_one_based = sum(not links_fit(links, m, n, base=1) for links, m, n in linked)
    if_swapped = sum(not links_fit(links, n, m) for links, m, n in linked)
    noise = len(linked) // 20
    if if_one_based <= noise and (misfits > noise or len(linked) >= _ENOUGH_WITHOUT_ZERO):
        looks, cure = ONE_BASED
    elif if_swapped <= noise and misfits > 2 * noise:
        looks, cure = SWAPPED
    elif len(linked) >= _ENOUGH_PAIRS and 2 * misfits > len(linked):
        looks, cure = MISFIT
    else:
        return
    lines = (
        p.line for p in pairs if not links_fit(p.links or (), len(p.english), len(p.translation))
    )
    why = f"out of range in {misfits} of the first {len(linked)} pairs" if misfits else "never 0"
    raise InputError(path, next(lines, None), f"the links {looks} (they are {why})", cure)
