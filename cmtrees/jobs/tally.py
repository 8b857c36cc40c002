"""Counting what became of each pair or sentence, and how much the sentences mix."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from cmtrees.core.limits import SHOWN_FAULTS
from cmtrees.core.pairs import MixedSentence, Skipped
from cmtrees.core.word_languages import NO_LANGUAGE
from cmtrees.generators.preference.steering import Mix, MixingTarget

_TOLERANCE = 0.05
_MEASURES = ("switch rate", "English share", "share of the rarer language")


@dataclass
class Tally:
    pairs: int = 0
    """Those that yielded a sentence."""
    sentences: int = 0
    switching_often: int = 0
    """Sentences that switch more than once."""
    faults: int = 0
    first_faults: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    """Whatever else the summary tells."""
    mix_sums: list[float] = field(default_factory=lambda: [0.0] * len(Mix._fields))

    @staticmethod
    def from_json(fields: dict[str, Any]) -> "Tally":
        """The inverse of `vars`, after a trip through JSON."""
        tally = Tally(**fields)
        tally.skipped, tally.counts = Counter(tally.skipped), Counter(tally.counts)
        return tally

    @property
    def pairs_read(self) -> int:
        return self.pairs + self.skipped.total() - self.skipped["blank line"]

    def skip(self, pair: Skipped) -> None:
        self.skipped[pair.reason] += 1
        if pair.faulty:
            self.fault(pair.detail)

    def fault(self, detail: str) -> None:
        self.faults += 1
        if self.faults <= SHOWN_FAULTS:
            self.first_faults.append(detail)

    def count(self, sentence: MixedSentence, *, new_pair: bool) -> None:
        languages = [code for code in sentence.languages if code != NO_LANGUAGE]
        mix = Mix.of(languages)
        self.pairs += new_pair
        self.sentences += 1
        self.switching_often += (mix.switch_rate or 0) * (len(languages) - 1) > 1.5
        self.mix_sums = [old + (new or 0) for old, new in zip(self.mix_sums, mix, strict=True)]

    def add(self, other: "Tally") -> None:
        self.pairs += other.pairs
        self.sentences += other.sentences
        self.switching_often += other.switching_often
        self.faults += other.faults
        self.first_faults = [*self.first_faults, *other.first_faults][:SHOWN_FAULTS]
        self.skipped += other.skipped
        self.counts += other.counts
        self.mix_sums = [a + b for a, b in zip(self.mix_sums, other.mix_sums, strict=True)]

    def means(self) -> list[float]:
        """The switch rate, the English share and the share of the rarer language."""
        return [total / max(self.sentences, 1) for total in self.mix_sums]

    def missed(self, target: MixingTarget) -> dict[str, str]:
        """For each of the target's measures that the sentences are far from, both figures."""
        return {
            name: f"the {name} is {got:.2f} where {wanted:.2f} is wanted"
            for name, wanted, got in zip(_MEASURES, target.mean(), self.means(), strict=True)
            if self.sentences and wanted is not None and abs(wanted - got) > _TOLERANCE
        }
