"""Why a mixed sentence is valid or invalid for its pair."""

import unicodedata

from cmtrees.core.errors import CmtreesError
from cmtrees.core.limits import MAX_SENTENCE_WORDS
from cmtrees.core.pairs import SentencePair, Skipped
from cmtrees.core.tagsets import PENN_TO_UPOS, PHRASE_LABELS, UPOS_TAGS, split_label
from cmtrees.core.trees import Tree
from cmtrees.generators.explaining.explanation import Explanation, explain_sentence
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.io.formats.brackets import parse_tree
from cmtrees.io.formats.links import parse_links, range_fault
from cmtrees.io.pair_checks import check_languages
from cmtrees.languages import load_language
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import annotate
from cmtrees.pipeline.generate import make_job
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.reading import as_items


def typed_pair(
    english: str,
    translation: str,
    language: Language,
    *,
    tree: str | None = None,
    links: str | None = None,
) -> SentencePair:
    """Two typed sentences, with the English tree and the links if the user has given them."""
    first, second = load_language("en").tokenize(english), language.tokenize(translation)
    for words, name in ((first, "English"), (second, language.name)):
        if not words:
            raise CmtreesError(f"the {name} sentence is empty. Type some words.")
    pair = SentencePair(first, second)
    check_languages([pair], [load_language("en"), language], paths=["the pair"])
    linked = None if links is None else parse_links(links)
    if fault := range_fault(linked or (), len(first), len(second), path="links", line=1):
        raise fault
    parsed = None if tree is None else parse_tree(tree)
    if parsed is not None and parsed.words() != first:
        raise CmtreesError(
            f"the tree's words differ from the sentence's. Keep them as “{' '.join(first)}”."
        )
    for cause in filter(None, map(label_fault, parsed.subtrees() if parsed else ())):
        raise CmtreesError(f"in the tree, {cause}.")
    return SentencePair(first, second, parsed, linked)


def label_fault(node: Tree) -> str | None:
    """A mistyped label would change the verdicts in silence, as the theories go by labels."""
    label, is_tag = split_label(node.label)[0], node.word is not None
    if not label:
        return "a bracket has no label. Give it one, as in (NP …), or take it away"
    if label in ((*PENN_TO_UPOS, *UPOS_TAGS) if is_tag else PHRASE_LABELS):
        return None
    wanted = "tag of a word, such as NN or NOUN" if is_tag else "label of a phrase, such as NP"
    return f"“{label[:40]}” is not known here. Give a {wanted}"


def analysed(
    sentences: SentencePair | tuple[str, str], language: Language, models: Models
) -> SentencePair:
    """One pair, with the models' tree and links where it has none."""
    (item,) = annotate(list(as_items([sentences], language)), language, models)
    if isinstance(item, Skipped):
        raise CmtreesError(item.detail)
    return item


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
    paired = project_pair(analysed(sentences, job.language, job.models), job.language)
    return explain_sentence(
        lambda safeguards: make_theories(paired, job.theories, job.frame, safeguards)[0],
        job.safeguards,
        unicodedata.normalize("NFC", mixed),
        job.scales(paired).score,
    )
