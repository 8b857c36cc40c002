"""Roles and parts of speech for the translation's words, from its profile and the links."""

from collections.abc import Iterable, Iterator
from functools import cache

from cmtrees.core.penn_tags import PLAIN_TAGS
from cmtrees.core.tagsets import PENN_TO_UPOS, UPOS_TAGS
from cmtrees.generators.projection.paired import Token
from cmtrees.generators.projection.syntax import own_tag
from cmtrees.languages.language import Language, Role

MEANINGFUL = frozenset({
    Role.CONTENT, Role.NEGATION, Role.PRONOUN, Role.POSSESSIVE, Role.CLITIC, Role.QUANTIFIER,
})  # fmt: skip
"""Roles whose words cannot be left out without changing what is said."""

TAGS_OF_ROLE = {
    Role.ADPOSITION: ("ADP", "IN"),
    Role.DETERMINER: ("DET", "DT"),
    Role.AUXILIARY: ("AUX", "MD"),
    Role.LIGHT_VERB: ("VERB", "VB"),
    Role.NEGATION: ("PART", "RB"),
    Role.PRONOUN: ("PRON", "PRP"),
    Role.POSSESSIVE: ("PRON", "PRP$"),
    Role.CLITIC: ("PRON", "PRP"),
    Role.REFLEXIVE: ("PRON", "PRP"),
    Role.RELATIVE: ("PRON", "WP"),
    Role.QUANTIFIER: ("DET", "DT"),
    Role.CONJUNCTION: ("CCONJ", "CC"),
    Role.SUBORDINATOR: ("SCONJ", "IN"),
    Role.PARTICLE: ("PART", "RP"),
}
PENN_OF_UPOS = PLAIN_TAGS | {"VERB": "VB", "AUX": "VB"}
_PENN_OF_MARK = {
    **dict.fromkeys(".?!।॥¿¡。？！", "."), **dict.fromkeys(",，、", ","),
    **dict.fromkeys("([{（", "-LRB-"), **dict.fromkeys(")]}）", "-RRB-"),
}  # fmt: skip
QUOTES = frozenset({*"\"'“”‘’«»„‚「」『』《》", "``", "''"})
PAIRED_MARKS = QUOTES | set("()[]{}（）")


def _roles(names: str) -> frozenset[Role]:
    return frozenset(map(Role, names.split()))


# The function words that can translate an English word, by its role or (content words) its UPOS.
_TRANSLATED_BY: dict[str, frozenset[Role]] = {
    Role.ADPOSITION: _roles("adposition subordinator"),
    Role.DETERMINER: _roles("determiner quantifier possessive"),
    Role.AUXILIARY: _roles("auxiliary light_verb"),
    Role.NEGATION: _roles("negation"),
    Role.PRONOUN: _roles("pronoun clitic possessive reflexive"),
    Role.POSSESSIVE: _roles("possessive pronoun determiner"),
    Role.RELATIVE: _roles("relative pronoun quantifier"),
    Role.QUANTIFIER: _roles("quantifier determiner negation pronoun"),
    Role.CONJUNCTION: _roles("conjunction quantifier"),
    Role.SUBORDINATOR: _roles("subordinator adposition relative"),
    Role.PARTICLE: _roles(""),
    "VERB": _roles("auxiliary light_verb"),
    "AUX": _roles("auxiliary light_verb"),
    "ADV": _roles("quantifier particle conjunction subordinator relative negation"),
    "ADJ": _roles("quantifier possessive"),
    "NUM": _roles("determiner quantifier"),
    "NOUN": _roles("pronoun quantifier"),
    "INTJ": _roles("negation particle"),
}
_NOMINAL_UPOS = ("NOUN", "PROPN", "PRON", "DET")
_VERBAL = _roles("auxiliary light_verb")
_BEFORE_VERBS = _roles("auxiliary clitic reflexive negation")
_CLOSING = _roles("punctuation auxiliary conjunction subordinator relative")


def _translating_roles(english: Token) -> frozenset[Role]:
    key = english.upos if english.role is Role.CONTENT else english.role
    return _TRANSLATED_BY.get(key, frozenset())


def can_translate(english: Token, word: Token, english_profile: Language) -> bool:
    """Whether a link is believable. Aligners readily link function words to whatever is near."""
    if Role.PUNCTUATION in (english.role, word.role):
        return english.role is word.role and _mark_kind(english) == _mark_kind(word)
    if english.form[0].isdigit() and word.form[0].isdigit():
        return _digits(english) == _digits(word)  # 40 miles may have become 65 kilometres
    if word.role is not Role.CONTENT:
        return word.role in _translating_roles(english)
    if english.role in (Role.CONTENT, Role.PRONOUN, Role.QUANTIFIER) and english.upos != "AUX":
        return True
    if english.is_verb:
        return word.upos == "VERB" or english.lower not in english_profile.function_words
    return english.role is Role.RELATIVE or english.lower not in english_profile.function_words


def _digits(word: Token) -> list[int]:
    return [int(character) for character in word.form if character.isdecimal()]


def _mark_kind(word: Token) -> str:
    return "quote" if word.form in QUOTES else _PENN_OF_MARK.get(word.form[0], ":")


class Phrases:
    """Finds listed phrases in a sentence: from left to right, the longest at each place."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        for parts in sorted(map(str.split, phrases), key=len, reverse=True):
            self._by_first_word.setdefault(parts[0], []).append(parts)

    def find(self, words: list[Token]) -> Iterator[list[Token]]:
        end = 0
        for start, first in enumerate(words):
            for parts in self._by_first_word.get(first.lower, ()):
                if start >= end and [w.lower for w in words[start : start + len(parts)]] == parts:
                    end = start + len(parts)
                    yield words[start:end]


@cache
def _fixed_phrases(language: Language) -> Phrases:
    return Phrases(form for form in language.function_words if " " in form)


def assign_roles(
    words: list[Token], linked: list[list[Token]], language: Language
) -> list[list[Token]]:
    """Give each word a role; `linked` holds its English words. Returns the fixed phrases."""
    fixed = list(_fixed_phrases(language).find(words))
    in_phrase = {
        word: language.function_words[" ".join(part.lower for part in phrase)]
        for phrase in fixed
        for word in phrase
    }
    following: Token | None = None
    for word in reversed(words):
        english = linked[word.position]
        if word.role is not Role.PUNCTUATION:
            options = in_phrase.get(word) or language.function_words.get(word.lower)
            if word.lower in language.verb_particles and _closes_clause(following):
                word.role, word.leans_left = Role.PARTICLE, True
            elif options and not any(_is_same_noun(other, word) for other in english):
                word.role = _choose(_fitting(options, word, language), english, following)
                word.leans_left = (
                    word.role in language.lean_left or word.lower in language.left_leaners
                )
            else:
                word.upos = _guess_upos(word, english, language)
        following = word
    return fixed


def _fitting(options: tuple[Role, ...], word: Token, language: Language) -> tuple[Role, ...]:
    """Those of a word's listed roles that its own analysis bears out, if any does."""
    upos = word.analysis and word.analysis.upos
    return tuple(x for x in options if language.upos.get(x, TAGS_OF_ROLE[x][0]) == upos) or options


def _closes_clause(following: Token | None) -> bool:
    return following is None or following.role in (Role.PUNCTUATION, Role.CONJUNCTION)


def _is_same_noun(english: Token, word: Token) -> bool:
    return english.lower == word.lower and english.upos in ("NOUN", "PROPN")


def _choose(options: tuple[Role, ...], english: list[Token], following: Token | None) -> Role:
    if len(options) == 1:
        return options[0]
    closes = following is None or following.role in _CLOSING
    if Role.ADPOSITION in options and Role.LIGHT_VERB in options:
        # Aligners link a genitive to the verb as readily as the light verb that is spelled alike.
        return Role.LIGHT_VERB if closes else Role.ADPOSITION
    for role in options:
        if any(role in _translating_roles(other) for other in english):
            return role
    before_verb = following is not None and (following.role in _BEFORE_VERBS or following.is_verb)
    if Role.CLITIC in options and before_verb:
        return Role.CLITIC
    before_noun = following is not None and following.upos in ("NOUN", "PROPN", "ADJ", "NUM")
    if Role.PRONOUN in options and not before_noun:
        return Role.PRONOUN
    return options[0]


def _guess_upos(word: Token, english: list[Token], language: Language) -> str:
    if not word.has_language:
        return "NUM" if word.form[0].isdigit() else "SYM"
    if word.analysis and word.analysis.upos not in ("_", "X", "PUNCT"):
        return word.analysis.upos
    listed = language.content_words.get(word.lower)
    source = next((other for other in reversed(english) if other.role is Role.CONTENT), None)
    if source is not None and source.upos not in ("X", "AUX"):
        if listed in ("ADV", "NUM"):
            return listed
        if source.upos == "PROPN" and word.form.islower():
            return "NOUN"
        if source.upos == "ADV" and word.lower.endswith(language.endings.get("ADJ", ())):
            return "ADJ"
        return source.upos
    if listed:
        return listed
    if word.position and word.form[0].isupper():
        return "NOUN" if language.capitalises_nouns else "PROPN"
    for upos, endings in language.endings.items():
        if word.lower.endswith(endings):
            return upos
    return "NOUN"


def assign_tags(words: list[Token], language: Language, *, universal: bool) -> None:
    """Settle each word's UPOS and its tag in the tree, once it knows its leaf."""
    for word in words:
        english = word.leaf.head
        if word.role is Role.PUNCTUATION:
            quote = "''" if word.leans_left else "``"
            word.tag = quote if word.form in QUOTES else _mark_kind(word)
        elif word.role is Role.CONTENT:
            if english is None and not word.analysis:
                _correct_guess(word)
            elif english and english.role is not Role.CONTENT and not word.analysis:
                word.upos = english.upos
            word.tag = PENN_OF_UPOS.get(word.upos, "NN")
        else:
            after_noun = word.position and words[word.position - 1].upos in _NOMINAL_UPOS
            if english is None and after_noun and _may_be_relative(word, language):
                word.role = Role.RELATIVE
            word.upos, word.tag = TAGS_OF_ROLE[word.role]
            word.upos = language.upos.get(word.role, word.upos)
            if word.role in _VERBAL and english is not None and english.role is Role.CONTENT:
                # Not a helper here, but the verb itself.
                is_copula = english.upos == "AUX" and word.lower in language.copulas
                word.role, word.upos = Role.CONTENT, "AUX" if is_copula else "VERB"
            elif word.role is Role.AUXILIARY and word.lower in language.copulas:
                word.tag = "VB"
        if english is not None and (word.upos == english.upos or word.role in _VERBAL):
            word.tag = english.tag
        if universal:
            word.tag = word.upos
        if word.role is not Role.PUNCTUATION:
            word.tag = own_tag(word, universal=universal) or word.tag


def _may_be_relative(word: Token, language: Language) -> bool:
    return Role.RELATIVE in language.function_words.get(word.lower, ())


def _correct_guess(word: Token) -> None:
    """An ending misleads less than the function words round an unlinked word."""
    before, after = word.neighbour(-1), word.neighbour(1)
    if before is not None and not before.leans_left:
        if before.role in (Role.DETERMINER, Role.POSSESSIVE) and word.upos == "VERB":
            word.upos = "NOUN"
        elif before.role in (Role.CLITIC, Role.REFLEXIVE) and word.upos in ("NOUN", "ADJ"):
            word.upos = "VERB"
    if after is not None and after.leans_left and after.role is Role.AUXILIARY:
        word.upos = "VERB" if word.upos == "NOUN" else word.upos


def has_universal_tags(english: list[Token]) -> bool:
    return any(word.tag in UPOS_TAGS and word.tag not in PENN_TO_UPOS for word in english)
