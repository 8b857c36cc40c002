"""A Universal Dependencies tree for a translation that has none, from the English one.

Only meaningful words take their heads across the links. Function words find theirs on their own
side, by their role and the way they lean, since their links are few and often wrong.
"""

from collections.abc import Callable
from itertools import pairwise

from cmtrees.core.dependencies import DependencyTree
from cmtrees.generators.dependencies.arcs import FUNCTIONAL, Arcs
from cmtrees.generators.projection.neighbours import separable_verbs
from cmtrees.generators.projection.paired import TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.theories.borrowing import is_verb_form
from cmtrees.languages.language import Role

_ATTACHING = MEANINGFUL - {Role.NEGATION} | {Role.RELATIVE}
_NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_MODIFIERS = frozenset({"amod", "advmod", "compound", "det", "flat", "nmod:poss", "nummod"})
_BEST_HEIRS = ("xcomp", "ccomp", "obj", "nmod", "compound", "conj", "obl", "amod", "nsubj")


class Projector:
    """Its `arcs` are the result."""

    def __init__(self, paired: PairedTree, tree: DependencyTree) -> None:
        self.english, self.words = paired.words
        self.language = paired.languages[TRANSLATION]
        self.head_final = (
            self.language.modifiers_first or Role.ADPOSITION in self.language.lean_left
        )
        self.arcs = arcs = Arcs()
        arcs.add(self.english, tree)
        arcs.upos.update({word: word.upos for word in self.words})
        self.sources: dict[Token, Token] = {}
        for sides in paired.matches:
            self.match(*sides)
        self.promote_light_verbs()
        self.find_missing_heads()
        self.copy_arcs()
        for particle, verb in separable_verbs(paired):
            self.attach(particle, verb, "compound:prt")
        loose = [word for word in self.words if word not in arcs.heads]
        for word in loose:
            if self.can_head(word):
                self.attach_loose(word)
        for word in loose:
            if word not in arcs.heads and word.role is not Role.PUNCTUATION:
                self.attach_function_word(word)
        self.mend_relations()
        self.raise_classifiers()

    def attach(self, word: Token, head: Token | None, relation: str) -> bool:
        """Make an arc, unless it has no head or would close a cycle."""
        if head is None or head is word or word in self.arcs.ancestors(head):
            return False
        self.arcs.heads[word], self.arcs.relations[word] = head, relation
        return True

    def match(self, english: list[Token], words: list[Token]) -> None:
        arcs = self.arcs
        source = arcs.top(english)
        self.sources.update(dict.fromkeys(words, source))
        meaningful = [word for word in words if word.role in _ATTACHING]
        if not meaningful or arcs.relation(source) in FUNCTIONAL:
            return
        anchor = meaningful[-1 if self.head_final and source.upos != "PROPN" else 0]
        arcs.counterparts.update(dict.fromkeys(english, anchor))
        arcs.pair_up(source, anchor)
        if anchor.role is Role.CONTENT and anchor.upos == source.upos:
            arcs.upos[anchor] = "NOUN" if arcs.upos[source] == "X" else arcs.upos[source]
        for word in meaningful:
            self.attach(word, anchor, "flat" if source.upos == "PROPN" else "compound")

    def scan(self, word: Token, step: int, wanted: Callable[[Token], bool]) -> Token | None:
        start = word.position + step
        found = self.words[start::step] if start >= 0 else ()
        return next(filter(wanted, found), None)

    def nearest(self, word: Token, step: int, wanted: Callable[[Token], bool]) -> Token | None:
        return self.scan(word, step, wanted) or self.scan(word, -step, wanted)

    def is_main_verb(self, word: Token) -> bool:
        return self.arcs.upos[word] == "VERB"

    def can_head(self, word: Token) -> bool:
        """Whether a word is more than a function word; a copula is not, unless it has its arc."""
        if self.arcs.upos[word] == "AUX":
            return word in self.arcs.counterparts
        return word.role in _ATTACHING or self.is_main_verb(word)

    def is_noun(self, word: Token) -> bool:
        return self.arcs.upos[word] in _NOUNS

    def promote_light_verbs(self) -> None:
        """In "offer will-do" the light verb heads the clause, with the other word as compound."""
        arcs = self.arcs
        for word in self.words:
            if word.role is not Role.LIGHT_VERB:
                continue
            host = self.scan(
                word, -1, lambda other: other.role not in (Role.NEGATION, Role.PARTICLE)
            )
            if host is None:
                continue
            if host.role is Role.LIGHT_VERB or is_verb_form(host.lower, self.language):
                arcs.upos[word] = "AUX"
            elif host.role is Role.CONTENT:
                source = arcs.counterparts.get(host)
                heads_clause = source is not None and any(
                    arcs.heads[other] is source and arcs.relations[other] in ("cop", "mark")
                    for other in self.english
                )
                if source is None or arcs.upos[source] == "VERB" or heads_clause:
                    if arcs.upos[host] == "VERB":
                        adjective = host.lower.endswith(self.language.endings.get("ADJ", ()))
                        arcs.upos[host] = "ADJ" if adjective else "NOUN"
                    if source is not None:
                        arcs.pair_up(source, word)
                    self.attach(host, word, "compound")

    def find_missing_heads(self) -> None:
        """Give an unlinked English head an unlinked word of its kind near its dependents."""
        arcs = self.arcs
        places: dict[Token, list[int]] = {}
        for word in self.english:
            head, counterpart = arcs.heads[word], arcs.counterparts.get(word)
            if head is not None and counterpart is not None and head not in arcs.counterparts:
                places.setdefault(head, []).append(counterpart.position)
        for head, positions in places.items():
            is_verb = arcs.upos[head] == "VERB"
            centre = max(positions) + 1 if self.head_final else sum(positions) / len(positions)
            free = [
                (abs(word.position - centre), word.position)
                for word in self.words
                if word not in arcs.counterparts
                and word not in arcs.heads
                and word.role in (Role.CONTENT, Role.LIGHT_VERB)
                and (self.is_main_verb(word) if is_verb else self.is_noun(word))
            ]
            if free and min(free)[0] <= (6 if is_verb else 3):
                arcs.pair_up(head, self.words[min(free)[1]])

    def copy_arcs(self) -> None:
        arcs = self.arcs
        stand_ins = {word: arcs.counterparts.get(word) for word in self.english}
        dependents: dict[Token | None, list[Token]] = {}
        for word in self.english:
            dependents.setdefault(arcs.heads[word], []).append(word)
        top_down = list(dependents[None])
        for word in top_down:
            top_down += dependents.get(word, ())
        # A head with no counterpart leaves its place to one of its dependents.
        for word in reversed(top_down):
            heirs = [other for other in dependents.get(word, ()) if stand_ins[other]]
            if stand_ins[word] is None and heirs:
                stand_ins[word] = stand_ins[min(heirs, key=self.heir_rank)]
        self.root = stand_ins[top_down[0]] or next(
            (word for word in self.words if word.role in _ATTACHING), self.words[0]
        )
        arcs.heads[self.root], arcs.relations[self.root] = None, "root"
        for word in top_down[1:]:
            target, head = stand_ins[word], arcs.heads[word]
            if target is not None and target not in arcs.heads and head is not None:
                self.attach(target, stand_ins[head], arcs.relations[word])

    def heir_rank(self, word: Token) -> int:
        relation = self.arcs.relation(word)
        return _BEST_HEIRS.index(relation) if relation in _BEST_HEIRS else len(_BEST_HEIRS)

    def marker(self, word: Token) -> Token | None:
        """The adposition that marks a word, if one is beside it."""
        step = 1 if self.head_final else -1
        passed = (Role.DETERMINER, Role.POSSESSIVE, Role.PARTICLE)
        other = self.scan(word, step, lambda other: other.role not in passed)
        return other if other is not None and other.role is Role.ADPOSITION else None

    def attach_loose(self, word: Token) -> None:
        """Attach a meaningful word that has no link, by its part of speech and its neighbours."""
        upos, to_head = self.arcs.upos[word], 1 if self.head_final else -1
        marker = self.marker(word)
        beside = word.neighbour(to_head)
        head: Token | None
        if word.role in (Role.POSSESSIVE, Role.QUANTIFIER) or upos == "NUM":
            relation = {"NUM": "nummod", "PRON": "nmod:poss"}.get(upos, "det")
            head = self.noun_head(word)
        elif upos == "ADJ":
            relation, head = "amod", self.nearest(word, to_head, self.is_noun)
        elif upos == "VERB":
            relation = "advcl" if marker else "xcomp"
            head = self.nearest(word, to_head, self.is_main_verb)
        elif upos == "ADV":
            after = word.neighbour(1)
            modifies = after is not None and self.arcs.upos[after] in ("ADJ", "ADV", "NUM")
            relation = "advmod"
            head = after if modifies else self.nearest(word, 1, self.is_main_verb)
        elif marker is not None and marker.lower in self.language.genitives:
            relation, head = "nmod", self.nearest(word, to_head, self.is_noun)
        elif upos != "PRON" and marker is None and beside is not None and self.is_noun(beside):
            relation, head = "compound", beside
        else:
            relation = "obl" if marker else "nsubj" if upos == "PRON" else "obj"
            if word.role is Role.CLITIC:
                relation = "obj"
            head = self.nearest(word, 1 if upos == "PRON" else to_head, self.is_main_verb)
        if not self.attach(word, head, relation):
            self.attach(word, self.root, "dep")

    def noun_head(self, word: Token) -> Token | None:
        """The head of the phrase that starts after a word."""
        head = self.scan(word, 1, self.can_head)
        while head is not None and self.arcs.relations.get(head) in _MODIFIERS:
            above = self.arcs.heads[head]
            if above is None or above.position < head.position or self.is_main_verb(above):
                break
            head = above
        return head

    def phrase_head(self, word: Token, step: int) -> Token | None:
        """The head of the largest phrase that lies wholly on one side of a word."""
        head = self.scan(word, step, self.can_head)
        if head is not None:
            for above in self.arcs.ancestors(head):
                if (above.position - word.position) * step < 0:
                    break
                head = above
        return head

    def linked_head(self, word: Token) -> Token | None:
        """The counterpart of the head of a function word's English link."""
        source = self.sources.get(word)
        head = self.arcs.heads[source] if source is not None else None
        return self.arcs.counterparts.get(head) if head is not None else None

    def attach_function_word(self, word: Token) -> None:
        arcs, role, step = self.arcs, word.role, -1 if word.leans_left else 1
        host = self.nearest(word, step, self.can_head)
        before = word.neighbour(-1)
        head: Token | None
        if role is Role.ADPOSITION:
            head = host if word.leans_left else self.noun_head(word)
            if word.leans_left and head is not None and arcs.relations.get(head) == "flat":
                head = arcs.heads[head]
            relation = "mark" if head is not None and self.is_main_verb(head) else "case"
            if before is not None and before.role is Role.ADPOSITION:
                is_later = arcs.relations.get(before) == "fixed"
                head, relation = arcs.heads[before] if is_later else before, "fixed"
        elif role is Role.DETERMINER:
            head, relation = self.noun_head(word), "det"
        elif arcs.upos[word] == "AUX":
            head, relation = host, "aux"
            if host is not None and not self.is_main_verb(host):
                head = self.linked_head(word) or (host if word.leans_left else self.noun_head(word))
                is_verb = head is not None and self.is_main_verb(head)
                relation = "cop" if word.lower in self.language.copulas and not is_verb else "aux"
        elif role in (Role.CONJUNCTION, Role.SUBORDINATOR):
            head = self.linked_head(word)
            if head is None or head.position < word.position:
                head = self.phrase_head(word, 1)
            relation = "cc" if role is Role.CONJUNCTION else "mark"
        elif role is Role.NEGATION:
            head, relation = self.linked_head(word), "advmod"
            head = head or self.nearest(word, 1, self.is_main_verb)
        else:
            head, relation = host, "expl" if role is Role.REFLEXIVE else "advmod"
        if not self.attach(word, head, relation):
            self.attach(word, self.root, "dep")

    def raise_classifiers(self) -> None:
        """A measure word stands between its numeral and the noun that they count."""
        arcs = self.arcs
        for counter, word in pairwise(self.words):
            if word.lower not in self.language.classifiers or counter is self.root:
                continue
            if arcs.upos[counter] not in ("NUM", "DET"):
                continue
            head, relation = arcs.heads.get(counter), arcs.relations.get(counter)
            if word not in arcs.counterparts and word is not self.root:
                arcs.upos[word] = "NOUN"
                self.attach(
                    word, head, "clf" if relation in ("nummod", "det") else relation or "dep"
                )
            self.attach(counter, word, "nummod" if arcs.upos[counter] == "NUM" else "det")

    def mend_relations(self) -> None:
        """English compounds and objects become modifiers where the translation marks them."""
        arcs = self.arcs
        for word in self.words:
            marked = arcs.heads.get(word)
            if marked is None or arcs.relations[word] != "case":
                continue
            if arcs.relations.get(marked) in ("amod", "compound", "flat"):
                arcs.relations[marked] = "nmod"
                arcs.upos[marked] = "NOUN" if arcs.upos[marked] == "ADJ" else arcs.upos[marked]
