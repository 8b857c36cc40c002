"""A switched noun keeps its frame's affixes, or it does not switch."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.insertions import moved
from cmtrees.generators.theories.switches import Kind, Switch
from cmtrees.generators.words.affixes import Affixes, affixes
from cmtrees.generators.words.lemmas import lemma

NOUNS = ("NOUN", "PROPN", "NUM")


def with_affixes(switches: Iterable[Switch], paired: PairedTree) -> Iterator[Switch]:
    own = affixes(paired.languages[TRANSLATION])
    for switch in switches:
        if not own or switch.kind is not Kind.WORDS or switch.head.upos not in NOUNS:
            yield switch
        elif switch.frame == ENGLISH:
            # English supplies its own preposition and article, so a case would say it twice.
            if not own.marks_grammar(switch.translation[-1].lower):
                yield switch
        elif said := _inflected(switch, own):
            yield replace(switch, said=said)


def _inflected(switch: Switch, own: Affixes) -> list[Token] | None:
    said = list(switch.said)
    first, last = (own.read(switch.translation[end].lower) for end in (0, -1))
    if last is None or (own.prefixes and first is None):
        return None
    noun, suffixes = said[-1], sum(last.chains, ())
    # An ending that only joins the replaced words has nothing left to join.
    if switch.translation[1:] and any(one.startswith(own.compound_marks) for one in suffixes):
        return None
    if suffixes or (own.always_marks_plural and noun.tag == "NNS"):
        # The frame's ending shows the number.
        stem = lemma(noun.lower, "NOUN") if noun.tag == "NNS" else noun.form
        if noun.tag == "NNPS" and not {*suffixes}.isdisjoint(own.plural):
            stem = noun.form.removesuffix("s")
        if not stem or not stem[-1].isalpha() or (ending := own.ending(stem, last)) is None:
            return None
        said[-1] = _joined(noun, stem, ending) if ending else moved(noun, noun.leaf, stem, "NN")
        replaced = switch.translation[-1].analysis
        said[-1].feats = replaced.feats if replaced else "_"
    if first and first.prefix:
        said[0] = _joined(said[0], first.prefix + own.joiner, said[0].form)
    return said


def _joined(word: Token, start: str, end: str) -> Token:
    mixed = moved(word, word.leaf, start + end)
    mixed.parts = (start, *(word.parts or [end])) if end == word.form else (start, end)
    return mixed
