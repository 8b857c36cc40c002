"""Turning a model folder back into a parser."""

from pathlib import Path

import torch

from cmtrees.core.encoders import choose_device
from cmtrees.parsers.configs import read_settings
from cmtrees.parsers.folders import WEIGHTS_FILE
from cmtrees.parsers.pat import PatParser
from cmtrees.parsers.span import SpanParser
from cmtrees.parsers.storage import read_model, set_weights
from cmtrees.parsers.vocabulary import Vocabulary


def load_model(folder: Path, *, device: str | None = None) -> SpanParser | PatParser:
    place = choose_device(device)
    description, weights = read_model(folder)
    network = SpanParser if description["kind"] == SpanParser.kind else PatParser
    vocabularies = {name: Vocabulary(own) for name, own in description["vocabularies"].items()}
    # Building draws first weights, which must not disturb the caller's random numbers.
    with torch.random.fork_rng(devices=[]):
        parser = network(read_settings(description), vocabularies)
    set_weights(parser, weights, folder / WEIGHTS_FILE)
    parser.finish(place)
    return parser
