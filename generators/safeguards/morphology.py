"""Grammar that one language writes inside a word, or in two pieces, and English does not."""

from cmtrees.generators.projection.neighbours import separable_verbs
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree
from cmtrees.generators.safeguards.safeguard import Bonds, Needs, Reach, binds, refuses_switch
from cmtrees.generators.theories.switches import Kind, Switch
from cmtrees.generators.words.affixes import affixes
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_NOMINAL = ("NOUN", "PROPN", "NUM", "PRON")
_CLAUSES = ("SBAR", "S", "VP", "ADJP")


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


@binds("die Unterstützung a lot of people; a şeyler")
def case_in_phrase(paired: PairedTree) -> Bonds:
    """Where a noun phrase shows its own case, an English article or "of" brings its noun."""
    for word in paired.words[ENGLISH] if usage(paired.languages[TRANSLATION]).marks_case else ():
        if (noun := word.governor) and word.role is Role.DETERMINER and word.is_linked:
            yield Needs(noun, word)
        elif noun and word.role is Role.ADPOSITION and not word.is_linked:
            yield word, noun


@refuses_switch("Bolivia Vertreter, for Boliviens")
def lost_genitive(switch: Switch, paired: PairedTree) -> bool:
    """A possessor does not switch alone if only its own form shows what it is."""
    language = paired.languages[TRANSLATION]
    if not usage(language).marks_case or affixes(language):
        return False
    before, marker = (words[0].neighbour(-1) for words in switch.sides)
    after = switch.english[-1].neighbour(1)
    if after and after.tag == "POS" and not after.match:
        return True
    is_bare = not marker or marker.role is Role.CONTENT
    return bool(is_bare and before and before.lower == "of" and not before.match)


@binds("who he met in 2013 yapımcıya")
def marked_clause(paired: PairedTree) -> Bonds:
    """A clause that the translation marks and puts before its head stays with that head."""
    for verb in paired.words[ENGLISH] if usage(paired.languages[TRANSLATION]).marks_clauses else ():
        above = verb.governor
        if above and verb.phrase in _CLAUSES and verb.position > above.position:
            ours, theirs = (word.leaf.words[TRANSLATION] for word in (verb, above))
            if not (ours and theirs) or ours[0].position < theirs[0].position:
                yield verb, above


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
    is_attributive = head.is_modifier and head.governor and head.governor.upos in _NOMINAL
    endings = habits.agreement_endings if is_attributive else habits.predicate_endings
    return switch.translation[-1].lower.endswith(endings)
