"""Morphological features. A word gets a whole set that some word of its UPOS had in training."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from cmtrees.parsers.vocabulary import Vocabulary


class FeatureScorer(nn.Module):
    """A set's score is the sum of its members', so a rare set learns from the common ones."""

    members: Tensor
    tags: Tensor

    def __init__(self, width: int, sets: Sequence[str], tags: Vocabulary) -> None:
        """Each of the `sets` is a UPOS, a space and a value of FEATS."""
        super().__init__()
        parts, known = [one.split(" ", 1) for one in sets], Vocabulary()
        self.names = [feats for _, feats in parts]
        places = [(known.add(x), n) for n, own in enumerate(self.names) for x in own.split("|")]
        members = torch.zeros(len(known), len(sets))
        members[tuple(zip(*places, strict=True))] = 1
        self.register_buffer("members", members, persistent=False)
        self.register_buffer("tags", torch.tensor([tags.number(u) for u, _ in parts]), False)
        self.singles, self.bias = nn.Linear(width, len(known)), nn.Parameter(torch.zeros(len(sets)))

    def forward(self, states: Tensor, tags: Tensor) -> Tensor:
        scores = torch.addmm(self.bias, self.singles(states), self.members).float()
        return scores.masked_fill(tags[:, None] != self.tags, -math.inf)

    def best(self, states: Tensor, tags: Tensor) -> list[str]:
        scores, numbers = (one.tolist() for one in self(states, tags).max(-1))
        return [
            self.names[n] if s > -math.inf else "_" for s, n in zip(scores, numbers, strict=True)
        ]
