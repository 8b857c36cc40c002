"""Where the analyses of the two sides agree about who depends on whom."""

from cmtrees.generators.projection.paired import ENGLISH, TRANSLATION, PairedTree, Token
from cmtrees.generators.projection.syntax import is_aside
from cmtrees.languages.language import Role

# Which of these words heads the others is a matter of convention, and ours differ between sides.
_IN_A_NUCLEUS = frozenset(
    "aux cop case mark cc det clf compound flat fixed conj appos xcomp".split()
)


def nucleus(word: Token) -> Token:
    """For a word of the translation, the main word of those that it makes one with."""
    while word.governor and word.analysis and word.analysis.relation in _IN_A_NUCLEUS:
        word = word.governor
    return word


def disagreements(paired: PairedTree) -> list[tuple[Token, Token]]:
    """Linked content words whose nearest linked heads do not translate each other."""
    if paired.syntax is None:
        return []
    images = {
        source: nucleus(words[0])
        for sources, words in paired.matches
        for source in sources
        if source.role in (Role.CONTENT, Role.PRONOUN)
    }
    linked, found = set(images.values()), []
    for source, word in images.items():
        above, own = source.governor, word.governor
        if source.match is None or source is not source.match[ENGLISH][-1]:
            continue
        if above and images.get(above) is word:
            continue
        while above and images.get(above, word) is word:
            above = above.governor
        while own and nucleus(own) not in linked:
            own = nucleus(own).governor
        if above and images[above] is not (own and nucleus(own)) and not _is_apart(images[above]):
            found.append((source, source.match[TRANSLATION][0]))
    return found


def _is_apart(word: Token) -> bool:
    """Brackets make a head of "you know", which a dependency tree sets beside its clause."""
    return is_aside(word) or bool(word.analysis and word.analysis.relation == "parataxis")
