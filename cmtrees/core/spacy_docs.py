"""Words as a spaCy `Doc`. spaCy is never required, so nothing else imports it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from cmtrees.core.errors import CmtreesError
from cmtrees.core.tagsets import UPOS_TAGS

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab


def spacy_doc(words: Sequence[Any], vocab: Vocab | None) -> Doc:
    """Of the words of a `DependencyTree` that has no cycle."""
    try:
        import spacy
    except ImportError:
        raise CmtreesError("to_spacy needs spaCy. Run `pip install spacy`.") from None

    heads = [word.head for word in words]

    def column(name: str) -> list[str]:
        return ["" if (cell := getattr(word, name)) == "_" else cell for word in words]

    # spaCy counts from 0, and its root is its own head.
    own_heads = [(head or place) - 1 for place, head in enumerate(heads, 1)]
    relations = [
        (own or "dep") if head else "ROOT"
        for own, head in zip(column("deprel"), heads, strict=True)
    ]
    is_parsed = None not in heads
    doc = spacy.tokens.Doc(
        _blank_vocab() if vocab is None else vocab,
        words=[word.form for word in words],
        spaces=[
            place < len(words) and word.misc_value("SpaceAfter") != "No"
            for place, word in enumerate(words, 1)
        ],
        lemmas=column("lemma"),
        pos=[tag if tag in UPOS_TAGS else "" for tag in column("upos")],
        tags=column("xpos"),
        morphs=[feats if "=" in feats else "" for feats in column("feats")],
        heads=own_heads if is_parsed else None,
        deps=relations if is_parsed else None,
    )
    if not spacy.tokens.Token.has_extension("language"):
        spacy.tokens.Token.set_extension("language", default=None)
    for token, word in zip(doc, words, strict=True):
        token._.language = word.language
    return doc


@cache
def _blank_vocab() -> Vocab:
    import spacy

    return spacy.blank("xx").vocab
