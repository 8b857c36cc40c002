import pytest

import cmtrees
from cmtrees import CmtreesError, Models, SentencePair, Skipped
from cmtrees.core.pairs import UnrelatedLinks
from cmtrees.corpora.sample import sample_path
from cmtrees.languages import load_language
from cmtrees.pipeline.unrelated import without_unrelated

SMALL = Models.of_size("small")
SLIP = 9


def sides(code):
    pairs = list(cmtrees.read_pairs(sample_path(code), pair=f"en-{code}"))[:30]
    return [" ".join(p.english) for p in pairs], [" ".join(p.translation) for p in pairs]


def slipped(code):
    """The translation lacks the line numbered `SLIP`."""
    english, other = sides(code)
    return list(zip(english, other[: SLIP - 1] + other[SLIP:], strict=False))


def unrelated_lines(results):
    return [r.line for r in results if isinstance(r, Skipped) and r.reason == "unrelated sides"]


@pytest.mark.parametrize("code", ["hi", "es"])
@pytest.mark.parametrize("verb", [cmtrees.generate, cmtrees.project])
def test_a_slip_is_named_and_its_pairs_can_be_skipped_or_kept(code, verb):
    pairs, options = slipped(code), {"pair": f"en-{code}", "models": SMALL}
    with pytest.raises(CmtreesError, match=f"slipped at pair {SLIP} "):
        list(verb(pairs, **options))
    lines = unrelated_lines(verb(pairs, unrelated="skip", **options))
    assert lines[0] == SLIP and len(lines) >= 0.8 * len(pairs[SLIP - 1 :])
    assert unrelated_lines(verb(pairs, unrelated="keep", **options)) == []


def test_given_links_and_a_callers_aligner_are_trusted():
    class Diagonal:
        def align(self, pairs):
            return [[(0, 0)] for _ in pairs]

    own = Models.of_size("small", aligner=Diagonal())
    assert unrelated_lines(cmtrees.project(slipped("es"), pair="en-es", models=own)) == []
    linked = [SentencePair((*a.split(),), (*b.split(),), links=((0, 0),)) for a, b in slipped("es")]
    assert unrelated_lines(cmtrees.project(linked, pair="en-es", models=SMALL)) == []


@pytest.mark.parametrize(
    "english",
    [lambda n: "one idiom", lambda n: f"noise {n}" if n % 2 else None],
    ids=["an idiom's many translations", "every other pair"],
)
def test_scattered_noise_is_no_slip(english):
    batch = [
        SentencePair((english(n) or "good",), ("a",), links=UnrelatedLinks() if english(n) else ())
        for n in range(60)
    ]
    results = without_unrelated(batch, load_language("es"), "stop")
    assert [isinstance(one, Skipped) for one in results] == [bool(english(n)) for n in range(60)]


@pytest.mark.parametrize("command", [["generate"], ["generate", "-j", "2"], ["project"], ["align"]])
def test_a_stop_leaves_the_earlier_output(cli, write, command):
    path = write("in.tsv", "".join(f"{a}\t{b}\n" for a, b in slipped("es")))
    output = write("out.txt", "good\n")
    run = cli(*command, path, "--pair", "en-es", "--models", "small", "-o", output)
    assert run.status != 0 and f"slipped at pair {SLIP} " in run.err
    assert output.read_text() == "good\n"


def test_a_stopped_run_is_resumed_past_the_slip(cli, write, tmp_path, monkeypatch):
    monkeypatch.setattr("cmtrees.pipeline.annotate.BATCH_PAIRS", 30)
    rows = [*zip(*sides("es"), strict=True), *slipped("es")]
    path = write("in.tsv", "".join(f"{a}\t{b}\n" for a, b in rows))
    command = "generate", path, "--pair", "en-es", "--models", "small", "-k", 1, "-o"
    for options in ((), ("--resume",)):
        assert f"slipped at pair {30 + SLIP} " in cli(*command, tmp_path / "a", *options).err
    assert "Resuming" in cli(*command, tmp_path / "a", "--resume", "--unrelated", "skip").err
    cli(*command, tmp_path / "b", "--unrelated", "skip")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
