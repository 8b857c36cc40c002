"""Starting a training from a trained model, whose words, labels and languages may grow."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.parsers.configs import SHAPES, passed_on, read_settings
from cmtrees.parsers.folders import model_folder
from cmtrees.parsers.network import Network
from cmtrees.parsers.storage import read_model
from cmtrees.parsers.vocabulary import Vocabulary

_ENCODER = "embedder.encoder."


@dataclass(frozen=True)
class Start:
    """What an earlier model passes on. With none, it is empty."""

    settings: Any = None
    vocabularies: Mapping[str, list[str]] = field(default_factory=dict)
    weights: Mapping[str, Tensor] = field(default_factory=dict)

    def known(self, name: str) -> Vocabulary:
        return Vocabulary(self.vocabularies.get(name, ()))

    def grown(self, vocabularies: Mapping[str, Vocabulary]) -> dict[str, Vocabulary]:
        """Each with the known items first, so that they keep their numbers."""
        return {
            name: Vocabulary(dict.fromkeys([*self.known(name).items, *own.items]))
            for name, own in vocabularies.items()
        }

    def give_weights(self, network: Network) -> None:
        own = network.trained_weights()
        for name, weight in self.weights.items():
            if name not in own or own[name].shape[1:] != weight.shape[1:]:
                raise CmtreesError(
                    f"the earlier model's weights ({name}) do not fit these settings. "
                    "With --start-from, leave the encoder and the sizes as they are."
                )
            rows = list(range(len(weight)))
            if name.startswith("tagger.") and "languages" in self.vocabularies:
                # PaT's rows for languages come after those for tags, which may have grown.
                old, new = (len(one["tags"]) for one in (self.vocabularies, network.vocabularies))
                rows = [row + (new - old) * (row >= old) for row in rows]
            # A new row starts at the mean, where it changes no parse until it has learnt.
            own[name].data[:] = weight[0] if name == "embedder.words.weight" else weight.mean(0)
            own[name].data[rows] = weight


def read_start(name: PathLike | None, kind: str) -> Start:
    """A model of the other kind gives only its encoder, as that model tuned it."""
    if name is None:
        return Start()
    description, weights = read_model(model_folder(name))
    settings = passed_on(read_settings(description), SHAPES[kind])
    if description["kind"] == kind:
        return Start(settings, description["vocabularies"], weights)
    return Start(settings, {}, {n: w for n, w in weights.items() if n.startswith(_ENCODER)})
