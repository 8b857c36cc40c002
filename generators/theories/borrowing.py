"""English words without their inflection, in a frame that supplies its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cmtrees.generators.projection.neighbours import reads_singular
from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.theories.insertions import moved
from cmtrees.generators.theories.switches import Kind, Switch
from cmtrees.generators.words.lemmas import lemma
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Language, Role


def singulars(switches: Sequence[Switch], paired: PairedTree) -> Iterator[Switch]:
    """English plurals without their -s, where the frame counts the noun or has it singular."""
    for switch in switches if usage(paired.languages[TRANSLATION]).bare_nouns else ():
        last = switch.said[-1]
        if switch.kind is Kind.WORDS and last.side == ENGLISH and last.tag == "NNS":
            singular = lemma(last.lower, "NOUN")
            is_fit = _is_counted(last, paired) or reads_singular(switch.translation, paired)
            if singular and singular != last.lower and is_fit:
                said = [*switch.said[:-1], moved(last, last.leaf, singular, "NN", "Number=Sing")]
                yield replace(switch, said=said)


def _is_counted(noun: Token, paired: PairedTree) -> bool:
    """Whether a numeral or a quantifier shows the plural, so that no meaning is lost."""
    counters = usage(paired.languages[ENGLISH]).plural_quantifiers
    return any(
        word.governor is noun and (word.upos == "NUM" or word.lower in counters)
        for word in paired.words[ENGLISH][max(noun.position - 4, 0) : noun.position]
    )


def borrowed_verbs(paired: PairedTree, *, freely: bool = False) -> Iterator[Switch]:
    """Each verb, bare, before a light verb. `freely` adds participles, and light verbs in front."""
    language = paired.languages[TRANSLATION]
    for english, translation in paired.matches:
        verb, replaced = english[0], translation[0]
        if verb.upos != "VERB" or verb.is_modifier or len(english) + len(translation) > 2:
            continue
        if verb.role is not Role.CONTENT or replaced.role is not Role.CONTENT:
            continue
        particle = verb.neighbour(1)
        if particle and particle.tag == "RP" and not particle.match:
            english = [verb, particle]
        for said, span in _ways(english, replaced, paired, language, freely):
            start, end = span[0].position, span[-1].position + 1
            yield Switch(Kind.VERB, TRANSLATION, start, end, said, (english, translation), verb)


def _ways(
    english: Sequence[Token], replaced: Token, paired: PairedTree, language: Language, freely: bool
) -> Iterator[tuple[list[Token], list[Token]]]:
    """What is said, and the frame's words that it stands for."""
    before, after = replaced.neighbour(-1), replaced.neighbour(1)
    negation = after if after and after.role is Role.NEGATION else None
    after = negation.neighbour(1) if negation else after
    next_word = after.lower if after else ""
    is_verb = is_verb_form(replaced.lower, language)
    is_owned = bool(before and before.leans_left and before.lower in language.genitives)
    if freely and not (is_verb or is_owned) and _is_adjectival(english[0], paired):
        linking = after if Role.AUXILIARY in language.lean_left else before
        if linking and linking.lower in language.copulas | usage(language).take_participles:
            yield [moved(word, replaced.leaf) for word in english], [replaced]
    if usage(language).bare_verbs:
        # Its verbs have no endings for a light verb to carry.
        following = english[-1].neighbour(1)
        needs_marker = following and following.role is Role.ADPOSITION and not following.match
        is_fit = not (needs_marker or _is_a_noun_here(replaced, paired))
        if is_fit and (bare := _bare(english, replaced)):
            yield bare, [replaced]
        return
    first = _first_form(replaced.lower, language) if freely else None
    if not (first or language.light_verbs) or _is_a_noun_here(replaced, paired):
        return
    if first:
        if not (before and before.role is Role.REFLEXIVE) and (bare := _bare(english, replaced)):
            yield [_light_verb(first, replaced, language), *bare], [replaced]
    elif after and next_word in language.light_verb_forms:
        if after.role is not Role.ADPOSITION and not is_verb and (bare := _bare(english, replaced)):
            yield bare, [replaced]
    elif (form := _light_form(replaced.lower, next_word, language)) and (
        bare := _bare(english, replaced)
    ):
        if Role.NEGATION in language.lean_left:
            negation = before = None
        negation = negation or (before if before and before.role is Role.NEGATION else None)
        # Negation stands between the borrowed verb and the light verb.
        between = [negation] if negation else []
        light = _light_verb(form, replaced, language)
        said = [*bare, *(moved(w, replaced.leaf) for w in between), light]
        yield said, sorted((*between, replaced), key=lambda word: word.position)


def _light_verb(form: str, replaced: Token, language: Language) -> Token:
    """It has the features of the verb whose ending it carries."""
    light = moved(replaced, replaced.leaf, form)
    lemmas = (verb.lemma for verb in language.light_verbs if form in verb.by_ending.values())
    light.lemma = next(lemmas, None) or next(iter(usage(language).light_verb_first), "_")
    light.position, light.role, light.upos = -1, Role.LIGHT_VERB, "VERB"
    return light


def _bare(english: Sequence[Token], replaced: Token) -> list[Token] | None:
    verb, *particles = english
    form = verb.lower if verb.tag in ("VB", "VBP") else lemma(verb.lower, "VERB")
    if form is None:
        return None
    return [
        moved(verb, replaced.leaf, form, "VB", "VerbForm=Inf"),
        *(moved(w, replaced.leaf) for w in particles),
    ]


def _is_adjectival(verb: Token, paired: PairedTree) -> bool:
    """Whether it is a participle that tells a state, as in "is allowed" and not "has allowed"."""
    copulas = paired.languages[ENGLISH].copulas
    return verb.tag == "VBN" and (
        verb.phrase == "ADJP"
        or bool(verb.governor and verb.governor.lower in ("get", "gets", "got", "getting"))
        or any(w.governor is verb and w.lower in copulas for w in paired.words[ENGLISH])
    )


def is_verb_form(word: str, language: Language) -> bool:
    listed = language.content_words.get(word) == "VERB"
    return listed or any(word in light.all_stems for light in language.light_verbs)


def _is_a_noun_here(word: Token, paired: PairedTree) -> bool:
    """Whether the word has a genitive or a modifier of its own, as in "made an announcement of"."""
    genitives = paired.languages[TRANSLATION].genitives
    other = word.neighbour(-1)
    while other is not None:
        is_genitive = other.leans_left and other.lower in genitives
        if is_genitive or other.role in (Role.POSSESSIVE, Role.DETERMINER):
            return True
        if other.role is not Role.QUANTIFIER and other.upos not in ("ADJ", "ADV", "PART"):
            return other.role is Role.CONTENT and not other.match
        other = other.neighbour(-1)
    return False


def _light_form(word: str, next_word: str, language: Language) -> str | None:
    """The light verb in the form of a verb, if its stem and ending can be read in one way only."""
    forms = {
        form
        for light in language.light_verbs
        for ending, form in light.by_ending.items()
        if word.endswith(ending)
        and word[: len(word) - len(ending)] in light.all_stems
        and (next_word in light.after_stem) == (ending == "")
    }
    return forms.pop() if len(forms) == 1 else None


def _first_form(word: str, language: Language) -> str | None:
    forms = usage(language).light_verb_first.items()
    return next((form for form, endings in forms if word.endswith(endings)), None)
