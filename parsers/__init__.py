"""The span parser and PaT, their decoders and their training."""

import os

from cmtrees.core.errors import CmtreesError
from cmtrees.languages.mixtures import load_mixture
from cmtrees.parsers.folders import BACK_ENDS, model_folder, shipped_models
from cmtrees.parsers.interface import BaseParser, OwnParser, Parse, Parser

__all__ = ["Parse", "Parser", "load_parser"]


def load_parser(
    name_or_dir: str | os.PathLike[str], *, pair: str | None = None, device: str | None = None
) -> BaseParser:
    """A shipped model, a folder that training wrote, `stanza[:DIR]` or `benepar[:MODEL]`.

    Its `parse` gives a `Tree` for each list of words, or for PaT a `DependencyTree`. A `Path`,
    or a name such as `./english-span`, always means a folder. With a `pair` such as `en-hi`, a
    model that knows more languages gives only those two.
    """
    languages = () if pair is None else load_mixture(pair)
    folder = model_folder(name_or_dir)
    if isinstance(name_or_dir, str):
        back_end, _, model = name_or_dir.partition(":")
        if back_end in BACK_ENDS:
            if languages:
                raise CmtreesError(f"{back_end} parses English only. Leave out --pair.")
            from cmtrees.parsers.back_ends import BeneparParser, StanzaParser

            wrapper = BeneparParser if back_end == "benepar" else StanzaParser
            return OwnParser(wrapper(model or None, device=device))
    if not folder.is_dir():
        raise CmtreesError(
            f"there is no model {str(name_or_dir)!r}. Name a folder that `cmtrees train` wrote, "
            f"or one of {', '.join([*shipped_models(), *BACK_ENDS])}."
        )
    from cmtrees.parsers.loading import load_model

    parser = load_model(folder, device=device)
    if languages:
        parser.keep_to(*languages)
    return parser
