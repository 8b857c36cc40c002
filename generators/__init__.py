"""From a sentence pair to mixed sentences: alignment, projection, theories, sampling."""
