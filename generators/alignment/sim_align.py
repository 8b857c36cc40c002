"""SimAlign (Jalili Sabet et al. 2020) as an aligner, behind the `simalign` extra."""

import logging
from collections.abc import Sequence
from functools import partial

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import Link
from cmtrees.neural.devices import choose_device
from cmtrees.neural.hub import from_hub, read_tokenizer

_DEFAULT_MODEL = "google-bert/bert-base-multilingual-cased"


class SimAligner:
    """SimAlign's argmax method, the most precise of its three."""

    def __init__(self, model: str | None = None, *, device: str | None = None) -> None:
        try:
            import simalign
        except ImportError:
            raise CmtreesError(
                "SimAlign is not installed. Install it with: pip install 'cmtrees[simalign]'"
            ) from None
        logging.getLogger("simalign.simalign").setLevel(logging.WARNING)
        model, place = model or _DEFAULT_MODEL, str(choose_device(device))
        make = partial(simalign.SentenceAligner, model, matching_methods="a", device=place)
        from_hub("encoder", model, partial(read_tokenizer, model))
        # SimAlign passes no option on to transformers.
        self._aligner = from_hub("encoder", model, lambda **_: make())

    def align(self, pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> list[tuple[Link, ...]]:
        return [self._align_pair(english, translation) for english, translation in pairs]

    def _align_pair(self, english: Sequence[str], translation: Sequence[str]) -> tuple[Link, ...]:
        # SimAlign fails on a side that yields no subword.
        tokenize = self._aligner.embed_loader.tokenizer.tokenize
        if not (any(map(tokenize, english)) and any(map(tokenize, translation))):
            return ()
        return tuple(self._aligner.get_word_aligns(list(english), list(translation))["inter"])
