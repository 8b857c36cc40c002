"""The parts of the benchmark that run an encoder."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from benchmark_tools import BenchmarkPairs, cpu_seconds, show

from cmtrees import load_parser
from cmtrees.generators.alignment import load_aligner

_ALIGNED_PAIRS = 100
_PARSED_SENTENCES = 200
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


def _is_missing(part: str, peer: str) -> bool:
    if missing := find_spec(peer) is None:
        show(part, f"skipped, because {peer} is not installed: pip install 'cmtrees[{peer}]'")
    return missing


def against_simalign(corpus: BenchmarkPairs) -> None:
    if _is_missing("align", "simalign"):
        return
    pairs = [(pair.english, pair.translation) for pair in corpus.pairs[:_ALIGNED_PAIRS]]
    ours, theirs = load_aligner(), load_aligner("simalign")
    for aligner in (ours, theirs):
        aligner.align([(["warm"], ["up"])])
    times = cpu_seconds(lambda: ours.align(pairs), lambda: theirs.align(pairs), rounds=1)
    speeds = f"{len(pairs) / times[0]:.1f} pairs a second, SimAlign {len(pairs) / times[1]:.1f}"
    show("align", f"{speeds}: {times[1] / times[0]:.1f} times as fast")


def against_benepar(corpus: BenchmarkPairs) -> None:
    if _is_missing("parse", "benepar"):
        return
    from cmtrees.core.encoders import loading_from_hub

    ours = load_parser("english-span")
    with loading_from_hub("parser", "benepar"):
        theirs = _benepar_like(ours, corpus.folder)
    sentences = [list(pair.english) for pair in corpus.pairs[:_PARSED_SENTENCES]]
    # benepar batches sentences as they come, and pads less if its user sorts them.
    by_length = sorted(sentences, key=len)
    with warnings.catch_warnings(action="ignore"):
        ours.parse(sentences[:2])
        list(theirs.parse_sents(sentences[:2]))
        times = cpu_seconds(
            lambda: ours.parse(sentences),
            lambda: list(theirs.parse_sents(sentences)),
            lambda: list(theirs.parse_sents(by_length)),
            rounds=1,
        )
    speed, plain, presorted = (len(sentences) / seconds for seconds in times)
    show(
        "parse",
        f"{speed:.1f} sentences a second, benepar {plain:.1f}: {speed / plain:.1f} times as fast "
        f"({presorted:.1f} and {speed / presorted:.1f} times if its input is sorted by length)",
    )


def _benepar_like(ours: Any, folder: Path) -> Any:
    """An untrained benepar with our parser's encoder, layers, tags and labels."""
    import benepar
    import torch
    from benepar.parse_chart import ChartParser

    from cmtrees.core.encoders import load_encoder
    from cmtrees.parsers.back_ends import adapt_transformers_for_benepar

    adapt_transformers_for_benepar()
    inputs = ours.settings.inputs
    encoder = load_encoder(
        inputs.encoder, revision=inputs.revision, layers=inputs.encoder_layers, tunable=True
    )
    encoder.model.save_pretrained(folder / "encoder")
    encoder.tokenizer.save_pretrained(folder / "encoder")
    settings = benepar.nkutil.HParams(pretrained_model=str(folder / "encoder"), **_BENEPAR_SETTINGS)
    tags = {tag: number for number, tag in enumerate(ours.vocabularies["tags"].items)}
    chains = ["", *(chain.replace(" ", "::") for chain in ours.vocabularies["labels"].items)]
    network = ChartParser(tags, {chain: n for n, chain in enumerate(chains)}, None, settings)
    # benepar loads only its own format.
    torch.save({"config": network.config, "state_dict": network.state_dict()}, folder / "model.pt")
    return benepar.Parser(str(folder / "model.pt"))
