"""The candidates for a name that is not known, and what the ranker sees of each.

index        a vocabulary as arrays of hashed words
glossary     what was learned about words, whatever the vocabulary
vectors      names and concepts as vectors
related      the index's words that may stand for a word of the name
candidates   the concepts whose names come closest
features     how each of them differs from the name
ragged       lists of unequal length
"""
