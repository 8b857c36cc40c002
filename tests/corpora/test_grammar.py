import nltk
import pytest

from cmtrees.corpora.grammar import Grammar
from cmtrees.io.formats.brackets import parse_tree


def load(*texts):
    grammar = Grammar()
    for text in texts:
        grammar.add(parse_tree(text))
    return nltk.PCFG.fromstring("\n".join(grammar.lines()))


def test_probabilities_equal_nltks_own():
    texts = ["(S (NP_h (NN_h चाय)) (VB cools))", "(S (NP_h (NN_h दूध) (NN_h चाय)) (VB boils))"]
    rules = [rule for text in texts for rule in parse_tree(text).to_nltk().productions()]
    expected = nltk.induce_pcfg(nltk.Nonterminal("ROOT"), rules)
    ours, theirs = (
        {(rule.lhs(), rule.rhs()): rule.prob() for rule in grammar.productions()}
        for grammar in (load(*texts), expected)
    )
    assert ours == pytest.approx(theirs)


def test_awkward_labels_and_words_load_and_parse():
    grammar = load(
        "(S (PRP$_e my) (, ,) (COMMA |) ('' \") (`` ') (-LRB- -LRB-) (# #) "
        "(. '\") (: \\) (संज्ञा [1]))"
    )
    words = ["my", ",", "|", '"', "'", "-LRB-", "#", "'''", "-BSL-", "[1]"]
    (tree,) = nltk.ViterbiParser(grammar).parse(words)
    assert (tree.label(), tree.prob()) == ("ROOT", 1)
    assert tree[0, 0].label() == "PRP-DOLLAR-SIGN_e"


def test_a_rare_rule_has_no_exponent():
    grammar = Grammar()
    grammar.rules["ROOT"].update({"a": 9_999_999, "b": 1})
    assert nltk.PCFG.fromstring("\n".join(grammar.lines())).productions()[1].prob() == 1e-7
