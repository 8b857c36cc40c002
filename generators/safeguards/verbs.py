"""The words that take their form or their presence from a verb."""

from cmtrees.generators.projection.neighbours import enclosing_verb, host, is_finite, unlinked
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.safeguard import Bonds, Reach, binds
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_ENGLISH_HELPERS = (Role.AUXILIARY, Role.NEGATION, Role.PARTICLE)
_HELPERS = (Role.AUXILIARY, Role.LIGHT_VERB, Role.NEGATION, Role.CLITIC, Role.REFLEXIVE)


@binds("I did not sabía")
def verb_helpers(paired: PairedTree) -> Bonds:
    """A verb switches with its auxiliaries, its negation and its clitics."""
    for word in paired.words[ENGLISH]:
        if word.role in _ENGLISH_HELPERS:
            yield word, word.governor
    for word in paired.words[TRANSLATION]:
        if word.role not in _HELPERS:
            continue
        if not word.is_linked:
            yield word, (verb := host(paired, word))
            if not (verb and verb.leaf.head and verb.leaf.head.is_verb):
                yield word, enclosing_verb(word)
        elif word.role is Role.CLITIC or (word.role is Role.NEGATION and _negates_verb(word)):
            yield word, enclosing_verb(word)


def _negates_verb(word: Token) -> bool:
    """Whether it may; the English "no" of "no money" often stands for a negated verb too."""
    english = word.leaf.head
    if english is None or english.role is not Role.NEGATION:
        return word.leaf.label != "UH"
    return english.governor is not None and english.governor.is_verb


@binds("I No sabía")
def pronoun(paired: PairedTree) -> Bonds:
    """A pronoun stays with its verb, unless the profile lets it stand alone as a subject."""
    yield from paired.implied
    for word in paired.words[ENGLISH]:
        if word.role is Role.PRONOUN and word.governor and not _is_free_subject(paired, word):
            yield word, word.governor
    listed = paired.languages[TRANSLATION].function_words
    for word in unlinked(paired, TRANSLATION, Role.PRONOUN):
        yield word, enclosing_verb(word)
        if Role.DETERMINER in listed.get(word.lower, ()):
            yield word, host(paired, word)


def _is_free_subject(paired: PairedTree, word: Token) -> bool:
    translation = word.leaf.words[TRANSLATION]
    free = paired.languages[TRANSLATION].free_pronouns
    if len(translation) != 1 or translation[0].lower not in free:
        return False
    following = translation[0].neighbour(1)
    marked = following is not None and following.role is Role.ADPOSITION
    return word.governor is not None and word.position < word.governor.position and not marked


@binds("Those Quien tenga …")
def question_word(paired: PairedTree) -> Bonds:
    """A question word, or a relative word that is a subject, stays with the verb of its clause."""
    for word in paired.words[ENGLISH]:
        if (verb := word.governor) is None or (verb.is_verb and verb.position < word.position):
            continue
        following = word.neighbour(1)
        has_own_subject = word.is_linked and following and following.role is Role.PRONOUN
        if word.tag == "WRB" or (word.role is Role.RELATIVE and not has_own_subject):
            yield word, verb
        if word.role is Role.RELATIVE and verb.governor and not verb.governor.is_linked:
            yield word, verb.governor  # "quien" is all of "those who"
            yield verb.governor, verb.governor.governor


@binds("quiero go home")
def dependent_verb(paired: PairedTree) -> Bonds:
    """A verb that takes its form from the verb above it stays in that verb's language."""
    for verb in paired.words[ENGLISH]:
        if not verb.is_verb or verb.role is not Role.CONTENT or (above := verb.governor) is None:
            continue
        is_complement = verb.phrase == "S" and above.upos in ("VERB", "AUX", "ADJ")
        if (verb.phrase == "VP" and above.is_verb) or (is_complement and not is_finite(verb)):
            yield verb, above


@binds("Tengo mucha hungry", Reach.ALL)
def adjective_for_noun(paired: PairedTree) -> Bonds:
    """Where English “is” something and the translation “has” it, the whole predicate switches."""
    verbs = usage(paired.languages[TRANSLATION]).take_nouns
    for word in paired.words[ENGLISH] if verbs else ():
        if word.upos == "ADJ" and word.match and not word.is_modifier:
            before = verb = word.match[TRANSLATION][0].neighbour(-1)
            if before and (before.role is Role.QUANTIFIER or before.upos == "ADV"):
                verb = before.neighbour(-1)
            if verb and verb.lower in verbs:
                yield from ((word, before), (word, verb))


@binds("es preciso account con …")
def verb_preposition(paired: PairedTree) -> Bonds:
    """A verb keeps the preposition right after it, which the verb chooses."""
    for word in paired.words[ENGLISH]:
        verb = word.governor.governor if word.role is Role.ADPOSITION and word.governor else None
        if verb and verb.upos == "VERB" and verb.position == word.position - 1:
            yield word, verb
