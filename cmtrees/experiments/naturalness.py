"""How much generated sentences are like people's. recipes/keys.toml defines the measures."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from cmtrees.core.errors import CmtreesError
from cmtrees.core.pairs import MixedSentence
from cmtrees.experiments.steps import Notes, Work, write_json
from cmtrees.experiments.texts import stored_pairs
from cmtrees.generators.explaining.explanation import derive
from cmtrees.generators.explaining.matching import letters_of
from cmtrees.generators.preference.sampling import likeliest_variants
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.pairing import project_pair
from cmtrees.generators.theories.choosing import make_theories
from cmtrees.languages.language import Role
from cmtrees.pipeline.generate import Job, generate_batch, make_job
from cmtrees.pipeline.safeguards import ATTESTED_COLUMN, attested_sentence, pair_refusals

Share = tuple[int, int]
"""One pair's part of a percentage: so many of so many."""

_FILE = "mixing.json"
_FIVE = 5
_GRAMMATICAL = (Role.AUXILIARY, Role.ADPOSITION)


def against_people(paired: PairedTree, job: Job, person: str) -> dict[str, Share]:
    theories = make_theories(paired, job.theories, job.frame, job.safeguards)

    def written(sentence: str) -> list[Token] | None:
        return next(filter(None, (derive(theory, sentence) for theory in theories)), None)

    words = written(person)
    likeliest = likeliest_variants(theories, job.scales(paired), _FIVE)[:_FIVE]
    texts = [" ".join(word.form for word in one.words) for one in likeliest]
    translation = " ".join(paired.pair.translation)
    ours, theirs = (_bag(translation) - _bag(one) for one in ([*texts, translation][0], person))
    spoilt = list(_spoilt(words or (), paired))
    return {
        "allowed": (words is not None, 1),
        "in_five": (letters_of(person) in map(letters_of, texts), 1),
        "switched_f1": (2 * (ours & theirs).total(), ours.total() + theirs.total()),
        "spoilt_refused": (sum(not written(one) for one in spoilt), len(spoilt)),
    }


def _bag(text: str) -> Counter[str]:
    return Counter(filter(None, map(letters_of, text.split())))


def _spoilt(words: Sequence[Token], paired: PairedTree) -> Iterator[str]:
    """The sentence with one auxiliary or adposition alone changed for the one linked to it."""
    spoken = [word for word in words if word.has_language]
    for index, word in enumerate(spoken):
        around = spoken[max(index - 1, 0) : index + 2]
        if word.role in _GRAMMATICAL and all(other.side == word.side for other in around):
            links = (link for link in paired.pair.links or () if link[word.side] == word.position)
            others = (paired.words[1 - word.side][link[1 - word.side]] for link in links)
            for other in others:
                if other.role in _GRAMMATICAL and other.lower != word.lower:
                    yield " ".join((other if one is word else one).form for one in words)


def article_runs(sentences: Sequence[MixedSentence], paired: PairedTree) -> Share:
    """Of the English runs before a postposition, those that begin with an article."""
    english, language = paired.languages
    found = []
    for sentence in sentences:
        tokens = zip(sentence.tokens, sentence.origins, sentence.languages, strict=True)
        runs = [(code, next(run)) for code, run in groupby(tokens, lambda token: token[2])]
        for (code, (first, *_)), (next_code, (_, origin, _)) in pairwise(runs):
            if (code, next_code) == (english.code, language.code) and origin:
                after = paired.words[TRANSLATION][origin[1]]
                if after.role is Role.ADPOSITION and after.leans_left:
                    found.append(first.lower() in ("a", "an", "the"))
    return sum(found), len(found)


def measure_pair(paired: PairedTree, job: Job, safeguard: str | None) -> Notes:
    """The pair's shares, and the sentences of each kind that a judge may be given."""
    pair, person = paired.pair, attested_sentence(paired.pair)
    if safeguard is not None:
        (found,) = pair_refusals(paired, job, [safeguard])
        shares = {"stopped": (len(found.stopped), found.drawn)}
        shares |= {"price": (found.attested is not None, 1)} if person else {}
        ours = found.stopped
    else:
        made = [one for one in generate_batch([pair], job) if isinstance(one, MixedSentence)]
        shares = {"yield": (bool(made), 1), "article_runs": article_runs(made, paired)}
        shares |= against_people(paired, job, person) if person else {}
        ours = [" ".join(one.tokens) for one in made]
    # People's sentences come without capitals and marks, which would give ours away.
    shown: Callable[[str], str] = _bare if person else str
    return {
        "shares": shares,
        "english": " ".join(word.form for word in paired.words[ENGLISH]),
        "translation": " ".join(pair.translation),
        "mixed": shown(ours[0]) if ours else None,
        "people": shown(person) if person else None,
    }


def _bare(text: str) -> str:
    words = " ".join(word for word in text.lower().split() if letters_of(word))
    return words.replace(" n't", "n't").replace(" '", "'")


def make_measures(
    work: Work, *, pair: str, theories: Sequence[str], k: int, safeguard: str | None
) -> Notes:
    """With a `safeguard`, the sentences are those that it stops."""
    job = make_job(pair, theories=theories, k=k)
    pairs = stored_pairs(work.inputs["pairs"])
    found = [measure_pair(project_pair(one, job.language), job, safeguard) for one in pairs]
    write_json(work.folder / _FILE, found)
    return {"pairs": len(found)}


def stored_measures(folder: Path) -> list[Notes]:
    return json.loads((folder / _FILE).read_bytes())


def stored_shares(folder: Path, measure: str) -> list[Share]:
    shares = [one["shares"][measure] for one in stored_measures(folder) if measure in one["shares"]]
    if not shares:
        raise CmtreesError(
            f"{measure} compares with people's sentences. Give a column named {ATTESTED_COLUMN}."
        )
    return shares
