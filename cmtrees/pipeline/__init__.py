"""Whole jobs, joined from the generators, converters, parsers and corpora."""
