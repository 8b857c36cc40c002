"""Self-contained HTML pages about an evaluation or about corpora."""
