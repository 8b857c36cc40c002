"""The phrases of nouns, adjectives and adverbs, and of the adpositions that govern them."""

from cmtrees.converters.analysis import ARGUMENTS, FUNCTION_WORDS, NAME_PARTS, SUBJECTS
from cmtrees.converters.layers import Layers

ABOVE_VERB = {*SUBJECTS, "aux", "cop", "mark", "case", "verb_conj", "clause_conj", "parataxis"}
_INSIDE_NOUN = {*NAME_PARTS, "det", "clf", "amod", "nummod"}
_BESIDE_NOUN = {"nmod", "acl", "appos", "amod"}
_INSIDE_MODIFIER = {*_INSIDE_NOUN, *_BESIDE_NOUN, "obl", "obj", "xcomp", "ccomp"}


class Nominal(Layers):
    def grow(self) -> None:
        if not self.waiting() and self._needs_no_phrase():
            return
        self.grow_phrase()
        self.layer("SBAR", self.among("mark"))
        is_fragment = self.function in ("root", "parataxis", "ccomp", "advcl")
        if is_fragment and self.label != "INTJ" and self.waiting() != self.waiting("punct"):
            self.open("FRAG")
        self.take()

    def grow_phrase(self) -> None:
        words, head = self.words, self.head
        category, outside = words.category(head), self.among(*ABOVE_VERB, "conj")
        is_free_relative = words.is_wh(head) and bool(self.waiting("acl"))
        is_wh = category != "QP" and (is_free_relative or words.is_fronted(head))
        self.open("WH" * is_wh + category)
        if category == "NP":
            self.take(self._is_inside_noun, lambda one: outside(one) and words.tags[one] != "POS")
        else:
            self.take(self._is_inside_modifier, self.among("acl") if is_free_relative else outside)
        if is_free_relative:
            self.layer("SBAR", self.among("acl"), outside)
        self.layer(self.label, self.among(*_BESIDE_NOUN), outside)
        if any(words.having(one, "case") for one in self.waiting("conj")):
            self._add_adposition()
        self._add_conjuncts()
        self.layer(self.label, self.among(*_BESIDE_NOUN, *_INSIDE_NOUN), outside)
        self._add_adposition()

    def _needs_no_phrase(self) -> bool:
        words, head = self.words, self.head
        if self.role in ("root", "nsubj") or words.category(head) == "PRT":
            return False
        if self.function in (*_INSIDE_NOUN, *FUNCTION_WORDS, "expl") or words.tags[head] == "PRP$":
            return True
        is_slight = words.words[head].upos in ("INTJ", "SYM", "PUNCT", "CCONJ", "SCONJ")
        return (is_slight or words.is_particle(head)) and self.function not in ARGUMENTS

    def _is_inside_noun(self, word: int) -> bool:
        words, role = self.words, self.words.roles[word]
        if role == "advmod":
            return word < self.head and not words.is_clause(self.head) and self.role != "root"
        if role == "nmod" and any(words.tags[one] != "POS" for one in words.having(word, "case")):
            return False
        if role == "appos":
            return words.words[word].upos == "PROPN" and word == self.head + 1
        if role in ("nmod", "amod"):
            return word < self.head or not words.governs(word)
        return role in _INSIDE_NOUN or words.tags[word] == "POS"

    def _is_inside_modifier(self, word: int) -> bool:
        """UD also hangs a clause's adverbs and obliques on its predicate: take only the nearest."""
        words, role = self.words, self.words.roles[word]
        if not words.is_clause(self.head):
            return role in _INSIDE_MODIFIER or role == "advmod"
        if role == "advmod":
            return word == self.head - 1 and not words.is_particle(word)
        if role == "obl":
            return self.sides[word > self.head][0] == word
        return role in _INSIDE_MODIFIER

    def _add_conjuncts(self) -> None:
        """Single words are joined in their phrase, and phrases in a new one."""
        words, until = self.words, self.among(*ABOVE_VERB)

        def wanted(word: int) -> bool:
            return words.roles[word] == "conj" or words.words[word].deprel == "cc:preconj"

        are_words = not any(map(words.governs, self.reach(wanted, until)))
        if are_words and all(node.word is not None for node in self.nodes):
            self.take(wanted, until)
        else:
            self.layer(self.label, wanted, until)

    def _add_adposition(self) -> None:
        """That of a subject or object only marks its case, and is adjoined to the noun phrase."""
        tests = self.among("case"), self.among(*ABOVE_VERB - {"case"})
        tags = [self.words.tags[one] for one in self.waiting("case")]
        if self.label == "QP":
            self.take(*tests)
        elif self.function in ("nsubj", "obj", "iobj") or tags == ["POS"]:
            self.layer(self.label, *tests)
        else:
            self.layer("WHPP" if self.label == "WHNP" else "PP", *tests)
