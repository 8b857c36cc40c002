"""Rules for two neighbouring words that make one verb, where the inflected word comes second."""

from itertools import pairwise

from cmtrees.generators.dependencies.conventions.tokens import EditableTree, EditableWord, promote
from cmtrees.languages.language import Language


def mend_verbs(sentence: EditableTree, language: Language) -> None:
    neighbours = list(pairwise(word for word in sentence if word.upos != "PART"))
    for first, second in neighbours:
        if second.language != language.code or second.upos not in ("VERB", "AUX"):
            continue
        if first.upos != "VERB" or is_known_verb(first.lower, language):
            vector_verbs(sentence, first, second, language)
        elif not light_verb_heads(sentence, first, second, language):
            noun_before_copula(first, second, language)
    for first, second in neighbours:
        change_of_state(sentence, first, second, language)


def is_known_verb(form: str, language: Language) -> bool:
    return form in language.verb_forms or form in language.copulas


def looks_verbal(form: str, language: Language) -> bool:
    rule = language.conventions.noun_before_copula
    has_ending = rule is not None and form.endswith(rule.verb_endings)
    return has_ending and language.conventions.tag_of(form) is None


def light_verb_heads(
    sentence: EditableTree, first: EditableWord, second: EditableWord, language: Language
) -> bool:
    """In "help did", the light verb heads the clause, and the other word is its compound."""
    if (rule := language.conventions.light_verb_heads) is None:
        return False
    is_own = first.language == language.code
    light_verbs = language.verb_forms if is_own else rule.after_borrowed
    if second.lower not in light_verbs or second.lower in rule.never:
        return False
    promote(sentence, second, first, "compound")
    first.upos, second.upos = "NOUN" if is_own else first.upos, "VERB"
    return True


def noun_before_copula(first: EditableWord, second: EditableWord, language: Language) -> None:
    """In "hope is", for "hopes", a word with no verb's ending is a noun."""
    if language.conventions.noun_before_copula is None or first.language != language.code:
        return
    if second.lower in language.copulas and not looks_verbal(first.lower, language):
        first.upos = "NOUN"
        second.relation = "cop" if second.head is first else second.relation


def vector_verbs(
    sentence: EditableTree, first: EditableWord, second: EditableWord, language: Language
) -> None:
    """In "exit came" and "to-go fell", a verb after a stem or an infinitive is its auxiliary."""
    rule = language.conventions.vector_verbs
    if rule is None or first.language != language.code or first.upos == "AUX":
        return
    is_stem = first.lower in language.verbs and first.lower not in rule.not_stems
    is_infinitive = first.upos == "VERB" and first.lower.endswith(rule.infinitive_endings)
    helps_infinitive = second.lower in rule.after_infinitive or second.lower in language.copulas
    if (is_stem and second.lower in rule.after_stem) or (is_infinitive and helps_infinitive):
        promote(sentence, first, second, "aux")
        first.upos, second.upos = "VERB", "AUX"


def change_of_state(
    sentence: EditableTree, first: EditableWord, second: EditableWord, language: Language
) -> None:
    """In "ready be went", for "became ready", the copula is the main verb."""
    rule = language.conventions.change_of_state
    if rule is None or first.lower not in rule.forms or second.lower not in rule.before:
        return
    if first.relation in ("cop", "aux") and first.head is not None and first.head.upos != "VERB":
        promote(sentence, first, first.head, "xcomp")
        promote(sentence, first, second, "aux")
        first.upos, second.upos = "VERB", "AUX"
