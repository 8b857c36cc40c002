"""Step 3 of rebuilding the mixed models: train one on the trees that step 2 wrote."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from cmtrees import read_dependencies, read_trees
from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training
from cmtrees.parsers.span_training import train_span

# The default aligner's encoder, so that users download only one.
INPUTS = Inputs(
    encoder="sentence-transformers/LaBSE",
    encoder_layers=6,
    adapter_rank=32,
    word_size=64,
    character_filters=128,
)
PAT = PatSettings(
    inputs=INPUTS,
    lstm_layers=1,
    lstm_size=256,
    dropout=0.1,
    mlp_dropout=0.1,
    hide_upos=1.0,
    head_size=256,
)
SPAN = SpanSettings(inputs=replace(INPUTS, word_size=0))
TRAINING = Training(
    checks_per_epoch=4, patience=8, batch_words=400, learning_rate=2e-3, precision="bf16", bits=8
)


def _report(message: str) -> None:
    print(message, file=sys.stderr)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("trees", type=Path, help="the folder that step 2 wrote")
    options.add_argument("name", help="span, or the name of a recipe for PaT")
    options.add_argument("output", type=Path)
    options.add_argument("--epochs", type=int, default=1)
    options.add_argument("--max-minutes", type=float)
    given = options.parse_args()
    training = replace(TRAINING, epochs=given.epochs, max_minutes=given.max_minutes)
    stems = [given.trees / f"{given.name}-{split}" for split in ("train", "dev")]
    common = {"resume": True, "report": _report}
    if given.name == "span":
        trees = [read_trees(stem.with_suffix(".trees")) for stem in stems]
        training = replace(training, learning_rate=1e-3)
        train_span(*trees, given.output, settings=SPAN, training=training, **common)
    else:
        sentences = [read_dependencies(stem.with_suffix(".conllu")) for stem in stems]
        train_pat(*sentences, given.output, settings=PAT, training=training, **common)


if __name__ == "__main__":
    main()
