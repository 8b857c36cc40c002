"""A folder of data for each language, and its loader."""

from cmtrees.languages.loading import (
    built_in_languages,
    folder_settings,
    language_files,
    load_language,
    load_pair,
)

__all__ = ["built_in_languages", "folder_settings", "language_files", "load_language", "load_pair"]
