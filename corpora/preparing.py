"""From a corpus's own files to the one or two that a command reads."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cmtrees.core.errors import CmtreesError
from cmtrees.corpora.catalogue import Corpus
from cmtrees.corpora.fetching import Fetcher, cache_folder
from cmtrees.corpora.splits import Splitter
from cmtrees.io.dependency_files import read_dependencies
from cmtrees.io.entries import Content
from cmtrees.io.files import read_lines
from cmtrees.io.formats.bhat import is_masked
from cmtrees.io.formats.conllu import format_conllu
from cmtrees.io.formats.tmx import read_tmx
from cmtrees.io.output import open_output
from cmtrees.languages import load_language, load_pair

_DOWNLOADS_AT_ONCE = 8


def prepare(fetcher: Fetcher, part: str | None, pair: str | None) -> list[Path]:
    """Two files for parallel text, English first, and one for anything else."""
    corpus = fetcher.corpus
    if part is not None and part not in corpus.part_names():
        choices = [corpus.name, *(f"{corpus.name}:{name}" for name in corpus.part_names())]
        raise CmtreesError(f"{corpus.name} has no part {part!r}. Choose {', '.join(choices)}.")
    stem = corpus.name if part is None else f"{corpus.name}-{part}"
    if corpus.is_parallel_text:
        code = _language(corpus, pair)
        rows = list(_pairs(fetcher, code))
        if part is not None:
            splitter = Splitter(_twins(fetcher))
            rows = [row for row in rows if splitter.split_of(row[0]) == part]
        return [
            _kept(f"{stem}.{ending}", "".join(f"{row[side]}\n" for row in rows))
            for side, ending in enumerate(("en", code))
        ]
    if corpus.sides and part is None:
        return [fetcher.fetch(file) for file in corpus.side_files(_language(corpus, pair))[0]]
    files = corpus.matching(corpus.parts.get(part or "") or corpus.files or "")
    if corpus.split_list and part is not None:
        documents = _listed_documents(fetcher.fetch(corpus.split_list), part)
        files = [file for file in files if Path(file).stem in documents]
    # GUM is over 200 small files, each with a pinned hash.
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as threads:
        paths = list(threads.map(fetcher.fetch, files))
    if corpus.only:
        trees = list(read_dependencies(paths[0]))
        chosen = trees[::2] if corpus.only == "odd" else filter(is_masked, trees)
        return [_kept(f"{stem}.conllu", "".join(map(format_conllu, chosen)))]
    if len(paths) == 1:
        return paths
    text = "".join(f"{line}\n" for path in paths for _, line in read_lines(path))
    return [_kept(stem + paths[0].suffix, text)]


def _language(corpus: Corpus, pair: str | None) -> str:
    code = load_pair(pair).code if pair else None
    if code is not None and code in corpus.languages:
        return code
    pairs = " or ".join(f"en-{known}" for known in corpus.languages)
    parts = ", ".join(f"{corpus.name}:{name}" for name in corpus.parts)
    raise CmtreesError(
        f"{corpus.name} is a parallel corpus. Give it to a command with --pair {pairs}"
        f"{f', or choose one of {parts}' if parts else ''}."
    )


def _lines(fetcher: Fetcher, file: str) -> list[str]:
    return [line for _, line in read_lines(fetcher.fetch(file))]


def _pairs(fetcher: Fetcher, code: str) -> Iterator[Sequence[str]]:
    mark = fetcher.corpus.context_mark
    for files in fetcher.corpus.side_files(code):
        if len(files) == 1:
            languages = load_language("en"), load_language(code)
            for entry in filter(None, read_tmx(fetcher.fetch(files[0]), languages)):
                sides = (entry.parts.get(side, "") for side in (Content.TEXT, Content.TRANSLATION))
                yield [" ".join(side.split()) for side in sides]
            continue
        for english, translation in zip(*(_lines(fetcher, file) for file in files), strict=True):
            yield english.rpartition(mark)[2].strip() if mark else english, translation


def _twins(fetcher: Fetcher) -> Iterator[tuple[str, str]]:
    """Those of every language, so that a sentence has one split whatever the pair."""
    corpus = fetcher.corpus
    for code in corpus.languages if corpus.twins else ():
        for english, *_ in corpus.side_files(code):
            if (twin := english.replace(corpus.twins[0], corpus.twins[1])) != english:
                yield from zip(_lines(fetcher, english), _lines(fetcher, twin), strict=True)


def _listed_documents(path: Path, split: str) -> set[str]:
    sections = (
        section.split() for section in re.split("^## ", path.read_text("utf-8"), flags=re.M)
    )
    return next(set(words[1:]) for words in sections if words[:1] == [split])


def _kept(name: str, text: str) -> Path:
    """A file in the cache. Its folder is named by its text, so no other run's file is replaced."""
    content = text.encode()
    path = cache_folder() / "prepared" / hashlib.sha256(content).hexdigest()[:8] / name
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open_output(path) as stream:
            stream.write(text)
    return path
