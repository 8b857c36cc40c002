import pytest

from cmtrees import MixedSentence, format_sentence, generate
from cmtrees.core.dependencies import tree_fault

from .sets import CODES, pairs


def sentences(code, **options):
    found = generate(pairs(code), pair=f"en-{code}", theories=["natural"], **options)
    return [one for one in found if isinstance(one, MixedSentence)]


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize("style", ["chat", "speech"])
def test_a_style_changes_sentences_and_keeps_their_trees_true(code, style):
    options = {"romanize": code == "hi", "dependencies": True}
    plain, styled = sentences(code, **options), sentences(code, style=style, **options)
    assert len({one.tokens for one in styled} - {one.tokens for one in plain}) > len(plain) / 2
    assert styled == sentences(code, style=style, **options)
    for one in styled:
        assert one.tokens == one.tree.words() == one.dependencies.forms()
        assert len(one.tokens) == len(one.languages) == len(one.origins)
        assert tree_fault(one.dependencies.heads()) is None
        assert format_sentence(one, "conllu").startswith("# sent_id")
