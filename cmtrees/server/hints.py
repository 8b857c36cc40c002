"""Noticing text that belongs to another pair than the one in the menu."""

from collections.abc import Iterable, Sequence

from cmtrees.languages import load_language
from cmtrees.languages.identifying import is_built_in
from cmtrees.languages.language import Language
from cmtrees.pipeline.text_language import other_language, stray_in_mix


def likelier_language(sentences: Iterable[Sequence[str]], chosen: Language) -> str | None:
    """The code of the menu's language that the text seems to be in, if it is not the chosen."""
    strays = [stray_in_mix(words, [load_language("en"), chosen]) for words in sentences if words]
    # A hint stops nothing, so one sentence's vote is enough for it.
    code = other_language(strays * 2)
    return code if code and is_built_in(code) else None
