"""The single steps behind the commands, under one short path. docs/api.md describes them."""

from cmtrees.corpora.splits import split_of
from cmtrees.drawing.reports.evaluation import evaluation_report
from cmtrees.drawing.reports.statistics import statistics_report
from cmtrees.generators.alignment import align_pairs, load_aligner
from cmtrees.generators.romanization import romanize, sounds_like
from cmtrees.io.mixed_text import read_mixed
from cmtrees.pipeline.convert import convert_dependencies
from cmtrees.pipeline.corpus import corpus_files
from cmtrees.pipeline.evaluate import evaluate
from cmtrees.pipeline.stats import corpus_statistics
from cmtrees.scoring.mixing import Mixing, switch_point_fraction
from cmtrees.scoring.summaries import summarise

__all__ = [
    "Mixing",
    "align_pairs",
    "convert_dependencies",
    "corpus_files",
    "corpus_statistics",
    "evaluate",
    "evaluation_report",
    "load_aligner",
    "read_mixed",
    "romanize",
    "sounds_like",
    "split_of",
    "statistics_report",
    "summarise",
    "switch_point_fraction",
]
