"""The input of the jobs on parallel text."""

from collections.abc import Iterator

from cmtrees.core.errors import CmtreesError
from cmtrees.core.formats import parallel
from cmtrees.core.formats.files import PathLike
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.corpora.sample import sample_path
from cmtrees.languages import built_in_languages, load_language, load_pair


def read_pairs(
    *files: PathLike,
    pair: str,
    alignments: PathLike | None = None,
    tokenized: bool = False,
    english_only: bool = False,
) -> Iterator[SentencePair | Skipped]:
    """The pairs of one file with both sides, of two parallel files, or of the built-in sample.

    `english_only` reads one file of English, for `generate(translate=True)`.
    """
    english, language = load_language("en"), load_pair(pair)
    if english_only:
        if len(files) != 1 or alignments is not None:
            raise CmtreesError("--translate reads one English file and no links. Give just that.")
        return parallel.read_english(files[0], english, tokenized=tokenized)
    paths = files or [sample_path(language.code)]
    return parallel.read_pairs(
        paths,
        english,
        language,
        known=built_in_languages(),
        alignments=alignments,
        tokenized=tokenized,
    )
