import tomllib
from dataclasses import replace

import pytest

from cmtrees.corpora.splits import SPLITS
from cmtrees.experiments import Experiment, load_recipes
from cmtrees.experiments.loading import recipe_path
from cmtrees.experiments.planning import Planner
from cmtrees.experiments.steps import digest, in_order
from cmtrees.parsers.settings import PAT_PRESETS
from cmtrees.pipeline.corpus import find_corpus, is_corpus_name


@pytest.mark.parametrize("size", ["quick", "cpu", "paper"])
def test_every_table_on_real_text_has_the_three_controls(size):
    recipe, _ = load_recipes(["code-mixed", "pat"], size=size)
    tables = [t for t in recipe.tables if t.rows[0].cells[0].test]
    assert len(tables) == 2
    for table in tables:
        for column in zip(*(row.cells for row in table.rows if row.cells), strict=True):
            assert "one-bracket" in {cell.parser for cell in column}
            assert {"english", "unmixed", "mixed"} <= {cell.sentences for cell in column}


def test_the_paper_size_has_the_published_settings():
    setup = load_recipes(["pat"], size="paper")[0].parsers["pat"]
    settings, training = PAT_PRESETS["published"]
    inputs = replace(settings.inputs, encoder="google-bert/bert-base-uncased")
    assert setup.settings == replace(settings, inputs=inputs, hide_upos=0)
    assert setup.training == training


def test_the_cpu_size_keeps_to_its_budget(shared_data, tmp_path, monkeypatch):
    monkeypatch.setenv("CMTREES_CACHE", str(tmp_path))
    trainings = [
        step.settings["setup"].training
        for recipe in load_recipes(["code-mixed"], size="cpu")
        for step in Experiment(recipe, tmp_path, data=shared_data).steps()
        if step.kind == "model"
    ]
    # A limit on the clock would make the scores depend on the machine.
    assert {training.max_minutes for training in trainings} == {None}
    words = [training.max_steps * training.batch_words for training in trainings]
    assert max(words) <= 600_000
    assert sum(words) <= 8_200_000
    # The mixed model and the English control, for each pair.
    assert sum(training.seed == 2 for training in trainings) == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("k = 2", "k = 2 3", "line 8"),
        ("k = 2", "k = 0", "data.es: k is 0"),
        ("k = 2", "k = -1", "line 8: data.es.k: it is -1. Give a number of 0 or more"),
        ("k = 2", "k = true", "Give a whole number"),
        ("train_size", "train_sise", "Perhaps you meant 'train_size'"),
        ("en-es", "es-en", "English comes first"),
        ("pairs.tsv", "absent.tsv", "absent.tsv: cannot read it"),
        ('text = "pairs.tsv"', "", "--set data.es.text="),
        ('"pairs.tsv"', '"pud"', "pud is a development set"),
        ("epochs = 3", "lstm_size = 3", "parsers.word.lstm_size: there is no setting"),
        ("epochs = 3", "betas = [-1, 0.9]", "betas, item 1: it is -1"),
        ("epochs = 3", "betas = 0.9", "Give a list of length 2"),
        ("epochs = 3", "epochs = 0", "above 0"),
        ('kind = "span"', "", "kind is missing"),
        ('test = "real"\nparser = "word"', 'test = "es"\nparser = "word"', "no treebank 'es'"),
        ('measure = "f1"', 'measure = "las"', "las is for PaT"),
        ('measure = "f1"', 'measure = "f1", split = "train"', "not scored on its training"),
        ('["Mixed", "English"]', '["Mixed", "Nobody"]', "tables.real.rows, item 4: there is no"),
        ("[421710]", "[1, 2]", "Give at most 1"),
        ("[421710]", '["many"]', "Give a number"),
    ],
)
def test_a_faulty_recipe_is_refused_before_any_work(cli, toy, write, old, new, message):
    write("toy.toml", toy.recipe.replace(old, new))
    run = cli("experiment", "toy.toml")
    assert run.status == 1
    assert message in run.err
    assert not toy.folder.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "one of code-mixed, "),
        (["pat", "--size", "huge"], "quick, cpu, paper"),
        (["pat", "--size", "paper"], "--set data.treebank.test=FILE"),
        (["code-mixed", "--size", "paper"], "--set data.hi.text=ENGLISH,TRANSLATION"),
        (["toy.toml", "--table", "9"], "size, real, phrases, synthetic, pat"),
        (["toy.toml", "--set", "data.hi.k=1"], "no recipe has the section data.hi"),
        (["toy.toml", "--set", "data.es.k=x"], "--set data.es.k=x: it is 'x'. Give a whole number"),
        (["toy.toml", "--set", "repeats"], "has no value"),
        (["toy.toml", "-o", "toy.toml"], "it is a file. Name a folder"),
    ],
)
def test_a_faulty_command_gets_its_cure(cli, toy, arguments, message):
    run = cli("experiment", *arguments)
    assert run.status == 1
    assert message in run.err


def test_a_shown_recipe_loads_as_windows_saves_it(cli, write):
    copy = write(
        "pat.toml", "\ufeff" + cli("experiment", "pat", "--show").out.replace("\n", "\r\n")
    )
    assert load_recipes([copy], size="CPU") == load_recipes(["pat"], size="cpu")


BUILT_IN = sorted(recipe_path("models").parent.glob("*.toml"))


@pytest.mark.parametrize("path", BUILT_IN, ids=lambda path: path.stem)
def test_every_built_in_recipe_loads_and_plans_at_every_size(path, tmp_path, monkeypatch):
    def stand_ins(self, source, pair):
        files = [tmp_path / f"{digest(source)}.{n}" for n in range(1 + is_parallel(source, pair))]
        for file in files:
            file.write_text(file.name)
        return tuple(files)

    def is_parallel(source, pair):
        return bool(pair and is_corpus_name(source) and find_corpus(source)[0].sides)

    monkeypatch.setattr(Planner, "_files", stand_ins)
    for size in tomllib.loads(path.read_text("utf-8")).get("sizes", [None]):
        own = ["data.hi.text=a", "data.es.text=a"] if path.stem == "code-mixed" else []
        own += [f"data.treebank.{split}={split}" for split in SPLITS] * (path.stem == "pat")
        (recipe,) = load_recipes([path.stem], size=size, changes=own if size == "paper" else [])
        planner = Planner(recipe, None, print)
        steps = [*Experiment(recipe, tmp_path).steps(), *map(planner.target, recipe.targets)]
        assert len({step.name for step in in_order(steps)}) > 3
