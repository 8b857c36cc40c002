"""The dependency tree of a mixed sentence, from the trees of its two sides."""

from collections.abc import Sequence

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.core.validity import with_external_tag
from cmtrees.core.word_languages import language_misc, mixed_misc
from cmtrees.generators.dependencies.arcs import Arcs
from cmtrees.generators.dependencies.conventions import follow_conventions
from cmtrees.generators.dependencies.conventions.tokens import (
    EditableWord,
    head_numbers,
    lasting_misc,
)
from cmtrees.generators.dependencies.mending import SeamMender, make_one_tree
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token

# These say what kind of word it is, more than what its sentence makes of it.
_OF_THE_WORD = frozenset("case cc det discourse mark nmod:poss nummod punct vocative".split())
_ARGUMENTS = frozenset("root nsubj obj iobj obl".split())
# "Unfortunately" stands for "por desgracia", but is no oblique noun.
_OF_ITS_CLASS: dict[tuple[str | None, str], str] = {
    ("ADV", "obl"): "advmod", ("ADV", "nmod"): "advmod", ("NOUN", "amod"): "compound",
}  # fmt: skip
# A negation and a particle may stand between a borrowed verb and its light verb.
_LIGHT_VERB_REACH = 3


class _Sentence:
    """The words of a mixed sentence, as their own sentences have them."""

    def __init__(self, arcs: Arcs, words: Sequence[Token]) -> None:
        self.arcs, self.words = arcs, [_original(word) for word in words]
        self.ids = ids = {word: number for number, word in enumerate(self.words, 1)}
        self.frame = int(2 * sum([word.side for word in words]) >= len(words))
        self.marked = {
            arcs.heads[word] for word in ids if word in arcs.heads and arcs.relation(word) == "case"
        }
        # A borrowed verb leaves its place in the tree to its light verb.
        self.borrowed = {
            word: light
            for word in ids
            if word.side == ENGLISH and (light := arcs.counterparts.get(word)) and light in ids
            if arcs.upos[word] == "VERB" and abs(ids[light] - ids[word]) <= _LIGHT_VERB_REACH
        }

    def present(self, word: Token) -> Token | None:
        """The word itself, or the one that stands for it here."""
        found = word if word in self.ids else self.arcs.counterparts.get(word)
        return self.borrowed.get(found, found) if found and found in self.ids else None

    def source(self, word: Token) -> Token:
        """The word, or the one that it replaces if that side's grammar holds here."""
        heads, other = self.arcs.heads, self.arcs.counterparts.get(word)
        if other is None or other in self.ids or other not in heads:
            return word
        if heads.get(word) in self.ids:
            is_marked = other in self.marked and self.arcs.counterparts.get(other) is word
            return other if is_marked else word
        return other if heads[other] in self.ids or other.side == self.frame else word

    def attach(self) -> tuple[list[int], list[str], set[int]]:
        """Heads and relations, and the places whose arcs are not just as their own trees have them.

        Arcs within one side are laid first, and no other may then close a cycle.
        """
        arcs, ids = self.arcs, self.ids
        heads, relations = (
            [0] * len(self.words),
            [arcs.relations.get(w, "punct") for w in self.words],
        )
        seams = []
        for place, word in enumerate(self.words):
            own = arcs.heads.get(word)
            if light := self.borrowed.get(word):
                heads[place], relations[place] = ids[light], "compound"
            elif own in ids and own not in self.borrowed and self.source(word) is word:
                heads[place] = ids[own]
            else:
                seams.append(place)
        for place in seams:
            word = self.words[place]
            source = below = self.source(word)
            for ancestor in arcs.ancestors(source):
                head = self.present(ancestor)
                if head and not _is_under(heads, ids[head], place + 1):
                    heads[place] = ids[head]
                    break
                # The other side heads this phrase by another word, whose work this one takes over.
                below = ancestor if head else below
            if relations[place] not in _OF_THE_WORD or arcs.relations.get(below) in _ARGUMENTS:
                relations[place] = arcs.relations.get(below, "punct")
            if below is not word and below not in self.marked:
                kind = arcs.upos.get(word), relations[place].partition(":")[0]
                relations[place] = _OF_ITS_CLASS.get(kind, relations[place])
        is_own_root = len(seams) == 1 and arcs.relations.get(self.words[seams[0]]) == "root"
        return heads, relations, set() if is_own_root else set(seams)


def _is_under(heads: Sequence[int], word: int, top: int) -> bool:
    for _ in heads:
        if word in (0, top):
            break
        word = heads[word - 1]
    return word == top


def mixed_dependencies(
    paired: PairedTree, arcs: Arcs, words: Sequence[Token], forms: Sequence[str]
) -> DependencyTree:
    """An arc within one language is that side's, and one across a switch is the frame's there."""
    sentence = _Sentence(arcs, words)
    heads, relations, seams = sentence.attach()
    tags = [
        w.upos if w.position < 0 else arcs.upos[own]
        for w, own in zip(words, sentence.words, strict=True)
    ]
    codes = [paired.languages[w.side].code if w.has_language else None for w in words]
    make_one_tree(heads, relations, tags)
    trees = paired.pair.dependencies, paired.pair.translation_dependencies
    if trees[TRANSLATION] is None:
        heads, relations, tags = _by_conventions(paired, words, heads, relations, tags)
    mender = SeamMender(heads, relations, tags, seams, [word.leans_left for word in words])
    # A side that stands whole keeps the tree that it was given.
    if seams or sentence.words != paired.words[words[0].side] or trees[TRANSLATION] is None:
        mender.mend()
    rows, frame = [], paired.languages[TRANSLATION].code
    for place, (word, own, form) in enumerate(zip(words, sentence.words, forms, strict=True)):
        row, relation = arcs.rows.get(own, Word("")), relations[place]
        # A mixed word counts as one of the translation, whose ending it has.
        side = TRANSLATION if word.parts else word.side
        if relation != row.deprel or side != own.side:
            relation = paired.languages[side].conventions.own_relation(relation)
        feats = row.feats if word.feats is None else word.feats
        if row.form and (seams or "ExtPos" not in feats):
            feats = with_external_tag(feats, mender.external_tag(place))
        # A treebank may mark a title or a quotation as another language's.
        is_foreign = row.language not in (None, paired.languages[own.side].code)
        is_read = (tree := trees[own.side]) and tree.line
        code = row.language if is_foreign and is_read else codes[place]
        misc = mixed_misc(frame, form, word.parts) if word.parts else language_misc(code)
        tagged = word.lemma or row.lemma, tags[place], row.xpos if word.feats is None else "_"
        misc = lasting_misc(misc, row, form)
        rows.append(Word(form, *tagged, feats, heads[place], relation, "_", misc))
    return DependencyTree(tuple(rows))


def _original(word: Token) -> Token:
    return word.leaf.words[word.side][0] if word.position < 0 else word.sentence[word.position]


def _by_conventions(
    paired: PairedTree,
    words: Sequence[Token],
    heads: list[int],
    relations: list[str],
    tags: list[str],
) -> tuple[list[int], list[str], list[str]]:
    sentence = list(map(EditableWord, (word.form for word in words), tags, relations))
    for editable, word, head in zip(sentence, words, heads, strict=True):
        editable.head = sentence[head - 1] if head else None
        editable.language = paired.languages[word.side].code if word.has_language else None
    follow_conventions(sentence, paired.languages[TRANSLATION])
    return head_numbers(sentence), [w.relation for w in sentence], [w.upos for w in sentence]
