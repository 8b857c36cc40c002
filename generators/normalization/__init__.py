"""Typed words in their standard spelling and their own script."""
