"""Where a language puts each kind of dependent, from the `order.toml` in its folder."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cmtrees.core.dependencies import Word
from cmtrees.core.tagsets import Upos
from cmtrees.core.validation import SettingError, WordList, WordSet
from cmtrees.languages.language import Language
from cmtrees.languages.loading import folder_settings

ORDER_FILE = "order.toml"

Place = Literal["before", "after", "either"]
WordKind = Literal["question", "genitive", "weak_pronoun", "leading_adjective", "presenting_verb"]


class Dependent(NamedTuple):
    """What decides a word's place, in terms that hold for a word of any language."""

    relation: str
    upos: str
    kinds: frozenset[WordKind] = frozenset()
    has_adposition: bool = False
    head_upos: str = "_"
    head_kinds: frozenset[WordKind] = frozenset()


@dataclass(frozen=True, kw_only=True)
class OrderException:
    """A condition that is left out lets any word through."""

    relations: WordSet
    place: Place
    upos: tuple[Upos, ...] = ()
    kind: WordKind | None = None
    has_adposition: bool | None = None
    head_upos: tuple[Upos, ...] = ()
    head_kind: WordKind | None = None

    def fits(self, word: Dependent) -> bool:
        return (
            not self.relations.isdisjoint((word.relation, word.relation.partition(":")[0]))
            and (not self.upos or word.upos in self.upos)
            and (self.kind is None or self.kind in word.kinds)
            and self.has_adposition in (None, word.has_adposition)
            and (not self.head_upos or word.head_upos in self.head_upos)
            and (self.head_kind is None or self.head_kind in word.head_kinds)
        )


@dataclass(frozen=True, kw_only=True)
class WordOrder:
    places: dict[Place, WordSet]
    exceptions: tuple[OrderException, ...] = ()
    kinds: dict[WordKind, WordSet] = field(default_factory=dict)
    non_finite_endings: WordList = WordList()

    def __post_init__(self) -> None:
        listed = [relation for relations in self.places.values() for relation in relations]
        if twice := sorted({relation for relation in listed if listed.count(relation) > 1}):
            cause = f"{twice[0]} has two places"
            raise SettingError(cause, "List it once, under either", ("places",))

    def place_of(self, word: Dependent) -> Place | None:
        """Its place beside its head, or None if the file does not say."""
        for exception in self.exceptions:
            if exception.fits(word):
                return exception.place
        relation = word.relation.partition(":")[0]
        return next((place for place, listed in self.places.items() if relation in listed), None)

    def fits(self, word: Dependent, is_before: bool) -> bool | None:
        place = self.place_of(word)
        return place and place in ("either", "before" if is_before else "after")


def standard_form(word: Word) -> str:
    return (word.misc_value("Norm") or word.form).lower()


def word_kinds(
    words: Sequence[Word], languages: Sequence[str | None], orders: Mapping[str, WordOrder]
) -> list[frozenset[WordKind]]:
    listed = (orders[code].kinds if code and code in orders else {} for code in languages)
    return [
        frozenset([kind for kind, forms in kinds.items() if form in forms])
        for form, kinds in zip(map(standard_form, words), listed, strict=True)
    ]


def describe(
    words: Sequence[Word],
    place: int,
    head: int,
    dependents: Sequence[int],
    kinds: Sequence[frozenset[WordKind]],
) -> Dependent:
    """A phrase is also of the kinds of its markers: "which book" is a question word's."""
    markers = [one for one in dependents if words[one].relation in ("case", "det")]
    return Dependent(
        words[place].deprel.lower(),
        words[place].upos,
        kinds[place].union(*(kinds[one] for one in markers)),
        any(words[one].upos == "ADP" for one in markers),
        words[head].upos,
        kinds[head],
    )


def word_orders(languages: Iterable[Language]) -> dict[str, WordOrder]:
    """By code, for the languages that have the file. A later one wins over an earlier one."""
    orders = ((one.code, folder_settings(one, ORDER_FILE, WordOrder)) for one in languages)
    return {code: order for code, order in orders if order}
