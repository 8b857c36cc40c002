"""The main job: from sentence pairs to mixed sentences with their trees."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, get_args

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.core.limits import MAX_ALL_CANDIDATES
from cmtrees.core.pairs import MixedSentence, SentencePair, Skipped
from cmtrees.generators.finishing.sentences import SentenceMaker, translation_spelled
from cmtrees.generators.preference.habits import LabelledWords
from cmtrees.generators.preference.model import Preference, load_preference
from cmtrees.generators.preference.sampling import (
    Variant,
    all_variants,
    least_share,
    likeliest_variants,
    sample_variants,
    worthwhile,
)
from cmtrees.generators.preference.steering import Mix, MixingTarget, Steering
from cmtrees.generators.preference.weighing import Scales
from cmtrees.generators.projection.labels import PairLabels
from cmtrees.generators.projection.paired import BOTH, ENGLISH, TRANSLATION, PairedTree
from cmtrees.generators.projection.pairing import paired_or_skipped
from cmtrees.generators.romanization import load_romanizer, romanize_sentence
from cmtrees.generators.safeguards.guards import SAFEGUARDS, all_but
from cmtrees.generators.styles.manners import Style
from cmtrees.generators.styles.restyling import restyle
from cmtrees.generators.theories.choosing import THEORIES, make_theories
from cmtrees.generators.theories.theory import Theory
from cmtrees.io.entries import Notes
from cmtrees.io.mixed_text import read_mixed
from cmtrees.io.objects import is_table, records
from cmtrees.languages import load_pair
from cmtrees.languages.language import Language
from cmtrees.pipeline.annotate import Item, annotate, batches, with_english, with_fields
from cmtrees.pipeline.models import Models
from cmtrees.pipeline.monolingual import LexiconMixer, annotate_alone, check_lexicon_job
from cmtrees.pipeline.reading import ColumnNames, as_items, is_monolingual, make_reading
from cmtrees.pipeline.unrelated import Unrelated, without_unrelated

_LONG_PAIR = 50


@dataclass(frozen=True, kw_only=True)
class Job:
    """Checked settings for `generate_batch`. `k` is None for all sentences.

    A sentence that is under `least` times as likely as its pair's best is left out.
    """

    language: Language
    theories: tuple[str, ...]
    frame: int | None
    safeguards: tuple[str, ...]
    k: int | None
    least: float
    likeliest: bool
    seed: int
    target: MixingTarget | None
    adapted: Preference | None
    romanize: bool
    style: Style
    dependencies: bool
    translate: bool
    monolingual: bool
    unrelated: Unrelated
    models: Models

    @property
    def uses_lexicon(self) -> bool:
        return self.monolingual and not self.translate

    @property
    def preference(self) -> Preference:
        return self.adapted or load_preference(self.language)

    def scales(self, paired: PairedTree) -> Scales:
        return Scales(paired, self.preference)

    def annotated(self, batch: Sequence[Item]) -> list[Item]:
        """The batch with all that the models add to it."""
        language, models = self.language, self.models
        if self.uses_lexicon:
            return annotate_alone(batch, language, models)
        if self.monolingual:
            batch = with_english(batch, language, models)
        one_side = self.translate and not self.monolingual
        done = annotate(batch, language, models, translate=one_side, dependencies=self.dependencies)
        return without_unrelated(done, language, self.unrelated)

    def after_annotation(self) -> "Job":
        """The same job, for batches that `annotated` has given."""
        return replace(self, translate=False, monolingual=self.uses_lexicon)


def make_job(
    pair: str,
    *,
    theories: Sequence[str] | None = None,
    frame: str | None = None,
    k: int | None = 5,
    seed: int = 0,
    like: PathLike | None = None,
    switch_rate: float | None = None,
    english_share: float | None = None,
    romanize: bool = False,
    dependencies: bool = False,
    translate: bool = False,
    models: Models | None = None,
    likeliest: bool = False,
    without: Iterable[str] = (),
    from_language: str | None = None,
    style: Style = "plain",
    unrelated: Unrelated = "stop",
    notes: Notes | None = None,
) -> Job:
    """With `notes`, a faulty sentence in `like` is noted there and passed over."""
    language = load_pair(pair)
    monolingual = is_monolingual(from_language, language)
    uses_lexicon = monolingual and not translate
    if theories is None:
        theories = "natural" if uses_lexicon else "ec"
    named = [name.lower() for name in ([theories] if isinstance(theories, str) else theories)]
    if not named or set(named) - set(THEORIES):
        raise CmtreesError(f"unknown theory in {named}. Choose from {', '.join(THEORIES)}.")
    safeguards = all_but(without)
    if uses_lexicon:
        given = {f"--theory {name}": name != "natural" for name in named} | {
            "--frame": frame is not None,
            "--without": len(safeguards) < len(SAFEGUARDS),
            "--switch-rate": switch_rate is not None,
            "--english-share": english_share is not None,
        }
        check_lexicon_job(language, given)
    if frame is not None and set(named) == {"ec"}:
        raise CmtreesError("the Equivalence Constraint has no frame. Add --theory matrix.")
    if k is not None and k < 1:
        raise CmtreesError(f"k is {k}. Ask for at least one sentence a pair.")
    if translate and models:
        # Before any translation is paid for.
        models.check_language(language)
    if romanize:
        load_romanizer(language)
    if style not in get_args(Style):
        raise CmtreesError(f"unknown style {style!r}. Choose from {', '.join(get_args(Style))}.")
    if likeliest and k is None:
        raise CmtreesError("--likeliest ranks the k best sentences. Give -k in place of --all.")
    if likeliest and (switch_rate, english_share) != (None, None):
        raise CmtreesError("--likeliest draws no sample, so it cannot aim at a rate. Give one.")
    corpus = _read_like(like, pair, notes) if like is not None else []
    target = _target(corpus, switch_rate, english_share)
    if target is not None and k is None:
        raise CmtreesError("--all gives every sentence, so it cannot aim at a rate. Use -k.")
    return Job(
        language=language,
        theories=tuple(name for name in THEORIES if name in named),
        frame=_frame_side(frame, language),
        safeguards=safeguards,
        k=k,
        least=least_share(k) if k else 0.0,
        likeliest=likeliest,
        seed=seed,
        target=None if likeliest or uses_lexicon else target,
        adapted=load_preference(language).adapted(corpus) if corpus else None,
        romanize=romanize,
        style=style,
        dependencies=dependencies or style != "plain",
        translate=translate,
        monolingual=monolingual,
        # A translator's sentences cannot slip.
        unrelated="skip" if translate and unrelated == "stop" else unrelated,
        models=models or Models(),
    )


def _frame_side(frame: str | None, language: Language) -> int | None:
    if frame is None:
        return None
    if frame.lower() in (language.code, language.name.lower(), "translation"):
        return TRANSLATION
    if frame.lower() in ("en", "english"):
        return ENGLISH
    raise CmtreesError(f"the frame {frame!r} is not in this pair. Choose en or {language.code}.")


def _target(
    corpus: Sequence[LabelledWords], switch_rate: float | None, english_share: float | None
) -> MixingTarget | None:
    if switch_rate is not None and not 0 < switch_rate <= 1:
        raise CmtreesError(
            f"a switch rate of {switch_rate} cannot be reached: it is the share of gaps between "
            "words that are switches, and every sentence has one. Give a number from 0.05 to 1."
        )
    if english_share is not None and not 0 < english_share < 1:
        raise CmtreesError(
            f"an English share of {english_share} cannot be reached: every sentence has words of "
            "both languages. Give a number between 0 and 1."
        )
    if not corpus and switch_rate is None and english_share is None:
        return None
    target = MixingTarget.like(one for _, one in corpus) if corpus else MixingTarget((Mix(),))
    return target.overridden(switch_rate, english_share)


def _read_like(path: PathLike, pair: str, notes: Notes | None) -> list[LabelledWords]:
    read = read_mixed(path, reading=make_reading(pair, notes=notes))
    corpus: list[LabelledWords] = [(one.tokens, one.languages) for one in read]
    if not any(Mix.of(languages).switch_rate for _, languages in corpus):
        raise InputError(path, None, "no sentence in it mixes languages", "Give a mixed corpus")
    return corpus


def generate_batch(batch: Sequence[Item], job: Job) -> Iterator[MixedSentence | Skipped]:
    """The outcomes of one of `batches`. They depend on nothing outside the batch and the job."""
    steering = Steering(job.target) if job.target else None
    for item in job.annotated(batch):
        if isinstance(item, Skipped):
            yield item
        elif job.uses_lexicon:
            yield from _styled(_generate_alone(item, job), item, job)
        else:
            yield from _styled(_generate_pair(item, job, steering), item, job)


def _styled(
    outcomes: Iterable[MixedSentence | Skipped], pair: SentencePair, job: Job
) -> Iterable[MixedSentence | Skipped]:
    if job.style == "plain":
        return outcomes
    how = job.language, job.style, random.Random(f"style {_seed(pair, job)}")
    return (
        one if isinstance(one, Skipped) else restyle(one, *how, roman=job.romanize)
        for one in outcomes
    )


def _spelling(seed: str, job: Job) -> random.Random | None:
    """A style romanises its sentences itself, after its other edits."""
    return random.Random(f"spelling {seed}") if job.romanize and job.style == "plain" else None


def _seed(pair: SentencePair, job: Job) -> str:
    """Seeded by its words, a pair gives the same sentences wherever it stands in the input."""
    return " ".join((str(job.seed), *pair.english, *pair.translation))


def _generate_alone(pair: SentencePair, job: Job) -> Iterable[MixedSentence | Skipped]:
    mixer, seed = LexiconMixer(pair, job.language, job.preference), _seed(pair, job)
    if refusal := _too_many(pair, [mixer], job.k):
        return [refusal]
    rng = None if job.likeliest or job.k is None else random.Random(seed)
    return islice(mixer.sentences(rng, _spelling(seed, job), job.least), job.k)


def _generate_pair(
    pair: SentencePair, job: Job, steering: Steering | None
) -> Iterator[MixedSentence | Skipped]:
    if isinstance(paired := paired_or_skipped(pair, job.language), Skipped):
        yield paired
        return
    seed = _seed(pair, job)
    maker = SentenceMaker(paired, dependencies=job.dependencies, spelling=_spelling(seed, job))
    theories = make_theories(paired, job.theories, job.frame, job.safeguards, maker.labels)
    if refusal := _too_many(pair, theories, job.k):
        yield refusal
        return
    scales = job.scales(paired)
    variants: Iterable[Variant]
    if job.k is None:
        variants = all_variants(theories)
    elif job.likeliest:
        variants = worthwhile(likeliest_variants(theories, scales, job.k), scales, job.least)
    elif steering:
        variants = steering.sample(theories, scales, job.k, random.Random(seed))
    else:
        variants = sample_variants(theories, scales, job.k, random.Random(seed), job.least)
    made = (maker.mixed(variant, scales.score(variant.words)) for variant in variants)
    sentences = islice(_new(made, pair, job), job.k)
    yield next(sentences, None) or _why_nothing(paired, maker.labels)
    yield from sentences
    paired.discard()


def _new(
    sentences: Iterable[MixedSentence], pair: SentencePair, job: Job
) -> Iterator[MixedSentence]:
    """Romanising can make two variants alike (a loan and its source), or one plain English."""
    seen, english, usual = set[str](), " ".join(pair.english).lower(), None
    if job.romanize:
        links = pair.links or ()
        usual = romanize_sentence(pair.translation, job.language, english=pair.english, links=links)
    for sentence in sentences:
        text = " ".join(sentence.tokens)
        # Each has its own writer's habits, which make no other sentence of it.
        plain = " ".join(translation_spelled(sentence, usual)).lower() if usual else text
        if seen.isdisjoint((text, plain)) and english not in (text.lower(), plain):
            seen.update((text, plain))
            yield sentence


def _too_many(
    pair: SentencePair, mixers: Sequence[Theory | LexiconMixer], k: int | None
) -> Skipped | None:
    """A pair's sentences are remembered, to leave out repeats; a very long pair may have fewer."""
    limit = (
        MAX_ALL_CANDIDATES * _LONG_PAIR // max(len(pair.english or pair.translation), _LONG_PAIR)
    )
    if k is not None and k <= limit:
        return None
    if (count := max(mixer.candidate_count() for mixer in mixers)) <= limit:
        return None
    detail = (
        f"pair {pair.line} has about 2^{count.bit_length() - 1} candidates, past the limit of "
        f"{limit:,} that --all or -k can list. Sample fewer with -k."
    )
    return Skipped(pair.line, "too many variants", detail, faulty=True)


def _why_nothing(paired: PairedTree, labels: PairLabels | None) -> Skipped:
    line = paired.pair.line
    if labels and labels.has_refused:
        return Skipped(line, "spans not kept", "every switch would break or lose a labelled span")
    if not all(any(word.has_language for word in words) for words in paired.words):
        return Skipped(line, "nothing to mix", "a side has only names, numbers and punctuation")
    units = sum(
        node.side == BOTH and any(word.has_language for word in node.words[ENGLISH])
        for node in paired.nodes
        if not node.children
    )
    if units < 2:
        return Skipped(
            line, "too few links", "fewer than two words have a link that can be trusted"
        )
    return Skipped(
        line, "no safe switch", "every switch would break a rule, or lose or double a word"
    )


def generate(
    pairs: Iterable[Any],
    *,
    pair: str,
    theories: Sequence[str] | None = None,
    frame: str | None = None,
    k: int | None = 5,
    seed: int = 0,
    like: PathLike | None = None,
    switch_rate: float | None = None,
    english_share: float | None = None,
    romanize: bool = False,
    dependencies: bool = False,
    translate: bool = False,
    models: Models | None = None,
    likeliest: bool = False,
    without: Iterable[str] = (),
    from_language: str | None = None,
    style: Style = "plain",
    columns: ColumnNames = None,
    tokenized: bool = False,
    unrelated: Unrelated = "stop",
) -> Iterator[MixedSentence | Skipped] | Any:
    """Mixed sentences in input order, and a `Skipped` for each pair that yields none.

    `pairs` are `(english, translation)`, as strings or lists of tokens, or what `read_pairs`
    gives; the results are then a stream. A table in memory gives a list. With `translate` or
    `from_language`, an item is one sentence. `k=None` asks for all sentences. The other options
    are those of `cmtrees generate`.
    """
    job = make_job(
        pair,
        theories=theories,
        frame=frame,
        k=k,
        seed=seed,
        like=like,
        switch_rate=switch_rate,
        english_share=english_share,
        romanize=romanize,
        dependencies=dependencies,
        translate=translate,
        models=models,
        likeliest=likeliest,
        without=without,
        from_language=from_language,
        style=style,
        unrelated=unrelated,
    )
    rows = records(pairs)
    items = as_items(
        rows,
        job.language,
        english_only=translate,
        monolingual=job.monolingual,
        columns=columns,
        tokenized=tokenized,
    )
    outcomes = (
        outcome
        for batch in batches(items)
        for outcome in with_fields(generate_batch(batch, job), batch)
    )
    return list(outcomes) if is_table(pairs, rows) else outcomes
