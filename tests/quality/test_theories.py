"""What a theory generates passes that theory's test in `stats --theories`, and chance does not."""

import pytest

from cmtrees import MixedSentence, generate
from cmtrees.io.formats.generated import format_sentence
from cmtrees.pipeline.stats import corpus_statistics

from . import sets

FLOOR, LEAD = 95, 12


# `ec` inserts nouns as its paper does, so in Hindi it cannot meet the strict claim.
@pytest.mark.parametrize(
    ("code", "theory", "own"),
    [
        ("hi", "ec", ["loose-equivalence"]),
        ("es", "ec", ["equivalence", "loose-equivalence"]),
        ("hi", "matrix", ["matrix-order", "matrix-words"]),
        ("es", "matrix", ["matrix-order", "matrix-words"]),
    ],
)
def test_a_theorys_output_passes_its_own_test(write, code, theory, own):
    made = generate(sets.pairs(code), pair=f"en-{code}", theories=[theory], k=5, dependencies=True)
    text = "".join(format_sentence(one, "conllu") for one in made if isinstance(one, MixedSentence))
    summary = corpus_statistics(write("mixed.conllu", text), theories=True).summary()
    claims = summary["theories"]["claims"]
    for name, claim in claims.items():
        print(f"{name}: {claim['holds']:.1f}, shuffled {claim['shuffled']['holds']:.1f}")
    for claim in map(claims.get, own):
        assert claim["count"] > 500
        assert claim["holds"] >= FLOOR
        assert claim["holds"] - claim["shuffled"]["holds"] >= LEAD
