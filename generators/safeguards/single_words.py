"""A word that switches alone must translate the one that it replaces, and fit its slot."""

from collections.abc import Iterator, Sequence

from cmtrees.generators.projection.neighbours import (
    reads_singular,
)
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.safeguard import refuses_switch
from cmtrees.generators.theories.switches import Kind, Switch
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_WEAK = 0.35
_NEARBY = 5
_NOMINAL_FUNCTIONS = frozenset({"root", "nsubj", "obj", "iobj", "obl", "nmod", "conj"})
_NOUNS = ("NOUN", "PRON")
_NOUN_MARKERS = (Role.DETERMINER, Role.POSSESSIVE, Role.ADPOSITION)
_OTHER_KINDS = {"NOUN": ("ADV", "NUM"), "ADV": ("NUM",)}
# Shorter endings are too common among nouns to tell a verb by.
_TELLING_ENDING = 4
_END_A_PHRASE = (Role.AUXILIARY, Role.LIGHT_VERB, Role.NEGATION, Role.PUNCTUATION)
# What may say "single", "own", "ongoing" or "more" with no content word.
_EMPHATIC = (Role.PARTICLE, Role.PRONOUN, Role.QUANTIFIER, Role.AUXILIARY, Role.CONJUNCTION)


@refuses_switch("a word that the aligner only guessed")
def weak_link(switch: Switch, _: PairedTree) -> bool:
    """A word does not switch alone on a link that the aligner doubts."""
    return 0 < max(word.link_score for word in switch.translation) < _WEAK


@refuses_switch("हवाई airport, for हवाई अड्डा")
def half_a_translation(switch: Switch, paired: PairedTree) -> bool:
    """A word does not leave behind an unlinked neighbour that may be part of its translation."""
    if switch.kind is Kind.MARKER:
        return False
    english, translation = (_loose_neighbours(words, paired) for words in switch.sides)
    return bool(english) != bool(translation or _loose_in_phrase(switch.translation, paired))


def _loose_in_phrase(words: Sequence[Token], paired: PairedTree) -> bool:
    """Whether a genitive with no link joins it to a noun with none, as in "fin de semana"."""
    for word, step in ((words[0], -1), (words[-1], 1)):
        marker = word.neighbour(step)
        if marker and not marker.match and marker.lower in paired.languages[TRANSLATION].genitives:
            other = marker.neighbour(step)
            if other and other.is_loose and other.upos == "NOUN":
                return True
    return False


def _loose_neighbours(words: Sequence[Token], paired: PairedTree) -> list[Token]:
    edges = ((words[0], -1), (words[-1], 1))
    return [
        other
        for word, step in edges
        if (other := word.neighbour(step)) is not None
        and other.is_loose
        and other.lower not in usage(paired.languages[other.side]).discourse_markers
        and not other.is_verb
        and (
            other.side == TRANSLATION
            or other.governor in (*words, word.governor)
            or word.governor is other
        )
    ]


@refuses_switch("तुम्हारे group बनाने, without संग")
def swallowed_word(switch: Switch, paired: PairedTree) -> bool:
    """A switch takes in an unlinked word only if the other side has none that may translate it."""
    for side, words in enumerate(switch.sides):
        if switch.kind is Kind.WORDS and any(w.is_loose for w in words):
            others, sentence = switch.sides[1 - side], paired.words[1 - side]
            nearby = sentence[max(others[0].position - _NEARBY, 0) : others[-1].position + _NEARBY]
            if any(_may_translate(word) and word not in others for word in nearby):
                return True
            if side == ENGLISH and any(map(_may_emphasise, _beside(others, paired))):
                return True
    return False


def _beside(words: Sequence[Token], paired: PairedTree) -> Iterator[Token]:
    genitives = paired.languages[TRANSLATION].genitives
    for word, step in ((words[0], -1), (words[-1], 1)):
        other = word.neighbour(step)
        if other and step < 0 and other.lower in genitives:
            other = other.neighbour(step)
        if other and (step < 0 or other.role is not Role.AUXILIARY):
            yield other


def _may_emphasise(word: Token) -> bool:
    return not word.match and word.role in _EMPHATIC


def _may_translate(word: Token) -> bool:
    is_preposition = word.role is Role.ADPOSITION and word.side == ENGLISH and word.lower != "of"
    return not word.match and (is_preposition or (word.is_loose and word.upos != "AUX"))


@refuses_switch("se usually quejar")
def other_part_of_speech(switch: Switch, paired: PairedTree) -> bool:
    """A word does not take the slot of another part of speech."""
    head = switch.head
    if switch.kind is not Kind.WORDS:
        return False
    if paired.syntax:
        return _has_other_function(switch)
    language = paired.languages[TRANSLATION]
    if any(
        word.upos in _OTHER_KINDS.get(head.upos, ())
        or language.content_words.get(word.lower) == "VERB"
        for word in switch.translation
    ):
        return True
    if language.capitalises_nouns and head.upos == "NOUN" and switch.translation[-1].form.islower():
        return True
    first = switch.translation[0]
    before, after = first.neighbour(-1), switch.translation[-1].neighbour(1)
    takes_aspect = after and after.role is Role.AUXILIARY and after.lower in language.left_leaners
    if after and takes_aspect and head.upos == "NOUN":
        # At the end of a clause, the particle is the whole clause's.
        beyond = after.neighbour(1)
        if beyond and beyond.role is not Role.PUNCTUATION:
            return True
    if (
        head.upos in ("ADJ", "ADV")
        and after
        and not after.match
        and after.role is Role.ADPOSITION
        and after.leans_left
    ):
        return True
    if head.upos in ("ADJ", "ADV") and not head.is_modifier and before and after:
        is_owned = before.role is Role.POSSESSIVE or before.lower in language.genitives
        if is_owned and after.role in _END_A_PHRASE:
            return True
    if before and not before.leans_left and before.lower not in language.copulas:
        if before.role in (Role.AUXILIARY, Role.CLITIC, Role.REFLEXIVE):
            return True
        if before.role in (Role.DETERMINER, Role.POSSESSIVE):
            return False
    endings = [one for one in language.endings.get("VERB", ()) if len(one) >= _TELLING_ENDING]
    return head.upos == "NOUN" and first.lower.endswith(tuple(endings))


def _has_other_function(switch: Switch) -> bool:
    """By the translation's own analysis."""
    head, words = switch.head, switch.translation
    top = next(word for word in words if word.governor not in words)
    if not (own := top.analysis) or own.upos == "PROPN":
        return False
    if own.upos in ("VERB", "AUX"):
        return head.upos == "ADV" or ("VerbForm=Fin" in own.feats and head.upos != "INTJ")
    if (head.upos, own.relation) == ("ADV", "amod"):
        return True
    is_marked = any(word.role is Role.ADPOSITION for word in words)
    if head.upos in ("ADJ", "ADV", "INTJ"):
        has_marker = any(w.governor is top and w.role in _NOUN_MARKERS for w in top.sentence)
        is_noun = head.upos == "ADJ" and own.relation in _NOMINAL_FUNCTIONS
        return own.upos in _NOUNS and (is_noun or has_marker) and not is_marked
    before = switch.english[0].neighbour(-1)
    return own.upos in ("ADV", "DET") and bool(before and before.role is Role.DETERMINER)


@refuses_switch("65 miles, for 40 miles and 65 kilómetros")
def converted_measure(switch: Switch, _: PairedTree) -> bool:
    """A unit of measure stays with its number if the two sides give different numbers."""
    numbers = [words[0].neighbour(-1) for words in switch.sides]
    return all(one and one.form[0].isdigit() and not one.match for one in numbers)


@refuses_switch("el risks")
def number(switch: Switch, paired: PairedTree) -> bool:
    """A noun does not replace one of another number, with which other words agree."""
    says_plural = switch.frame == TRANSLATION and switch.said[-1].tag == "NNS"
    if says_plural and reads_singular(switch.translation, paired):
        return True
    endings = paired.languages[TRANSLATION].plural_endings
    if not endings or switch.head.tag not in ("NN", "NNS"):
        return False
    plural = [word.lower.endswith(endings) for word in switch.translation if word.link_score]
    return (switch.head.tag == "NNS") not in plural


@refuses_switch("un coche red")
def moved_modifier(switch: Switch, _: PairedTree) -> bool:
    """A modifier does not switch alone if the languages put it on opposite sides of its noun."""
    head, noun = switch.head, switch.head.governor
    if switch.kind is not Kind.WORDS or not head.is_modifier or noun is None or noun.is_verb:
        return False
    first = switch.translation[0]
    before = first.neighbour(-1)
    is_marked_noun = head.upos == "NOUN" and before and before.role is Role.ADPOSITION
    is_marked = is_marked_noun or first.role is Role.ADPOSITION
    if not noun.is_linked or (is_marked and switch.frame == TRANSLATION):
        return False
    english, translation = (
        switch.sides[side][0].position < noun.leaf.words[side][0].position
        for side in (ENGLISH, TRANSLATION)
    )
    return english != translation


@refuses_switch("मैं घर go करता हूँ")
def basic_verb(switch: Switch, paired: PairedTree) -> bool:
    """A verb of very many senses, such as “take”, is not borrowed."""
    basic = usage(paired.languages[ENGLISH]).basic_verbs
    return switch.kind is Kind.VERB and any(word.lower in basic for word in switch.said)


@refuses_switch("बहुत much हो गया; इसके apart")
def bound_word(switch: Switch, paired: PairedTree) -> bool:
    """A word that needs another to complete it, such as “much” or “own”, does not end a switch."""
    bound = usage(paired.languages[ENGLISH]).bound_words
    last = switch.said[-1]
    if switch.kind is not Kind.WORDS or switch.frame == ENGLISH:
        return False
    counts = last.governor is not None and last.governor.upos == "NOUN" and last.tag == "JJR"
    return any(w.lower == "than" for w in switch.said) or (last.lower in bound and not counts)
