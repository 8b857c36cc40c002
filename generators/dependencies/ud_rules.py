"""Mending the arcs that projection leaves against the Universal Dependencies guidelines."""

_ONE_A_HEAD = {"nsubj": "nsubj", "csubj": "nsubj", "obj": "obj"}
_LEAVES = frozenset({"aux", "case", "cc", "cop", "expl", "fixed", "mark"})
_LEFT_HEADED = frozenset({"appos", "conj", "flat"})
_NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})


def mend_arcs(heads: list[int], relations: list[str], upos: list[str]) -> None:
    """Changes `heads` (1-based, one tree) and `relations` in place; it stays one tree."""
    plain = [relation.partition(":")[0] for relation in relations]
    for index, relation in enumerate(plain):
        if relation != "fixed":
            while heads[index] and plain[heads[index] - 1] in _LEAVES:
                heads[index] = heads[heads[index] - 1]
    filled: set[tuple[int, str]] = set()
    # Of two objects the later is the direct one; of two subjects, the earlier is the true one.
    for index in sorted(range(len(heads)), key=lambda n: -n if plain[n] == "obj" else n):
        head, relation = heads[index], plain[index]
        oblique = "nmod" if head and upos[head - 1] in ("NOUN", "PROPN") else "obl"
        if relation in _ONE_A_HEAD:
            if (head, _ONE_A_HEAD[relation]) in filled:
                relations[index] = "iobj" if relation == "obj" else oblique
            filled.add((head, _ONE_A_HEAD[relation]))
        elif relation == "advmod" and upos[index] in _NOMINAL:
            relations[index] = oblique
        elif relation in _LEFT_HEADED and head > index + 1:
            relations[index] = "compound" if upos[index] in _NOMINAL else "advcl"
