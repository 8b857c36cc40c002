"""Grammar that one language writes inside a word, or in two pieces, and English does not."""

from cmtrees.core.language import Role
from cmtrees.generators.affixes import affixes
from cmtrees.generators.projection.neighbours import is_modifier, separable_verbs
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree
from cmtrees.generators.safeguards.safeguard import Bonds, Reach, binds, refuses_switch
from cmtrees.generators.switches import Kind, Switch
from cmtrees.generators.usage import usage

_NOMINAL = ("NOUN", "PROPN", "NUM", "PRON")


@binds("Telefonumu the hotel unuttum")
def case_ending(paired: PairedTree) -> Bonds:
    """A noun's case ending goes with the preposition that it stands for, or else with its head."""
    own = affixes(paired.languages[TRANSLATION])
    for english, translation in paired.matches if own else ():
        noun = next(word for word in reversed(english) if word.governor not in english)
        if own and noun.upos in _NOMINAL and any(own.marks_grammar(w.lower) for w in translation):
            # The ending of a list's last noun serves them all, and its first heads it in English.
            top = noun
            while top.phrase == "NP" and top.governor and top.governor.upos in _NOMINAL:
                yield top, (top := top.governor)
            words = paired.words[ENGLISH]
            markers = [w for w in words if w.governor is top and w.role is Role.ADPOSITION]
            yield from ((top, marker) for marker in markers)
            yield top, None if markers else top.governor


@binds("Ich call dich morgen an", Reach.ALL)
def separable_verb(paired: PairedTree) -> Bonds:
    """A verb and the particle that stands at the end of its clause switch together."""
    return separable_verbs(paired)


@binds("der health Gesundheitsminister", Reach.ALL)
def compound(paired: PairedTree) -> Bonds:
    """Where one word of the translation is several in English, they all switch together."""
    if usage(paired.languages[TRANSLATION]).joins_compounds:
        yield from paired.doubts


@refuses_switch("ein red Auto; Film boring, for sıkıcıydı")
def inflected_modifier(switch: Switch, paired: PairedTree) -> bool:
    """An adjective or adverb does not switch alone if its ending does the grammar's work."""
    habits, head = usage(paired.languages[TRANSLATION]), switch.head
    if switch.kind is not Kind.WORDS or head.upos in _NOMINAL:
        return False
    is_attributive = is_modifier(head) and head.governor and head.governor.upos in _NOMINAL
    endings = habits.agreement_endings if is_attributive else habits.predicate_endings
    return switch.translation[-1].lower.endswith(endings)
