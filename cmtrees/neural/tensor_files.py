"""Files of weights, with notes and a checksum. Imports torch."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from cmtrees.core.errors import InputError
from cmtrees.io.output import write_bytes

DAMAGE_CURE = "Copy or train the model again, or reinstall cmtrees if the model came with it"

SCALE = ":scale"


def checksum(tensors: Mapping[str, Tensor], notes: Any) -> str:
    digest = hashlib.sha256(json.dumps(notes, sort_keys=True).encode())
    for name, tensor in sorted(tensors.items()):
        digest.update(f"{name} {tensor.dtype} {list(tensor.shape)}".encode())
        digest.update(tensor.numpy().tobytes())
    return digest.hexdigest()


def write_tensors(path: Path, tensors: Mapping[str, Tensor], notes: Any) -> None:
    """Write tensors with JSON notes and a checksum. The file takes its name once it is whole."""
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    header = json.dumps({"sha256": checksum(plain, notes), "notes": notes})
    write_bytes(path, safetensors.torch.save(plain, {"cmtrees": header}))


def read_tensors(path: Path, cure: str = DAMAGE_CURE) -> tuple[dict[str, Tensor], Any]:
    if not path.is_file():
        raise InputError(path, None, "the file is missing", cure)
    try:
        with safetensors.safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["cmtrees"])
            tensors = {name: file.get_tensor(name) for name in list(file.keys())}
        if header["sha256"] == checksum(tensors, header["notes"]):
            return tensors, header["notes"]
        reason = "its checksum is wrong"
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        reason = str(error)
    raise InputError(path, None, f"the file is truncated or corrupt ({reason})", cure)


def check_format(path: Path, found: object, known: int) -> None:
    if found != known:
        cause = f"the model has format {found}, and this release reads {known}"
        raise InputError(path, None, cause, "Upgrade cmtrees")


def shrunk(weights: Mapping[str, Tensor], bits: int) -> dict[str, Tensor]:
    """In 8 bits, each row of a matrix has its own scale."""
    tensors = {}
    for name, parameter in weights.items():
        weight = parameter.detach().float()
        if bits == 8 and weight.dim() == 2:
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensors[name], tensors[name + SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            tensors[name] = weight.half()
    return tensors


def restored(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: tensor.float().mul_(tensors.get(name + SCALE, 1))
        for name, tensor in tensors.items()
        if not name.endswith(SCALE)
    }
