"""Matching a typed mix to its pair, and placing its fault."""
