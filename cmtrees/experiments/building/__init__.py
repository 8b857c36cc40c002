"""The steps that make the shipped models."""
