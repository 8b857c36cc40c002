"""The span parser and PaT, their decoders and their training."""

import os
from pathlib import Path
from typing import Any

from cmtrees.core.errors import CmtreesError
from cmtrees.languages import load_pair
from cmtrees.parsers.interface import Parse, Parser

__all__ = ["Parse", "Parser", "load_parser"]

_SHIPPED = Path(__file__).parent / "models"


def load_parser(
    name_or_dir: str | os.PathLike[str], *, pair: str | None = None, device: str | None = None
) -> Parser[Any]:
    """A shipped model, a folder that training wrote, `stanza[:DIR]` or `benepar[:MODEL]`.

    Its `parse` gives a `Tree` for each list of words, or for PaT a `DependencyTree`. A `Path`,
    or a name such as `./english-span`, always means a folder. With a `pair` such as `en-hi`, a
    model that knows more languages gives only those two.
    """
    language = None if pair is None else load_pair(pair)
    shipped = sorted(path.parent.name for path in _SHIPPED.glob("*/parser.json"))
    folder = Path(name_or_dir).expanduser()
    if isinstance(name_or_dir, str):
        back_end, _, model = name_or_dir.partition(":")
        if back_end in ("benepar", "stanza"):
            if language:
                raise CmtreesError(f"{back_end} parses English only. Leave out --pair.")
            from cmtrees.parsers.back_ends import BeneparParser, StanzaParser

            wrapper = BeneparParser if back_end == "benepar" else StanzaParser
            return wrapper(model or None, device=device)
        if name_or_dir in shipped:
            folder = _SHIPPED / name_or_dir
    if not folder.is_dir():
        raise CmtreesError(
            f"there is no model {str(name_or_dir)!r}. Name a folder that `cmtrees train` wrote, "
            f"or one of {', '.join([*shipped, 'stanza', 'benepar'])}."
        )
    from cmtrees.parsers.loading import load_model

    parser = load_model(folder, device=device)
    if language:
        parser.keep_to(language)
    return parser
