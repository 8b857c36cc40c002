"""The steps that come before and round any training."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from cmtrees.core.errors import CmtreesError, InputError
from cmtrees.core.limits import MAX_TRAINING_WORDS
from cmtrees.io.output import holding_folder, naming_failures
from cmtrees.parsers.embedder import Words
from cmtrees.parsers.fine_tuning import Start
from cmtrees.parsers.folders import CHECKPOINT_FILE, WEIGHTS_FILE
from cmtrees.parsers.interface import check_sentences
from cmtrees.parsers.loop import Scores, Trainer, accelerate_on, settled
from cmtrees.parsers.network import Network
from cmtrees.parsers.settings import Inputs, Training


@dataclass(frozen=True)
class TrainingRun:
    folder: Path
    training: Training
    device: str | None
    resume: bool
    overwrite: bool
    report: Callable[[str], None] | None

    def __post_init__(self) -> None:
        if self.resume and self.overwrite:
            raise CmtreesError("--resume and --overwrite contradict each other. Give one of them.")
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(self.folder, None, "it is a file", "Name a folder for the model")
        self._refuse_to_replace()

    def _refuse_to_replace(self) -> None:
        may_replace = self.overwrite or self._has_checkpoint()
        if (self.folder / WEIGHTS_FILE).exists() and not may_replace:
            cure = "Name another folder, or add --overwrite"
            if (self.folder / CHECKPOINT_FILE).exists():
                cure += " or --resume"
            raise InputError(self.folder, None, "it holds a model already", cure)

    def _has_checkpoint(self) -> bool:
        return self.resume and (self.folder / CHECKPOINT_FILE).exists()

    def run(
        self,
        build: Callable[[], Network],
        examples: Sequence[Any],
        dev: Iterable[Words],
        evaluate: Callable[[Any], Scores],
        start: Start,
        inputs: Inputs,
    ) -> float:
        """Build a network and train it on examples; `dev` are the sentences of `evaluate`."""
        kept = [example for example in examples if len(example.words) <= MAX_TRAINING_WORDS]
        dev = list(dev)
        if not kept:
            cause = f"there is no training sentence of 1 to {MAX_TRAINING_WORDS} words"
            raise CmtreesError(f"{cause}. Check the training file.")
        if not dev:
            raise CmtreesError("there is no development sentence. Check the file given as --dev.")
        check_sentences(dev)
        has_adapters = bool(inputs.encoder) and inputs.tuning == "adapters"
        training = settled(self.training, self.device, adapters=has_adapters)
        with accelerate_on(self.device, training) as accelerator, ExitStack() as stack:
            # Of the processes of one training, only the first writes.
            if accelerator.is_main_process:
                stack.enter_context(holding_folder(self.folder))
                # Another run may have ended while the treebanks were read.
                self._refuse_to_replace()

            def report(message: str) -> None:
                if self.report and accelerator.is_main_process:
                    self.report(message)

            torch.manual_seed(self.training.seed)
            network = build()
            start.give_weights(network)
            weights = sum(weight.numel() for weight in network.trained_weights().values())
            devices = accelerator.num_processes
            place = f"{devices} devices" if devices > 1 else accelerator.device
            report(f"Training {weights:,} weights with {len(kept):,} sentences, on {place}.")
            if left_out := len(examples) - len(kept):
                report(f"Left out {left_out:,} of more than {MAX_TRAINING_WORDS} words.")
            self.folder.mkdir(parents=True, exist_ok=True)
            trainer = Trainer(
                network,
                kept,
                lambda: evaluate(network),
                folder=self.folder,
                training=training,
                accelerator=accelerator,
                report=report,
            )
            if self._has_checkpoint():
                trainer.resume()
            # Each process draws other sentences in each epoch, so each would have to store all.
            if devices == 1:
                sentences = [*(example.words for example in kept), *dev]
                with accelerator.autocast(), naming_failures(self.folder):
                    network.embedder.store_features(sentences, self.folder)
            if start.vocabularies and not self._has_checkpoint():
                trainer.check_start()
            return trainer.run()
