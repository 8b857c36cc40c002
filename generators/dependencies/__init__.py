"""Dependency trees for translations and for mixed sentences."""
