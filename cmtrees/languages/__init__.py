"""A folder of data for each language, and its loader."""

from cmtrees.languages.loading import (
    built_in_languages,
    load_language,
    load_pair,
    own_language_path,
)

__all__ = ["built_in_languages", "load_language", "load_pair", "own_language_path"]
