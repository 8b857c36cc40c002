"""Faults in the languages of a pair, and those of a whole input that its first pairs give away."""

from collections.abc import Iterator, Sequence

from cmtrees.core.errors import InputError, PathLike
from cmtrees.core.pairs import SentencePair
from cmtrees.io.formats.links import MISFIT, ONE_BASED, SWAPPED, links_fit
from cmtrees.languages.identifying import (
    Stray,
    is_built_in,
    language_name,
    prevailing_language,
    stray_language,
)
from cmtrees.languages.language import Language

# With fewer pairs than this, a fault that they all share may still be chance.
_ENOUGH_PAIRS = 5
_ENOUGH_WITHOUT_ZERO = 20


def stray_sides(pair: SentencePair, languages: Sequence[Language]) -> Iterator[Stray | None]:
    """What each side is in, if not in its language. Words that both sides have do not count."""
    sides = pair.english, pair.translation
    for words, other, language in zip(sides, sides[::-1], languages, strict=False):
        copied = set(other)
        yield stray_language([word for word in words if word not in copied], [language])


def check_languages(
    pairs: Sequence[SentencePair], languages: Sequence[Language], *, paths: Sequence[PathLike]
) -> None:
    """Refuse a side that is mostly in another language. With one language, there is one side."""
    distinct = {(pair.english, pair.translation): pair for pair in pairs}.values()
    by_side = zip(*(stray_sides(pair, languages) for pair in distinct), strict=True)
    for side, code in enumerate(map(prevailing_language, by_side)):
        if code is None:
            continue
        which = "the text" if len(languages) == 1 else ("the first side", "the translation")[side]
        cause = f"{which} looks like {language_name(code)}, not {languages[side].name}"
        if side == 0 and code == languages[-1].code:
            cause = f"the languages are in the wrong order: {cause}"
            cure = f"Put English first and {languages[-1].name} second"
        elif languages[side].code == "en":
            cure = "Give English first" if len(languages) == 2 else "Give English, or add --from"
        elif code == "en":
            cure = f"Give {languages[side].name} text in its place"
        elif is_built_in(code):
            cure = f"Use the pair en-{code}"
        else:
            cure = "It is not built in, so give --pair a folder with its profile"
        raise InputError(paths[-side], None, cause, cure)


def script_warnings(pairs: Sequence[SentencePair], language: Language) -> Iterator[str]:
    text = " ".join(word for pair in pairs for word in pair.translation)
    if any(map(str.isalpha, text)) and not language.is_in_script(text):
        yield (
            f"the second side has no {language.script}. If it is already mixed, give it to "
            "`cmtrees parse`."
        )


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
