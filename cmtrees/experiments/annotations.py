"""Parsing and aligning are the costly steps, so each pair's result is kept in the cache."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from cmtrees.core.dependencies import DependencyTree
from cmtrees.core.errors import InputError
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.corpora.fetching import cache_folder, file_hash
from cmtrees.experiments.steps import Report, digest, identity
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.conllu import format_conllu, parse_sentence
from cmtrees.io.formats.links import format_links, parse_links
from cmtrees.languages import language_files
from cmtrees.languages.language import Language
from cmtrees.pipeline.analyses import with_analyses
from cmtrees.pipeline.annotate import BATCH_PAIRS, annotate
from cmtrees.pipeline.models import PROJECTION, Models

_WAIT_SECONDS = 600


def pair_to_json(pair: SentencePair) -> str:
    tree = pair.tree and str(pair.tree)
    links = pair.links and format_links(pair.links, scores=True)
    parts = [pair.english, pair.translation, tree, links, _written(pair.dependencies), pair.fields]
    if pair.translation_dependencies:
        own = pair.translation_tree
        parts += [_written(pair.translation_dependencies), own and str(own)]
    return json.dumps(parts, ensure_ascii=False, default=str)


def pair_from_json(text: str, line: int) -> SentencePair:
    english, translation, tree, links, words, fields, *own = json.loads(text)
    pair = SentencePair(
        tuple(english),
        tuple(translation),
        parse_tree(tree),
        parse_links(links),
        _read(words),
        line,
        fields,
    )
    if not own:
        return pair
    phrases = own[1] and parse_tree(own[1])
    return replace(pair, translation_dependencies=_read(own[0]), translation_tree=phrases)


def _written(tree: DependencyTree | None) -> str | None:
    return format_conllu(tree).strip("\n") if tree else None


def _read(text: str) -> DependencyTree:
    tree = parse_sentence(list(enumerate(text.split("\n"), 1)), "annotations")
    return replace(tree, line=None)


def models_signature(
    pair: str, models: Models, *, translate: bool, hash_file: Callable[[Path], str] = file_hash
) -> str:
    language = [*map(hash_file, language_files(pair))] or [pair]
    used: list[object] = [models.parser, models.dependency_parser, models.aligner]
    used += [models.translator, models.translator_model] if translate else []
    return digest([version("cmtrees"), *language, *(identity(one, hash_file) for one in used)])


def annotated(
    pairs: Sequence[SentencePair],
    language: Language,
    models: Models,
    *,
    signature: str,
    translate: bool,
    report: Report,
) -> Iterator[SentencePair | Skipped]:
    """With their trees and links. `signature` stands for the models of what is cached."""
    english_models = replace(models, translation_parser=PROJECTION)
    path = cache_folder() / "annotations" / f"{signature[:16]}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as kept:
            kept.execute("CREATE TABLE IF NOT EXISTS pairs (key TEXT PRIMARY KEY, pair TEXT)")
            for start in range(0, len(pairs), BATCH_PAIRS):
                some = pairs[start : start + BATCH_PAIRS]
                batch = {digest(pair_to_json(pair)): pair for pair in some}
                query = f"SELECT key, pair FROM pairs WHERE key IN ({','.join('?' * len(batch))})"
                results: dict[str, str | Skipped] = dict(kept.execute(query, list(batch)))
                if new := [key for key in batch if key not in results]:
                    fresh = [batch[key] for key in new]
                    done = annotate(
                        fresh, language, english_models, translate=translate, dependencies=True
                    )
                    for key, one in zip(new, done, strict=True):
                        results[key] = one if isinstance(one, Skipped) else pair_to_json(one)
                    rows = [(key, results[key]) for key in new if isinstance(results[key], str)]
                    kept.executemany("INSERT OR REPLACE INTO pairs VALUES (?, ?)", rows)
                    kept.commit()
                    report(f"Annotated {start + len(batch):,} of {len(pairs):,} pairs.")
                found = [(batch[key], results[key]) for key in batch]
                yield from (one for _, one in found if isinstance(one, Skipped))
                linked = [
                    replace(
                        pair_from_json(text, 0),
                        translation_dependencies=given.translation_dependencies,
                    )
                    for given, text in found
                    if isinstance(text, str)
                ]
                yield from with_analyses(linked, language, models.for_translation(language))
    except sqlite3.DatabaseError as error:
        cure = "Delete it, or name another folder in CMTREES_CACHE"
        raise InputError(path, None, f"cannot keep annotations in it ({error})", cure) from None
