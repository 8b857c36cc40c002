"""What tweets and speech have and translations lack, added to dependency trees.

Every function edits a sentence in place and leaves it one tree. The word lists are model-written.
"""

import random
import re
from collections.abc import Mapping, Sequence

from build_mixed_spelling import table

from cmtrees.generators.dependencies.conventions.tokens import (
    EditableTree,
    EditableWord,
    dependents,
    phrase,
    remove,
    root_of,
)

Lexicon = Mapping[tuple[str, str], Sequence[str]]
"""Words by language and UPOS."""

_COLLOQUIAL = table("""
    यह: ये; वह वे: वो; यदि: अगर; लेकिन परंतु किंतु: पर मगर; केवल: सिर्फ बस; तथा एवं: और; अधिक: ज्यादा
    मुझे: मुझको; तुम्हें: तुझे तुमको; तुम्हारा: तेरा; तुम्हारी: तेरी; तुम्हारे: तेरे; उसे: उसको; न: ना
    नहीं: नही; समय: वक्त; मित्र: दोस्त; कृपया: ज़रा
""")
_FILLERS = table("""
    en-INTJ: oh ah um uh yeah yes no ok okay well hey wow lol haha omg please like
    en-NOUN: bro dude man guys sir mom dad baby boss friends; en-CCONJ: and but; en-ADV: so then
    hi-INTJ: अरे हाँ वाह ओह अबे उफ़ हाय; hi-NOUN: यार भाई बेटा भैया दोस्तों साहब जनाब बहन मम्मी
    hi-CCONJ: और पर लेकिन; hi-ADV: बस अब फिर वैसे
    es-INTJ: ah ay eh oh sí no bueno pues oye mm ajá; es-NOUN: mamá mami papi chico amiga hombre
    es-CCONJ: y pero; es-ADV: entonces ya
""")
_FILLER_RELATIONS = {"INTJ": "discourse", "NOUN": "vocative", "CCONJ": "cc", "ADV": "advmod"}
_EMOJI = "😂 😂😂 😭 😍 🙏 😊 😜 ❤️ 😒 👍 🔥 😎 😡😡 🙈 💔 :) :( :D :P ;) xD <3 :-) ^_^ :/".split()
_CLOSERS = [".", "..", "...", "....", "!", "!!", "!!!", "?", "??", "?!"]
_ENCLITIC = re.compile(r"(.+[aei]r|.{2,}[áé]ndo)(me|te|se|nos|l[aeo]s?)")
_NOMINALS = ("NOUN", "PROPN", "PRON")


def _insert(sentence: EditableTree, place: int, *tokens: EditableWord) -> None:
    sentence[place:place] = tokens


def _end(sentence: EditableTree) -> int:
    """The place before the final punctuation."""
    return max((n for n, token in enumerate(sentence, 1) if token.upos != "PUNCT"), default=0)


def _span(sentence: EditableTree, head: EditableWord) -> slice | None:
    """Where a phrase stands, unless it is broken."""
    own = phrase(sentence, head)
    start = sentence.index(own[0])
    return slice(start, start + len(own)) if sentence[start : start + len(own)] == own else None


def speak_hindi(sentence: EditableTree, rng: random.Random) -> None:
    """Everyday words, particles, वाला, dropped subjects, and phrases after the verb."""
    for token in list(sentence):
        head = token.head
        if token.language == "hi" and rng.random() < 0.5:
            if token.form == "पर" and token.upos == "ADP":
                token.form = "पे"
            token.form = rng.choice(_COLLOQUIAL.get(token.form, [token.form]))
        if token.relation == "case" and token.form in ("का", "की") and rng.random() < 0.08:
            token.form = "वाल" + token.form[1]
        if token.upos == "VERB" and token.form[2:].endswith(("कर", "के")) and rng.random() < 0.6:
            token.form, helper = token.form[:-2], rng.choice(["कर", "के"])
            _insert(
                sentence, sentence.index(token) + 1, EditableWord(helper, "AUX", "aux", token, "hi")
            )
        if head is None or token.relation not in ("nsubj", "obj", "obl", "advmod"):
            continue
        in_hindi = head.language == "hi" or any(
            other.language == "hi" and other.upos == "AUX" for other in dependents(sentence, head)
        )
        if not in_hindi or token.upos == "PART" or (span := _span(sentence, token)) is None:
            continue
        draw = rng.random()
        if draw < 0.09:
            particle = rng.choice(["तो", "तो", "भी", "भी", "ही"])
            _insert(sentence, span.stop, EditableWord(particle, "PART", "advmod", token, "hi"))
        elif draw < 0.17 and head.head is None and token.relation != "advmod":
            moved = sentence[span]
            del sentence[span]
            _insert(sentence, _end(sentence), *moved)
        elif draw < 0.35 and token.upos == "PRON" and token.relation == "nsubj":
            remove(sentence, token)
    last = sentence[_end(sentence) - 1]
    if last.language == "hi" and last.upos in ("VERB", "AUX") and rng.random() < 0.04:
        _insert(
            sentence, _end(sentence), EditableWord("ना", "PART", "advmod", root_of(sentence), "hi")
        )


def split_spanish(sentence: EditableTree) -> None:
    """Treebanks split del, al and a verb's clitic into words, and the tokeniser does not."""
    for token in list(sentence):
        place = sentence.index(token) + 1
        if token.language != "es":
            continue
        if token.form in ("del", "al") and token.relation == "case":
            token.form = token.form[:-1]
            _insert(sentence, place, EditableWord("el", "DET", "det", token.head, "es"))
        elif token.upos == "VERB" and (parts := _ENCLITIC.fullmatch(token.form)):
            token.form = parts[1].replace("á", "a").replace("é", "e")
            _insert(sentence, place, EditableWord(parts[2], "PRON", "obj", token, "es"))


def swap_words(
    sentence: EditableTree, rng: random.Random, lexicon: Lexicon, code: str, share: float
) -> None:
    """Put random words of either language in the place of some nouns, adjectives and names."""
    for token in sentence:
        if token.upos in ("NOUN", "ADJ", "PROPN") and rng.random() < share:
            language = rng.choice(["en", code])
            if forms := lexicon.get((language, token.upos)):
                token.form, token.language = rng.choice(forms), language


def _quoted(sentence: EditableTree, rng: random.Random, share: float) -> EditableTree:
    if rng.random() >= share:
        return sentence
    mark, root = rng.choice('"""\''), root_of(sentence)
    return [
        EditableWord(mark, "PUNCT", "punct", root),
        *sentence,
        EditableWord(mark, "PUNCT", "punct", root),
    ]


def _without_final_marks(sentence: EditableTree) -> None:
    for token in sentence[_end(sentence) :]:
        remove(sentence, token)


def join(sentence: EditableTree, other: EditableTree, rng: random.Random, language: str) -> None:
    """Run a second sentence on, with a mark, a conjunction or nothing between them."""
    first, second = root_of(sentence), root_of(other)
    second.head, second.relation = first, "parataxis"
    if (draw := rng.random()) < 0.8:
        _without_final_marks(sentence)
    if draw < 0.25:
        sentence.append(
            EditableWord(rng.choice([",", ",", "..", "...", "-"]), "PUNCT", "punct", second)
        )
    elif draw < 0.5:
        conjunction = rng.choice(_FILLERS[f"{language}-CCONJ"])
        sentence.append(EditableWord(conjunction, "CCONJ", "cc", second, language))
        second.relation = "conj"
    if draw < 0.8 and other[0].upos != "PROPN" and other[0].form != "I":
        other[0].form = other[0].form.lower()
    sentence += other


def graft(sentence: EditableTree, donor: EditableTree, rng: random.Random) -> None:
    """Put a noun phrase of `donor`, or all of it as a quotation, in the place of a noun phrase."""
    slots = [
        token
        for token in sentence
        if token.upos in _NOMINALS and token.relation in ("nsubj", "obj", "obl", "nmod")
    ]
    if not slots:
        return
    slot = rng.choice(slots)
    nouns = [t for t in donor if t.upos == "NOUN" and t.head and len(phrase(donor, t)) > 1]
    if nouns and rng.random() < 0.6:
        top = rng.choice(nouns)
        outer = ("case", "cc", "punct", "mark", "cop", "nsubj", "aux")
        dropped = [
            t for d in dependents(donor, top) if d.relation in outer for t in phrase(donor, d)
        ]
        piece = [token for token in phrase(donor, top) if token not in dropped]
    elif slot.relation != "nsubj" and len(donor) < 10:
        _without_final_marks(donor)
        top, piece = root_of(donor), _quoted(donor, rng, 0.6)
    else:
        return
    for modifier in dependents(sentence, slot):
        if modifier.relation.partition(":")[0] in ("det", "amod", "compound", "flat", "nmod"):
            for token in phrase(sentence, modifier):
                sentence.remove(token)
        else:
            modifier.head = top
    is_clause = top.head is None and slot.relation == "obj"
    top.head, top.relation = slot.head, "ccomp" if is_clause else slot.relation
    place = sentence.index(slot)
    sentence[place : place + 1] = piece


def add_filler(sentence: EditableTree, rng: random.Random, language: str) -> None:
    """An interjection, a vocative or a linking word, at either end."""
    upos = rng.choice(["INTJ", "INTJ", "NOUN", "CCONJ", "ADV"])
    form, root = rng.choice(_FILLERS[f"{language}-{upos}"]), root_of(sentence)
    place = _end(sentence) if upos in ("INTJ", "NOUN") and rng.random() < 0.35 else 0
    if not place and sentence[0].upos != "PROPN" and sentence[0].form != "I":
        sentence[0].form = sentence[0].form.lower()
    _insert(sentence, place, EditableWord(form, upos, _FILLER_RELATIONS[upos], root, language))


def hesitate(sentence: EditableTree, rng: random.Random, language: str) -> None:
    """Start a phrase twice, or put a filler before it, as speakers do."""
    starts = [t for t in sentence if t.upos in ("ADP", "DET", "PRON", "SCONJ", "AUX", "CCONJ")]
    if not starts:
        return
    place = sentence.index(token := rng.choice(starts))
    added = []
    if rng.random() < 0.75:
        said = [t for t in sentence[place:][: rng.choice([1, 1, 2, 2, 3])] if t.upos != "PUNCT"]
        added = [EditableWord(t.form, t.upos, "reparandum", t, t.language) for t in said]
    if not added or rng.random() < 0.15:
        form = rng.choice(_FILLERS[f"{language}-INTJ"][:4])
        added.append(EditableWord(form, "INTJ", "discourse", token.head or token, language))
    _insert(sentence, place, *added)


def repunctuate(sentence: EditableTree, rng: random.Random, *, spoken: bool) -> None:
    if rng.random() < (0.75 if spoken else 0.4):
        for token in [t for t in sentence if t.form in (",", "¿", "¡")]:
            remove(sentence, token)
    if (draw := rng.random()) < (0.2 if spoken else 0.65):
        _without_final_marks(sentence)
        if draw < 0.2 and not spoken:
            sentence.append(EditableWord(rng.choice(_CLOSERS), "PUNCT", "punct", root_of(sentence)))
    if rng.random() < 0.7:
        for token in sentence:
            token.form = "." if token.form == "।" else token.form


def add_tweet_marks(sentence: EditableTree, rng: random.Random, lexicon: Lexicon) -> None:
    """Emoji, handles, hashtags, links, and quotation marks round the whole."""

    def name() -> str:
        parts = (rng.choice(lexicon["en", upos]) for upos in ("PROPN", "NOUN"))
        return "".join(part.capitalize() for part in parts)

    root = root_of(sentence)
    if rng.random() < 0.15:
        sentence.append(EditableWord(rng.choice(_EMOJI), "SYM", "discourse", root))
    if rng.random() < 0.04:
        _insert(sentence, 0, EditableWord(f"@{name()}", "PROPN", "vocative", root))
    if rng.random() < 0.04:
        sentence.append(EditableWord(f"#{name()}", "PROPN", "discourse", root))
    if rng.random() < 0.015:
        sentence.append(
            EditableWord(f"https://t.co/{rng.getrandbits(32):x}", "SYM", "discourse", root)
        )
    sentence[:] = _quoted(sentence, rng, 0.06)
