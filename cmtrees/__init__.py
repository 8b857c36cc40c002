"""Generate, parse and score syntax trees of code-mixed language."""
