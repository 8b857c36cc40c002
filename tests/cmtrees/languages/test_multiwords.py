import pytest

from cmtrees import DependencyTree, Word
from cmtrees.languages import load_language
from cmtrees.languages.multiwords import find_multiwords


@pytest.mark.parametrize(
    "case",
    [
        "Vámonos Vamos nos", "vamonos vamos nos", "sentémonos sentemos nos",
        "démoselo demos se lo", "sentaos sentad os", "vestíos vestid os", "deciros decir os",
        "DÁMELO DA ME LO", "VÁMONOS VAMOS NOS", "Cuéntame Cuenta me", "DEL DE EL", "Al A el",
        "cómelo come lo", "cómetelo come te lo", "cuéntenos cuente nos", "dárselo dar se lo",
        "oírlo oír lo", "envíalo envía lo", "cuídate cuida te", "déme dé me", "decidme decid me",
        "estábamos", "marcados", "sale", "PARTE",
    ],
)  # fmt: skip
def test_the_words_of_a_spanish_verb_or_contraction(case):
    form, *words = case.split()
    tree = DependencyTree((Word(form, upos="VERB"),))
    found = find_multiwords(tree, ["es"], load_language("es"))
    assert [list(one.words) for one in found] == ([words] if words else [])
