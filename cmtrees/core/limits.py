"""The stated limits on input, all well above what real corpora hold."""

MAX_LINE_CHARACTERS = 1_000_000
MAX_JSON_CHARACTERS = 100_000_000
MAX_SENTENCE_WORDS = 2_000
MAX_ALL_CANDIDATES = 1 << 18
MAX_TRAINING_WORDS = 500
MAX_SVG_SENTENCES = 500
MAX_REPORT_SENTENCES = 3_000
# Low enough that code may recurse over a tree, a few frames a level.
MAX_TREE_DEPTH = 200
