"""Tells which projected dependency trees are too unlike their language to learn from."""

from cmtrees.converters.lifting import lift_arcs
from cmtrees.generators.dependencies.conventions.tokens import head_numbers
from cmtrees.generators.dependencies.conventions.verbs import is_known_verb, looks_verbal
from cmtrees.generators.styles.drafts import Draft, DraftWord
from cmtrees.languages.language import Language, Role

_BEFORE_A_FINAL_HEAD = frozenset(
    "amod det nummod nmod nmod:poss compound obj iobj obl xcomp".split()
)
_WORDS_A_FAULT = 14


def _is_unlikely(word: DraftWord, precedes: bool, language: Language) -> bool:
    head = word.head
    if word.language != language.code or head is None:
        return False
    has_own_head = head.language == language.code
    if Role.ADPOSITION not in language.lean_left:
        if word.relation in ("case", "det", "mark", "cc", "aux"):
            return not precedes
        return word.relation == "compound" and has_own_head
    if word.upos == "VERB" and language.verbs:
        return not (is_known_verb(word.form, language) or looks_verbal(word.form, language))
    if word.relation == "aux" and has_own_head:
        return head.upos not in ("VERB", "AUX") and word.form not in language.copulas
    if word.relation in ("case", "cop"):
        return precedes
    return word.relation in _BEFORE_A_FINAL_HEAD and has_own_head and not precedes


def is_fit(draft: Draft, language: Language) -> bool:
    """Ask before any romanising. A long sentence may have a fault, or few would be left."""
    heads = head_numbers(list(draft))
    faults = sum(
        word.relation == "dep"
        or (head != lifted and word.upos != "PUNCT")
        or _is_unlikely(word, number < head, language)
        for number, (word, head, lifted) in enumerate(
            zip(draft, heads, lift_arcs(heads), strict=True), 1
        )
    )
    return faults <= len(draft) // _WORDS_A_FAULT
