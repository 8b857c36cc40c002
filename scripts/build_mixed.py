"""Step 3 of rebuilding the mixed models: train one on the trees that step 2 wrote."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

from cmtrees import read_dependencies, read_trees
from cmtrees.core.process import limit_kernel_caches
from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import Inputs, PatSettings, Precision, Training
from cmtrees.parsers.span_training import train_span

PAT = PatSettings(
    # The default aligner's encoder, so that users download only one.
    inputs=Inputs(
        encoder="sentence-transformers/LaBSE",
        encoder_layers=8,
        adapter_rank=32,
        word_size=64,
        character_filters=128,
    ),
    lstm_layers=1,
    lstm_size=256,
    dropout=0.1,
    mlp_dropout=0.1,
    hide_upos=1.0,
    head_size=256,
)
TRAINING = Training(epochs=1, checks_per_epoch=4, patience=4, batch_words=300, bits=8)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("trees", type=Path, help="the folder that step 2 wrote")
    options.add_argument("name", help="span, or the name of a recipe for PaT")
    options.add_argument("output", type=Path)
    options.add_argument("--start-from", type=Path, help="for span, a PaT's folder")
    options.add_argument("--precision", choices=get_args(Precision), default="fp32")
    given = options.parse_args()
    if given.name == "span" and not given.start_from:
        options.error("span takes its encoder from a PaT. Name its folder with --start-from.")
    training = replace(TRAINING, precision=given.precision)
    stems = [given.trees / f"{given.name}-{split}" for split in ("train", "dev")]
    common = {"resume": True, "report": partial(print, file=sys.stderr)}
    if given.name == "span":
        trees = [read_trees(stem.with_suffix(".trees")) for stem in stems]
        train_span(*trees, given.output, start_from=given.start_from, training=training, **common)
    else:
        sentences = [read_dependencies(stem.with_suffix(".conllu")) for stem in stems]
        training = replace(training, learning_rate=2e-3)
        train_pat(*sentences, given.output, settings=PAT, training=training, **common)


if __name__ == "__main__":
    limit_kernel_caches()
    main()
