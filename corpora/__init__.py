"""Corpus statistics and the built-in sample."""
