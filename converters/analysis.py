"""A dependency tree, rearranged where phrase structure sees it otherwise. Places count from 0."""

from bisect import insort
from itertools import pairwise

from cmtrees.converters.lifting import projective
from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.penn_tags import penn_tag

SUBJECTS = ("nsubj", "csubj")
ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos", "vocative", "dislocated", "expl")
NAME_PARTS = ("fixed", "flat", "goeswith", "compound")
FUNCTION_WORDS = ("det", "clf", "case", "mark", "cc", "aux", "cop", "punct")

# The older names are those of UD v1.
_ROLES = {
    "nsubjpass": "nsubj", "csubjpass": "csubj", "auxpass": "aux", "dobj": "obj", "neg": "advmod",
    "mwe": "fixed", "name": "flat", "advcl:relcl": "acl",
}  # fmt: skip
_OF_UPOS = {"ADJ": "ADJP", "ADV": "ADVP", "INTJ": "INTJ", "ADP": "PP"}
_OF_FUNCTION = {"advmod": "ADVP", "amod": "ADJP", "nummod": "QP"}
_LOOSE = ("punct", "cc", "discourse", "advmod", "reparandum")


class Analysis:
    """`roles` are relations without subtypes, with three kinds of conjunct told apart.

    A `conj` is less than a verb phrase, a `verb_conj` shares its subject, and a `clause_conj` is
    a whole clause. A word's `function` is its role, or that of its first conjunct.
    """

    def __init__(self, given: DependencyTree) -> None:
        sentence = projective(given)
        self.words = words = sentence.words
        self.heads = [(word.head or 0) - 1 for word in words]
        self.dependents, top_down = sentence.dependents(), sentence.top_down()
        self.tags = [penn_tag(w, before_head=n < self.heads[n]) for n, w in enumerate(words)]
        self.roles = [_ROLES.get(word.deprel, word.relation) for word in words]
        self.roles[top_down[0]] = "root"
        self.functions = list(self.roles)
        for word in top_down:
            if self.roles[word] == "conj":
                self.functions[word] = self.functions[self.heads[word]]
            elif self.roles[word] == "case" and words[word].head != given.words[word].head:
                self.roles[word] = self.functions[word] = "obl"  # It is stranded.
        for word in reversed(top_down[1:]):
            self._hand_up(word)
        for word in top_down:
            self._find_subjects(word)
            self._find_linkers(word)
            self._sort_conjuncts(word)
            self._raise_outer_copula(word)

    def bottom_up(self) -> list[int]:
        order = [self.heads.index(-1)]
        for word in order:
            order += self.dependents[word]
        return order[::-1]

    def having(self, word: int, *roles: str) -> list[int]:
        return [one for one in self.dependents[word] if self.roles[one] in roles]

    def governs(self, word: int) -> bool:
        return bool(self.dependents[word])

    def is_particle(self, word: int) -> bool:
        """A negation is one, whatever its part of speech."""
        own = self.words[word]
        return own.upos == "PART" or (own.upos == "ADV" and "Polarity" in own.features())

    def is_verb(self, word: int) -> bool:
        return self.words[word].upos in ("VERB", "AUX")

    def verbs(self, word: int) -> list[int]:
        return list(filter(self.is_verb, [word, *self.having(word, "aux", "cop")]))

    def is_clause(self, word: int) -> bool:
        """A verb that serves as a modifier or a noun heads none, unless it has arguments."""
        if self.having(word, *SUBJECTS, "aux", "cop"):
            return True
        is_word = self.functions[word] in (*NAME_PARTS, *FUNCTION_WORDS, "amod")
        has_arguments = bool(self.having(word, "obj", "iobj", "obl", "xcomp", "ccomp"))
        return self.is_verb(word) and (has_arguments or not (is_word or self.having(word, "det")))

    def is_finite(self, word: int) -> bool:
        """A subject says so where there are no features."""
        has_tense = any(self.tags[one] in ("VBD", "VBP", "VBZ", "MD") for one in self.verbs(word))
        return has_tense or bool(self.having(word, *SUBJECTS))

    def is_wh(self, word: int) -> bool:
        """Whether it is a question or relative word, or has one as its determiner or degree."""
        own = (one for one in self.having(word, "det", "nmod", "advmod") if one < word)
        return any(self.tags[one][0] == "W" for one in [word, *own]) and not self.is_clause(word)

    def is_fronted(self, word: int) -> bool:
        """Whether it is such a phrase, and opens its clause."""
        clause = self.heads[word]
        if not (word < clause and self.is_wh(word) and self.is_clause(clause)):
            return False
        return all(self.roles[one] in _LOOSE for one in self.dependents[clause] if one < word)

    def is_in_parentheses(self, word: int) -> bool:
        own = self.dependents[word]
        ends = [self.tags[one] for one in (*own[:1], *own[-1:])]
        return ends == ["-LRB-", "-RRB-"] and own[0] < word < own[-1] and self.heads[word] >= 0

    def category(self, word: int) -> str:
        """The label of the smallest phrase that a word heads, unless that is a VP."""
        upos, function = self.words[word].upos, self.functions[word]
        if upos == "ADP" and function == "compound":
            return "PRT"
        markers = ("det", "case") if upos in ("NOUN", "PROPN") else ("det",)
        if upos not in ("ADV", "ADP") and (function in ARGUMENTS or self.having(word, *markers)):
            return "NP"
        return _OF_FUNCTION.get(function) or _OF_UPOS.get(upos, "NP")

    def _move(self, word: int, head: int) -> None:
        if self.heads[word] >= 0:
            self.dependents[self.heads[word]].remove(word)
        if head >= 0:
            insort(self.dependents[head], word)
        self.heads[word] = head

    def _hand_up(self, word: int) -> None:
        """Marks and conjunctions at a phrase's edge stand outside it."""
        head, own = self.heads[word], self.dependents[word]
        loose = {"punct", "cc"} if self.roles[word] in ("conj", "parataxis") else {"punct"}
        # A postposition after the last conjunct governs them all, if the first has none.
        is_last = self.having(head, "conj")[-1:] == [word] and not self.having(head, "case")
        for end, roles in ((0, loose), (-1, loose | {"case"} if is_last else loose)):
            while own and (own[end] > word) == bool(end) and self.roles[own[end]] in roles:
                if self.is_in_parentheses(word):
                    break
                self._move(own[end], head)

    def _find_subjects(self, word: int) -> None:
        roles, subjects = self.roles, self.having(word, *SUBJECTS)
        # In "there is a book", the expletive has the subject's place.
        for one in self.having(word, "expl"):
            is_clitic = ":" in self.words[one].deprel or "Reflex" in self.words[one].features()
            if one < word < min(subjects, default=word + 1) and not is_clitic:
                roles[one] = "nsubj"
                for subject in subjects:
                    roles[subject] = "obj" if self.is_verb(word) else "advcl"
        # In "let him go", the object is the subject of a small clause.
        for one, after in pairwise([one for one in self.dependents[word] if one > word]):
            marks = {self.tags[mark] for mark in self.having(after, "mark", "case")}
            if (roles[one], roles[after]) == ("obj", "xcomp") and marks <= {"TO"}:
                self._move(one, after)
                roles[one] = "nsubj"

    def _find_linkers(self, word: int) -> None:
        """A marker between an auxiliary and its verb ("voy a ver") opens no clause."""
        before = [one for one in self.having(word, "aux", "mark", *SUBJECTS) if one < word]
        for auxiliary, one in pairwise(before):
            is_linker = (self.roles[auxiliary], self.roles[one]) == ("aux", "mark")
            if is_linker and self.tags[one] != "TO":
                self.roles[one] = "fixed"

    def _sort_conjuncts(self, word: int) -> None:
        outer = (*_LOOSE, "parataxis", "conj")
        inner = [word, *(one for one in self.dependents[word] if self.roles[one] not in outer)]
        for one in self.having(word, "parataxis"):
            if min(inner) < one < max(inner) or self.is_in_parentheses(one):
                self.roles[one] = "discourse"  # It interrupts the clause, and is no equal of it.
        for one in self.having(word, "conj") if self.is_clause(word) else ():
            if not self.is_clause(one):
                self.roles[one] = "clause_conj" if self.is_verb(word) else "conj"
                continue
            marks = [mark for mark in self.having(one, "mark") if self.tags[mark] != "TO"]
            is_whole = marks or self.having(one, *SUBJECTS, "expl", "parataxis")
            is_verb_phrase = self.verbs(word) and self.verbs(one) and not is_whole
            self.roles[one] = "verb_conj" if is_verb_phrase else "clause_conj"

    def _raise_outer_copula(self, word: int) -> None:
        """In "the truth is that we won", the copula heads a clause of its own."""
        own = self.dependents[word]
        subject = next((one for one in own if self.words[one].deprel.endswith(":outer")), word)
        copula = next((one for one in self.having(word, "cop") if subject < one < word), None)
        if copula is None:
            return
        outer = [one for one in own if one < copula]
        for one in outer + [one for one in own[-1:] if one > word and self.roles[one] == "punct"]:
            self._move(one, copula)
        self._move(copula, self.heads[word])
        self._move(word, copula)
        self.roles[copula], self.functions[copula] = self.roles[word], self.functions[word]
        self.roles[word] = self.functions[word] = "ccomp"
