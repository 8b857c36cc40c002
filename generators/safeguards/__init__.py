"""What keeps a sentence faithful to a loose pair."""
