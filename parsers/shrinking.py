"""Cutting a multilingual encoder down to its first layers and the subwords of a few languages."""

import json
from collections.abc import Iterable
from functools import partial

import regex
import torch
from tokenizers import Tokenizer

from cmtrees.core.errors import CmtreesError
from cmtrees.neural.bert import PackedBert, packed
from cmtrees.neural.encoders import load_encoder
from cmtrees.neural.hub import from_hub, read_tokenizer
from cmtrees.neural.small_encoder import SPECIAL_PIECES, SmallEncoder

# The dot products of a wide encoder start too sharp for a softmax to learn from.
_FIRST_LINKING = 0.8


def shrink_encoder(name: str, layers: int, size: int, words: Iterable[str]) -> SmallEncoder:
    """It keeps the subwords of `words`, and up to `size` the commonest others of their letters."""

    large = load_encoder(name, layers=layers, device="cpu", tunable=True)
    tokenizer = from_hub("encoder", name, partial(read_tokenizer, name))
    model, layout = packed(large.model), json.loads(tokenizer.backend_tokenizer.to_str())
    if model is None or layout["model"]["type"] != "Unigram":
        raise CmtreesError(f"{name} is no BERT with a Unigram tokeniser. Name one like XLM-R.")
    pieces = layout["model"]["vocab"]
    special = [*large.splitter.opening, *large.splitter.closing, large.splitter.unknown]
    reserved = set(tokenizer.all_special_ids)
    seen = set(large.split(sorted(set(words))).ids) - reserved
    letters = {letter for number in seen for letter in pieces[number][0]}
    # With single marks and emoji, which any post may have.
    others = [
        number
        for number, (piece, _) in enumerate(pieces)
        if number not in seen
        and number not in reserved
        and (letters.issuperset(piece) or regex.fullmatch(r"\p{Emoji_Presentation}", piece))
    ]
    others.sort(key=lambda number: (len(pieces[number][0]) > 1, -pieces[number][1]))
    kept = sorted([*seen, *others[: max(size - len(seen), 0)]])
    vocabulary = [*([piece, 0.0] for piece in SPECIAL_PIECES), *(pieces[n] for n in kept)]
    layout |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    layout["model"] |= {"vocab": vocabulary, "unk_id": 2}
    weights = model.state_dict()
    weights["subwords.weight"] = weights["subwords.weight"][special + kept]
    small = PackedBert(model.shape._replace(subwords=len(vocabulary)), weights)
    linking = _FIRST_LINKING * torch.eye(model.shape.width)
    return SmallEncoder(small, Tokenizer.from_str(json.dumps(layout)), linking)
