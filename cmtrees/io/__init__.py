"""Choosing a format and columns, reading, writing and safe output."""
