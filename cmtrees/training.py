"""Training the parsers, under one short path. Importing it imports torch."""

from cmtrees.parsers.pat_training import train_pat
from cmtrees.parsers.settings import Inputs, PatSettings, SpanSettings, Training
from cmtrees.parsers.span_training import train_span

__all__ = ["Inputs", "PatSettings", "SpanSettings", "Training", "train_pat", "train_span"]
