from cmtrees.generators.words.affixes import affixes
from cmtrees.languages import load_pair
from cmtrees.languages.word_order import word_orders

TREEBANK = """1 Kedi kedi NOUN _ _ 5 nsubj _ _
2 evde ev NOUN _ Case=Loc 5 obl _ _
3 su su NOUN _ _ 5 obl _ _
4 için için ADP _ _ 3 case _ _
5 bekler bekle VERB _ _ 0 root _ _

""".replace(" ", "\t")


def test_a_drafted_folder_loads_and_is_never_overwritten(cli, tmp_path):
    (treebank := tmp_path / "xx_toy-ud-train.conllu").write_text(TREEBANK * 3)
    command = "profile", "--from", treebank, "-o", tmp_path / "new"
    assert cli(*command).status == 0
    language = load_pair(tmp_path / "new")
    assert (language.code, language.script, language.lean_left) == ("xx", "Latin", {"adposition"})
    assert language.function_words == {"için": ("adposition",)}
    assert word_orders([language])["xx"].places["after"] == {"case"}
    assert affixes(language).read("kedide").chains == (("de",),)
    assert "holds a language already" in cli(*command).err


def test_a_language_needs_a_code(cli, tmp_path):
    (treebank := tmp_path / "mine.conllu").write_text(TREEBANK)
    assert "--code" in cli("profile", "--from", treebank, "-o", tmp_path / "new").err


def test_the_shown_files_make_a_folder_that_loads(cli, tmp_path):
    whole = cli("profile", "--show").out
    for name in "profile.toml", "conventions.toml", "ORDER":
        text = cli("profile", "--show", name).out
        assert text in whole != text
        (tmp_path / name.lower()).with_suffix(".toml").write_text(text)
    assert word_orders([load_pair(tmp_path)])["fr"].exceptions
    assert "Perhaps you meant 'mixing'" in cli("profile", "--show", "mixin").err
    assert "--from TREEBANK or --show" in cli("profile").err


def test_a_draft_finds_further_scripts_and_dotted_ordinals(cli, tmp_path):
    text = TREEBANK.replace("Kedi", "ねこ").replace("evde", "家").replace("su\tsu", "2.\t2.")
    (treebank := tmp_path / "xx_toy.conllu").write_text(text.replace("için", "の") * 3)
    assert cli("profile", "--from", treebank, "-o", tmp_path / "new").status == 0
    language = load_pair(tmp_path / "new")
    assert language.can_write("犬") and language.can_write("は") and not language.can_write("a")
    assert language.tokenize("2. の") == ("2.", "の")
