"""Whatever bilinguals are seen to do: a frame for each stretch, with insertions of every kind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.safeguards.guards import Guards
from cmtrees.generators.theories.borrowing import borrowed_verbs, singulars
from cmtrees.generators.theories.inflecting import with_affixes
from cmtrees.generators.theories.insertions import compounds, insertion, islands, moved
from cmtrees.generators.theories.markers import markers
from cmtrees.generators.theories.switches import Kind, Switch, exchange
from cmtrees.generators.theories.theory import Theory
from cmtrees.generators.theories.turns import find_turns
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role


class Natural(Theory):
    name = "natural"

    def __init__(self, guards: Guards, frames: Sequence[int]) -> None:
        super().__init__(guards)
        paired, self.frames = self.paired, frames
        self.turns = list(filter(guards.allow_turn, find_turns(paired)))
        loose = usage(paired.languages[TRANSLATION]).loose_insertions
        found = [
            *((Kind.WORDS, one) for one in compounds(paired, loose=loose)),
            *((Kind.MARKER, one) for one in markers(paired)),
            *((Kind.PHRASE, one) for one in islands(paired)),
        ]
        switches = [
            exchange(kind, frame, *one) if kind is Kind.PHRASE else insertion(kind, frame, one)
            for kind, one in found
            for frame in (TRANSLATION, ENGLISH)
        ]
        switches += borrowed_verbs(paired, freely=True)
        allowed = list(filter(guards.allow_switch, [*switches, *singulars(switches, paired)]))
        self.switches = [*with_affixes(allowed, paired), *_default_genders(allowed, paired)]

    def rule_against(self, word: Token) -> str:
        if word.upos == "VERB":
            return (
                "a verb stands in the order and the language of its clause, "
                "unless it is bare and a verb such as “do” carries its ending"
            )
        return (
            "each stretch of a sentence takes its word order and its grammatical words from one "
            "language, and the other's words only replace their translations"
        )


def _default_genders(switches: Sequence[Switch], paired: PairedTree) -> Iterator[Switch]:
    """English nouns have no gender, so people often give them the default determiner."""
    defaults = usage(paired.languages[TRANSLATION]).default_gender
    female = usage(paired.languages[ENGLISH]).female_nouns
    for switch in switches if defaults else ():
        if switch.kind is Kind.WORDS and switch.frame == TRANSLATION and switch.start:
            before = paired.words[TRANSLATION][switch.start - 1]
            is_noun = switch.head.upos == "NOUN" and before.role is Role.DETERMINER
            is_noun = is_noun and switch.head.lower not in female
            if is_noun and before.lower in defaults and not _is_agreed_with(switch, paired):
                form = defaults[before.lower]
                said = moved(before, before.leaf, form.title() if before.form.istitle() else form)
                said.feats = (
                    re.sub(r"Gender=\w+\|?", "", before.analysis.feats) if before.analysis else None
                )
                yield replace(switch, start=switch.start - 1, said=[said, *switch.said])


def _is_agreed_with(switch: Switch, paired: PairedTree) -> bool:
    """Whether more than its determiner may show the noun's gender, or contract with that."""
    words, language = paired.words[TRANSLATION], paired.languages[TRANSLATION]
    before = words[max(switch.start - 2, 0)]
    contracts = any(one.startswith(before.lower) for one in language.contractions)
    return (
        (contracts and before.role is Role.ADPOSITION)
        or before.role is Role.QUANTIFIER
        or any(word.upos in ("ADJ", "AUX") for word in words[switch.end : switch.end + 2])
    )
