"""Rebuild or score the speller, on lexicons of `Devanagari<TAB>Roman<TAB>count` rows.

python -m cmtrees.generators.romanization.training train LEXICON
python -m cmtrees.generators.romanization.training score LEXICON
"""

from pathlib import Path

import numpy as np
import torch
import typer
from safetensors.torch import save
from torch import nn

from cmtrees.generators.romanization import romanize
from cmtrees.generators.romanization.lexicon import Lexicon, divide_spelling, read_lexicon
from cmtrees.generators.romanization.sounds import split_sounds
from cmtrees.generators.romanization.speller import (
    CHOICE_IDS,
    CHOICES,
    HISTORY,
    MODEL_PATH,
    REACH,
    SOUND_IDS,
    model_metadata,
    sound_windows,
)
from cmtrees.io.output import write_bytes

_BATCH = 512


class _Network(nn.Module):
    """`Speller` computes the same from these weights."""

    def __init__(self) -> None:
        super().__init__()
        self.sounds = nn.Embedding(len(SOUND_IDS) + 1, 16)
        self.choices = nn.Embedding(len(CHOICES), 12)
        self.context = nn.Linear((2 * REACH + 9) * 16, 256)
        self.history = nn.Linear(HISTORY * 12, 256, bias=False)
        self.hidden = nn.Linear(256, 96)
        self.output = nn.Linear(96, len(CHOICES))

    def forward(self, windows: torch.Tensor, history: torch.Tensor) -> torch.Tensor:
        hidden = self.context(self.sounds(windows).flatten(1))
        hidden = hidden + self.history(self.choices(history).flatten(1))
        return self.output(self.hidden(hidden.relu()).relu())


def _examples(lexicon: Lexicon) -> list[torch.Tensor]:
    """For every sound of every spelling: its window, the choices before it, its own, its weight."""
    windows, histories, weights = [], [], []
    targets: list[int] = []
    for word, spellings in lexicon.items():
        sounds = split_sounds(word)
        for spelling, count in spellings.items():
            if letters := divide_spelling(sounds, spelling):
                path = tuple(CHOICE_IDS[choice] for choice in zip(sounds, letters, strict=True))
                padded = (0,) * HISTORY + path
                windows.append(sound_windows(sounds))
                histories += [padded[i : i + HISTORY] for i in range(len(path))]
                targets += path
                weights += [count / sum(spellings.values())] * len(path)
    return [torch.tensor(x) for x in (np.concatenate(windows), histories, targets, weights)]


def train_speller(lexicon: Lexicon, path: Path, *, epochs: int = 16, seed: int = 0) -> None:
    torch.manual_seed(seed)
    windows, histories, targets, weights = _examples(lexicon)
    owners = torch.tensor([SOUND_IDS.get(sound, 0) for sound, _ in CHOICES])
    barred = (owners != torch.arange(len(SOUND_IDS) + 1)[:, None]) * -30.0
    network = _Network()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.25, fused=True)
    steps = epochs * -(-len(targets) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, steps, pct_start=0.1)
    for _ in range(epochs):
        for batch in torch.randperm(len(targets)).split(_BATCH):
            logits = network(windows[batch], histories[batch]) + barred[windows[batch, REACH]]
            losses = nn.functional.cross_entropy(logits, targets[batch], reduction="none")
            optimizer.zero_grad()
            (losses * weights[batch]).mean().backward()
            optimizer.step()
            schedule.step()
    tensors = {name: tensor.half() for name, tensor in network.state_dict().items()}
    write_bytes(path, save(tensors, model_metadata()))


def attested_share(lexicon: Lexicon) -> float:
    """The percentage of words whose usual spelling here is one that someone typed."""
    return 100 * sum(romanize(word) in typed for word, typed in lexicon.items()) / len(lexicon)


app = typer.Typer(add_completion=False)


@app.command()
def train(lexicon: Path, output: Path = MODEL_PATH) -> None:
    train_speller(read_lexicon(lexicon), output)


@app.command()
def score(lexicon: Path) -> None:
    words = read_lexicon(lexicon)
    print(f"{attested_share(words):.1f}% of {len(words)} words get a spelling that someone typed")


if __name__ == "__main__":
    app()
