"""Why a mixed sentence is valid or invalid for its pair."""

import unicodedata

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.generators.explanation import Explanation, explain_sentence
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.pipeline.annotate import Models, annotate
from cmtrees.pipeline.generate import make_job
from cmtrees.pipeline.reading import as_items


def explain(
    sentences: SentencePair | tuple[str, str],
    mixed: str,
    *,
    pair: str,
    theory: str = "ec",
    frame: str | None = None,
    models: Models | None = None,
) -> Explanation:
    """A verdict on `mixed`: the theory's, any safeguard that holds it back, and its score.

    `sentences` is the English sentence and its translation, as strings or as a `SentencePair`.
    """
    job = make_job(pair, theories=[theory], frame=frame, models=models)
    if len(mixed.split()) > 2 * MAX_SENTENCE_WORDS:
        raise CmtreesError("the mixed sentence is longer than any pair can be. Give one sentence.")
    (item,) = annotate(list(as_items([sentences], job.language)), job.language, job.models)
    if isinstance(item, Skipped):
        raise CmtreesError(item.detail)
    paired = project_pair(item, job.language)
    return explain_sentence(
        lambda safeguards: make_theories(paired, job.theories, job.frame, safeguards)[0],
        job.safeguards,
        unicodedata.normalize("NFC", mixed),
        job.scales(paired).score,
    )
