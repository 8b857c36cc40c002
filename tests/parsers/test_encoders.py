import pytest
import torch
from transformers import AutoModel, AutoTokenizer, RobertaConfig, RobertaModel

from cmtrees.core.errors import CmtreesError
from cmtrees.neural import integer_layers
from cmtrees.neural.bert import packed
from cmtrees.neural.devices import choose_device
from cmtrees.neural.encoders import length_batches, load_encoder
from cmtrees.neural.hub import LABSE, PINNED, from_hub
from cmtrees.parsers.layers import Adapter, BiLstm, QuickDropout, word_mask


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return load_encoder(tiny_encoder, device="cpu")


def test_every_word_has_a_subword(encoder):
    split = encoder.split(["cat", "\u200b", "\u00ad", "\ufe0f", "ab", "[SEP]"])
    assert split.words[:7] == (0, 1, 2, 3, 4, 4, 5)
    assert encoder.splitter.closing[0] not in split.ids


@pytest.mark.parametrize(("in_integers", "error"), [(False, 1e-5), (True, 2e-3)])
def test_vectors_are_the_models_own(tiny_encoder, monkeypatch, in_integers, error):
    monkeypatch.setattr(integer_layers, "is_supported", lambda device: in_integers)
    encoder = load_encoder(tiny_encoder, device="cpu")
    inputs = AutoTokenizer.from_pretrained(tiny_encoder)("the cab", return_tensors="pt")
    expected = AutoModel.from_pretrained(tiny_encoder)(**inputs).last_hidden_state
    _, empty, found = encoder.embed([["dog"] * 9, [], ["the", "cab"]])
    assert torch.allclose(found.vectors, expected[0, 1:-1], atol=error)
    assert found.words.tolist() == [0, 1, 1, 1]
    assert empty.vectors.shape == (0, 32)


@pytest.mark.parametrize("length", [46, 47, 82, 83, 300])
def test_windows_give_each_subword_its_own_vector(tiny_encoder, length):
    encoder = load_encoder(tiny_encoder, device="cpu", layers=1, tunable=True)
    # With no layers or positions, a vector depends on its subword alone.
    encoder.model.encoder.layer = torch.nn.ModuleList()
    encoder.model.embeddings.position_embeddings.weight.zero_()
    words = [chr(ord("a") + place % 23) for place in range(length)]
    alone = torch.cat([own.vectors for own in encoder.embed([[word] for word in words])])
    assert torch.allclose(encoder.embed([words])[0].vectors, alone, atol=1e-5)


@pytest.mark.parametrize("last_layers", [1, 3])
def test_a_packed_roberta_is_the_same_function(last_layers):
    sizes = {"hidden_size": 16, "intermediate_size": 8, "num_attention_heads": 2}
    model = RobertaModel(RobertaConfig(vocab_size=9, num_hidden_layers=2, **sizes)).eval()
    rows = [(0, 5, 6, 7, 2), (0, 8, 2), (0, 3, 4, 5, 2)]
    for row, found in zip(rows, packed(model)(rows, last_layers), strict=True):
        states = model(torch.tensor([row]), output_hidden_states=True).hidden_states
        assert torch.allclose(found, torch.cat(states[-last_layers:]).mean(0), atol=1e-5)


def test_a_cached_encoder_is_loaded_without_asking_the_hub():
    calls = []
    from_hub("encoder", LABSE, lambda **options: calls.append(options))
    assert calls == [
        {"revision": PINNED[LABSE], "trust_remote_code": False, "local_files_only": True}
    ]


def test_workers_take_the_gpus_by_turns(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch, "zeros", lambda *_, **__: torch.ones(1))
    monkeypatch.setenv("CMTREES_WORKER", "3")
    assert [str(choose_device(name)) for name in ("cuda", "cuda:0")] == ["cuda:1", "cuda:0"]


def test_a_long_sentence_does_not_pad_the_short_ones(tiny_encoder):
    encoder = load_encoder(tiny_encoder, device="cpu", tunable=True)
    batch, shapes = [encoder.split(words) for words in [["x" * 40], *[["cat"]] * 30]], []
    with encoder.model.embeddings.register_forward_hook(lambda *a: shapes.append(a[2].shape[:2])):
        together = encoder(batch)
    assert shapes == [(30, 3), (1, 42)]
    assert torch.allclose(together, torch.cat([encoder([own]) for own in batch]), atol=1e-5)


def test_batches_keep_to_their_limits():
    assert list(length_batches([9, 2, 3, 2, 50], max_tokens=10)) == [[1, 3, 2], [0], [4]]
    assert list(length_batches([1, 1, 1], max_tokens=10, max_size=2)) == [[0, 1], [2]]


def test_what_cannot_be_loaded_is_refused(tiny_encoder, tmp_path):
    with pytest.raises(CmtreesError, match="cannot load the encoder"):
        load_encoder(tmp_path)
    with pytest.raises(CmtreesError, match=r"cannot download the encoder.*--models small"):
        load_encoder("not a name")
    with pytest.raises(CmtreesError, match="there is no folder"):
        load_encoder(tmp_path / "none")
    with pytest.raises(CmtreesError, match="1 to 2"):
        load_encoder(tiny_encoder, layers=3)
    with pytest.raises(CmtreesError, match="not available"):
        choose_device("abacus")


def test_a_merged_adapter_is_the_same_function():
    adapter, rows = Adapter(torch.nn.Linear(6, 4), 2), torch.randn(2, 3, 6)
    torch.nn.init.normal_(adapter.up)
    assert torch.allclose(adapter(rows), adapter.merged()(rows), atol=1e-5)


def test_quick_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = QuickDropout(0.3)(torch.ones(100_001))
    assert (dropped == 0).float().mean() == pytest.approx(0.3, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)


def test_padding_does_not_reach_the_lstm():
    lstm, rows, cpu = BiLstm(4, 3, 2, 0), torch.randn(7, 4), torch.device("cpu")
    alone = lstm(rows[:2], word_mask([2], cpu))
    assert torch.allclose(lstm(rows, word_mask([2, 5], cpu))[:2], alone, atol=1e-5)


def test_a_folder_without_its_tokeniser_is_refused(tiny_encoder, tmp_path):
    AutoModel.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    with pytest.raises(CmtreesError, match="its tokeniser has no vocabulary"):
        load_encoder(tmp_path, device="cpu")


def test_a_half_filled_cache_sends_the_loader_to_the_hub():
    def load(local_files_only=False, **_):
        if local_files_only:
            raise TypeError("Marian's tokeniser fails so when a file is missing")
        return "whole"

    assert from_hub("translation model", "some/model", load) == "whole"


def test_mps_is_used_only_when_asked(monkeypatch):
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: True)
    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda: torch.device("mps"))
    assert choose_device().type == "cpu"
