"""Training the preference models and the lexicons. Nothing here is needed to use them."""
