import pytest

from cmtrees import load_parser
from cmtrees.parsers.configs import saved_settings
from cmtrees.parsers.storage import read_model

IDLE = "--max-steps", "1", "--learning-rate", "1e-9"
TURKISH = """1 kedi _ NOUN _ _ 0 root _ Lang=tr
2 ya _ INTJ _ _ 1 discourse _ Lang=tr

""".replace(" ", "\t")


def train_pat(cli, toy, folder, *options, trees=None):
    trees = trees or toy.conllu_file
    return cli("train", "pat", trees, "--dev", toy.conllu_file, "-o", folder, *options)


def test_new_labels_and_languages_leave_the_old_ones_as_they_were(cli, toy, pat_model, tmp_path):
    (trees := tmp_path / "new.conllu").write_text(TURKISH * 2)
    run = train_pat(cli, toy, tmp_path / "new", "--start-from", pat_model, *IDLE, trees=trees)
    assert run.status == 0
    old, new = (read_model(one)[0]["vocabularies"] for one in (pat_model, tmp_path / "new"))
    for name, added in [("tags", "INTJ"), ("relations", "discourse"), ("languages", "tr")]:
        assert new[name] == [*old[name], added]
    words = [tree.forms() for tree in toy.dev_dependencies]
    assert load_parser(tmp_path / "new").parse(words) == load_parser(pat_model).parse(words)


def test_fine_tuning_scores_the_starting_model_and_keeps_it_if_it_is_the_best(
    cli, toy, pat_model, tmp_path
):
    (trees := tmp_path / "new.conllu").write_text(TURKISH * 2)
    ruinous = "--start-from", pat_model, "--learning-rate", "1", "--epochs", "4"
    run = train_pat(cli, toy, tmp_path / "new", *ruinous, trees=trees)
    assert "The starting model: dev LAS 100.00" in run.err and "dev LAS of 100.00" in run.err
    assert "Epoch 1.00" in run.err and run.err.count("(saved)") == 1


def test_the_span_parser_starts_from_a_model(cli, toy, span_model, tmp_path):
    span = "train", "span", toy.trees_file, "--dev", toy.trees_file, *IDLE
    scores = [
        float(cli(*span, "-o", tmp_path / flag, flag, span_model).err.split()[-1].rstrip("."))
        for flag in ("--start-from", "--config")
    ]
    assert scores[0] > 95 and scores[1] < 50
    assert saved_settings(tmp_path / "--config") == saved_settings(span_model)


def test_options_overrule_a_config_which_overrules_the_preset(cli, toy, tmp_path):
    (config := tmp_path / "my.toml").write_text(
        "lstm_size = 8\nlstm_layers = 1\nhide_upos = 0.9\nrelation_size = 4\nmax_steps = 1\n"
    )
    options = "--config", config, "--hide-upos", "0.1", "--without", "encoder"
    assert train_pat(cli, toy, tmp_path / "model", *options).status == 0
    saved = saved_settings(tmp_path / "model")
    assert (saved.lstm_size, saved.relation_size, saved.hide_upos) == (8, 4, 0.1)
    assert saved.mlp_dropout == 0.6


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\nlstm_sise = 8", "line 2"), ("lstm_size = 'big'", "line 1"), ("lstm_size = 8", "not fit")],
)
def test_a_wrong_config_is_explained(cli, toy, pat_model, tmp_path, text, cause):
    (config := tmp_path / "my.toml").write_text(text)
    run = train_pat(cli, toy, tmp_path / "model", "--start-from", pat_model, "--config", config)
    assert run.status and cause in run.err
