"""All that a stopped training needs to carry on."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch

from cmtrees.core.errors import InputError
from cmtrees.neural.tensor_files import read_tensors, write_tensors
from cmtrees.parsers.network import Network
from cmtrees.parsers.storage import set_weights


@dataclass
class Standing:
    """How far a training has come. `batch` counts those done in the current epoch."""

    epoch: int = 0
    batch: int = 0
    steps: int = 0
    seconds: float = 0.0
    best_score: float = -1.0
    checks_since_best: int = 0


def save_checkpoint(
    path: Path, network: Network, optimizer: torch.optim.Optimizer, standing: Standing, job: str
) -> None:
    tensors = {f"weight/{name}": weight.data for name, weight in network.trained_weights().items()}
    for index, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    write_tensors(path, tensors, {"job": job, "standing": asdict(standing)})


def load_checkpoint(
    path: Path, network: Network, optimizer: torch.optim.Optimizer, job: str
) -> Standing:
    """`job` is a digest of the data and settings, which must be those of the checkpoint."""
    cure = "Train afresh, with --overwrite in place of --resume"
    tensors, notes = read_tensors(path, cure)
    if notes["job"] != job:
        raise InputError(path, None, "it was made with other data or settings", cure)
    groups: dict[str, dict[str, torch.Tensor]] = {}
    for key, tensor in tensors.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = tensor.clone()
    set_weights(network, groups.pop("weight"), path)
    state = {int(index): values for index, values in groups.items()}
    optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
    return Standing(**notes["standing"])
