import pytest

from cmtrees import InputError
from cmtrees.languages import load_pair
from cmtrees.languages.language import Role

PROFILE = """code = "fr"
name = "French"
tag = "f"
script = "Latin"

[tokenizer]
proclitics = ["l'"]

[function_words]
determiner = "le la l'"
clitic = "le la"
adposition = "de à_cause_de"
"""


def test_a_profile_as_windows_saves_it(write):
    french = load_pair(str(write("fr.TOML", "\ufeff" + PROFILE.replace("\n", "\r\n"))))
    assert french.tokenize("l'eau, à cause de") == ("l'", "eau", ",", "à", "cause", "de")
    assert french.function_words["la"] == (Role.DETERMINER, Role.CLITIC)
    assert french.function_words["à cause de"] == (Role.ADPOSITION,)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('code = "fr"\n', "", "code is missing"),
        ('"f"', '"e"', "line 3: tag: 'e' belongs to English"),
        ('"f"', '"F_1"', "line 3: tag: it is 'F_1'. Use one to three"),
        ('"Latin"', '"Frenchish"', "line 4: script: 'Frenchish' is not a Unicode script"),
        ("determiner", "determiners", "line 10: function_words.determiners: there is no setting"),
        ("determiner", "determiners", "Perhaps you meant 'determiner'"),
        ("proclitics", "proclitic", "line 7: tokenizer.proclitic: there is no setting"),
        (
            '"le la"',
            '["le", "la"]',
            "line 11: function_words.clitic: it is ['le', 'la']. Give text",
        ),
        ('["l\'"]', "[1]", "line 7: tokenizer.proclitics, item 1: it is 1"),
        ('"French"', "French", "it is not TOML (Invalid value (at line 2"),
        ("[tokenizer]", '[grammar]\nlean_left = "verbs"\n[tokenizer]', "line 7: grammar.lean_left"),
        (
            "[tokenizer]",
            '[light_verbs.do]\nforms = "fait"\n[tokenizer]',
            "line 6: light_verbs.do: stems",
        ),
    ],
)
def test_a_faulty_profile_is_refused_with_its_cause(write, old, new, message):
    with pytest.raises(InputError) as error:
        load_pair(str(write("fr.toml", PROFILE.replace(old, new))))
    assert message in str(error.value)
