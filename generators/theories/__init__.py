"""What each theory of code-mixing allows."""
