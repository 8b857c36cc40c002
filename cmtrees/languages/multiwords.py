"""Forms that people write as one word and UD counts as several: del, presionarles, cannot."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cmtrees.core.dependencies import DependencyTree, Multiword, Word, multiword_ranges
from cmtrees.core.spacing import with_spacing
from cmtrees.languages.convention_rules import Enclitics
from cmtrees.languages.language import Language

_JOINED = "SpaceAfter=No"
_NEVER_ADPOSITIONS = ("advmod", "aux", "cop", "expl", "nummod")


def given_multiwords(tree: DependencyTree | None) -> tuple[Multiword, ...]:
    ranges = multiword_ranges(tree) if tree else ()
    return tuple(Multiword(p.start, p.stop, row.partition("\t")[0]) for p, row in ranges)


def find_contractions(
    tokens: Sequence[str], codes: Sequence[str | None], language: Language
) -> list[Multiword]:
    """The contractions of this language, among tokens that each have a language's code."""
    found, splits = [], language.conventions.contractions
    for place, (token, code) in enumerate(zip(tokens, codes, strict=True)) if splits else ():
        if code == language.code and (words := splits.get(token.lower())):
            parts = cased(words.split(), token)
            found.append(Multiword(place, place + 1, token, parts, (), _analyses(parts, language)))
    return found


def find_multiwords(
    tree: DependencyTree, codes: Sequence[str | None], language: Language
) -> list[Multiword]:
    """The contractions, and the verbs that have pronouns written on to them."""
    found, rule = find_contractions(tree.forms(), codes, language), language.conventions.enclitics
    for place, (word, code) in enumerate(zip(tree.words, codes, strict=True)):
        is_verb = code == language.code and word.upos in ("VERB", "AUX")
        if rule and is_verb and (words := _verb_and_pronouns(word.form, rule)):
            relations = tuple(rule.pronouns[one.lower()] for one in words[1:])
            analyses = _analyses(words, language)
            found.append(Multiword(place, place + 1, word.form, words, relations, analyses))
    return sorted(found)


def _analyses(words: Sequence[str], language: Language) -> tuple[str, ...]:
    return tuple(language.conventions.parts.get(one.lower(), one.lower()) for one in words)


def _verb_and_pronouns(form: str, rule: Enclitics) -> tuple[str, ...]:
    """The verb is told by its ending, or else by the stress mark that the pronouns gave it."""
    stem, unstressed = form.lower(), str.maketrans(rule.stress_marks)
    if stem in rule.spare_forms or stem.endswith(rule.spare_endings):
        return ()
    pronouns: tuple[str, ...] = ()
    by_stress: tuple[str, ...] = ()
    while endings := [len(one) for one in rule.pronouns if stem[1:].endswith(one)]:
        stem, pronouns = stem[: -max(endings)], (stem[-max(endings) :], *pronouns)
        met = f"{stem} {pronouns[0]}"
        verb = stem + "".join(v for cut, v in rule.lost_letters.items() if met.endswith(cut))
        plain = verb.translate(unstressed)
        words = verb if any(one in f" {verb} " for one in rule.kept_stress) else plain, *pronouns
        if plain in rule.after_forms or plain.endswith(rule.after_endings):
            return cased(words, form)
        # Without pronouns, a verb is stressed on its last syllable but one, if it has two.
        marks = [place for place, letter in enumerate(stem[:-1]) if letter in rule.stress_marks]
        if marks and (not by_stress or set(rule.stress_marks.values()) & set(stem[marks[0] :])):
            by_stress = cased(words, form)
    return by_stress


def cased(words: Sequence[str], form: str) -> tuple[str, ...]:
    """In the letter case of the form that they make."""
    if form.isupper():
        return tuple(word.upper() for word in words)
    return words[0].capitalize() if form[0].isupper() else words[0], *words[1:]


def with_multiwords(tree: DependencyTree, multiwords: Iterable[Multiword]) -> DependencyTree:
    """A tree that has no multiword tokens yet, with a row for each and its contractions split."""
    starts = {
        one.start: one
        for one in multiwords
        if not one.words or _can_split(tree.words[one.start], one)
    }
    if not starts:
        return tree
    words: list[Word] = []
    ids, rows, end = [0], [], 0
    for place, word in enumerate(tree.words):
        ids.append(len(words) + 1)
        one = starts.get(place)
        if one:
            last = len(words) + (len(one.words) or one.end - one.start)
            misc = _JOINED if _JOINED in tree.words[one.end - 1].misc.split("|") else "_"
            columns = f"{len(words) + 1}-{last}", one.form, *"_" * 7, misc
            rows.append((len(words), "\t".join(columns)))
            end = one.end
        word = replace(word, misc=with_spacing(word.misc, joined=False)) if place < end else word
        words += _split(tree, place, one) if one and one.words else [word]
    words = [replace(word, head=word.head and ids[word.head]) for word in words]
    return replace(tree, words=tuple(words), other_rows=tuple(rows))


def _can_split(word: Word, multiword: Multiword) -> bool:
    """A name stays whole, and so does a contraction that was not analysed as one."""
    is_marker = word.relation not in _NEVER_ADPOSITIONS
    return word.upos != "PROPN" and (is_marker or bool(multiword.relations))


def _split(tree: DependencyTree, place: int, multiword: Multiword) -> list[Word]:
    """The first word keeps the token's arc. An article goes to the noun after it."""
    word, forms = tree.words[place], multiword.words
    misc = with_spacing(word.misc, joined=False)

    def part(number: int, upos: str, head: int | None, relation: str) -> Word:
        lemma, _, feats = multiword.analyses[number].partition(" ") if word.lemma != "_" else "___"
        return Word(forms[number], lemma, upos, "_", feats or "_", head, relation, misc=misc)

    if multiword.relations:
        pronouns = enumerate(multiword.relations, 1)
        verb = replace(word, form=forms[0], misc=misc)
        return [verb, *(part(number, "PRON", place + 1, one) for number, one in pronouns)]
    noun = word.head
    if word.deprel == "fixed" and noun:  # a pesar del
        noun = tree.words[noun - 1].head
    if not noun or noun <= place + 1 or word.deprel not in ("case", "det", "mark", "fixed"):
        later = range(place + 1, len(tree.words))
        nouns = (n + 1 for n in later if tree.words[n].upos in ("NOUN", "PROPN", "PRON", "NUM"))
        noun = next(nouns, word.head or place + 1)
    relation = "case" if word.deprel == "det" else word.deprel
    articles = (part(number, "DET", noun, "det") for number in range(1, len(forms)))
    return [part(0, "ADP", word.head, relation), *articles]
