"""The language tags of a labelled tree, as the code-mixed paper gives them.

A word bears its language. A phrase bears a language if its children stand in an order that only
that language has, and a phrase over one child bears the child's.
"""

from collections.abc import Mapping, Sequence

from cmtrees.converters.analysis import FUNCTION_WORDS, Analysis
from cmtrees.core.tagsets import join_label, split_label
from cmtrees.core.trees import Tree
from cmtrees.core.word_languages import MIXED, tag_of_language
from cmtrees.languages.word_order import Dependent, WordOrder, describe, word_kinds


class Tagger:
    """Makes the nodes of one sentence. With no `orders`, it tags none of them."""

    def __init__(self, words: Analysis, orders: Mapping[str, WordOrder] | None) -> None:
        self._words, self._orders = words, orders or {}
        self._is_tagging = orders is not None
        self._languages = [word.language if self._is_tagging else None for word in words.words]
        self._kinds = word_kinds(words.words, self._languages, self._orders)

    def leaf(self, place: int) -> Tree:
        word, language = self._words.words[place], self._languages[place]
        is_mixed = self._is_tagging and word.misc_value("CSID") == "MIXED"
        tag = MIXED if is_mixed else language and tag_of_language(language)
        return Tree(join_label(self._words.tags[place], tag), word=word.form)

    def phrase(self, label: str, children: list[Tree], head: int, added: Sequence[int]) -> Tree:
        """`added` are the head's dependents among the children."""
        if len(children) == 1:
            tag = split_label(children[0].label)[1]
        else:
            language = self._order_of(label, head, added) if len(self._orders) > 1 else None
            tag = language and tag_of_language(language)
        return Tree(join_label(label, None if tag == MIXED else tag), tuple(children))

    def _order_of(self, label: str, head: int, added: Sequence[int]) -> str | None:
        words = self._words
        # A case marker is adjoined to its phrase, and has no counterpart to be ordered against.
        added = [one for one in added if label != "NP" or words.words[one].upos != "ADP"]
        placed = [(self._described(one, head), one < head) for one in added]
        # Where an oblique may stand on either side, the one inside the VP is on the object's.
        inside = [(one._replace(relation="obj"), at) for one, at in placed if one.relation == "obl"]
        fitting = list(self._orders)
        for evidence in (placed, inside if label == "VP" else []):
            fitting = [
                code
                for code in fitting
                if all(self._orders[code].fits(*one) is not False for one in evidence)
            ]
            if len(fitting) == 1:
                # A language's rarer orders do not become another's. In a clause, the verbs decide.
                present = [head, *words.having(head, *FUNCTION_WORDS)]
                present += [] if label.startswith(("VP", "S")) else added
                return fitting[0] if fitting[0] in (self._languages[i] for i in present) else None
        return None

    def _described(self, place: int, head: int) -> Dependent:
        """Only a genitive that is no adposition, as "'s" is not, has an order of its own."""
        words = self._words
        found = describe(words.words, place, head, words.dependents[place], self._kinds)
        if found.has_adposition or found.upos == "ADP":
            return found._replace(kinds=found.kinds - {"genitive"})
        return found
