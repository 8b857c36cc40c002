"""What the preference model sees of a sentence, whether its tree is projected or parsed.

Training has parsed trees and use has projected ones, so a cue is only what both agree on.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cmtrees.core.dependencies import Word
from cmtrees.generators.projection.english import make_words
from cmtrees.generators.projection.paired import TRANSLATION, PairedTree, Token
from cmtrees.languages.language import Language, Role

EDGE, IN_NOUN_PHRASE, PLAIN = "edge", "noun", "plain"
"""The kinds of gap between words. An edge is that of a clause, or a punctuation mark."""

HOST = "HOST"
"""The kind of a word that a light verb follows. Parsers call it a noun, and projection a verb."""

_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM", "INTJ"})
_CLAUSE_RELATIONS = frozenset({"ccomp", "advcl", "acl", "parataxis", "csubj"})
_MODIFIER_RELATIONS = frozenset({"amod", "compound", "nummod", "det", "flat", "name"})
_NOUN_PHRASES = frozenset({"NP", "NML", "NX", "QP", "WHNP"})
_BEFORE_LIGHT_VERBS = (Role.NEGATION, Role.PARTICLE)
# The nukta and the candrabindu are typed or left out at will.
_OPTIONAL_SIGNS = re.compile("[\u093c\u200c\u200d]")


class Cue(NamedTuple):
    """A word. `kind` is a function word's role or a content word's class; "" is unknown."""

    word: str
    kind: str
    english: str = ""

    @property
    def is_content(self) -> bool:
        return self.kind.isupper()


class Cues(NamedTuple):
    """The words that have a language, their positions, and the gap before each."""

    words: list[Cue]
    positions: list[int]
    gaps: list[str]


def word_key(form: str) -> str:
    return _OPTIONAL_SIGNS.sub("", form.lower()).replace("\u0901", "\u0902")


def paired_cues(paired: PairedTree) -> Cues:
    words = paired.words[TRANSLATION]
    english = [""] * len(words)
    for sources, targets in paired.matches:
        for place, target in enumerate(targets):
            source = sources[place] if len(sources) == len(targets) else sources[-1]
            english[target.position] = source.lower
    gaps = [PLAIN] * (len(words) + 1)
    for word in words[1:]:
        parent = word.leaf.parent
        together = parent is not None and parent is words[word.position - 1].leaf.parent
        if together and parent and parent.label in _NOUN_PHRASES:
            gaps[word.position] = IN_NOUN_PHRASE
    for node in paired.nodes:
        if node.children and node.label[:1] == "S" and (spanned := node.words[TRANSLATION]):
            gaps[spanned[0].position] = gaps[spanned[-1].position + 1] = EDGE
    return _cues(words, english, gaps, paired.languages[TRANSLATION])


def dependency_cues(words: Sequence[Word], english: Sequence[str], language: Language) -> Cues:
    """`english` holds each word's counterpart, or "". The heads must make a tree."""
    tokens = make_words(tuple(word.form for word in words), TRANSLATION)
    for token, word in zip(tokens, words, strict=True):
        token.upos = word.upos
        token.has_language = token.has_language and language.is_in_script(word.form)
    return _cues(tokens, english, dependency_gaps(words), language)


def dependency_gaps(words: Sequence[Word]) -> list[str]:
    """The gap before each word, and that after the last."""
    gaps = [PLAIN] * (len(words) + 1)
    starts, ends = list(range(len(words))), list(range(1, len(words) + 1))
    for place, word in enumerate(words):
        head = word.head
        while head:
            starts[head - 1] = min(starts[head - 1], place)
            ends[head - 1] = max(ends[head - 1], place + 1)
            head = words[head - 1].head
    for place, word in enumerate(words):
        modifies = word.head and word.relation in _MODIFIER_RELATIONS
        if modifies and word.head and words[word.head - 1].upos in ("NOUN", "PROPN", "NUM"):
            gaps[place + (word.head > place)] = IN_NOUN_PHRASE
    for place, word in enumerate(words):
        joined = word.relation == "conj" and word.upos == "VERB"
        if joined or word.relation in _CLAUSE_RELATIONS:
            gaps[starts[place]] = gaps[ends[place]] = EDGE
    return gaps


def _cues(
    words: Sequence[Token], english: Sequence[str], gaps: Sequence[str], language: Language
) -> Cues:
    cues = Cues([], [], [])
    kinds = word_kinds([word.lower for word in words], [word.upos for word in words], language)
    after_mark = False
    for place, word in enumerate(words):
        if word.has_language:
            cues.words.append(Cue(word_key(word.lower), kinds[place], english[place]))
            cues.positions.append(place)
            cues.gaps.append(EDGE if after_mark else gaps[place])
        after_mark = word.role is Role.PUNCTUATION and word.form != "-"
    return cues


def word_kinds(lowers: Sequence[str], tags: Sequence[str], language: Language) -> list[str]:
    kinds: list[str] = []
    before_light_verb = False
    for lower, tag in zip(reversed(lowers), reversed(tags), strict=True):
        roles = language.function_words.get(lower)
        is_light = lower in language.light_verb_forms
        if roles:
            kinds.append(roles[0])
            # The same form may be a genitive (की), which only a clause's end rules out.
            is_light = is_light and (len(kinds) == 1 or not kinds[-2].isupper())
        elif is_light:
            kinds.append(Role.LIGHT_VERB)
        else:
            tag = language.content_words.get(lower, tag)
            if before_light_verb and tag in ("NOUN", "ADJ", "VERB"):
                tag = HOST
            kinds.append(tag if tag in _OPEN_CLASSES or tag == HOST else "OTHER")
        if kinds[-1] not in _BEFORE_LIGHT_VERBS:
            before_light_verb = is_light
        if tag == "PUNCT":
            kinds[-1] = Role.PUNCTUATION
    return kinds[::-1]
