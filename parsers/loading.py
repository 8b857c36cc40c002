"""Turning a model folder back into a parser."""

from pathlib import Path

import torch

from cmtrees.core.encoders import choose_device
from cmtrees.parsers.pat import PatParser
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings
from cmtrees.parsers.span import SpanParser
from cmtrees.parsers.storage import WEIGHTS_FILE, read_model, set_weights
from cmtrees.parsers.vocabulary import Vocabulary

_KINDS = {SpanParser.kind: (SpanParser, SpanSettings), PatParser.kind: (PatParser, PatSettings)}


def load_model(folder: Path, *, device: str | None = None) -> SpanParser | PatParser:
    place = choose_device(device)
    description, weights = read_model(folder)
    network, shape = _KINDS[description["kind"]]
    settings = description["settings"]
    vocabularies = {name: Vocabulary(own) for name, own in description["vocabularies"].items()}
    # Building draws first weights, which must not disturb the caller's random numbers.
    with torch.random.fork_rng(devices=[]):
        parser = network(shape(**settings | {"inputs": Inputs(**settings["inputs"])}), vocabularies)
    set_weights(parser, weights, folder / WEIGHTS_FILE)
    parser.finish(place)
    return parser
