"""The dependency trees of both sides of a pair, and which word stands for which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.generators.projection.paired import TRANSLATION, PairedTree, Token

FUNCTIONAL = frozenset({"aux", "case", "cc", "cop", "mark", "punct"})


@dataclass(slots=True)
class Arcs:
    """`rows` has the other columns of each word that came with an analysis."""

    heads: dict[Token, Token | None] = field(default_factory=dict)
    relations: dict[Token, str] = field(default_factory=dict)
    upos: dict[Token, str] = field(default_factory=dict)
    rows: dict[Token, Word] = field(default_factory=dict)
    counterparts: dict[Token, Token] = field(default_factory=dict)

    def add(self, words: Sequence[Token], tree: DependencyTree) -> None:
        for word, row in zip(words, tree.words, strict=True):
            self.heads[word] = words[row.head - 1] if row.head else None
            self.relations[word] = "dep" if row.deprel == "_" else row.deprel
            self.upos[word] = word.upos if row.upos == "_" else row.upos
            self.rows[word] = row

    def ancestors(self, word: Token) -> Iterator[Token]:
        head = self.heads.get(word)
        while head is not None:
            yield head
            head = self.heads.get(head)

    def relation(self, word: Token) -> str:
        """Without its subtype."""
        return self.relations[word].partition(":")[0]

    def top(self, words: Sequence[Token]) -> Token:
        return next(word for word in words if self.heads[word] not in words)

    def pair_up(self, english: Token, word: Token) -> None:
        self.counterparts[english], self.counterparts[word] = word, english


def analysed_arcs(paired: PairedTree, english: DependencyTree, own: DependencyTree) -> Arcs:
    """For a pair whose translation has its `own` tree."""
    arcs, light_verbs = Arcs(), paired.languages[TRANSLATION].light_verb_forms
    for words, tree in zip(paired.words, (english, own), strict=True):
        arcs.add(words, tree)
    for sources, words in paired.matches:
        arcs.counterparts |= dict.fromkeys(sources, arcs.top(words))
        arcs.counterparts |= dict.fromkeys(words, arcs.top(sources))

    def is_free(word: Token) -> bool:
        other = arcs.counterparts.get(word)
        return other is None or arcs.relation(other) in FUNCTIONAL

    for sources, words in paired.matches:
        # In "offer will-do", it is the light verb that does the English verb's work.
        verb, host = arcs.top(sources), arcs.top(words)
        if (light := arcs.heads[host]) and arcs.upos[verb] == "VERB" == arcs.upos[light]:
            is_light = light.lower in light_verbs and 0 < light.position - host.position < 3
            is_host = arcs.upos[host] != "VERB" and (is_light or arcs.relation(host) == "compound")
            if is_host and is_free(light):
                arcs.pair_up(verb, light)
    # Two heads with no link stand for each other if their dependents do.
    for place in reversed(english.top_down()):
        word = paired.words[0][place]
        if (other := arcs.counterparts.get(word)) and arcs.relation(word) not in FUNCTIONAL:
            head, other_head = arcs.heads[word], arcs.heads[other]
            if head and other_head and arcs.counterparts.keys().isdisjoint((head, other_head)):
                arcs.pair_up(head, other_head)
    return arcs
