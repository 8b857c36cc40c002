"""A first version of a language's folder, from what a UD treebank shows of it."""

import json
import re
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cmtrees.core.dependencies import DependencyTree, Word, multiword_ranges
from cmtrees.languages.language import Role

_ROLE_OF_UPOS = {
    "ADP": Role.ADPOSITION, "AUX": Role.AUXILIARY, "CCONJ": Role.CONJUNCTION,
    "SCONJ": Role.SUBORDINATOR, "PART": Role.PARTICLE, "DET": Role.DETERMINER,
    "PRON": Role.PRONOUN,
}  # fmt: skip
_MAY_LEAN_LEFT = (Role.ADPOSITION, Role.AUXILIARY, Role.PARTICLE, Role.NEGATION)
_ORDERED = "nsubj csubj obj iobj obl xcomp ccomp advcl acl advmod amod nmod nummod compound det"
_ORDERED += " aux cop case mark cc"
# A word keeps a role that it has in a tenth of its uses, and a habit is four cases in five.
_SOMETIMES, _USUALLY = 0.1, 0.8
_LEAST = 3
_ORDINAL = re.compile(r"\d+\.")
_WRITTEN_TOGETHER = "Han", "Hiragana", "Katakana", "Hangul"


class _Use(NamedTuple):
    word: Word
    form: str
    relation: str
    head: Word | None
    follows: bool
    is_first: bool


def draft_folder(trees: Sequence[DependencyTree], code: str, name: str) -> dict[str, str]:
    """Each file's text, by its name. The trees must have UPOS and heads."""
    uses = [
        _Use(w, w.form.lower(), w.deprel.partition(":")[0], head, (w.head or 0) < n, n == 1)
        for tree in trees
        for n, w in enumerate(tree.words, 1)
        if any(map(str.isalpha, w.form)) and "_" not in w.form
        for head in [tree.words[w.head - 1] if w.head else None]
    ]
    contractions = _contractions(trees)
    ordinals = sum(bool(_ORDINAL.fullmatch(form)) for tree in trees for form in tree.forms()[1:-1])
    files = {
        "profile.toml": _profile(uses, contractions, code, name, ordinals),
        "order.toml": {"places": _places(uses)},
        "conventions.toml": {"contractions": contractions} if contractions else {},
        "affixes.toml": _affixes(uses),
    }
    return {file: _toml(settings) for file, settings in files.items() if settings}


def _role(use: _Use) -> Role | None:
    feats, upos = use.word.feats, use.word.upos
    if "Polarity=Neg" in feats and upos in ("PART", "ADV", "AUX"):
        return Role.NEGATION
    if use.word.deprel == "compound:prt":
        return None
    if upos in ("PRON", "DET"):
        if "Poss=Yes" in feats or use.word.deprel.endswith(":poss"):
            return Role.POSSESSIVE
        if "Reflex=Yes" in feats:
            return Role.REFLEXIVE
        if "PronType=Rel" in feats or "PronType=Dem,Rel" in feats:
            return Role.RELATIVE
        if upos == "DET" and any(f"PronType={kind}" in feats for kind in ("Ind", "Tot", "Neg")):
            return Role.QUANTIFIER
    return Role.SUBORDINATOR if use.relation == "mark" else _ROLE_OF_UPOS.get(upos)


def _share(uses: Iterable[_Use], test: Callable[[_Use], object]) -> float:
    found = [bool(test(use)) for use in uses]
    return sum(found) / len(found) if found else 0.0


def _forms(uses: Sequence[_Use], test: Callable[[_Use], object], least: float) -> list[str]:
    """The forms, commonest first, of which at least this share of the uses pass the test."""
    every, passing = Counter(u.form for u in uses), Counter(u.form for u in uses if test(u))
    return [form for form, count in passing.most_common() if count >= least * every[form]]


def _profile(
    uses: Sequence[_Use], contractions: Mapping[str, str], code: str, name: str, ordinals: int
) -> dict[str, Any]:
    by_role = defaultdict(list)
    for use in uses:
        by_role[_role(use)].append(use)
    words = {
        role.value: _forms(uses, lambda use, role=role: _role(use) is role, _SOMETIMES)  # type: ignore[misc]
        for role in Role
        if role in by_role
    }
    words.setdefault("adposition", []).extend(contractions)
    nouns = [use for use in uses if use.word.upos == "NOUN" and not use.is_first]
    markers = [use for use in uses if use.relation == "case" and use.head]
    modifiers = [use for use in uses if use.relation in ("amod", "nmod", "acl")]
    letters = Counter(unicodedata.name(use.form[0], "LATIN").split()[0] for use in uses)
    script, *rarer = (name.title().replace("Cjk", "Han") for name, _ in letters.most_common())
    scripts = [one for one in rarer if one in _WRITTEN_TOGETHER and script in _WRITTEN_TOGETHER]
    leaning = [r for r in _MAY_LEAN_LEFT if _share(by_role[r], lambda use: use.follows) > 0.7]
    others = [] if Role.ADPOSITION in leaning else by_role[Role.ADPOSITION]
    grammar = {
        "lean_left": [role.value for role in leaning],
        "left_leaners": _forms(others, lambda use: use.follows, _USUALLY),
        "genitives": _forms(markers, lambda use: use.head and use.head.deprel == "nmod", 0.6)[:3],
        "contractions": list(contractions),
        "copulas": _forms(uses, lambda use: use.relation == "cop", _SOMETIMES),
        "verb_particles": sorted({u.form for u in uses if u.word.deprel == "compound:prt"}),
        "modifiers_first": _share(modifiers, lambda use: not use.follows) > _USUALLY,
        "capitalises_nouns": _share(nouns, lambda use: use.word.form[0].isupper()) > _USUALLY,
    }
    adverbs = _forms(uses, lambda use: use.word.upos == "ADV", _USUALLY)[:100]
    return {
        "code": code,
        "name": name,
        "script": script,
        "other_scripts": scripts,
        "tokenizer": {
            "name": "jieba" if script == "Han" else "rules",
            "dotted_ordinals": ordinals >= _LEAST,
        },
        "function_words": words,
        "grammar": grammar,
        "content_words": {"ADV": adverbs},
        "endings": {upos: _endings(uses, upos) for upos in ("ADV", "ADJ", "VERB")},
    }


def _endings(uses: Sequence[_Use], upos: str) -> list[str]:
    """The shortest endings that usually tell this part of speech among the content words."""
    kinds = {(u.form, u.word.upos) for u in uses if u.word.upos in ("NOUN", "VERB", "ADJ", "ADV")}
    ends = [(form[-n:], tag) for form, tag in kinds for n in (2, 3, 4) if len(form) > n + 1]
    every, own = Counter(end for end, _ in ends), Counter(end for end, tag in ends if tag == upos)
    found = sorted(end for end, n in own.items() if n >= max(2 * _LEAST, _USUALLY * every[end]))
    return [end for end in found if not any(end[n:] in found for n in (1, 2))]


def _places(uses: Sequence[_Use]) -> dict[str, list[str]]:
    places: dict[str, list[str]] = {"before": [], "after": [], "either": []}
    for relation in _ORDERED.split():
        if own := [use for use in uses if use.relation == relation]:
            after = _share(own, lambda use: use.follows)
            place = "after" if after > 0.9 else "before" if after < 0.1 else "either"
            places[place].append(relation)
    return places


def _contractions(trees: Sequence[DependencyTree]) -> dict[str, str]:
    found = {}
    for tree in trees:
        for places, row in multiword_ranges(tree):
            words = tree.words[places.start : places.stop]
            if [word.upos for word in words] == ["ADP", "DET"]:
                found[row.partition("\t")[0].lower()] = " ".join(w.form.lower() for w in words)
    return found


def _affixes(uses: Sequence[_Use]) -> dict[str, Any]:
    """Only for a language in which many singular nouns are their lemma and a suffix."""
    nouns = [use for use in uses if use.word.upos == "NOUN" and use.word.lemma != "_"]

    def suffix(use: _Use) -> str:
        lemma = use.word.lemma.lower()
        return use.form[len(lemma) :] if use.form.startswith(lemma) else ""

    if _share((use for use in nouns if "Number=Plur" not in use.word.feats), suffix) < 0.25:
        return {}
    counts = Counter(filter(str.isalpha, map(suffix, nouns)))
    suffixes = [one for one, count in counts.most_common() if count >= _LEAST]
    stems = sorted({use.word.lemma.lower() for use in nouns if use.form[0].isalpha()})
    return {
        "joiner": "'" if any("'" in use.form for use in uses) else "-",
        "slots": (suffixes,),
        "stems": stems,
    }


def _toml(settings: Mapping[str, Any]) -> str:
    """A list is written as one string of words, and a tuple as an array."""

    def line(key: str, value: Any) -> str:
        if isinstance(value, list):
            words = (json.dumps(word.replace(" ", "_"), ensure_ascii=False)[1:-1] for word in value)
            lines = textwrap.wrap(" ".join(words), 100, break_on_hyphens=False)
            value = "\n".join(['"""', *lines, '"""']) if lines[1:] else f'"{"".join(lines)}"'
        else:
            value = json.dumps(value, ensure_ascii=False)
        return f"{key if key.isascii() and key.isidentifier() else json.dumps(key)} = {value}\n"

    text = "# Drafted from a treebank. Read it through, and add what it lacks.\n"
    text += "# `cmtrees profile --show` explains every key.\n"
    for key, value in settings.items():
        if isinstance(value, dict):
            text += f"\n[{key}]\n" + "".join(line(*item) for item in value.items() if item[1])
        elif value:
            text += line(key, value)
    return text
