"""The standard form of each word of a sentence whose languages are known."""

import re
from functools import cache

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.generators.normalization.restoring import load_restorer
from cmtrees.generators.normalization.symbols import find_symbols
from cmtrees.generators.styles.manners import manners
from cmtrees.languages import load_language
from cmtrees.languages.language import Language

_STRETCHED = re.compile(r"([^\W\d])\1{2,}")


def normal_forms(tree: DependencyTree, language: Language) -> list[str]:
    """A word of no language, such as a name or a hashtag, stays as it is, and so does a symbol."""
    both = load_language("en"), language
    languages, restorer = {one.code: one for one in both}, load_restorer(language)
    symbols = find_symbols(tree.words, both, restorer.typed_as if restorer else lambda _: ())
    words = [Word(word.form) if n in symbols else word for n, word in enumerate(tree.words)]
    forms = restorer.restore(words) if restorer else list(tree.forms())
    for place, word in enumerate(words):
        own = languages.get(word.language or "")
        if own and forms[place] == word.form and own.is_in_script(word.form):
            forms[place] = _standard(word.form, own)
    return forms


def _standard(form: str, language: Language) -> str:
    lower, known = form.lower(), _standard_spellings(language)
    single, double = (_STRETCHED.sub(kept, lower) for kept in (r"\1", r"\1\1"))
    found = known.get(double) or known.get(single)
    if found is None and single != lower:
        # A letter is stretched at a word's end (sooo), or where it was double already (coool).
        found = _STRETCHED.sub(lambda run: run[1] * (1 if run.end() == len(lower) else 2), lower)
    if found is None or found == lower:
        return form
    return found.capitalize() if form.istitle() else found.upper() if form.isupper() else found


@cache
def _standard_spellings(language: Language) -> dict[str, str]:
    """The first word that lists a chat spelling has it. A word in its own right stays."""
    chat = manners(language).chat
    typed = {one: word for word, spellings in reversed(chat.items()) for one in spellings}
    return typed | {word: word for word in (*chat, *language.function_words)}
