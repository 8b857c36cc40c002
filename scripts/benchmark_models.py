"""The part of the benchmark that times our parser and aligner beside others."""

import warnings
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, get_args

from benchmark_tools import BenchmarkPairs, cpu_seconds, show

from cmtrees import Models, load_parser
from cmtrees.generators.alignment import load_aligner
from cmtrees.neural.small_files import Size

_PAIRS = 150
# The network that benepar's pretrained models put on top of their encoders.
_BENEPAR_SETTINGS = {
    "use_pretrained": True,
    "use_chars_lstm": False,
    "use_encoder": True,
    "predict_tags": True,
    "force_root_constituent": True,
    "num_layers": 2,
    "num_heads": 8,
    "d_model": 1024,
    "d_kv": 64,
    "d_ff": 2048,
    "d_label_hidden": 256,
    "d_tag_hidden": 256,
    "encoder_max_len": 512,
    "tag_loss_scale": 5,
    **dict.fromkeys(
        ("relu_dropout", "residual_dropout", "attention_dropout", "morpho_emb_dropout"), 0.1
    ),
}


def against_peers(corpus: BenchmarkPairs) -> None:
    """From tokens to trees and links, with every model loaded before the clocks start."""
    if not (find_spec("simalign") and find_spec("benepar")):
        show("peers", "skipped, as they are not installed: pip install 'cmtrees[simalign,benepar]'")
        return
    pairs = [(pair.english, pair.translation) for pair in corpus.pairs[:_PAIRS]]
    simalign, benepar = load_aligner("simalign"), _benepar_like(corpus.folder)

    def peers(some: Sequence[Any]) -> None:
        simalign.align(some)
        # benepar batches sentences as they come, and pads less if they are sorted.
        list(benepar.parse_sents(sorted((list(english) for english, _ in some), key=len)))

    def ours(models: Models, some: Sequence[Any]) -> None:
        models.parse([english for english, _ in some])
        models.align(some)

    sizes = {size: partial(ours, Models.of_size(size)) for size in get_args(Size)}
    for name, run in {"SimAlign and benepar": peers, **sizes}.items():
        with warnings.catch_warnings(action="ignore"):
            run([(("warm",), ("up",))])
            (seconds,) = cpu_seconds(partial(run, pairs), rounds=1)
        show("peers", f"{name}: {len(pairs) / seconds:.1f} pairs a second")


def _benepar_like(folder: Path) -> Any:
    """An untrained benepar with our parser's encoder, layers, tags and labels."""
    import benepar
    import torch
    from benepar.parse_chart import ChartParser
    from transformers import AutoTokenizer

    from cmtrees.neural.encoders import load_encoder
    from cmtrees.parsers.back_ends import adapt_transformers_for_benepar

    adapt_transformers_for_benepar()
    ours: Any = load_parser("english-span")
    inputs = ours.settings.inputs
    encoder = load_encoder(
        inputs.encoder, revision=inputs.revision, layers=inputs.encoder_layers, tunable=True
    )
    encoder.model.save_pretrained(folder / "encoder")
    tokenizer = AutoTokenizer.from_pretrained(inputs.encoder, revision=inputs.revision)
    tokenizer.save_pretrained(folder / "encoder")
    settings = benepar.nkutil.HParams(pretrained_model=str(folder / "encoder"), **_BENEPAR_SETTINGS)
    tags = {tag: number for number, tag in enumerate(ours.vocabularies["tags"].items)}
    chains = ["", *(chain.replace(" ", "::") for chain in ours.vocabularies["labels"].items)]
    network = ChartParser(tags, {chain: n for n, chain in enumerate(chains)}, None, settings)
    # benepar loads only its own format.
    torch.save({"config": network.config, "state_dict": network.state_dict()}, folder / "model.pt")
    return benepar.Parser(str(folder / "model.pt"))
