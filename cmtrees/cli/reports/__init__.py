"""What the commands print: progress, summaries and tables."""
