"""A codec for each kind of file."""
