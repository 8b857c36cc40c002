"""Data types, tag sets, file formats, language profiles and encoders."""
