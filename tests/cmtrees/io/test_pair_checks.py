import pytest

from cmtrees import InputError, Skipped, filter_pairs, read_pairs

ENGLISH = [
    "My neighbour sold his old bicycle last week.",
    "We always have dinner after the news.",
    "The library closes early on Fridays.",
    "Nobody knew where she had left the keys.",
]
SPANISH = [
    "Mi vecino vendió su bicicleta vieja la semana pasada.",
    "Siempre cenamos después de las noticias.",
    "La biblioteca cierra temprano los viernes.",
    "Nadie sabía dónde había dejado las llaves.",
]
PORTUGUESE = [
    "Meu vizinho vendeu sua bicicleta velha na semana passada.",
    "Nós sempre jantamos depois do noticiário.",
    "A biblioteca fecha cedo às sextas-feiras.",
    "Ninguém sabia onde ela tinha deixado as chaves.",
]


def table(*sides):
    return "".join("\t".join(row) + "\n" for row in zip(*sides, strict=True))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((SPANISH[0], ENGLISH[0]), "the English side looks like Spanish"),
        (("Ich habe heute keine Zeit für dich.", SPANISH[0]), "the English side looks like German"),
        ((ENGLISH[1], PORTUGUESE[1]), "the Spanish side looks like Portuguese"),
        (("Good night", "शुभ रात्रि"), "the Spanish side looks like Hindi"),
    ],
)
def test_a_stray_row_is_skipped_and_named(write, row, message):
    rows = [*zip(ENGLISH, SPANISH, strict=True), row]
    path = write("a.tsv", table(*zip(*rows, strict=True)))
    (skipped,) = (one for one in read_pairs(path, pair="en-es") if isinstance(one, Skipped))
    assert f"a.tsv, line 5: {message}" in skipped.detail
    reasons = [getattr(one, "reason", None) for one in filter_pairs(rows, pair="en-es", drop=())]
    assert reasons == [None] * 4 + ["wrong language"]


@pytest.mark.parametrize(
    ("sides", "pair", "message"),
    [
        ((ENGLISH, PORTUGUESE), "en-es", "looks like Portuguese, not Spanish"),
        ((ENGLISH, SPANISH), "en-de", "Use the pair en-es"),
        ((ENGLISH, SPANISH), "en-hi", "Use the pair en-es"),
        ((SPANISH, ENGLISH), "en-es", "wrong order"),
        ((PORTUGUESE, SPANISH), "en-es", "first side looks like Portuguese, not English"),
    ],
)
def test_a_whole_side_in_another_language_stops(write, sides, pair, message):
    with pytest.raises(InputError, match=message):
        read_pairs(write("a.tsv", table(*sides)), pair=pair)
    with pytest.raises(InputError, match=message):
        list(filter_pairs(zip(*sides, strict=True), pair=pair))


def test_one_side_alone_is_checked_too(write):
    with pytest.raises(InputError, match="looks like Spanish, not English"):
        read_pairs(write("a.txt", table(SPANISH)), pair="en-es", english_only=True)
    with pytest.raises(InputError, match="looks like English, not Spanish"):
        read_pairs(write("b.txt", table(ENGLISH)), pair="en-es", from_language="es")


def test_a_language_of_ones_own_is_not_taken_for_its_neighbour(write):
    keys = 'code = "qaa"', 'name = "Own"', 'script = "Latin"', 'function_words.determiner = "o a"'
    profile = write("own.toml", "\n".join(keys))
    pairs = read_pairs(write("a.tsv", table(ENGLISH, PORTUGUESE)), pair=str(profile))
    assert [len(pair.translation) > 5 for pair in pairs] == [True] * 4
    with pytest.raises(InputError, match="not English"):
        read_pairs(write("b.tsv", table(PORTUGUESE, ENGLISH)), pair=str(profile))


@pytest.mark.parametrize(("code", "ending"), [("es", "spa"), ("hi", "hin")])
def test_short_everyday_pairs_raise_no_alarm(shared_data, code, ending):
    folder = shared_data / "parallel" / "tatoeba-challenge" / f"en-{code}"
    files = (folder / f"tatoeba-test-v2021-08-07.{one}" for one in ("eng", ending))
    assert [one for one in read_pairs(*files, pair=f"en-{code}") if isinstance(one, Skipped)] == []
