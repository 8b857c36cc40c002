import shutil
from typing import get_args

import pytest

from cmtrees import InputError
from cmtrees.generators.dependencies.conventions import follow_conventions
from cmtrees.generators.dependencies.conventions.words import WORD_RULES
from cmtrees.languages import language_files, load_language, load_pair
from cmtrees.languages.convention_rules import WordRuleName

PROFILE = """code = "tr"
name = "Turkish"
script = "Latin"

[function_words]
determiner = "bir"

[verbs]
stems = "gel oku"
endings = "du di"
after_consonant = "iyor"
after_vowel = "yor"
vowels = "a e i u"
irregular = { et = "etti ediyor" }
"""
CONVENTIONS = """[light_verb_heads]
after_borrowed = "et-"

[[words]]
rule = "retag"
forms = "çok"
new_upos = "ADV"

[[words]]
rule = "retag"
upos = "DET"
new_relation = "det"
"""


@pytest.fixture
def folder(tmp_path, write):
    write("profile.toml", PROFILE)
    write("conventions.toml", CONVENTIONS)
    return tmp_path


def test_a_new_language_steers_the_rules_from_its_folder(folder, editable):
    turkish = load_pair(str(folder))
    assert turkish.verbs["oku"] == {"oku", "okudu", "okudi", "okuyor"}
    words = editable("Çok/DET/2/advmod save/VERB/0/root etti/AUX/2/aux", "tr")
    words[1].language = "en"
    follow_conventions(words, turkish)
    assert [(word.upos, word.relation) for word in words] == [
        ("ADV", "advmod"),
        ("VERB", "compound"),
        ("VERB", "root"),
    ]


def test_every_rule_that_a_folder_may_name_exists():
    assert set(WORD_RULES) == set(get_args(WordRuleName))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"et-"', '"ett-"', "line 2: light_verb_heads.after_borrowed: there is no verb"),
        ("light_verb_heads", "light_verb_head", "Perhaps you meant 'light_verb_heads'"),
        ('"retag"\nupos', '"retog"\nupos', "line 10: words, item 2.rule: there is no choice"),
        ('"ADV"', '"ADVB"', "line 7: words, item 1.new_upos: there is no choice 'ADVB'"),
        ("new_relation", "new_relations", "line 12"),
    ],
)
def test_faulty_conventions_are_refused_on_loading(folder, write, old, new, message):
    write("conventions.toml", CONVENTIONS.replace(old, new))
    with pytest.raises(InputError) as error:
        load_pair(str(folder))
    assert error.value.path.endswith("conventions.toml")
    assert message in str(error.value)


def test_a_folder_needs_a_profile(tmp_path):
    with pytest.raises(InputError, match=r"no profile\.toml"):
        load_pair(str(tmp_path))


def test_a_folders_files_are_its_data_alone(folder, write):
    write("corpus.tsv", "a\tb\n")
    expected = [folder / "conventions.toml", folder / "profile.toml"]
    assert language_files(folder) == language_files(folder / "profile.toml") == expected


def test_an_output_does_not_replace_a_languages_file(cli, folder, write):
    corpus = write("corpus.tsv", "a dog\tbir köpek\n")
    run = cli("generate", corpus, "--pair", folder, "-o", folder / "conventions.toml")
    assert run.status == 1
    assert (folder / "conventions.toml").read_text() == CONVENTIONS


def test_a_built_in_pair_wins_over_a_folder_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "en-hi").mkdir()
    assert load_pair("en-hi") is load_language("hi")


def test_a_lone_profile_takes_what_it_lacks_from_the_built_in_languages(tmp_path, write):
    lone = 'code = "{}"\nname = "N"\nscript = "Devanagari"\n{}[function_words]\nnegation = "न"\n'
    hindi, marathi, plain = (
        load_pair(write("lone.toml", lone.format(*changes)))
        for changes in [("hi", ""), ("mr", ""), ("mr", 'romanizer = ""\n')]
    )
    assert hindi.conventions == load_language("hi").conventions != marathi.conventions
    assert (marathi.folder, marathi.romanizer, plain.romanizer) == (None, "devanagari", None)


def test_a_copy_of_a_built_in_folder_has_its_own_data(tmp_path):
    copy = shutil.copytree(load_language("es").folder, tmp_path / "mine")
    (copy / "conventions.toml").unlink()
    assert load_pair(copy).folder == copy.resolve()
    assert not load_pair(copy).conventions.words


def test_the_tokeniser_named_spaces_keeps_the_given_words(folder, write):
    write("profile.toml", PROFILE + '[tokenizer]\nname = "spaces"\n')
    assert load_pair(folder).tokenize("a, b") == ("a,", "b")
