"""Brings projected trees closer to the UD conventions for Hindi and Spanish, or rejects them.

Projection gives a word the part of speech of its English link, which is often not its own.
The word lists are model-written.
"""

import re
from itertools import pairwise

from build_mixed_tokens import Sentence, Token, dependents, is_under, promote

from cmtrees.converters.lifting import lift_arcs


def _forms(stems: str, irregular: str = "") -> frozenset[str]:
    found = set(irregular.split())
    for stem in stems.split():
        endings = _AFTER_VOWEL if stem[-1] in "ाआोीूे" else _AFTER_CONSONANT
        found |= {stem, *(stem + ending for ending in (_ALWAYS + endings).split())}
    return frozenset(found)


_ALWAYS = "ता ती ते तीं ना नी ने कर के "
_AFTER_CONSONANT = "ा ी े ीं ो ें ूँ ूं िए िये ेगा ेगी ेंगे ेंगी ोगे ोगी ूँगा ूंगा ूँगी ूंगी िएगा"
_AFTER_VOWEL = """
या ई यी ए ये ईं यीं ओ एँ एं यें ऊँ ऊं इए इये एगा एगी येगा येगी एँगे एंगे येंगे एँगी एंगी ओगे ओगी
ऊँगा ऊंगा ऊँगी ऊंगी
"""
_STEMS = """
आ जा खा पी सो रो धो खो गा ला पा छू जी हो कर रह कह सह बह चाह देख दिख दिखा सुन सुना बोल बता पूछ
जान मान समझ समझा सोच सीख सिखा पढ़ पढ़ा लिख चल चला दौड़ भाग उड़ उड़ा तैर बैठ बिठा उठ उठा गिर गिरा रुक
रोक ठहर मिल मिला बन बना रख लग लगा डाल निकल निकाल खोल खुल छोड़ छूट तोड़ टूट जोड़ जुड़ काट कट मार मर
बच बचा बेच बिक खरीद ख़रीद भेज पकड़ फेंक खींच खेल जीत हार लड़ डर डरा हँस हंस नाच जाग जगा थक भूल बदल
बढ़ बढ़ा घट घटा हट हटा चुन ढूँढ ढूंढ ढूँढ़ खोज माँग मांग भर पहन उतर उतार चढ़ लौट लौटा पहुँच पहुंच
पहुँचा पहुंचा बुला पका जल जला बज बजा बिता बीत घूम घुमा छिप छिपा छुप छुपा चुरा चुका कमा मना पहचान फैल
फैला डूब सूख नहा चिल्ला मुस्कुरा खिला पिला दबा बाँट बांट बाँध बांध गिन सुधार सुधर संभाल सँभाल सजा
निभा दोहरा अपना दिला करा करवा बनवा गुज़र गुजर गुज़ार फँस फंस झुक मुड़ टाल सुलझा दर्शा लेट घुस कूद
चमक बरस पिघल फट फाड़ मिटा चख उग उगा टकरा घबरा सता छीन ठुकरा पाल लूट झेल पड़ सक चुक आज़मा टहल
"""
_GO = _forms("जा", "गया गयी गई गए गये गईं गयीं")
_GIVE_TAKE = _forms(
    "दे ले",
    """दिया दी दिए दिये दीं देगा देगी देंगे देंगी दूँगा दूंगा दूँगी दूंगी दोगे दोगी दें दो दूँ दूं
    दीजिए दीजिये लिया ली लिए लिये लीं लेगा लेगी लेंगे लेंगी लूँगा लूंगा लूँगी लूंगी लोगे लोगी लें
    लो लूँ लूं लीजिए लीजिये""",
)
_BECOME = _forms("हो", "हुआ हुई हुए हुये हुयी हुईं हों होगा होगी होंगे होंगी होगे")
_DO = _forms("कर", "किया की किए किये कीं कीजिए कीजिये")
_COPULAS = frozenset("है हैं हूँ हूं हो था थी थे थीं".split())
_VERB_FORMS = _forms(_STEMS, "पिया पिए पियो पिओ जिया चाहिए") | _GO | _GIVE_TAKE | _BECOME | _DO
_BARE_STEMS = frozenset(_STEMS.split()) - {"अपना"} | {"दे", "ले"}
_AFTER_STEM = _GO | _GIVE_TAKE | _forms("आ पड़ उठ बैठ डाल रख चुक सक रह पा", "कर के")
_AFTER_INFINITIVE = _forms("पड़ लग", "चाहिए चाहिये होगा होगी होंगे") | _COPULAS
_VERB_ENDING = re.compile("(?:[तन][ाीे]|ग[ाीे]|ा[यई]ा?|कर|[इि]ए|ओ)$")
_GENITIVES = frozenset("का की के".split())
_HINDI_TAGS = {
    word: tag
    for tag, words in {
        "ADJ": "अच्छा अच्छी अच्छे ठीक बुरा बुरी सही गलत ग़लत खुश ख़ुश तैयार बंद शुरू शामिल खत्म ख़त्म",
        "NOUN": "पता मदद काम बात प्यार कोशिश ज़रूरत जरूरत इस्तेमाल उम्मीद याद डर",
        "PRON": "मुझे तुम्हें हमें उसे सब सभी",
    }.items()
    for word in words.split()
}
_NOMINALS = ("NOUN", "PROPN", "PRON")
_BEFORE_THEIR_HEADS = frozenset(
    "amod det nummod nmod nmod:poss compound obj iobj obl xcomp".split()
)


def _is_hindi_verb(form: str) -> bool:
    return form in _VERB_FORMS or form in _COPULAS


def _looks_verbal(form: str) -> bool:
    return form not in _HINDI_TAGS and bool(_VERB_ENDING.search(form))


def _mend_hindi_verbs(sentence: Sentence) -> None:
    words = [token for token in sentence if token.upos != "PART"]
    for first, second in pairwise(words):
        if second.language != "hi" or second.upos not in ("VERB", "AUX"):
            continue
        is_hindi = first.language == "hi"
        if first.upos == "VERB" and not _is_hindi_verb(first.form):
            if second.form in _BECOME | _DO or (is_hindi and second.form in _VERB_FORMS - _GO):
                # मौत हो गई, save किया: the light verb heads the clause.
                promote(sentence, second, first, "compound")
                second.upos = "VERB"
                first.upos = "NOUN" if is_hindi else first.upos
            elif is_hindi and second.form in _COPULAS and not _looks_verbal(first.form):
                first.upos = "NOUN"
                second.relation = "cop" if second.head is first else second.relation
        elif is_hindi and first.upos != "AUX":
            helps = first.form in _BARE_STEMS and second.form in _AFTER_STEM
            if first.upos == "VERB" and first.form.endswith(("ना", "नी", "ने")):
                helps |= second.form in _AFTER_INFINITIVE
            if helps:
                promote(sentence, first, second, "aux")
                first.upos, second.upos = "VERB", "AUX"
    for first, second in pairwise(words):
        # तैयार हो गया: a form of होना with a vector verb is no copula.
        becomes = first.form == "हो" and second.form in _GO and first.relation in ("cop", "aux")
        if becomes and first.head is not None and first.head.upos != "VERB":
            promote(sentence, first, first.head, "xcomp")
            first.upos, second.upos, second.relation = "VERB", "AUX", "aux"


def _mend_hindi(sentence: Sentence) -> None:
    _mend_hindi_verbs(sentence)
    for place, token in enumerate(sentence):
        if token.language != "hi":
            continue
        before = sentence[place - 1] if place else None
        head = token.head
        if token.upos in ("ADJ", "ADV", "NOUN", "PROPN", "INTJ"):
            token.upos = _HINDI_TAGS.get(token.form, token.upos)
        if token.relation == "fixed" and head is not None and head.head is not None:
            token.head, token.relation = head.head, head.relation
        elif token.upos == "DET" and token.relation == "advmod":
            token.upos = "ADV"
        elif token.upos == "DET" and token.relation in ("nsubj", "obj", "obl", "root"):
            token.upos = "PRON"
        elif token.upos == "DET" and token.relation == "amod":
            token.relation = "det"
        elif token.form == "एक" and token.relation == "det":
            token.upos, token.relation = "NUM", "nummod"
        elif token.upos == "PRON" and token.relation == "det":
            token.upos = "DET"
        elif token.form in _COPULAS and token.form != "हो":
            token.upos = "AUX"
        elif token.form == "तो" and before and before.upos in (*_NOMINALS, "ADP", "ADV"):
            host = before.head if before.upos == "ADP" else before
            if host is not None and not dependents(sentence, token) and head is not None:
                token.upos, token.relation, token.head = "PART", "advmod", host
        elif token.form in _GENITIVES and token.relation == "case" and head is not None:
            _attach_possessor(sentence, head, place)
        elif token.form == "क्या" and head is not None and token.relation in ("nsubj", "obl"):
            subjects = sum(other.relation == "nsubj" for other in dependents(sentence, head))
            token.relation = "advmod" if subjects > 1 else token.relation


def _attach_possessor(sentence: Sentence, possessor: Token, place: int) -> None:
    """In "X का Y", X modifies a noun of Y, whatever its English link did."""
    if possessor.head is None or possessor.upos not in _NOMINALS:
        return
    if possessor.head.upos in _NOMINALS and sentence.index(possessor.head) > place:
        return
    for token in sentence[place + 1 :]:
        if token.upos in ("NOUN", "PROPN"):
            if not is_under(token, possessor):
                possessor.head, possessor.relation = token, "nmod"
            return
        if token.upos not in ("ADJ", "NUM", "DET"):
            return


def _is_unlikely_hindi(token: Token, sentence: Sentence) -> bool:
    head = token.head
    if token.language != "hi" or head is None:
        return False
    if token.upos == "VERB":
        return not (_is_hindi_verb(token.form) or _looks_verbal(token.form))
    if token.relation == "aux" and head.language == "hi":
        return head.upos not in ("VERB", "AUX") and token.form not in _COPULAS
    precedes = sentence.index(token) < sentence.index(head)
    if token.relation in ("case", "cop"):
        return precedes
    return token.relation in _BEFORE_THEIR_HEADS and head.language == "hi" and not precedes


_SPANISH_SUBORDINATORS = frozenset(["cuando", "porque", "si"])
_SPANISH_CLITICS = frozenset("me te le nos les".split())
_SPANISH_ARTICLES = frozenset("el la un una los las mi tu su del al".split())
_SPANISH_ADVERBS = re.compile(
    ".*mente|aqu[ií]|a[hl]+[ií]|a[cl]+á|d[oó]nde|cu[aá]ndo|hoy|ahora|ayer|entonces|siempre|más|menos"
    "|a?fuera|a?dentro|arriba|abajo|antes|atrás|cerca|lejos|tanto|no|nunca|mal|bien|ya"
)


def _mend_spanish(sentence: Sentence) -> None:
    for place, token in enumerate(sentence):
        if token.language != "es":
            continue
        form, before = token.form.lower(), sentence[max(place - 1, 0)]
        is_marked = before.head is token and before.relation in ("case", "det")
        if is_marked and token.upos == "ADV" and not _SPANISH_ADVERBS.fullmatch(form):
            token.upos = "NOUN"
            token.relation = "obl" if token.relation == "advmod" else token.relation
        elif (
            is_marked
            and before.form.lower() in _SPANISH_ARTICLES
            and token.upos in ("VERB", "PRON")
        ):
            if not form.endswith(("ar", "er", "ir", "se", "que", "cual", "cuales")):
                token.upos = "NOUN"
                token.relation = "obj" if token.relation == "compound" else token.relation
        elif form in _SPANISH_CLITICS and (token.relation == "nsubj" or form[0] == "l"):
            token.relation = "iobj" if token.head else token.relation
        elif (
            token.upos in ("ADJ", "NOUN")
            and form.endswith(("ando", "iendo"))
            and before.upos == "AUX"
        ):
            token.upos = "VERB"
            before.relation = "aux" if before.head is token else before.relation
        elif form in _SPANISH_SUBORDINATORS and token.relation in ("advmod", "mark"):
            token.upos, token.relation = "SCONJ", "mark"
        elif token.upos == "DET" and token.relation == "advmod":
            token.upos = "ADV"
        elif token.upos == "DET" and token.relation in ("nsubj", "obj", "obl", "root"):
            token.upos = "PRON"
        elif token.upos == "DET" and token.relation in ("amod", "nmod:poss"):
            token.relation = "det"


def _is_unlikely_spanish(token: Token, sentence: Sentence) -> bool:
    head = token.head
    if token.language != "es" or head is None:
        return False
    if token.relation in ("case", "det", "mark", "cc", "aux"):
        return sentence.index(token) > sentence.index(head)
    return token.relation == "compound" and head.language == "es"


def mend(sentence: Sentence) -> bool:
    """Mend a sentence in place, before any romanising. False if it is still unfit to learn."""
    _mend_hindi(sentence)
    _mend_spanish(sentence)
    ids = {token: number for number, token in enumerate(sentence, 1)}
    heads = [ids[token.head] if token.head else 0 for token in sentence]
    crossing = [t for t, a, b in zip(sentence, heads, lift_arcs(heads), strict=True) if a != b]
    faults = sum(
        token.relation == "dep"
        or (token in crossing and token.upos != "PUNCT")
        or _is_unlikely_hindi(token, sentence)
        or _is_unlikely_spanish(token, sentence)
        for token in sentence
    )
    # Else few long sentences would be left.
    return faults <= len(sentence) // 14
