"""From a chosen mix to the sentence that the user gets."""
