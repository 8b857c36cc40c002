"""Model folders: settings and vocabularies in JSON, trained weights in safetensors."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from torch import Tensor

from cmtrees.core.errors import InputError
from cmtrees.io.output import open_output
from cmtrees.neural.tensor_files import (
    DAMAGE_CURE,
    check_format,
    checksum,
    read_tensors,
    restored,
    shrunk,
    write_tensors,
)
from cmtrees.parsers.folders import DESCRIPTION_FILE, WEIGHTS_FILE
from cmtrees.parsers.network import Network

FORMAT_VERSION = 1


def describe(network: Network) -> dict[str, Any]:
    return {
        "format": FORMAT_VERSION,
        "kind": network.kind,
        "settings": asdict(network.settings),
        "vocabularies": {name: own.items for name, own in network.vocabularies.items()},
    }


def _pairing(description: Mapping[str, Any]) -> str:
    """Ties weights to their description, but for the encoder's name: its folder may move."""
    settings = description["settings"]
    inputs = {**settings["inputs"], "encoder": None, "revision": None}
    return checksum({}, {**description, "settings": {**settings, "inputs": inputs}})


def save_model(network: Network, folder: Path, *, bits: int = 16) -> None:
    """Save the trained weights alone."""
    tensors = shrunk(network.trained_weights(), bits)
    description = describe(network)
    with open_output(folder / DESCRIPTION_FILE) as file:
        json.dump(description, file, ensure_ascii=False, indent=1)
        file.write("\n")
        # So that a full disk is met before the new weights replace those of the old description.
        file.flush()
        write_tensors(folder / WEIGHTS_FILE, tensors, _pairing(description))


def read_model(folder: Path) -> tuple[dict[str, Any], dict[str, Tensor]]:
    """A model's description and its weights, both checked."""
    path = folder / DESCRIPTION_FILE
    if not path.is_file():
        raise InputError(path, None, "the file is missing", "Name a folder that `train` wrote")
    try:
        description = json.loads(path.read_bytes())
        check_format(path, description["format"], FORMAT_VERSION)
        pairing = _pairing(description)
    except (KeyError, TypeError, ValueError) as error:
        cause = f"the file is truncated or corrupt ({error})"
        raise InputError(path, None, cause, DAMAGE_CURE) from None
    tensors, paired_with = read_tensors(folder / WEIGHTS_FILE)
    if paired_with != pairing:
        raise InputError(
            path, None, f"it is not the one that {WEIGHTS_FILE} was saved with", DAMAGE_CURE
        )
    return description, restored(tensors)


def set_weights(network: Network, weights: Mapping[str, Tensor], path: Path) -> None:
    own = network.trained_weights()
    if {n: w.shape for n, w in own.items()} != {n: w.shape for n, w in weights.items()}:
        cure = "Use the encoder that the model was trained with"
        raise InputError(path, None, "its weights do not fit the network", cure)
    network.load_state_dict(weights, strict=False)
