"""Rebuild the shipped English PaT from the English Web Treebank. See its model card."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from build_english_span import SETTINGS as SPAN_SETTINGS

from cmtrees.core.formats.conllu import read_conllu
from cmtrees.core.process import limit_kernel_caches
from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import PatSettings, Training

SETTINGS = PatSettings(
    # The span parser's encoder, so that users download only one.
    inputs=replace(SPAN_SETTINGS.inputs, upos_size=40),
    lstm_layers=1,
    lstm_size=256,
    dropout=0.1,
    mlp_dropout=0.1,
    hide_upos=0.6,
    head_size=256,
)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder of UD_English-EWT")
    options.add_argument("output", type=Path)
    given = options.parse_args()
    training = Training(
        epochs=1,
        batch_words=400,
        learning_rate=2e-3,
        precision="bf16",
        bits=8,
    )
    train_pat(
        read_conllu(given.data / "en_ewt-ud-train.conllu"),
        read_conllu(given.data / "en_ewt-ud-dev.conllu"),
        given.output,
        settings=SETTINGS,
        training=training,
        resume=True,
        report=lambda message: print(message, file=sys.stderr),
    )


if __name__ == "__main__":
    limit_kernel_caches()
    main()
