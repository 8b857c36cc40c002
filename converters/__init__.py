"""Dependency trees to constituency trees, flat or labelled."""

from cmtrees.converters.flat import flatten
from cmtrees.converters.penn import label_phrases

__all__ = ["flatten", "label_phrases"]
