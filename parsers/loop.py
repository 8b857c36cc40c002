"""The training loop of both parsers, on one device or several."""

import hashlib
import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.state import AcceleratorState
from torch.nn.attention import SDPBackend, sdpa_kernel

from cmtrees.core.errors import CmtreesError
from cmtrees.neural import integer_layers
from cmtrees.neural.devices import choose_device, keeping_threads
from cmtrees.neural.encoders import length_batches
from cmtrees.parsers.checkpoints import Standing, load_checkpoint, save_checkpoint
from cmtrees.parsers.folders import CHECKPOINT_FILE
from cmtrees.parsers.layers import Adapter
from cmtrees.parsers.network import Network
from cmtrees.parsers.progress import progress_bar
from cmtrees.parsers.settings import Precision, Training
from cmtrees.parsers.storage import describe, save_model

Scores = dict[str, float]
"""Development scores by name. The first one chooses the best model."""

_ENCODER_RATES = {"frozen": 0.0, "adapters": 1e-3, "full": 1e-4}
_WARM_UP = 0.04


def settled(training: Training, device: str | None, *, adapters: bool) -> Training:
    """With the precision that `fastest` stands for here."""
    if training.precision != "fastest":
        return training
    place = choose_device(device)
    if adapters and integer_layers.is_supported(place):
        return replace(training, precision="int8")
    on_cuda = place.type == "cuda" and torch.cuda.is_bf16_supported()
    has_bf16 = on_cuda or (place.type == "cpu" and torch.cpu._is_avx512_bf16_supported())
    return replace(training, precision="bf16" if has_bf16 else "fp32")


@contextmanager
def accelerate_on(device: str | None, training: Training) -> Iterator[Accelerator]:
    place = choose_device(device)
    if training.precision == "fp16" and place.type == "cpu":
        raise CmtreesError("fp16 needs a GPU. On a CPU, choose --precision bf16 or fp32.")
    if training.precision == "int8" and not integer_layers.is_supported(place):
        raise CmtreesError("int8 needs a CPU with AVX-512 VNNI. Choose --precision fastest.")
    if place.index is not None and place.type != "cpu":
        torch.accelerator.set_device_index(place.index)
    # At the length of a sentence, the fused attention's gradient is slow on a CPU. On a GPU,
    # cuDNN's would be planned anew for every shape of batch.
    kernels = [SDPBackend.MATH, *([SDPBackend.EFFICIENT_ATTENTION] * (place.type == "cuda"))]
    # With several processes on a CPU, Accelerate shares out the threads.
    with keeping_threads(), sdpa_kernel(kernels):
        accelerator = Accelerator(
            cpu=place.type == "cpu",
            mixed_precision="no" if training.precision in ("fp32", "int8") else training.precision,
            kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
        )
        products = torch.get_float32_matmul_precision()
        try:
            if training.precision == "int8":
                # The other products then run in bfloat16, on a processor that has it.
                torch.set_float32_matmul_precision("medium")
            yield accelerator
        finally:
            torch.set_float32_matmul_precision(products)
            # Accelerate's choices are global, and would bind the next training in this process.
            AcceleratorState._reset_state(reset_partial_state=accelerator.num_processes == 1)


def _convert_frozen_layers(network: Network, precision: Precision) -> None:
    adapters: list[Any] = [layer for layer in network.modules() if isinstance(layer, Adapter)]
    if precision == "int8" and not adapters:
        raise CmtreesError("int8 speeds up only an encoder with adapters. Choose --precision fp32.")
    for adapter in adapters:
        if precision == "int8":
            adapter.base = integer_layers.IntegerLinear(adapter.base)
        elif precision == "bf16":
            # Else every step would convert the frozen weights anew.
            adapter.base.bfloat16()


def epoch_batches(lengths: np.ndarray, training: Training, epoch: int) -> list[list[int]]:
    """Shuffled batches of like length, which depend only on the seed and the epoch."""
    random = np.random.default_rng([training.seed, epoch])
    blurred = lengths * random.uniform(1, 1.1, len(lengths))
    limits = {"max_tokens": training.batch_words, "max_size": training.batch_sentences}
    batches = list(length_batches(blurred, **limits))  # type: ignore[arg-type]
    return [batches[index] for index in random.permutation(len(batches))]


class Trainer:
    """Trains a network, and keeps its best weights and a checkpoint in `folder`."""

    def __init__(
        self,
        network: Network,
        examples: Sequence[Any],
        evaluate: Callable[[], Scores],
        *,
        folder: Path,
        training: Training,
        accelerator: Accelerator,
        report: Callable[[str], None],
    ) -> None:
        self.network, self.examples, self.evaluate = network, examples, evaluate
        self.folder, self.training, self.accelerator = folder, training, accelerator
        self.report = report
        self.standing = Standing()
        self.job = self._digest()
        _convert_frozen_layers(network, training.precision)
        network.to(accelerator.device)
        own: list[torch.nn.Parameter] = []
        encoder: list[torch.nn.Parameter] = []
        for name, weight in network.trained_weights().items():
            (encoder if name.startswith("embedder.encoder.") else own).append(weight)
        suited = _ENCODER_RATES[network.settings.inputs.tuning]
        self.rates = training.learning_rate, training.encoder_learning_rate or suited
        optimizer = torch.optim.Adam(
            [{"params": own}, {"params": encoder}],
            betas=training.betas,
            weight_decay=training.weight_decay,
            fused=True,
        )
        self.model, self.optimizer = accelerator.prepare(network, optimizer)

    def _digest(self) -> str:
        """Tells one job from another. When to stop is no part of it, so a job can be extended."""
        training = replace(
            self.training, epochs=1, max_minutes=None, max_steps=None, patience=1, bits=16
        )
        shape = describe(self.network)
        # Nor is how its scores are made into a tree.
        shape["settings"].pop("bracket_threshold", None)
        settings = [shape, asdict(training), self.accelerator.num_processes]
        digest = hashlib.sha256(json.dumps(settings).encode())
        for words, *arrays in self.examples:
            digest.update(b"".join([" ".join(words).encode(), *map(np.ndarray.tobytes, arrays)]))
        return digest.hexdigest()

    def resume(self) -> None:
        path = self.folder / CHECKPOINT_FILE
        self.standing = load_checkpoint(path, self.network, self.optimizer, self.job)
        self.report(f"Resuming after {self.standing.epoch} epochs and {self.standing.batch} steps.")

    def check_start(self) -> None:
        """Score and save the model as it stands, so that training cannot leave a worse one."""
        self._check("The starting model")

    def run(self) -> float:
        """Train until the epochs, minutes, steps or patience run out; give the best score."""
        lengths = np.array([len(example.words) for example in self.examples])
        with progress_bar("Training", 1.0) as advance:
            shown = 0.0
            for done in self._steps(lengths):
                advance(done - shown)
                shown = done
        return self.standing.best_score

    def _steps(self, lengths: np.ndarray) -> Iterator[float]:
        """Take the steps, giving after each the share of the training that is done."""
        standing, training = self.standing, self.training
        rank, processes = self.accelerator.process_index, self.accelerator.num_processes
        started = time.monotonic() - standing.seconds
        while standing.epoch < training.epochs:
            batches = epoch_batches(lengths, training, standing.epoch)
            steps = -(-len(batches) // processes)
            for step in range(standing.batch, steps):
                by_epochs = (standing.epoch + (step + 0.5) / steps) / training.epochs
                done = max(by_epochs, self._spent(standing.steps + 0.5))
                if done >= 1 or standing.checks_since_best >= training.patience:
                    return
                # Seeded by its place, a step is the same whether or not the job was resumed.
                torch.manual_seed(hash((training.seed, standing.epoch, step, rank)) % 2**32)
                self._step(batches[(step * processes + rank) % len(batches)], done)
                standing.seconds = self._agree(time.monotonic() - started)
                standing.steps += 1
                position = standing.epoch + (step + 1) / steps
                standing.epoch, standing.batch = divmod(standing.epoch * steps + step + 1, steps)
                checks = training.checks_per_epoch
                is_last = self._spent(standing.steps) >= 1
                if (step + 1) * checks // steps > step * checks // steps or is_last:
                    self._check(f"Epoch {position:.2f}, {standing.seconds / 60:.1f} min")
                yield done

    def _spent(self, steps: float) -> float:
        """The larger of the shares spent of the minutes and of the steps."""
        minutes = self.standing.seconds / (60 * (self.training.max_minutes or math.inf))
        return max(minutes, steps / (self.training.max_steps or math.inf))

    def _agree(self, value: float) -> float:
        """The first process's value, so that all stop at the same step."""
        own = value if self.accelerator.is_main_process else 0.0
        return self.accelerator.reduce(
            torch.tensor(own, device=self.accelerator.device), "sum"
        ).item()

    def _step(self, batch: list[int], done: float) -> None:
        factor = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)) if self.training.decay else 1
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * factor
        self.model.train()
        loss = self.model([self.examples[index] for index in batch])
        self.accelerator.backward(loss)
        norm = self.accelerator.clip_grad_norm_(self.network.trained_weights().values(), 1.0)
        # In fp16 an overflow is routine, and the scaler skips that step.
        if self.training.precision != "fp16" and not torch.isfinite(norm):
            raise CmtreesError("the training diverged. Lower the learning rates.")
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _save(self) -> None:
        save_model(self.network, self.folder, bits=self.training.bits)

    def _check(self, place: str) -> None:
        standing, is_main = self.standing, self.accelerator.is_main_process
        self.model.eval()
        with self.accelerator.autocast():
            scores = self.evaluate() if is_main else {"": 0.0}
        score = self._agree(next(iter(scores.values())))
        # On a tie the later model is kept, as what the score leaves out may have improved.
        is_best, is_gain = score >= standing.best_score, score > standing.best_score
        standing.best_score = max(score, standing.best_score)
        standing.checks_since_best = 0 if is_gain else standing.checks_since_best + 1
        if is_main:
            if is_best:
                self._save()
            path = self.folder / CHECKPOINT_FILE
            save_checkpoint(path, self.network, self.optimizer, standing, self.job)
            shown = ", ".join(f"{name} {value:.2f}" for name, value in scores.items())
            self.report(f"{place}: dev {shown}{' (saved)' if is_best else ''}")
