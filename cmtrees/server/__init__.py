"""The local page behind `cmtrees serve`. Its `app` module needs the `serve` extra."""
