"""Token tags and spans, carried onto translations and mixed sentences."""

import json
import random
from dataclasses import replace

import pytest

import cmtrees
from cmtrees import DependencyTree, MixedSentence, SentencePair, Tree, Word
from cmtrees.core.pairs import Bracket, Tags
from cmtrees.generators.projection.stretches import Stretches, nested_in
from cmtrees.io.formats.slots import column_spans, parse_brackets, repaired
from cmtrees.languages import load_pair

THEORIES = ("ec", "matrix", "natural")
TREE = "(S (NP (PRP We)) (VP (MD will) (VP (VB present) (NP (DT a) (NN paper)) (NP (NN today)))))"
HINDI = "हम आज एक पेपर प्रस्तुत करेंगे"
LINKS = "0-0 1-5 2-4 3-2 4-3 5-1"


def good_paper():
    """Hindi says "today good paper", so some mixes part the span "paper today"."""
    pair = paper("O O O O B-X I-X")
    tree = cmtrees.parse_tree(TREE.replace("DT a", "JJ good"))
    hindi = tuple(HINDI.replace("एक", "अच्छा").split())
    return replace(pair, english=tree.words(), translation=hindi, tree=tree)


def paper(*columns, brackets=""):
    tree = cmtrees.parse_tree(TREE)
    links = tuple(tuple(map(int, link.split("-"))) for link in LINKS.split())
    names = tuple(map(str, range(len(columns))))
    spans = parse_brackets(brackets, str.split)[1]
    tags = Tags(names, tuple(tuple(column.split()) for column in columns), spans)
    return SentencePair(tree.words(), tuple(HINDI.split()), tree, links, tags=tags)


def mix(pair, **options):
    return list(cmtrees.generate([pair], pair="en-hi", **{"k": None, **options}))


def flat(words):
    return Tree("S", tuple(Tree("NN", word=word) for word in words))


@pytest.mark.parametrize(
    ("given", "mended"),
    [
        ("I-A I-A O I-A I-B B-B", "B-A I-A O B-A B-B B-B"),
        ("S-A E-A B-B I-B", "S-A S-A B-B E-B"),
        ("U-A B-A I-A L-A _", "U-A B-A I-A L-A O"),
        ("I I O B", "B I O B"),
        ("LOC LOC O I-A", "LOC LOC O B-A"),
        ("O V I I", "O V I I"),
        ("NN VB _", "NN VB _"),
    ],
)
def test_spans_are_repaired_in_their_own_scheme(given, mended):
    assert repaired(given.split()) == tuple(mended.split())


@pytest.mark.parametrize("theory", THEORIES)
def test_the_variants_are_exactly_those_that_keep_the_span_together(theory):
    inside = {"paper", "today", "पेपर", "आज"}

    def is_together(tokens):
        places = [place for place, token in enumerate(tokens) if token in inside]
        return places[-1] - places[0] == 1

    pair = good_paper()
    every = {one.tokens for one in mix(replace(pair, tags=None), theories=[theory])}
    kept = [one for one in mix(pair, theories=[theory]) if isinstance(one, MixedSentence)]
    assert {one.tokens for one in kept} == set(filter(is_together, every)) != every
    for one in kept:
        marked = [
            (token in inside, tag) for token, tag in zip(one.tokens, one["tags"], strict=True)
        ]
        assert [tag for is_in, tag in marked if is_in] == ["B-X", "I-X"]
        assert {tag for is_in, tag in marked if not is_in} == {"O"}


@pytest.mark.parametrize("options", [{}, {"likeliest": True}])
def test_a_refused_variant_does_not_use_up_k(options):
    pair = good_paper()
    allowed = {one.tokens for one in mix(pair)}
    drawn = {one.tokens for one in mix(pair, k=5000, **options)}
    assert len(drawn) >= 3 and drawn <= allowed


def test_a_pair_whose_spans_never_survive_says_so():
    (skipped,) = mix(good_paper(), theories=["matrix"])
    assert skipped.reason == "spans not kept"


def test_other_columns_follow_their_words():
    pair = paper("PRP MD VB DT NN NN", "B-NP B-VP I-VP B-NP I-NP B-NP", "O O O B-X L-X U-Y")
    sentences = {" ".join(one.tokens): one for one in mix(pair)}
    assert len(sentences) == 14
    assert sentences["हम आज a paper प्रस्तुत करेंगे"]["tags"] == [
        ["PRP", "B-NP", "O"],
        ["NN", "B-NP", "U-Y"],
        ["DT", "B-NP", "B-X"],
        ["NN", "I-NP", "L-X"],
        ["VB", "B-VP", "O"],
        ["MD", "B-VP", "O"],
    ]


def test_nested_brackets_move_with_their_words():
    brackets = "[IN:A We will present [SL:B [IN:C a [SL:D paper ] ] ] [SL:E today ] ]"
    found = {one["brackets"] for one in mix(paper(brackets=brackets))}
    assert len(found) == 14
    assert "[IN:A हम [SL:E आज ] [SL:B [IN:C एक [SL:D paper ] ] ] प्रस्तुत करेंगे ]" in found


def random_spans(rng, start, end, depth=0):
    spans = []
    while (start := start + rng.randrange(3)) < end and depth < 3:
        stop = rng.randint(start + 1, min(end, start + 4))
        spans += [Bracket(start, stop, f"SL:{rng.random()}")]
        spans += random_spans(rng, start, stop, depth + 1)
        start = stop
    return spans


def family(spans):
    return {
        spans[child].label: None if parent is None else spans[parent].label
        for parent, children in nested_in(spans).items()
        for child in children
    }


def test_any_brackets_and_links_give_well_formed_sentences():
    rng, written = random.Random(1), 0
    for _ in range(60):
        size = rng.randint(3, 7)
        english, spanish = ([f"{mark}{chr(97 + n)}" for n in range(size)] for mark in "xy")
        order = sorted(range(size), key=lambda place: place + 2.5 * rng.random())
        links = {link for link in enumerate(order) if rng.random() < 0.85}
        links |= {(rng.randrange(size), rng.randrange(size))}
        spans = tuple(random_spans(rng, 0, size))
        pair = SentencePair(
            tuple(english), tuple(spanish), flat(english), tuple(links), tags=Tags(spans=spans)
        )
        for one in cmtrees.generate([pair], pair="en-es", theories=THEORIES, without=["all"]):
            if isinstance(one, MixedSentence) and spans:
                written += 1
                tokens, found = parse_brackets(one["brackets"], str.split)
                assert (tokens, len(found)) == (one.tokens, len(spans))
                assert family(found) == family(spans)
                for span in found:
                    given = next(own for own in spans if own.label == span.label)
                    own = set(english[given.start : given.end])
                    assert set(tokens[span.start : span.end]) & set(english) == own & set(tokens)
    assert written > 50


@pytest.mark.parametrize(
    ("english", "spanish", "links", "expected"),
    [
        ("[SL:A 5pm ] alarm", "alarma 17 horas", "0-1 1-0", ["17 horas"]),
        ("[SL:A today's ] alarm", "la alarma de hoy", "0-0 0-2 0-3 1-1", ["hoy"]),
        ("[SL:A red ] [SL:B wine ]", "tinto", "0-0 1-0", ["tinto", ""]),
        ("[SL:A call mum ] [SL:B now ]", "llama ya mamá", "0-0 1-2 2-1", ["llama", "ya"]),
        ("[SL:A my ] alarm", "la alarma", "1-1", [""]),
    ],
)
def test_stretches(english, spanish, links, expected):
    (source, spans), target = parse_brackets(english, str.split), spanish.split()
    scored = [(tuple(map(int, link.split("-"))), 1.0) for link in links.split()]
    found = Stretches(source, target, scored, load_pair("en-es")).of(spans)
    texts = [" ".join(target[place] for place in stretch) for stretch in found]
    assert texts == expected


class Reverser:
    """Translates by a word list, and puts the last word first."""

    def translate(self, sentences):
        words = {"big": "grandes", "dogs": "perros", "bark": "ladran"}
        words |= {spanish: english for english, spanish in words.items()}
        return [" ".join(words[word] for word in one.split()[::-1]) for one in sentences]

    def align(self, pairs):
        return [[(0, 2), (1, 1), (2, 0)] for _ in pairs]

    def parse(self, sentences):
        return list(map(flat, sentences))


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ({"tokens": ["big", "dogs", "bark"], "ner": ["B-X", "I-X", "O"]}, {}),
        (
            {"tokens": ["ladran", "perros", "grandes"], "ner": ["O", "B-X", "I-X"]},
            {"from_language": "es"},
        ),
    ],
)
def test_tags_go_through_a_translator_in_either_direction(row, options):
    models = cmtrees.Models(parser=Reverser(), aligner=Reverser(), translator=Reverser())
    sentences = cmtrees.generate(
        row, pair="en-es", translate=True, theories=THEORIES, models=models, **options
    )
    assert sentences
    for one in sentences:
        ((start, end, _),) = column_spans(one["tags"])
        assert end - start == 2 and not {"bark", "ladran"} & set(one.tokens[start:end])


@pytest.mark.parametrize("tags", ["O O B-X I-X", "O O B-X B-Y"])
def test_the_lexicon_swaps_nothing_across_the_edge_of_a_span(tags):
    rows = ("Tengo VERB 0 root", "una DET 3 det", "camisa NOUN 1 obj", "azul ADJ 3 amod")
    words = tuple(Word(f, upos=u, head=int(h), deprel=d) for f, u, h, d in map(str.split, rows))
    tree, given = DependencyTree(words), Tags(("ner",), (tuple(tags.split()),))
    pair = SentencePair((), tree.forms(), dependencies=tree, tags=given)
    sentences = list(cmtrees.generate([pair], pair="en-es", from_language="es", k=None))
    assert {tuple(one["tags"]) for one in sentences} == set(given.columns)
    assert ("Tengo una blue shirt" in [one.text for one in sentences]) == ("I-X" in tags)


@pytest.fixture
def files(write):
    row = {"id": 7, "tokens": list(cmtrees.parse_tree(TREE).words()), "hi": HINDI, "tree": TREE}
    row |= {"links": LINKS, "slots": "O O O I-WHAT I-WHAT B-WHEN".split()}
    return write("in.jsonl", json.dumps(row)), "--pair", "en-hi"


def test_project_writes_the_tags_on_the_translation(cli, files):
    run = cli("project", *files, "--format", "conll")
    tags = "O B-WHEN B-WHAT I-WHAT O O".split()
    lines = [f"{word}\thi\t{tag}" for word, tag in zip(HINDI.split(), tags, strict=True)]
    assert run.out.splitlines() == ["# sent_id = 1-1", "# id = 7", *lines, ""]
    assert "2 of 2 labelled spans" in run.err
    assert json.loads(cli("project", *files, "--format", "jsonl").out)["tags"] == tags


def test_every_format_of_generate_has_the_same_tags(cli, files, write):
    def output(name):
        return cli("generate", *files, "--romanize", "-k", 500, "--format", name).out

    records = list(map(json.loads, output("jsonl").splitlines()))
    assert len(records) >= 3
    table = map(json.loads, output("table").splitlines())
    assert [row["tags"] for row in table] == [record["tags"] for record in records]
    conll = write("out.conll", output("conll"))
    read = list(cmtrees.read_pairs(conll, pair="en-hi", from_language="hi"))
    assert [(list(one.translation), one.tags.by_token(), one.fields["id"]) for one in read] == [
        (record["tokens"], record["tags"], "7") for record in records
    ]


def test_slots_of_xsid_in_german(shared_data, request):
    english, german = (shared_data / f"labelled/xsid/{code}.valid.conll" for code in ("en", "de"))
    profile = str(request.config.rootpath / "examples/de.toml")
    pairs = list(cmtrees.read_pairs(english, german, pair=profile))
    links = cmtrees.Models().align([(pair.english, pair.translation) for pair in pairs])
    pairs = [replace(pair, links=own) for pair, own in zip(pairs, links, strict=True)]

    def spans(sentences):
        return {(one.line, span) for one in sentences for span in column_spans(one.tags.by_token())}

    found = spans(one.translation for one in cmtrees.project(pairs, pair=profile))
    gold = spans(cmtrees.read_pairs(german, pair=profile, from_language="de"))
    f1 = 200 * len(found & gold) / (len(found) + len(gold))
    print(f"span F1 {f1:.1f} on {len(gold)} spans")
    assert f1 >= 93

    mixed = cmtrees.generate(pairs, pair=profile, theories=THEORIES)
    mixed = [one for one in mixed if isinstance(one, MixedSentence)]
    print(f"{len(mixed)} sentences from {len({one.line for one in mixed})} pairs")
    assert len({one.line for one in mixed}) > 250
    for one in mixed:
        own, given = (sorted(s.label for _, s in spans([x])) for x in (one, pairs[one.line - 1]))
        assert own == given
