"""Nothing lost, nothing doubled: which words must share a language, under every theory."""

from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from cmtrees.core.language import Role
from cmtrees.generators.english import is_contraction
from cmtrees.generators.paired import BOTH, ENGLISH, TRANSLATION, Node, PairedTree, Word
from cmtrees.generators.roles import MEANINGFUL, QUOTES


class Reason(Enum):
    MEANING = "meaningful words with no link all come from the same side"
    THIN_LINKS = "a loosely translated phrase switches whole"
    DEMAND = "a function word is in the language of the word that demands it"
    VERB_GROUP = "a verb switches with its auxiliaries, negation, pronouns and dependent verbs"
    IDIOM = "a verb and its particle switch together"
    CONTRACTION = "there is no switch inside a contraction"
    HYPHEN = "there is no switch inside a hyphenated word"
    NAME = "there is no switch inside a name"
    OBLIQUE = "an oblique form needs its postposition"
    LONE_WORD = "an adposition or conjunction does not switch alone"
    ORDER = "rule 2: under a node in one language's order, no child has the other's tag"


class Tie(NamedTuple):
    first: Node
    second: Node
    reason: Reason


class Ban(NamedTuple):
    """A choice is ruled out when `choice & mask == value`."""

    mask: int
    value: int
    node: Node
    reason: Reason


_PAIRED_MARKS = QUOTES | set("()[]{}")
_ARGUMENTS = frozenset({"NP", "PP", "S", "SBAR", "D"})
_INFLECTING = (Role.PRONOUN, Role.QUANTIFIER)
_BOUNDARIES = (Role.PUNCTUATION, Role.CONJUNCTION, Role.SUBORDINATOR)
_HOSTS = MEANINGFUL - {Role.NEGATION, Role.CLITIC} | {Role.RELATIVE}
_VERB_HELPERS = (Role.AUXILIARY, Role.LIGHT_VERB, Role.NEGATION, Role.CLITIC, Role.REFLEXIVE)


class Ties:
    """The ties and bans of one paired tree.

    Punctuation binds nothing: each mark in `followers` just takes the side of another node.
    Quotes and brackets (`paired_marks`) all follow the main word, so that they stay balanced.
    """

    def __init__(self, paired: PairedTree) -> None:
        self.ties: list[Tie] = []
        self.bans: list[Ban] = []
        self.followers: list[tuple[Node, Node]] = []
        self.paired_marks = 0
        self._language = paired.languages[TRANSLATION]
        self._english_roles = paired.languages[ENGLISH].function_words
        self._words = paired.words
        self._main = _head_leaf(paired.root)
        unlinked: list[Node] = []
        implied = dict(paired.implied)
        for words in paired.words:
            for word in words:
                if word.role is Role.PUNCTUATION:
                    self._tie_punctuation(word)
                elif word.side == ENGLISH:
                    self._tie_english(word)
                elif word.leaf.side == BOTH:
                    self._tie_linked(word)
                else:
                    self._tie_unlinked(word)
                if word.leaf.side != BOTH and word.role in MEANINGFUL and word not in implied:
                    unlinked.append(word.leaf)
        self.ties += [Tie(*leaves, Reason.MEANING) for leaves in pairwise(unlinked)]
        self._tie_hidden_negation(unlinked)
        for links, reason in (
            (paired.implied, Reason.VERB_GROUP),
            (paired.doubts, Reason.THIN_LINKS),
        ):
            for english, word in links:
                self._tie(english, word, reason)

    def _tie(self, word: Word, other: Word | None, reason: Reason) -> None:
        if other is not None and other.leaf is not word.leaf:
            self.ties.append(Tie(word.leaf, other.leaf, reason))

    def _ban_alone(self, word: Word, *others: Word) -> None:
        """A word may not be the only one in its language among these."""
        rest = sum({other.leaf.bit for other in others})
        if not rest & word.leaf.bit:
            for value in (rest, word.leaf.bit):
                self.bans.append(Ban(rest | word.leaf.bit, value, word.leaf, Reason.LONE_WORD))

    def _tie_hidden_negation(self, unlinked: list[Node]) -> None:
        """Where only one side negates, the other has it inside a word: "not open" is "बंद"."""
        words = [word for leaf in unlinked for word in leaf.words[leaf.side]]
        negations = [word for word in words if word.role is Role.NEGATION]
        if len({word.side for word in negations}) != 1:
            return
        for negation in negations:
            verb = _enclosing_verb(negation.leaf)
            predicates = [
                word
                for word in self._words[ENGLISH]
                if word is verb or (word.governor is verb and word.upos in ("ADJ", "ADV"))
            ]
            neighbours = [self._host(negation, step, across=False) for step in (-1, 1)]
            for other in (*predicates, *neighbours):
                self._tie(negation, other, Reason.THIN_LINKS)

    def _neighbour(self, word: Word, step: int) -> Word | None:
        words, position = self._words[word.side], word.position + step
        return words[position] if 0 <= position < len(words) else None

    def _tie_punctuation(self, word: Word) -> None:
        leaf, parent = word.leaf, word.leaf.parent
        if word.form == "-" and word.side == ENGLISH and word.tag != ":":
            for step in (-1, 1):
                self._tie(word, self._neighbour(word, step), Reason.HYPHEN)
        elif leaf.side == BOTH and (word.side == TRANSLATION or word.leaf.head is not word):
            return
        elif word.form in _PAIRED_MARKS:
            self.followers.append((leaf, self._main))
            self.paired_marks |= leaf.bit
        elif parent is not None:
            self.followers.append((leaf, parent if parent.reordered else _head_leaf(parent)))

    def _tie_english(self, word: Word) -> None:
        role, governor, linked = word.role, word.governor, word.leaf.side == BOTH
        if word.leans_left and is_contraction(word):
            self._tie(word, self._neighbour(word, -1), Reason.CONTRACTION)
        if governor is None:
            return
        if role is Role.CONTENT:
            if word.upos == "PROPN" == governor.upos and self._in_one_name(word, governor):
                self._tie(word, governor, Reason.NAME)
            elif not linked or (governor.leaf.side != BOTH and word.phrase not in _ARGUMENTS):
                self._tie(word, governor, Reason.THIN_LINKS)
            elif governor.is_verb and Role.PARTICLE in self._english_roles.get(word.lower, ()):
                self._tie(word, governor, Reason.IDIOM)
            elif word.tag == "WRB" or (word.is_verb and _leans_on_verb(word, governor)):
                self._tie(word, governor, Reason.VERB_GROUP)
        elif word.tag == "RP":
            self._tie(word, governor, Reason.IDIOM)
        elif role is Role.PRONOUN:
            if not self._is_free_subject(word, governor):
                self._tie(word, governor, Reason.VERB_GROUP)
        elif role in (Role.AUXILIARY, Role.NEGATION, Role.PARTICLE, Role.RELATIVE):
            self._tie(word, governor, Reason.VERB_GROUP)
        elif role in (Role.ADPOSITION, Role.SUBORDINATOR):
            self._tie_english_marker(word, governor)
        elif role is Role.CONJUNCTION:
            conjuncts = [w for step in (-1, 1) if (w := self._host(word, step, across=True))]
            if linked and conjuncts:
                self._ban_alone(word, *conjuncts)
            else:
                for other in (governor, *conjuncts):
                    self._tie(word, other, Reason.THIN_LINKS)
        elif not linked:
            self._tie(word, governor, Reason.THIN_LINKS if role in MEANINGFUL else Reason.DEMAND)
            self._tie(word, self._host(word, 1, across=False), Reason.DEMAND)

    def _tie_english_marker(self, word: Word, marked: Word) -> None:
        """A preposition or complementiser, between the word that it marks and the one above."""
        above = marked.governor
        halves = [
            other
            for step in (-1, 1)
            if (other := self._neighbour(word, step))
            and (other.role, other.governor) == (word.role, marked)
        ]
        for half in halves:
            self._tie(word, half, Reason.DEMAND)
        if word.upos == "PART" or above is None:
            self._tie(word, marked, Reason.DEMAND)
            if word.tag == "POS" and word.leaf.side != BOTH:
                self._tie(word, above, Reason.DEMAND)
        elif word.leaf.side == BOTH:
            self._ban_alone(word, marked, above)
        elif not any(half.leaf.side == BOTH for half in halves):
            self._tie(word, above, Reason.DEMAND)
            if word.role is Role.SUBORDINATOR or not above.is_verb:
                self._tie(word, marked, Reason.DEMAND)

    def _in_one_name(self, word: Word, governor: Word) -> bool:
        first, last = sorted((word.position, governor.position))
        between = self._words[ENGLISH][first + 1 : last]
        return all(other.upos == "PROPN" or other.lower in ("of", "the", "-") for other in between)

    def _is_free_subject(self, word: Word, governor: Word) -> bool:
        translation = word.leaf.words[TRANSLATION]
        if len(translation) != 1 or translation[0].lower not in self._language.free_pronouns:
            return False
        following = self._neighbour(translation[0], 1)
        marked = following is not None and following.role is Role.ADPOSITION
        return word.position < governor.position and not marked

    def _tie_linked(self, word: Word) -> None:
        english = word.leaf.head
        if word.lower in self._language.contractions and english is not None:
            self._tie(word, english.governor, Reason.DEMAND)
        elif word.role in (Role.NEGATION, Role.CLITIC) and english and english.upos != "INTJ":
            self._tie(word, _enclosing_verb(word.leaf), Reason.VERB_GROUP)
        elif word.role in _INFLECTING or word.lower.endswith(self._language.oblique_endings):
            following = self._neighbour(word, 1)
            if following is not None and following.role is Role.ADPOSITION and following.leans_left:
                self._needs(word, following, Reason.OBLIQUE)

    def _needs(self, word: Word, other: Word, reason: Reason) -> None:
        """A word is in the translation's language only if the other is too."""
        if word.leaf is not other.leaf:
            self.bans.append(Ban(word.leaf.bit | other.leaf.bit, word.leaf.bit, word.leaf, reason))

    def _tie_unlinked(self, word: Word) -> None:
        role, step = word.role, -1 if word.leans_left else 1
        host = self._host(word, step, across=True)
        phrase_head = word.leaf.host.head if word.leaf.host else None
        before = len(self.ties)
        if role is Role.CONTENT or role is Role.CONJUNCTION:
            for direction in (-1, 1):
                other = self._host(word, direction, across=role is Role.CONJUNCTION)
                self._tie(word, other, Reason.THIN_LINKS)
        elif role is Role.ADPOSITION:
            self._tie_adposition(word, phrase_head or (host and host.leaf.head), host)
        elif role in _VERB_HELPERS or role is Role.PRONOUN:
            may_modify = Role.DETERMINER in self._language.function_words.get(word.lower, ())
            if role is not Role.PRONOUN or may_modify:
                self._tie(word, host, Reason.VERB_GROUP)
            if role is Role.PRONOUN or not (host and host.leaf.head and host.leaf.head.is_verb):
                self._tie(word, _enclosing_verb(word.leaf), Reason.VERB_GROUP)
        elif role in (Role.SUBORDINATOR, Role.RELATIVE):
            self._tie_subordinator(word, phrase_head, host)
        else:
            reason = Reason.THIN_LINKS if role in MEANINGFUL else Reason.DEMAND
            parent_head = word.leaf.parent.head if word.leaf.parent else None
            in_noun_phrase = parent_head is not None and not parent_head.is_verb
            self._tie(word, host, reason)
            if in_noun_phrase and role is not Role.PARTICLE:
                self._tie(word, parent_head, Reason.DEMAND)
        if len(self.ties) == before and word.leaf.parent is not None:
            self.ties.append(Tie(word.leaf, _head_leaf(word.leaf.parent), Reason.THIN_LINKS))

    def _tie_adposition(self, word: Word, marked: Word | None, host: Word | None) -> None:
        for step in (-1, 1):
            neighbour = self._neighbour(word, step)
            if neighbour is not None and neighbour.role is Role.ADPOSITION:
                self._tie(word, neighbour, Reason.DEMAND)
        if host is not None and host.leaf.side != BOTH:
            self._tie(word, host, Reason.THIN_LINKS)
        elif marked is not None and marked.upos in ("ADJ", "ADV"):
            self._tie(word, marked, Reason.THIN_LINKS)  # "really" is "de verdad", not "verdad"
        elif marked is not None:
            demander = self._demander(word, marked)
            self._tie(word, demander, Reason.DEMAND)
            if marked.is_verb or word.lower in self._language.contractions:
                self._tie(word, marked, Reason.DEMAND)
            elif not demander.is_verb:
                self._needs(marked, word, Reason.DEMAND)

    def _demander(self, adposition: Word, marked: Word) -> Word:
        """The word above a marked one, past any noun that it is a conjunct or an apposition of."""
        passes_nouns = adposition.lower not in self._language.genitives
        while (above := marked.governor) is not None:
            if above.is_verb or marked.phrase != "NP" or not passes_nouns:
                return above
            marked = above
        return marked

    def _tie_subordinator(self, word: Word, clause: Word | None, host: Word | None) -> None:
        if clause is not None and clause.governor is not None and word.role is Role.SUBORDINATOR:
            self._tie(word, clause.governor, Reason.DEMAND)
            self._needs(clause, word, Reason.DEMAND)
            return
        for other in (host, self._host(word, -1, across=True), _enclosing_verb(word.leaf)):
            self._tie(word, other, Reason.THIN_LINKS if other is host else Reason.DEMAND)

    def _host(self, word: Word, step: int, *, across: bool) -> Word | None:
        """The nearest meaningful word in one direction. Unless `across`, the search stops at
        punctuation, a conjunction, or the far end of an adposition's phrase."""
        other = self._neighbour(word, step)
        while other is not None and other.role not in _HOSTS:
            if not across:
                if other.role in _BOUNDARIES:
                    return None
                closes = other.role is Role.ADPOSITION and other.leans_left == (step < 0)
                if closes and other.lower not in self._language.genitives:
                    return None
            other = self._neighbour(other, step)
        return other


def _head_leaf(node: Node) -> Node:
    return node.head.leaf if node.head is not None else node


def _leans_on_verb(verb: Word, governor: Word) -> bool:
    """Whether a verb shares its governor's subject or auxiliary, and so takes its form from it."""
    if verb.phrase == "VP":
        return governor.is_verb
    return verb.phrase == "S" and governor.upos in ("VERB", "AUX", "ADJ") and not is_finite(verb)


def is_finite(verb: Word) -> bool:
    if verb.tag in ("VBD", "VBP", "VBZ"):
        return True
    return any(
        child.label in ("MD", "VBD", "VBP", "VBZ")
        for phrase in verb.leaf.ancestors()
        if phrase.head is verb
        for child in phrase.children
    )


def _enclosing_verb(leaf: Node) -> Word | None:
    head = None
    for node in leaf.ancestors():
        head = node.head
        if head is not None and head.is_verb:
            break
    return head
