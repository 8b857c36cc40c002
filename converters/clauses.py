"""The phrases of verbs and other predicates: a VP for each verb, then S, then SBAR."""

from cmtrees.converters.analysis import NAME_PARTS, SUBJECTS
from cmtrees.converters.nominals import ABOVE_VERB, Nominal

_COMPLEMENTS = {*NAME_PARTS, "obj", "iobj", "xcomp", "ccomp", "obl", "expl"}
_ADJUNCTS = {"advmod", "advcl", "acl", "nmod", "discourse"}


class Clause(Nominal):
    def grow(self) -> None:
        self._grow_predicate()
        if self.role != "verb_conj" or self.label != "VP":
            self._grow_sentence()
        self.take()

    def _grow_predicate(self) -> None:
        above, above_conjuncts = self.among(*ABOVE_VERB), self.among(*ABOVE_VERB - {"verb_conj"})
        words, is_link = self.words, self.among("verb_conj", "cc", "punct")
        if words.is_verb(self.head):
            self.open("VP")
            # Verbs that stand alone share the complements: "buys and sells cars".
            self.take(self.among("verb_conj"), lambda i: not is_link(i) or words.governs(i))
            self._add_complements()
        else:
            self.grow_phrase()
        while self.waiting("aux", "cop", "mark"):
            self.layer("VP", self._shares_auxiliary, above_conjuncts)
            free = self.reach(until=lambda one: above(one) and not self._is_auxiliary(one))
            if not (auxiliaries := list(filter(self._is_auxiliary, free))):
                break
            self.layer("VP", auxiliaries[:1].__contains__)
            self._add_complements()
        if self.label == "VP":
            self.layer("VP", self.among("verb_conj"), above_conjuncts)
            self._add_complements()

    def _add_complements(self) -> None:
        """An adverb before the verb stays outside, unless it is a particle or a participle's."""
        words, head = self.words, self.head
        is_first_verb = not any(map(self._is_auxiliary, self.sides[0]))

        def wanted(word: int) -> bool:
            if words.roles[word] in _ADJUNCTS and words.words[word].upos != "SYM":
                is_close = words.is_particle(word) or self._is_participle()
                return word > head or (is_close and is_first_verb)
            return words.roles[word] in _COMPLEMENTS

        def until(word: int) -> bool:
            is_pause = word < head and words.tags[word] in (",", ":", "''")
            return words.roles[word] in ABOVE_VERB or is_pause or words.is_fronted(word)

        self.take(wanted, until)

    def _is_participle(self) -> bool:
        return self.role in ("acl", "amod") and not self.words.is_finite(self.head)

    def _is_auxiliary(self, word: int) -> bool:
        if self.words.tags[word] == "TO":
            return self.label == "VP"
        return self.words.roles[word] in ("aux", "cop") and self.words.is_verb(word)

    def _shares_auxiliary(self, word: int) -> bool:
        words = self.words
        is_alike = words.roles[word] == "verb_conj" and words.tags[word] == words.tags[self.head]
        return is_alike and self.label == "VP" and not words.having(word, "aux", "cop", "mark")

    def _grow_sentence(self) -> None:
        words, head = self.words, self.head
        joins = self.among("clause_conj", "verb_conj", "parataxis")
        if self._is_participle() and not (self.waiting() or words.having(head, "mark")):
            return
        self.open(label := self._sentence_label())
        self.take(self.among(*SUBJECTS, "aux", "cop"), words.is_fronted)
        self.take(
            lambda one: words.roles[one] not in ("punct", "cc", "discourse"),
            lambda one: self._is_opener(one) or joins(one),
        )
        if not any(words.having(one, "mark") for one in self.waiting("clause_conj")):
            self.layer("S", joins, self._is_opener)
        if openers := list(filter(self._is_opener, self.waiting())):
            kinds = {words.words[one].upos for one in openers}
            is_gerund = words.tags[head] == "VBG" and not words.is_finite(head)
            is_noun = kinds == {"ADP"} or (kinds == {"SCONJ"} and is_gerund)
            self.layer("SBARQ" if label == "SQ" else "PP" if is_noun else "SBAR", self._is_opener)
        elif self.role in ("ccomp", "acl") and words.is_finite(head) and not self._is_quoted():
            self.take(until=joins)
            self.open("SBAR")
        self.layer("SBAR" if self.label == "SBAR" else "S", joins)

    def _sentence_label(self) -> str:
        words, subjects = self.words, self.waiting(*SUBJECTS)
        is_inverted = self.waiting("aux", "cop") or any(map(words.is_fronted, self.waiting()))
        if is_inverted and any("?" in words.words[one].form for one in self.waiting("punct")):
            return "SQ"
        follows_quotation = min(self.waiting("ccomp"), default=self.head) < self.head
        return "SINV" if follows_quotation and subjects and subjects[0] > self.head else "S"

    def _is_opener(self, word: int) -> bool:
        return self.words.roles[word] in ("mark", "case") or self.words.is_fronted(word)

    def _is_quoted(self) -> bool:
        words, above = self.words, self.words.heads[self.head]
        between = [one for one in words.dependents[above] if above < one < self.head]
        is_set_off = bool(between) and words.roles[between[-1]] == "punct"
        return self.role == "ccomp" and (self.head < above or is_set_off)
