import pytest
import torch

from cmtrees.core.errors import CmtreesError
from cmtrees.neural import integer_layers
from cmtrees.parsers import load_parser
from cmtrees.parsers.settings import Inputs, SpanSettings, Training
from cmtrees.parsers.span_training import train_span
from cmtrees.scoring.brackets import score_trees


@pytest.fixture(autouse=True)
def any_processor(monkeypatch):
    """Tiny layers are quick enough without the instructions."""
    monkeypatch.setattr(integer_layers, "is_supported", lambda device: True)


@pytest.mark.parametrize("bias", [True, False])
def test_values_and_gradients_are_near_those_of_floats(bias):
    torch.manual_seed(0)
    layer = torch.nn.Linear(96, 40, bias=bias).requires_grad_(False)
    rows = (torch.randn(7, 96) * torch.logspace(-3, 3, 7)[:, None]).requires_grad_()
    rows.data[3] = 0
    pull = torch.randn(7, 40) * torch.logspace(-9, 0, 7)[:, None]
    exact, near = layer(rows), integer_layers.IntegerLinear(layer)(rows)
    gradients = [torch.autograd.grad(output, rows, pull)[0] for output in (exact, near)]
    for wanted, found in ((exact, near), gradients):
        assert ((wanted - found).norm(dim=1) <= 0.02 * wanted.norm(dim=1)).all()


def test_a_huge_column_leaves_the_others_their_bits():
    torch.manual_seed(0)
    weight, rows = torch.randn(40, 384), torch.randn(50, 384)
    weight[:, 7], rows[:, 7] = 0, 100
    exact = rows @ weight.T
    # Rounded as they stand, in steps of 100 / 127, the other columns would be out by 23%.
    assert (integer_layers.IntegerMatrix(weight)(rows) - exact).norm() < 0.1 * exact.norm()


@pytest.mark.parametrize("width", [2, 6, 24, 96, 385])
def test_a_row_has_the_same_result_among_any_others(width):
    torch.manual_seed(0)
    weight, rows = torch.randn(40, width), torch.randn(9, width)
    matrix, exact = integer_layers.IntegerMatrix(weight), rows @ weight.T
    assert torch.equal(matrix(rows), torch.cat([matrix(row[None]) for row in rows]))
    assert (matrix(rows) - exact).norm() < 0.02 * exact.norm()


def test_a_model_trained_in_integers_parses(toy, tiny_encoder, tmp_path):
    settings = SpanSettings(inputs=Inputs(encoder=tiny_encoder), width=32, attention_layers=1)
    training = Training(
        epochs=20, patience=20, batch_words=80, learning_rate=0.01, precision="int8"
    )
    train_span(toy.train, toy.dev, tmp_path, settings=settings, training=training, device="cpu")
    parses = load_parser(tmp_path).parse([tree.words() for tree in toy.dev])
    assert score_trees(toy.dev, parses).f1 > 95


@pytest.mark.parametrize(("supported", "message"), [(True, "adapters"), (False, "VNNI")])
def test_it_is_refused_where_it_would_not_help(toy, tmp_path, monkeypatch, supported, message):
    monkeypatch.setattr(integer_layers, "is_supported", lambda device: supported)
    with pytest.raises(CmtreesError, match=message):
        train_span(toy.train, toy.dev, tmp_path, training=Training(precision="int8"), device="cpu")
