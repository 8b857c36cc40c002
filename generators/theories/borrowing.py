"""Borrowing an English verb into a frame that has light verbs: "save नहीं कर सकता"."""

from functools import lru_cache

from cmtrees.core.language import Language, Role
from cmtrees.generators.projection.paired import (
    BOTH,
    ENGLISH,
    TRANSLATION,
    Node,
    PairedTree,
    Substitutes,
    Token,
)

# Bilinguals keep their own basic verbs.
_NEVER_BORROWED = frozenset(
    "be become begin bring come do find get give go have hear keep know let look make mean put "
    "say see seem speak take tell think want ask cause".split()
)


@lru_cache(maxsize=1 << 14)
def _bare_form(verb: str, tag: str) -> str | None:
    if tag in ("VB", "VBP"):
        return verb
    from lemminflect import getAllLemmas

    return next(iter(getAllLemmas(verb, "VERB").get("VERB", ())), None)


def borrow_verb(leaf: Node, paired: PairedTree) -> Substitutes | None:
    """The words that stand in when a linked English verb is borrowed; None if it cannot be."""
    language, sentence = paired.languages[TRANSLATION], paired.words[TRANSLATION]
    english, translation = leaf.words
    if len(english) != 1 or len(translation) != 1 or not language.light_verbs:
        return None
    verb, replaced = english[0], translation[0]
    following = sentence[replaced.position + 1 : replaced.position + 4]
    negation = following.pop(0) if following and following[0].role is Role.NEGATION else None
    next_word = following[0].lower if following else ""
    form = None
    if any(next_word in light.forms for light in language.light_verbs):
        if following[0].role is Role.ADPOSITION or is_verb_form(replaced.lower, language):
            return None
    elif (form := _light_form(replaced.lower, next_word, language)) is None:
        return None
    if _is_a_noun_here(replaced, sentence, language):
        return None
    bare = _bare_form(verb.lower, verb.tag)
    if bare is None or bare in _NEVER_BORROWED:
        return None
    universal = verb.tag == verb.upos
    borrowed = _new_word(bare, ENGLISH, verb.position, "VERB" if universal else "VB", leaf)
    if form is None:
        return {leaf: [borrowed]}
    light = _new_word(form, TRANSLATION, -1, replaced.tag, leaf)
    light.role = Role.LIGHT_VERB
    before = sentence[replaced.position - 1]
    if negation is None and replaced.position and before.role is Role.NEGATION:
        negation = before
    if negation is None:
        return {leaf: [borrowed, light]}
    if len(negation.leaf.words[TRANSLATION]) > 1:
        return None
    # Negation stands between the borrowed verb and the light verb.
    return {leaf: [borrowed, negation, light], negation.leaf: []}


def _new_word(form: str, side: int, position: int, tag: str, leaf: Node) -> Token:
    word = Token(form, form, side, position, tag=tag, upos="VERB")
    word.leaf = leaf
    return word


def is_verb_form(word: str, language: Language) -> bool:
    listed = language.content_words.get(word) == "VERB"
    return listed or any(word in light.stems for light in language.light_verbs)


def _is_a_noun_here(word: Token, sentence: list[Token], language: Language) -> bool:
    """Whether the word has a genitive or a modifier of its own, as in "योजना की घोषणा की"."""
    for other in reversed(sentence[: word.position]):
        if other.lower in language.genitives or other.role in (Role.POSSESSIVE, Role.DETERMINER):
            return True
        if other.role is not Role.QUANTIFIER and other.upos not in ("ADJ", "ADV", "PART"):
            return other.role is Role.CONTENT and other.leaf.side != BOTH
    return False


def _light_form(word: str, next_word: str, language: Language) -> str | None:
    """The light verb in the form of a verb, if its stem and ending can be read in one way only."""
    forms = {
        form
        for light in language.light_verbs
        for ending, form in light.endings.items()
        if word.endswith(ending)
        and word[: len(word) - len(ending)] in light.stems
        and (next_word in light.after_stem) == (ending == "")
    }
    return forms.pop() if len(forms) == 1 else None
