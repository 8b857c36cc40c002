"""Dependency trees to flat constituency trees."""

from cmtrees.converters.flat import flatten

__all__ = ["flatten"]
