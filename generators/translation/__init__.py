"""Translations for users who have only one side."""
