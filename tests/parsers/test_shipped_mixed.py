"""The mixed models that come with the package. They need their encoder from the hub."""

import pytest

from cmtrees import parse_tree
from cmtrees.core.tagsets import split_label


@pytest.fixture
def parse(cli):
    def run(text, *options):
        result = cli("parse", *options, stdin=text)
        if "cannot download" in result.err:
            pytest.skip(result.err)
        assert result.status == 0, result.err
        return result.out

    return run


def test_hindi_is_parsed_alike_in_both_scripts(parse):
    text = "मैं kitchen में खाना बना रहा हूँ\nmain kitchen mein khana bana raha hoon\n"
    out = parse(text, "--pair", "en-hi", "--format", "conllu")
    for sentence in out.strip().split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines() if line[0] != "#"]
        assert [row[3] for row in rows] == ["PRON", "NOUN", "ADP", "NOUN", "VERB", "AUX", "AUX"]
        assert [int(row[6]) for row in rows] == [5, 5, 2, 5, 0, 5, 5]
        assert [row[9] for row in rows] == ["Lang=hi", "Lang=en", *["Lang=hi"] * 5]


def test_trees_are_tagged_with_the_languages_of_the_pair(parse):
    first, second = map(
        parse_tree, parse("I didn't buy el libro.\nमुझे चाय चाहिए\n", "--pair", "en-es").splitlines()
    )
    assert first.words() == ("I", "did", "n't", "buy", "el", "libro", ".")
    assert [split_label(tag)[1] for tag in first.tags()] == [*"eeeess", None]
    assert (4, 6, "NP") in {(a, b, split_label(label)[0]) for a, b, label in first.spans()}
    assert "_h" not in str(second)
