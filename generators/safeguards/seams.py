"""Words that mixing must not make neighbours."""

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.safeguard import refuses_seam
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_STOPS = (",", ".", ":")


@refuses_seam("yes , , vamos")
def doubled_punctuation(before: Token, word: Token, _: PairedTree) -> bool:
    """A comma or a full stop does not come from both sides."""
    return before.tag in _STOPS and word.tag in _STOPS


@refuses_seam("दुकान का the owner")
def article_inside_phrase(before: Token, word: Token, paired: PairedTree) -> bool:
    """An English determiner does not enter a noun phrase that has begun."""
    if word.side != ENGLISH or before.side == ENGLISH or word.role is not Role.DETERMINER:
        return False
    if before.role is Role.LIGHT_VERB:
        return False
    language = paired.languages[TRANSLATION]
    return (
        before.role in (Role.DETERMINER, Role.POSSESSIVE)
        or before.lower in language.contractions
        or (before.leans_left and before.lower in language.genitives)
        or (before.upos == "ADJ" and Role.ADPOSITION in language.lean_left)
    )


@refuses_seam("el water Alpine runoff")
def scrambled_phrase(before: Token, word: Token, _: PairedTree) -> bool:
    """Neighbours from one English noun phrase keep their English order."""
    if not before.side == word.side == ENGLISH or before.position < word.position:
        return False
    noun = word.governor
    if noun is None or noun.is_verb or not word.is_modifier:
        return False
    return noun.bit == before.bit or noun is before.governor


@refuses_seam("on en la pared; said that que")
def doubled_marker(before: Token, word: Token, _: PairedTree) -> bool:
    """A phrase does not take a preposition or a complementiser from each side."""
    if before.side == word.side or before.leans_left or word.leans_left:
        return False
    is_doubled = before.role is word.role and not (before.match and word.match)
    return is_doubled and word.role in (Role.ADPOSITION, Role.SUBORDINATOR)


@refuses_seam("What era tu película favorita ?")
def stranded_question_word(before: Token, word: Token, paired: PairedTree) -> bool:
    """A question word that opens its clause is not parted from the word after it."""
    english = before.leaf.head
    if not (english and english.lower in usage(paired.languages[ENGLISH]).question_words):
        return False
    language = paired.languages[TRANSLATION]
    is_relative = Role.RELATIVE in language.function_words.get(before.lower, ())
    opens = before.side == ENGLISH or not (is_relative or Role.AUXILIARY in language.lean_left)
    return opens and before.side != word.side and word.has_language
