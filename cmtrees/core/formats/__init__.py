"""Readers and writers. They depend on the data types, never the other way round."""
