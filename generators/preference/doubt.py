"""How much the links leave in doubt about a move, so that a sample can favour the sure ones."""

from functools import cache
from math import log

from cmtrees.generators.preference.cues import word_key
from cmtrees.generators.preference.lexicon import load_lexicon
from cmtrees.generators.preference.model import trained_file
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.switches import Kind, Move, Switch, Turn
from cmtrees.generators.words.lemmas import lemma
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Language, Role

# In nats, before the sample is sharpened.
_OTHER_SENSE = 1.5
_UNLINKED = 0.7
_INSIDE_A_CLAUSE = 1.0
_STEM = 4


def doubt(move: Move, paired: PairedTree) -> float:
    if isinstance(move, Turn):
        gap = [w for words, a, b in zip(paired.words, *move.gap, strict=True) for w in words[a:b]]
        return _INSIDE_A_CLAUSE * (not move.opens_clause) + _UNLINKED * sum(w.is_loose for w in gap)
    inside = sum([word.is_loose for words in move.sides for word in words])
    beside = [w[end].neighbour(step) for w in move.sides for end, step in ((0, -1), (-1, 1))]
    found = _UNLINKED * sum([word.is_loose for word in beside if word])
    language = paired.languages[TRANSLATION]
    if move.kind is Kind.PHRASE:
        # Inside a phrase the words fit each other, so it is mainly its head that must fit.
        return found + _UNLINKED * min(inside / 2, 2) + _of_link(move.head, language)
    found += _UNLINKED * inside + sum(_of_link(word, language) for word in move.english)
    return found + _OTHER_SENSE * (move.kind is Kind.WORDS and _is_set_in_place(move, paired))


def _is_set_in_place(switch: Switch, paired: PairedTree) -> bool:
    """A bare noun after a basic verb is often an idiom (take place), and so is an adverb's slot."""
    head = switch.head
    if head.upos == "ADV":
        return switch.frame == ENGLISH
    before, basic = head.neighbour(-1), usage(paired.languages[ENGLISH]).basic_verbs
    return bool(
        head.tag == "NN" and before and before.is_verb and lemma(before.lower, "VERB") in basic
    )


def _of_link(word: Token, language: Language) -> float:
    if not word.match or word.role is not Role.CONTENT:
        return 0.0
    weakness = -log(word.link_score or 1)
    others = word.match[TRANSLATION]
    if word.upos == "PROPN" or len(others) > 1:
        return weakness
    if not (usual := _senses(language).get(word_key(others[0].form))):
        return weakness
    said = {one.lower[:_STEM] for one in word.match[ENGLISH]}
    is_usual = said & usual or any(a.startswith(b) or b.startswith(a) for a in said for b in usual)
    return weakness + _OTHER_SENSE * (not is_usual)


@cache
def _senses(language: Language) -> dict[str, set[str]]:
    """For each word, the stems of the English that people put in its place."""
    if trained_file(language, "lexicon.json") is None:
        return {}
    return {
        word: {
            part[:_STEM]
            for some in kinds.values()
            for one in some
            for part in one[0].lower().split()
        }
        for word, kinds in load_lexicon(language).entries.items()
    }
