"""The stated limits on input, all well above what real corpora hold."""

MAX_LINE_CHARACTERS = 1_000_000
# A record is what gives one sentence or pair: a row, a tree, a block of words, a cue, a TMX unit.
MAX_RECORD_CHARACTERS = 1_000_000
MAX_RECORD_LINES = 20_000
MAX_JSON_CHARACTERS = 100_000_000
MAX_JSON_DEPTH = 100
# Text packs to a tenth or so. A file that unpacks to no more than the allowance may pack further.
MAX_PACKING_RATIO = 200
UNPACKED_ALLOWANCE_BYTES = 10_000_000
# Excel's own.
MAX_WORKBOOK_ROWS = 1_048_576
MAX_WORKBOOK_CELL_CHARACTERS = 32_767
MAX_SENTENCE_WORDS = 2_000
MAX_ALL_CANDIDATES = 1 << 18
MAX_TRAINING_WORDS = 500
MAX_SVG_SENTENCES = 500
MAX_REPORT_SENTENCES = 3_000
MAX_REQUEST_BYTES = 100_000
MAX_PAGE_WORDS = 200
MAX_PAGE_SENTENCES = 100
MAX_PAGE_VARIANTS = 100
SHOWN_FAULTS = 10
# Low enough that code may recurse over a tree, a few frames a level.
MAX_TREE_DEPTH = 200
