"""From word links to units: the stretches of the two sentences that translate each other."""

from dataclasses import dataclass, field
from itertools import pairwise

from cmtrees.generators.projection.english import Phrase
from cmtrees.generators.projection.paired import Token
from cmtrees.generators.projection.roles import can_translate
from cmtrees.languages.language import Language, Role

TokenLink = tuple[Token, Token]


@dataclass(slots=True, eq=False)
class Unit:
    english: list[Token]
    translation: list[Token]
    links: list[TokenLink]
    mask: int = field(init=False)
    """One bit for each position that it takes in the translation."""

    def __post_init__(self) -> None:
        self.mask = ((1 << len(self.translation)) - 1) << self.translation[0].position


def believable_links(
    links: list[TokenLink], fixed: list[list[Token]], languages: tuple[Language, Language]
) -> list[TokenLink]:
    """Drop links between words that cannot translate each other; link fixed phrases whole."""
    kept = [
        (english, word)
        for english, word in links
        if word.lower not in languages[1].case_markers
        and can_translate(english, word, languages[0])
    ]
    for phrase in fixed:
        sources = [english for english, word in kept if word in phrase]
        if sources:
            source = max(sources, key=sources.count)
            kept = [link for link in kept if link[1] not in phrase]
            kept += [(source, word) for word in phrase]
    return kept


def _is_pronoun_with_content(unit: Unit) -> bool:
    word = unit.translation[0]
    return unit.english[0].role is Role.PRONOUN and word.role is Role.CONTENT and word.is_verb


def _connected(links: list[TokenLink]) -> list[list[TokenLink]]:
    group_of: dict[Token, list[TokenLink]] = {}
    for link in links:
        group, other = group_of.get(link[0]), group_of.get(link[1])
        if group is None:
            group = [] if other is None else other
        elif other is not None and other is not group:
            group += other
            group_of.update({word: group for pair in other for word in pair})
        group.append(link)
        group_of[link[0]] = group_of[link[1]] = group
    return list({id(group): group for group in group_of.values()}.values())


class Units:
    """Groups links into `units`, each of neighbours in one English phrase and one stretch."""

    def __init__(self, links: list[TokenLink], phrases: list[Phrase], language: Language) -> None:
        groups = _connected(links)
        self.units = [Unit([one[0][0]], [one[0][1]], one) for one in groups if len(one) == 1]
        self.implied: list[TokenLink] = []
        self.doubts: list[TokenLink] = []
        self._fillers = language.genitives | {"of", "-"}
        self._linked = {word for link in links for word in link}
        self._places = {one.english[0].position: one.translation[0].position for one in self.units}
        self._parent = {child: phrase for phrase in phrases for child in phrase.children}
        for group in groups:
            if len(group) > 1:
                self._untangle(group)
        # A pronoun linked only to a verb is held by that verb's ending; it is no unit of its own.
        self.units = [unit for unit in self.units if not _is_pronoun_with_content(unit)]

    def _untangle(self, group: list[TokenLink]) -> None:
        content = [(a, b) for a, b in group if a.role is Role.CONTENT and b.role is Role.CONTENT]
        if content:
            verbs = {word for english, word in content if english.is_verb}
            self.implied += [
                (english, word)
                for english, word in group
                if english.role is Role.PRONOUN and word in verbs
            ]
            # Function words follow the word that demands them, so a unit does without them.
            group = content
        else:
            # An emphatic particle only comes with the word that translates, as in "बहुत ही".
            group = [link for link in group if link[1].role is not Role.PARTICLE] or group
        english_runs = self._runs({english for english, _ in group})
        translation_runs = self._runs({word for _, word in group})
        run_of = {word: run for run in (*english_runs, *translation_runs) for word in run}
        taken: set[Token] = set()
        for english, word in sorted(group, key=self._displacement):
            if english not in taken and word not in taken:
                sides = run_of[english], run_of[word]
                inside = [(a, b) for a, b in group if (run_of[a], run_of[b]) == sides]
                self.units.append(Unit(*sides, inside))
                taken.update(*sides)
        if content:
            self.doubts += [link for link in group if not taken.issuperset(link)]

    def _displacement(self, link: TokenLink) -> tuple[float, int, int]:
        """How far a link lands from where the English word's neighbours do."""
        source, target = link[0].position, link[1].position
        nearby = [
            abs(self._places[position] - target)
            for position in range(source - 2, source + 3)
            if position in self._places
        ]
        return sum(nearby) / len(nearby) if nearby else 0, source, target

    def _runs(self, words: set[Token]) -> list[list[Token]]:
        ordered = sorted(words, key=lambda word: word.position)
        runs = [[ordered[0]]]
        for before, word in pairwise(ordered):
            gap = word.sentence[before.position + 1 : word.position]
            if (
                len(gap) <= 2
                and all(self._joins(before, other) for other in gap)
                and (
                    self._parent.get(before) == self._parent.get(word) and word.role is before.role
                )
            ):
                runs[-1] += [*gap, word]
            else:
                runs.append([word])
        return runs

    def _joins(self, before: Token, filler: Token) -> bool:
        """Whether an unlinked word may stand inside a unit, as "de" does in "fin de semana"."""
        return (
            filler not in self._linked
            and before.role is Role.CONTENT
            and self._parent.get(before) == self._parent.get(filler)
            and (filler.role is Role.DETERMINER or filler.lower in self._fillers)
        )
