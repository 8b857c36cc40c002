"""Model folders: settings and vocabularies in JSON, trained weights in safetensors."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from cmtrees.core.errors import InputError
from cmtrees.core.output import open_output, write_bytes
from cmtrees.parsers.folders import DESCRIPTION_FILE, WEIGHTS_FILE
from cmtrees.parsers.network import Network

FORMAT_VERSION = 1

_SCALE = ":scale"
_NEWER_SETTINGS = ("relation_size", "published_start")
_CURE = "Copy or train the model again, or reinstall cmtrees if the model came with it"


def _checksum(tensors: Mapping[str, Tensor], notes: Any) -> str:
    digest = hashlib.sha256(json.dumps(notes, sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name} {tensor.dtype} {list(tensor.shape)}".encode())
        digest.update(tensor.numpy().tobytes())
    return digest.hexdigest()


def write_tensors(path: Path, tensors: Mapping[str, Tensor], notes: Any) -> None:
    """Write tensors with JSON notes and a checksum. The file takes its name once it is whole."""
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    header = json.dumps({"sha256": _checksum(plain, notes), "notes": notes})
    write_bytes(path, safetensors.torch.save(plain, {"cmtrees": header}))


def read_tensors(path: Path, cure: str = _CURE) -> tuple[dict[str, Tensor], Any]:
    if not path.is_file():
        raise InputError(path, None, "the file is missing", cure)
    try:
        with safetensors.safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["cmtrees"])
            tensors = {name: file.get_tensor(name) for name in list(file.keys())}
        if header["sha256"] == _checksum(tensors, header["notes"]):
            return tensors, header["notes"]
        reason = "its checksum is wrong"
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        reason = str(error)
    raise InputError(path, None, f"the file is truncated or corrupt ({reason})", cure)


def describe(network: Network) -> dict[str, Any]:
    """Newer settings are named only if they are used, so a stopped training is still the same."""
    settings = {n: v for n, v in asdict(network.settings).items() if v or n not in _NEWER_SETTINGS}
    return {
        "format": FORMAT_VERSION,
        "kind": network.kind,
        "settings": settings,
        "vocabularies": {name: own.items for name, own in network.vocabularies.items()},
    }


def _pairing(description: Mapping[str, Any]) -> str:
    """Ties weights to their description, but for the encoder's name: its folder may move."""
    settings = description["settings"]
    inputs = {**settings["inputs"], "encoder": None, "revision": None}
    return _checksum({}, {**description, "settings": {**settings, "inputs": inputs}})


def save_model(network: Network, folder: Path, *, bits: int = 16) -> None:
    """Save the trained weights alone; in 8 bits, each row of a matrix has its own scale."""
    tensors = {}
    for name, parameter in network.trained_weights().items():
        weight = parameter.detach().float()
        if bits == 8 and weight.dim() == 2:
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name], tensors[name + _SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            tensors[name] = weight.half()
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
        if (version := description["format"]) != FORMAT_VERSION:
            cause = f"the model has format {version}, and this release reads {FORMAT_VERSION}"
            raise InputError(path, None, cause, "Upgrade cmtrees")
        pairing = _pairing(description)
    except (KeyError, TypeError, ValueError) as error:
        cause = f"the file is truncated or corrupt ({error})"
        raise InputError(path, None, cause, _CURE) from None
    tensors, paired_with = read_tensors(folder / WEIGHTS_FILE)
    if paired_with != pairing:
        raise InputError(path, None, f"it is not the one that {WEIGHTS_FILE} was saved with", _CURE)
    return description, {
        name: tensor.float() * tensors.get(name + _SCALE, 1)
        for name, tensor in tensors.items()
        if not name.endswith(_SCALE)
    }


def set_weights(network: Network, weights: Mapping[str, Tensor], path: Path) -> None:
    own = network.trained_weights()
    if {n: w.shape for n, w in own.items()} != {n: w.shape for n, w in weights.items()}:
        cure = "Use the encoder that the model was trained with"
        raise InputError(path, None, "its weights do not fit the network", cure)
    network.load_state_dict(weights, strict=False)
