"""From an English tree and word links to one tree that reads as either sentence."""
