"""The dependency tree of a mixed sentence, from the trees of its two sides."""

from collections.abc import Sequence

from cmtrees.core.dependencies import DependencyTree, Word, find_cycle
from cmtrees.core.word_languages import language_misc, mixed_misc
from cmtrees.generators.dependencies.arcs import Arcs
from cmtrees.generators.dependencies.conventions import follow_conventions
from cmtrees.generators.dependencies.conventions.tokens import EditableWord, head_numbers
from cmtrees.generators.dependencies.ud_rules import mend_arcs
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.languages.language import Role


def mixed_dependencies(
    paired: PairedTree, arcs: Arcs, words: Sequence[Token], forms: Sequence[str]
) -> DependencyTree:
    """A word keeps its own side's head, or takes that head's counterpart if it has switched."""
    originals = [_original(word) for word in words]
    ids = {word: number for number, word in enumerate(originals, 1)}
    # A borrowed verb leaves its place in the tree to its light verb.
    borrowed = {
        word: light
        for word in originals
        if word.side == ENGLISH and (light := arcs.counterparts.get(word)) in ids and light
    }

    def present(word: Token | None) -> Token | None:
        word = borrowed.get(word, word) if word else None
        if word is None or word in ids:
            return word
        other = arcs.counterparts.get(word)
        return borrowed.get(other, other) if other in ids and other else None

    def arc(word: Token) -> tuple[int, str]:
        if word in borrowed:
            return ids[borrowed[word]], "compound"
        own_head, source = arcs.heads.get(word), word
        replaced = arcs.counterparts.get(word)
        if own_head not in ids and replaced is not None and arcs.heads.get(replaced) in ids:
            source = replaced  # it stands in a frame of the other side, which says what it does
        for ancestor in arcs.ancestors(source):
            if (head := present(ancestor)) is not None and head is not word:
                return ids[head], arcs.relations[source]
        return 0, "root"

    upos = [arcs.upos[word] for word in originals]
    heads, relations = map(list, zip(*map(arc, originals), strict=True))
    marks = [n for n, tag in enumerate(upos) if tag == "PUNCT"]
    _make_one_tree(heads, relations, marks, originals)
    mend_arcs(heads, relations, upos)
    upos = ["VERB" if word.position < 0 else tag for word, tag in zip(words, upos, strict=True)]
    sentence = list(map(EditableWord, (word.form for word in words), upos, relations))
    for editable, word, head in zip(sentence, words, heads, strict=True):
        editable.head = sentence[head - 1] if head else None
        editable.language = paired.languages[word.side].code if word.has_language else None
    for language in paired.languages:
        follow_conventions(sentence, language)

    heads, relations = head_numbers(sentence), [word.relation for word in sentence]
    mend_arcs(heads, relations, [word.upos for word in sentence])
    _attach_punctuation(heads, relations, marks, heads.index(0) + 1, words)
    rows, frame = [], paired.languages[TRANSLATION].code
    for one, word, form, head, relation in zip(
        sentence, words, forms, heads, relations, strict=True
    ):
        misc = mixed_misc(frame, form, word.parts) if word.parts else language_misc(one.language)
        rows.append(Word(form, upos=one.upos, head=head, deprel=relation, misc=misc))
    return DependencyTree(tuple(rows))


def _original(word: Token) -> Token:
    return word.leaf.words[word.side][0] if word.position < 0 else word.sentence[word.position]


def _make_one_tree(
    heads: list[int], relations: list[str], marks: list[int], words: Sequence[Token]
) -> None:
    """Leave one root and no cycle, and no word under a punctuation mark."""
    punctuation = {index + 1 for index in marks} if len(marks) < len(heads) else set()
    for index, head in enumerate(heads):
        if head in punctuation or index + 1 in punctuation:
            heads[index] = 0
    while cycle := find_cycle(heads):
        heads[cycle[0] - 1] = 0
    tops = [n for n, head in enumerate(heads, 1) if not head and n not in punctuation]
    root = max(tops, key=lambda n: (words[n - 1].role is Role.CONTENT, heads.count(n)))
    for index, head in enumerate(heads):
        if not head:
            heads[index] = root
            relations[index] = "dep" if relations[index] == "root" else relations[index]
    heads[root - 1], relations[root - 1] = 0, "root"


def _attach_punctuation(
    heads: list[int], relations: list[str], marks: list[int], root: int, words: Sequence[Token]
) -> None:
    """Attach each mark to the largest phrase beside it, so that its arc crosses no other."""
    others = sorted(set(range(len(heads))) - set(marks))
    for mark in marks if others else ():
        relations[mark] = "punct"
        before = max((index for index in others if index < mark), default=None)
        after = min((index for index in others if index > mark), default=None)
        if before is None or after is None:
            heads[mark] = root
            continue
        left, right = _top(heads, before, mark), _top(heads, after, mark)
        # Of two phrases, the mark sets off the one that depends on the other side.
        right_depends = heads[right] != 0 and (heads[left] == 0 or heads[right] - 1 <= left)
        opens = not words[mark].leans_left
        heads[mark] = (right if right_depends or opens else left) + 1


def _top(heads: list[int], index: int, mark: int) -> int:
    while heads[index] and (heads[index] - 1 < mark) == (index < mark):
        index = heads[index] - 1
    return index
