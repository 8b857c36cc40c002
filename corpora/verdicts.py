"""What the theories of mixing say of each word of a dependency tree. No translation is needed."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from cmtrees.core.dependencies import DependencyTree, Word
from cmtrees.corpora.clauses import finite_verbs
from cmtrees.languages.word_order import WordOrder, describe, standard_form, word_kinds
from cmtrees.scoring.mixing import Languages

Claim = Literal["equivalence", "loose-equivalence", "matrix-order", "matrix-words"]
CLAIMS: tuple[Claim, ...] = get_args(Claim)

Orders = Mapping[str, WordOrder]

# The relations that UD gives to function words.
_GRAMMATICAL = ("aux", "cop", "mark", "det", "clf", "case")
# UD hangs these below the noun that they govern.
_GOVERNORS = ("case", "cop")


class Verdicts(NamedTuple):
    """Each list has an item for each word.

    `verbs` are the places of their clauses' finite verbs. `matrix` is the matrix language in which
    a word is placed: its head's clause's, or for a root its own. `holds` has None where a claim
    says nothing of the word.
    """

    verbs: list[int | None]
    matrix: list[str | None]
    holds: dict[Claim, list[bool | None]]
    mixed_clauses: set[int]
    words_in_islands: int


def judge(words: Sequence[Word], languages: Languages, orders: Orders) -> Verdicts:
    own = [orders.get(code or "") for code in languages]
    paired = zip(own, map(standard_form, words), strict=True)
    tree = DependencyTree(tuple(words))
    verbs = finite_verbs(tree, [bool(o and f.endswith(o.non_finite_endings)) for o, f in paired])
    kinds = word_kinds(words, languages, orders)
    frames = [None if verb is None else languages[verb] for verb in verbs]
    matrix = [frames[word.head - 1 if word.head else place] for place, word in enumerate(words)]
    mixed = {
        verb
        for verb, frame, language in zip(verbs, frames, languages, strict=True)
        if verb is not None and frame and language not in (None, frame)
    }
    holds: dict[Claim, list[bool | None]] = {claim: [None] * len(words) for claim in CLAIMS}
    dependents, in_islands = tree.dependents(), 0
    for place, (word, language) in enumerate(zip(words, languages, strict=True)):
        if not (word.head and language):
            continue
        head = word.head - 1
        if languages[head] not in (None, language):
            described = describe(words, place, head, dependents[place], kinds)
            fits = {
                code: orders[code].fits(described, place < head)
                if code and code in orders
                else None
                for code in (language, languages[head], matrix[place])
            }
            both = fits[language], fits[languages[head]]
            holds["equivalence"][place] = None if None in both else all(both)
            # The generator's `ec`, like the paper's, lets a noun phrase fill the other's slot.
            guest, host = (head, place) if word.relation in _GOVERNORS else (place, head)
            is_inserted = words[guest].upos in ("NOUN", "PROPN") and fits[languages[host]]
            holds["loose-equivalence"][place] = None if None in both else is_inserted or all(both)
            holds["matrix-order"][place] = fits[matrix[place]]
        # The finite verb names the matrix language, so it is no evidence for the theory.
        if word.relation in _GRAMMATICAL and verbs[place] in mixed and verbs[place] != place:
            if language == matrix[place]:
                holds["matrix-words"][place] = True
            elif languages[head]:
                holds["matrix-words"][place] = languages[head] == language
                in_islands += languages[head] == language
    return Verdicts(verbs, matrix, holds, mixed, in_islands)
