"""The learned speller: a small network that picks each sound's letters, run with NumPy."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

from cmtrees.core.errors import CmtreesError
from cmtrees.generators.romanization.sounds import LETTERS

MODEL_PATH = Path(__file__).parent / "speller.safetensors"
FORMAT_VERSION = "1"

REACH = 7
"""How many sounds on each side the network sees."""
HISTORY = 4
"""How many of its own earlier choices it sees."""

# 0 stands for the edge of the word.
SOUND_IDS = {sound: number for number, sound in enumerate(LETTERS, 1)}
CHOICES = [("", ""), *((sound, letters) for sound in LETTERS for letters in LETTERS[sound])]
CHOICE_IDS = {choice: number for number, choice in enumerate(CHOICES)}

_BEAM = 6


def sound_windows(sounds: Sequence[str]) -> np.ndarray:
    """For each sound, the ids of those round it, then of the word's first and last four."""
    ids = [0] * REACH + [SOUND_IDS[sound] for sound in sounds] + [0] * REACH
    ends = ids[REACH : REACH + 4] + ids[-REACH - 4 : -REACH]
    return np.array([ids[i : i + 2 * REACH + 1] + ends for i in range(len(sounds))])


class Speller:
    def __init__(self, path: Path = MODEL_PATH) -> None:
        try:
            with safe_open(path, "numpy") as file:
                about = file.metadata() or {}
                names = file.keys()
                self._weights = {name: file.get_tensor(name).astype(np.float32) for name in names}
        except (OSError, SafetensorError) as error:
            raise CmtreesError(f"cannot read {path} ({error}). Install cmtrees again.") from None
        if about != model_metadata():
            raise CmtreesError(f"{path} was built for other letter tables. Rebuild it.")

    def spell(self, sounds: Sequence[str], ending: Sequence[str] = ()) -> list[tuple[str, float]]:
        """The likeliest spellings with their probabilities, best first.

        `ending` fixes the letters of the last sounds.
        """
        weights = self._weights
        seen = weights["sounds.weight"][sound_windows(sounds)].reshape(len(sounds), -1)
        contexts = seen @ weights["context.weight"].T + weights["context.bias"]
        history = np.zeros((1, HISTORY), dtype=np.intp)
        scores, texts = np.ones(1), [""]
        options = [LETTERS[sound] for sound in sounds[: len(sounds) - len(ending)]]
        options += [(letters,) for letters in ending]
        for sound, letters, context in zip(sounds, options, contexts, strict=True):
            first = CHOICE_IDS[sound, letters[0]]
            joint = scores[:, None] * self._choose(context, history, first, len(letters))
            best = np.argsort(-joint, axis=None, kind="stable")[:_BEAM]
            rows, columns = np.divmod(best, len(letters))
            scores = joint[rows, columns]
            history = np.column_stack((history[rows, 1:], first + columns))
            texts = [texts[r] + letters[c] for r, c in zip(rows, columns, strict=True)]
        totals: dict[str, float] = {}
        for text, score in zip(texts, scores.tolist(), strict=True):
            totals[text] = totals.get(text, 0.0) + score
        return sorted(totals.items(), key=lambda item: -item[1])

    def _choose(
        self, context: np.ndarray, history: np.ndarray, first: int, count: int
    ) -> np.ndarray:
        """For each history, the probabilities of `count` choices from the `first` on."""
        weights, own = self._weights, slice(first, first + count)
        past = weights["choices.weight"][history].reshape(len(history), -1)
        hidden = np.maximum(context + past @ weights["history.weight"].T, 0)
        hidden = np.maximum(hidden @ weights["hidden.weight"].T + weights["hidden.bias"], 0)
        logits = hidden @ weights["output.weight"][own].T + weights["output.bias"][own]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)


def model_metadata() -> dict[str, str]:
    """What ties a model file to this code. One key, as safetensors does not keep their order."""
    return {"cmtrees": json.dumps({"format": FORMAT_VERSION, "choices": CHOICES})}


@cache
def shipped_speller() -> Speller:
    return Speller()
