"""Rules for one word. Each says whether it applied, and the first that does is the word's last."""

from collections.abc import Callable
from typing import NamedTuple

from cmtrees.generators.dependencies.conventions.tokens import (
    EditableTree,
    EditableWord,
    dependents,
    is_under,
    promote,
)
from cmtrees.languages.convention_rules import WordRule, WordRuleName
from cmtrees.languages.language import Language

_NOMINALS = ("NOUN", "PROPN", "PRON")
_GUESSED_TAGS = ("ADJ", "ADV", "NOUN", "PROPN", "INTJ")


class _Context(NamedTuple):
    sentence: EditableTree
    place: int
    language: Language

    @property
    def before(self) -> EditableWord | None:
        return self.sentence[self.place - 1] if self.place else None

    @property
    def marker(self) -> EditableWord | None:
        """The word's own adposition or determiner, if that stands just before it."""
        before = self.before
        is_own = before and before.head is self.sentence[self.place]
        return before if before and is_own and before.relation in ("case", "det") else None


def mend_words(sentence: EditableTree, language: Language) -> None:
    conventions = language.conventions
    for place, word in enumerate(sentence):
        if word.language != language.code:
            continue
        if word.upos in _GUESSED_TAGS:
            word.upos = conventions.tag_of(word.lower) or word.upos
        context = _Context(sentence, place, language)
        for rule in conventions.words:
            if _is_chosen(word, rule) and WORD_RULES[rule.rule](word, rule, context):
                break


def _is_chosen(word: EditableWord, rule: WordRule) -> bool:
    return (
        (not rule.upos or word.upos in rule.upos)
        and (not rule.relations or word.relation in rule.relations)
        and (not rule.forms or word.lower in rule.forms)
        and (not rule.endings or word.lower.endswith(rule.endings))
    )


def _is_spared(word: EditableWord, rule: WordRule) -> bool:
    return word.lower in rule.spare_forms or word.lower.endswith(rule.spare_endings)


def retag(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """The word takes the rule's tag and relation, though the root stays the root."""
    if _is_spared(word, rule):
        return False
    word.upos = rule.new_upos or word.upos
    if word.head is not None:
        word.relation = rule.new_relation or word.relation
    return True


def fixed_words_share_a_head(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """Both words of "because of" mark the noun, and neither depends on the other."""
    if word.relation != "fixed" or word.head is None or word.head.head is None:
        return False
    word.head, word.relation = word.head.head, word.head.relation
    return True


def copula_is_auxiliary(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """A copula is AUX even where it heads the clause, unless it is also a light verb."""
    language = context.language
    if word.lower not in language.copulas or word.lower in language.light_verb_forms:
        return False
    word.upos = "AUX"
    return True


def focus_particle(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """After a noun phrase or an adverb, the word stresses it and joins no clauses."""
    before = context.before
    if before is None or before.upos not in (*_NOMINALS, "ADP", "ADV"):
        return False
    host = before.head if before.upos == "ADP" else before
    if host is not None and word.head is not None and not dependents(context.sentence, word):
        word.upos, word.relation, word.head = "PART", "advmod", host
    return True


def question_particle(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """Where its clause has two subjects, "what" only marks a question."""
    if word.head is None:
        return False
    if sum(other.relation == "nsubj" for other in dependents(context.sentence, word.head)) > 1:
        word.relation = "advmod"
    return True


def possessor_modifies_noun(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """In "X 's Y", X modifies a noun of Y, whatever its English link did."""
    sentence, place, language = context
    possessor = word.head
    if word.lower not in language.genitives or word.relation != "case" or possessor is None:
        return False
    if possessor.head is None or possessor.upos not in _NOMINALS or possessor.relation == "conj":
        return True
    if possessor.head.upos in _NOMINALS and sentence.index(possessor.head) > place:
        return True
    later = (other for other in sentence[place + 1 :] if other.upos not in ("ADJ", "NUM", "DET"))
    noun = next(later, None)
    if noun is not None and noun.upos in ("NOUN", "PROPN") and not is_under(noun, possessor):
        possessor.head, possessor.relation = noun, "nmod"
    return True


def marked_word_is_noun(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """In "to home", the word after the adposition or determiner is a noun."""
    if context.marker is None or _is_spared(word, rule):
        return False
    word.upos, word.relation = "NOUN", "obl" if word.relation == "advmod" else word.relation
    return True


def word_after_article_is_noun(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """In "the arrival", for "arrives", it is a noun. The root's article may be a clitic."""
    if context.marker is None or context.marker.lower not in rule.articles:
        return False
    if word.head is not None and not _is_spared(word, rule):
        word.upos, word.relation = "NOUN", "obj" if word.relation == "compound" else word.relation
    return True


def verb_after_auxiliary(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """In "is raining", the second word is a verb, and the first is no copula."""
    before = context.before
    if before is None or before.upos != "AUX" or _is_spared(word, rule):
        return False
    word.upos = "VERB"
    before.relation = "aux" if before.head is word else before.relation
    return True


def helper_before_infinitive(word: EditableWord, rule: WordRule, context: _Context) -> bool:
    """In "going to see", the infinitive heads the clause, and the first verb is its auxiliary."""
    marker, verb = [*context.sentence[context.place + 1 : context.place + 3], None, None][:2]
    if not (marker and verb and marker.lower in rule.articles and verb.upos in ("VERB", "AUX")):
        return False
    if verb.head is word:
        promote(context.sentence, verb, word, "aux")
        word.upos = "AUX"
    return True


WORD_RULES: dict[WordRuleName, Callable[[EditableWord, WordRule, _Context], bool]] = {
    "retag": retag,
    "fixed_words_share_a_head": fixed_words_share_a_head,
    "copula_is_auxiliary": copula_is_auxiliary,
    "focus_particle": focus_particle,
    "question_particle": question_particle,
    "possessor_modifies_noun": possessor_modifies_noun,
    "marked_word_is_noun": marked_word_is_noun,
    "word_after_article_is_noun": word_after_article_is_noun,
    "verb_after_auxiliary": verb_after_auxiliary,
    "helper_before_infinitive": helper_before_infinitive,
}
