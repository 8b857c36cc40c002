"""Things that are written as several tokens, but are one."""

from itertools import pairwise

from cmtrees.generators.projection.english import is_contraction
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.roles import PAIRED_MARKS
from cmtrees.generators.safeguards.safeguard import Bonds, Reach, binds
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_INSIDE_NAMES = ("of", "the", "-")


@binds("pase n't tell")
def contraction(paired: PairedTree) -> Bonds:
    """There is no switch inside a contraction, or inside a treebank's multiword token."""
    for word in paired.words[ENGLISH]:
        if word.leans_left and is_contraction(word):
            yield word, word.neighbour(-1)
    for words, multiwords in zip(paired.words, paired.pair.multiwords, strict=False):
        for one in multiwords:
            yield from pairwise(words[one.start : one.end])


@binds("long - अवधि plans", Reach.ALL)
def hyphenated_word(paired: PairedTree) -> Bonds:
    """There is no switch inside a hyphenated word."""
    for word in paired.words[ENGLISH]:
        if word.form == "-" and word.tag != ":":
            yield from ((word, word.neighbour(step)) for step in (-1, 1))


@binds("New यॉर्क", Reach.ALL)
def name(paired: PairedTree) -> Bonds:
    """There is no switch inside a name. A title or a common noun beside one may switch."""
    english = paired.words[ENGLISH]
    for word in [word for word in english if word.upos == "PROPN"]:
        governor, before = word.governor, word.neighbour(-1)
        is_loose = before and before.governor is governor and not (before.match and word.match)
        if before and is_loose and _is_name(before, paired) and _is_name(word, paired):
            yield before, word
        if governor is None or governor.upos != "PROPN":
            continue
        first, last = sorted((word.position, governor.position))
        between = [other for other in english[first + 1 : last] if other.upos != "PROPN"]
        if between:
            is_one_name = all(other.lower in _INSIDE_NAMES for other in between)
        else:
            is_one_name = all(_is_name(other, paired) for other in english[first : last + 1])
        if is_one_name:
            yield word, governor


def _is_name(word: Token, paired: PairedTree) -> bool:
    is_title = word.lower in usage(paired.languages[ENGLISH]).titles or word.form.isupper()
    return word.upos == "PROPN" and not is_title


@binds("diez noventa y nine; es un little sexist", Reach.ALL)
def fixed_expression(paired: PairedTree) -> Bonds:
    """There is no switch inside a number, or an expression such as “a little” or “of course”."""
    for words in paired.words:
        numerals = [word for word in words if word.upos == "NUM" and word.has_language]
        for first, second in pairwise(numerals):
            between = words[first.position + 1 : second.position]
            if all(not word.match and word.role is Role.CONJUNCTION for word in between):
                yield from pairwise((first, *between, second))
    for word in paired.words[ENGLISH]:
        if word.role is Role.DETERMINER and word.governor and word.governor.upos in ("ADJ", "ADV"):
            yield word, word.neighbour(1)
    set_phrases = usage(paired.languages[ENGLISH]).set_phrases
    for word, after in pairwise(paired.words[ENGLISH]):
        if f"{word.lower} {after.lower}" in set_phrases:
            yield word, after
    for word in paired.words[TRANSLATION]:
        if word.analysis and word.analysis.relation == "fixed":
            yield word, word.governor


@binds("दर्द को दूर take देगी", Reach.ALL)
def phrasal_verb(paired: PairedTree) -> Bonds:
    """A verb and its particle switch together."""
    listed = paired.languages[ENGLISH].function_words
    for word in paired.words[ENGLISH]:
        if (verb := word.governor) is not None and verb.upos == "VERB":
            is_adverb = word.role is Role.CONTENT and Role.PARTICLE in listed.get(word.lower, ())
            if word.tag == "RP" or is_adverb:
                yield word, verb


@binds("उसने कहा “ I will come .", Reach.ALL)
def quotation_marks(paired: PairedTree) -> Bonds:
    """Quotes and brackets close in the language in which they open."""
    for words in paired.words:
        opened: list[Token] = []
        for word in words:
            if word.form in PAIRED_MARKS and word.role is Role.PUNCTUATION:
                if not word.leans_left:
                    opened.append(word)
                elif opened:
                    yield opened.pop(), word
