"""Corpora by name: `ntrex`, or with a part, `en-ewt:train`."""

import os
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path

from cmtrees.core.errors import CmtreesError, PathLike
from cmtrees.corpora.catalogue import Corpus, catalogue


def find_corpus(name: str) -> tuple[Corpus, str | None]:
    """The catalogue's entry, and the part that the name asks for."""
    head, colon, part = name.lower().partition(":")
    if head not in catalogue():
        close = [known for known in catalogue() if head and known.startswith(head)]
        close += get_close_matches(head, catalogue())
        hint = f"Did you mean {close[0]}? " if close else ""
        raise CmtreesError(f"there is no corpus {head!r}. {hint}`cmtrees corpus list` names them.")
    return catalogue()[head], part if colon else None


def is_corpus_name(path: PathLike) -> bool:
    """A file or pipe always wins over a name. A folder does not, as no command reads one."""
    if os.path.lexists(path) and not Path(path).is_dir():
        return False
    return str(path).lower().partition(":")[0] in catalogue()


def corpus_files(
    name: str,
    *,
    pair: str | None = None,
    data: PathLike | None = None,
    report: Callable[[str], None] | None = None,
) -> list[Path]:
    """The files to read for a corpus: two for parallel text, English first, and otherwise one.

    `data` is a folder that stands in for the download; the default is that in CMTREES_DATA.
    """
    from cmtrees.corpora.fetching import Fetcher
    from cmtrees.corpora.preparing import prepare

    corpus, part = find_corpus(name)
    return prepare(Fetcher(corpus, data, report), part, pair)


def credit(corpus: Corpus) -> str:
    warning = " A development set: do not train on it." if corpus.development else ""
    return f"{corpus.name}: {corpus.makers}; {corpus.licence}.{warning}"
