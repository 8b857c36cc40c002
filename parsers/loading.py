"""Turning a model folder back into a parser."""

from pathlib import Path

import torch

from cmtrees.neural.devices import choose_device
from cmtrees.neural.small_encoder import shared_small
from cmtrees.neural.small_files import is_small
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
    settings, shared = read_settings(description), None
    inputs = settings.inputs
    if is_small(inputs.encoder) and inputs.tuning == "frozen" and not inputs.encoder_layers:
        shared = shared_small(inputs.encoder, place)
    # Building draws first weights, which must not disturb the caller's random numbers.
    with torch.random.fork_rng(devices=[]):
        parser = network(settings, vocabularies, shared)
    set_weights(parser, weights, folder / WEIGHTS_FILE)
    parser.finish(place)
    return parser
