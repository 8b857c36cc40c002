"""Questions about a word's surroundings in a paired tree."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from cmtrees.generators.projection.paired import TRANSLATION, Node, PairedTree, Token
from cmtrees.generators.projection.roles import MEANINGFUL
from cmtrees.generators.words.usage import usage
from cmtrees.languages.language import Role

_BOUNDARIES = (Role.PUNCTUATION, Role.CONJUNCTION, Role.SUBORDINATOR)
_HOSTS = MEANINGFUL - {Role.NEGATION, Role.CLITIC} | {Role.RELATIVE}
FINITE_TAGS = ("VBD", "VBP", "VBZ")


def unlinked(paired: PairedTree, side: int, *roles: Role) -> list[Token]:
    return [word for word in paired.words[side] if not word.is_linked and word.role in roles]


def host(paired: PairedTree, word: Token, step: int = 0, *, across: bool = True) -> Token | None:
    """The nearest meaningful word in one direction, by default the way that the word leans.

    Unless `across`, the search stops at punctuation, a conjunction, or the far end of an
    adposition's phrase.
    """
    step = step or (-1 if word.leans_left else 1)
    other = word.neighbour(step)
    while other is not None and other.role not in _HOSTS:
        if not across:
            if other.role in _BOUNDARIES:
                return None
            closes = other.role is Role.ADPOSITION and other.leans_left == (step < 0)
            if closes and other.lower not in paired.languages[TRANSLATION].genitives:
                return None
        other = other.neighbour(step)
    return other


def head_leaf(node: Node) -> Node:
    return node.head.leaf if node.head is not None else node


def enclosing_verb(word: Token) -> Token | None:
    head = None
    for node in word.leaf.ancestors():
        head = node.head
        if head is not None and head.is_verb:
            break
    return head


def is_finite(verb: Token) -> bool:
    return verb.tag in FINITE_TAGS or any(
        child.label in ("MD", *FINITE_TAGS)
        for phrase in verb.leaf.ancestors()
        if phrase.head is verb
        for child in phrase.children
    )


def reads_singular(noun: Sequence[Token], paired: PairedTree) -> bool:
    """Whether the translation's words round a noun with no plural mark agree with a singular."""
    language = paired.languages[TRANSLATION]
    habits = usage(language)
    if not habits.plural_marks or noun[-1].lower.endswith(habits.plural_marks):
        return False
    before = noun[0].neighbour(-1)
    if before and (before.role is Role.POSSESSIVE or before.lower in language.genitives):
        return before.lower.endswith(habits.singular_marks)
    after = paired.words[TRANSLATION][noun[-1].position + 1 : noun[-1].position + 4]
    verb = takewhile(lambda word: word.role not in (*_BOUNDARIES, Role.ADPOSITION), after)
    return any(word.lower in habits.singular_copulas for word in verb)


def separable_verbs(paired: PairedTree) -> Iterator[tuple[Token, Token]]:
    """Each particle at the end of a clause of the translation, with the verb that it belongs to."""
    words, particles = paired.words[TRANSLATION], paired.languages[TRANSLATION].verb_particles
    for word in words if particles else ():
        if word.role is Role.PARTICLE and word.lower in particles:
            verbs = (other for other in reversed(words[: word.position]) if other.upos == "VERB")
            if verb := next(verbs, None):
                yield word, verb


def stretch_bits(words: Sequence[Token]) -> int:
    """The bits of consecutive words of one side."""
    return 2 * words[-1].bit - words[0].bit if words else 0
