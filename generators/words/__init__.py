"""What a language does with single words: affixes, lemmas and habits of mixing."""
