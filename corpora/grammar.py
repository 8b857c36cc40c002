"""A treebank's PCFG, in the notation that `nltk.PCFG.fromstring` reads."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from cmtrees.core.trees import ROOT, Tree, escape_word

RightSide = str | tuple[str, ...]
"""A word, or the labels of a phrase's children."""

_NONTERMINAL = re.compile(r"\w[\w-]*", re.ASCII)
_OTHER_CHARACTER = re.compile(r"[^\w-]", re.ASCII)


class Grammar:
    """Rules counted from trees; their probabilities are relative frequencies."""

    def __init__(self) -> None:
        self.rules: defaultdict[str, Counter[RightSide]] = defaultdict(Counter)

    def add(self, tree: Tree) -> None:
        for node in tree.subtrees():
            labels = tuple([child.label for child in node.children])
            self.rules[node.label][labels if node.word is None else node.word] += 1

    def lines(self) -> Iterator[str]:
        """One rule a line. `ROOT` comes first, which makes it NLTK's start symbol."""
        names = self._nonterminals()
        for label in sorted(self.rules, key=lambda label: (label != ROOT, label)):
            written: Counter[str] = Counter()
            for side, count in self.rules[label].items():
                is_word = isinstance(side, str)
                written[_quote(str(side)) if is_word else " ".join(names[s] for s in side)] += count
            total = written.total()
            for side, count in written.most_common():
                # NLTK reads no exponent, so 1e-05 must be spelled out.
                yield f"{names[label]} -> {side} [{Decimal(f'{count / total:.10g}'):f}]"

    def _nonterminals(self) -> dict[str, str]:
        """NLTK allows no punctuation in a label: `,` becomes COMMA, and PRP$ PRP-DOLLAR-SIGN."""
        names = {label: label for label in self.rules if _NONTERMINAL.fullmatch(label)}
        taken = set(names)
        for label in sorted(self.rules.keys() - taken):
            spelled = _OTHER_CHARACTER.sub(lambda mark: f" {unicodedata.name(mark[0], '')} ", label)
            name = "-".join(re.findall(r"\w+", spelled)).replace("-_", "_") or "X"
            while name in taken:
                name += "-"
            names[label] = name
            taken.add(name)
        return names


def _quote(word: str) -> str:
    word = escape_word(word)
    # NLTK has no escapes, so a word cannot hold both kinds of quotation mark.
    return f"'{word}'" if "'" not in word else '"' + word.replace('"', "''") + '"'
